"""Clicking a page's controls in a real browser."""

from collections.abc import Mapping
from functools import partial

from autordle.bot.browser.tab import FramePath
from autordle.bot.page.live import bridge
from autordle.bot.page.live.documents import Documents, plain
from autordle.bot.page.look import Dismissal
from autordle.configs.schema import ConsentDialog


class LiveMouse:
    def __init__(self, page: Documents) -> None:
        self._page = page

    def click(self, selector: str) -> bool:
        return bool(self._page.call_on_top("click", selector=selector))

    def dismiss(self, *, accept: bool, vendors: Mapping[str, ConsentDialog] | None = None) -> Dismissal:
        path = self._page.on_top
        return self._page.consent.step(path, plain(vendors or {}), partial(self._leave_overlay, path), accept=accept)

    def _leave_overlay(self, path: FramePath) -> Dismissal:
        found = bridge.call(self._page.tab, path, "dismiss", inFrame=False) or {}
        clicked = found.get("clicked")
        for frame in found.get("frames", []):
            if not clicked:
                clicked = (bridge.try_call(self._page.tab, (*path, *frame), "dismiss", inFrame=True) or {}).get(
                    "clicked"
                )
        return Dismissal(clicked=clicked and str(clicked), overlay=bool(found.get("overlay")))

    def start_game(self) -> bool:
        return bool(self._page.call("startGame"))
