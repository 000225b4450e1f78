"""Controls and captures a real browser's window: the side panel, the zoom, screenshots and evidence."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from autordle.bot.browser import viewport
from autordle.bot.browser.tab import FramePath
from autordle.bot.core.errors import BotError, PageError
from autordle.bot.page.live.documents import Documents
from autordle.configs.errors import ConfigError

_STORY_WIDTH, _BOARDS_WIDTH = 0.26, 0.32
"""The fractions of the window's width that the panel takes for the game's story, and for any boards that it draws."""
_SMALLEST_LETTER = 13
"""A letter on a tile is legible if its font is at least this many pixels high on the screen."""
_USUAL_LETTER = 16
"""A page that adds its rows one at a time has no tile to measure yet, so the browser's default font is assumed."""
_SMALLEST_SCALE = 0.5
"""Letters in a screenshot have no font to measure, so they count as legible while the page is at least this large."""
_MAX_ZOOMS = 3
_FIT_TOLERANCE = 1.003
"""The boards count as fitting if the viewport is too small by no more than this factor."""
_ZOOM_MARGIN = 1.03
"""Each zoom enlarges the viewport by this factor more than the boards need."""


class LiveScreen:
    """Implements `Screen`, where the methods are documented."""

    def __init__(self, page: Documents) -> None:
        self._page = page
        self._panel: Mapping[str, object] | None = None
        self._share = self._edge = 1 - _STORY_WIDTH
        """The fractions of the viewport's width that the page is laid out in, and at which the panel begins."""
        self._draws_boards = False

    def show_everything(self) -> None:
        tab = self._page.tab
        tab.switch(())
        viewport.show_everything(tab)
        if self._panel:
            is_tiny = viewport.scale(tab) < _SMALLEST_SCALE
            share = viewport.widen_for_panel(tab, self._share, _STORY_WIDTH + (_BOARDS_WIDTH if is_tiny else 0))
            self._draws_boards = share < 1 - _STORY_WIDTH and (is_tiny or self._draws_boards)
            self._share = self._edge = share
            self.draw_panel(self._panel, reach=1)

    def widen_to(self, width: int) -> None:
        tab = self._page.tab
        tab.switch(())
        if (factor := width / viewport.width_of(tab)) > 1:
            viewport.zoom_out(tab, factor)

    def zoom_to_boards(self) -> bool:
        # With no panel to draw them, small boards are better than boards out of sight.
        smallest = _SMALLEST_LETTER if self._panel else _SMALLEST_LETTER / 2
        growth, letter = self._measure_boards()
        for _ in range(_MAX_ZOOMS):
            # A page may choose larger letters in a larger viewport, so only a hopeless zoom is not tried.
            is_worth_zooming = growth > _FIT_TOLERANCE and letter / growth > smallest / 2
            if not (is_worth_zooming and viewport.zoom_out(self._page.tab, growth * _ZOOM_MARGIN)):
                break
            before, (growth, letter) = growth, self._measure_boards()
            if growth >= before:  # The boards grow with the viewport, so they can never fit.
                break
        self._page.tab.note(f"the boards need {growth:.2f} times the room, and their letters are {letter:.0f} px high")
        return growth <= _FIT_TOLERANCE and letter >= smallest

    def _measure_boards(self) -> tuple[float, float]:
        """Return by what factor the viewport is too small for the boards, and their letters' size on the screen."""
        in_frame = self._page.call("measureBoards") if self._page.frames.path else None
        on_page = self._page.bridge.call((), "measureBoards") or {"growth": 1}
        game = in_frame or on_page
        letter = game.get("letter") or _USUAL_LETTER
        return max(1, on_page["growth"], game["growth"]), letter * viewport.scale(self._page.tab)

    def move_boards_to_panel(self, *, narrow_page: bool) -> None:
        viewport.restore(self._page.tab.driver)
        self._edge, self._draws_boards = 1 - _STORY_WIDTH - _BOARDS_WIDTH, True
        self._share = self._edge if narrow_page else 1 - _STORY_WIDTH
        if self._panel:
            self.draw_panel(self._panel, reach=0)

    def draw_panel(self, facts: Mapping[str, object], *, reach: float, yields: bool = False) -> None:
        self._panel = facts
        story = _STORY_WIDTH / (_STORY_WIDTH + _BOARDS_WIDTH) if self._draws_boards else 1
        place = {"share": self._share, "edge": self._edge, "story": story, "hidden": reach > self._edge}
        with suppress(PageError):  # A failure to draw the panel must not end the game.
            self._page.bridge.call((), "drawPanel", facts=facts, withBoards=self._draws_boards and not yields, **place)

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
