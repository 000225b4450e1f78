"""Clicks a page's controls in a real browser."""

from functools import partial

from autordle.bot.browser.tab import FramePath
from autordle.bot.page.driver import ClickRules
from autordle.bot.page.live.documents import Documents
from autordle.bot.page.look import Dismissal


class LiveMouse:
    """Implements `Mouse`, where the methods are documented."""

    def __init__(self, page: Documents) -> None:
        self._page = page

    def click(self, selector: str) -> bool:
        return bool(self._page.call_on_top("click", selector=selector))

    def set_rules(self, rules: ClickRules) -> None:
        self._page.bridge.set_rules(rules)

    def dismiss(self, *, accept: bool) -> Dismissal:
        path = self._page.on_top
        return self._page.consent.step(path, partial(self._leave_overlay, path), accept=accept)

    def _leave_overlay(self, path: FramePath) -> Dismissal:
        """Click a way out of an overlay in the document at `path`, or else in one of the overlay's frames."""
        found = self._page.bridge.call(path, "dismiss", inFrame=False) or {}
        for frame in found.get("frames", []):
            inside = self._page.bridge.try_call((*path, *frame), "dismiss", inFrame=True) or {}
            if inside.get("clicked") or inside.get("offers_choice"):
                return Dismissal.model_validate(inside)
        return Dismissal.model_validate(found)

    def start_game(self) -> bool:
        return bool(self._page.call("startGame"))
