"""Controls and captures a real browser's window: the side panel, the zoom, screenshots and evidence."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from autordle.bot.browser import viewport
from autordle.bot.browser.tab import FramePath
from autordle.bot.core.errors import BotError, PageError
from autordle.bot.page.live.documents import Documents
from autordle.configs.errors import ConfigError

_PAGE_SHARE = 0.77
"""The fraction of the window's width that the page keeps. The panel has the rest."""


class LiveScreen:
    """Implements `Screen`, where the methods are documented."""

    def __init__(self, page: Documents) -> None:
        self._page = page
        self._panel: Mapping[str, object] | None = None
        self._share = _PAGE_SHARE

    def show_everything(self) -> None:
        self._page.tab.switch(())
        viewport.show_everything(self._page.tab)
        if self._panel:
            self._share = viewport.widen_for_panel(self._page.tab, self._share)
            self.draw_panel(self._panel, reach=1)

    def zoom_to_boards(self) -> bool:
        return viewport.zoom_out(self._page.tab, lambda: float(self._page.bridge.call((), "growthForBoards") or 1))

    def restore_viewport(self) -> None:
        viewport.restore(self._page.tab.driver)

    def draw_panel(self, facts: Mapping[str, object], *, reach: float) -> None:
        self._panel = facts
        with suppress(PageError):  # A failure to draw the panel must not end the game.
            self._page.bridge.call((), "drawPanel", facts=facts, share=self._share, hidden=reach > self._share)

    def remove_panel(self) -> None:
        if self._panel:
            self._panel = None
            self._page.bridge.call((), "removePanel")

    def screenshot(self) -> bytes:
        return self._page.tab.screenshot()

    def evidence(self) -> tuple[dict[str, str], dict[str, bytes]]:
        browser = self._page.tab.driver
        saved = {"log.txt": "\n".join(self._page.tab.notes) + "\n"}
        picture = {}
        facts = {"browser": f"{browser.name} {browser.caps.get('browserVersion')}"}
        if self._page.frames.hosts:
            facts["frame"] = " > ".join(self._page.frames.hosts)
        if not self._page.tab.crashed:
            with suppress(BotError, ConfigError):  # If the page stops answering, keep what was collected so far.
                saved["board.html"] = self._page.call("markup") or ""
                documents = [*self._page.frames.around, self._page.frames.path]
                obstacles, frames = self._obstacles(documents)
                if obstacles:
                    saved["obstacle.html"] = "\n".join(obstacles) + "\n"
                if not self._page.frames.path and (others := self._page.call("gameFrames")):
                    facts["frame"] = ", ".join(str(frame["host"]) for frame in others) + " (not entered)"
                if frames:
                    facts["obstacle_frame"] = ", ".join(frames.values())
                masked = [self._page.bridge.try_call(path, "mask", on=True) for path in [*documents, *frames]]
                if all(masked[: len(documents)]) and (png := self.screenshot()):
                    picture["screenshot.png"] = png
                for path in [*documents, *frames]:
                    self._page.bridge.try_call(path, "mask", on=False)
        texts = {name: text.encode(errors="replace") for name, text in saved.items()}
        return facts, texts | picture

    def _obstacles(self, documents: Sequence[FramePath]) -> tuple[list[str], dict[FramePath, str]]:
        """Return the markup of each overlay in `documents`, and the host of each floating frame by its path."""
        markup, hosts = [], {}
        for path in documents:
            found = self._page.bridge.call(path, "obstacles") or {}
            markup += found.get("markup", [])
            for frame in found.get("frames", []):
                inner = (*path, *frame["path"])
                hosts[inner] = str(frame["host"])
                markup += [
                    f"<!-- a frame from {hosts[inner]} -->",
                    self._page.bridge.try_call(inner, "markup") or "",
                ]
        return markup, hosts
