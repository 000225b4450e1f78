"""The driver for a page in a real browser."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError
from selenium.webdriver import Keys

from autordle.bot.browser import viewport
from autordle.bot.browser.tab import FramePath, Tab
from autordle.bot.core.errors import BotError, PageError
from autordle.bot.page import bridge
from autordle.bot.page.consent import Consent
from autordle.bot.page.driver import BACKSPACE, ENTER, ESCAPE
from autordle.bot.page.frames import Frames
from autordle.bot.page.look import Dismissal, Geometry, Look, Sights
from autordle.configs.errors import ConfigError
from autordle.configs.schema import ConsentDialog, Layout, Overlay

_KEYS = str.maketrans({ENTER: Keys.RETURN, BACKSPACE: Keys.BACKSPACE, ESCAPE: Keys.ESCAPE})
_PAGE_SHARE = 0.77
_AROUND_EVERY = 1.0
"""How often the page around a framed game is looked at while it is clear, as changing frames is slow."""


class LiveDriver:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self._frames, self._consent = Frames(tab), Consent(tab, self.now)
        self._obstructed: FramePath | None = None
        """The document around the game's frame in which something is in the way."""
        self._around, self._around_due = Look(), 0.0
        self._panel: Mapping[str, object] | None = None
        self._share = _PAGE_SHARE

    def call(self, command: str, **arguments: object) -> Any:
        """Run a command where the game is. The result is `None` while that page is between loads."""
        result = bridge.call(self.tab, self._frames.path, command, **arguments)
        if self.tab.frame is None:
            self._frames.find_again()
        return result

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def note(self, text: str) -> None:
        self.tab.note(text)

    @property
    def cut_short(self) -> bool:
        return self.tab.cut_short

    def look(self, overlays: Mapping[str, Overlay], layouts: Mapping[str, Layout], boards: int) -> Look:
        return self._look(overlays=_plain(overlays), layouts=_plain(layouts), boards=boards)

    def look_by_eye(
        self, overlays: Mapping[str, Overlay], boards: int, rows: int, geometry: Geometry | None, *, box: bool
    ) -> Look:
        shape = {"boards": boards, "rows": rows} if boards else None
        return self._look(
            overlays=_plain(overlays), visual=True, shape=shape, geometry=geometry and geometry.model_dump(), box=box
        )

    def find_letters(self, letters: str) -> Geometry | None:
        found = self.call("findLetters", letters=letters)
        return Geometry.model_validate(found) if found else None

    def sights(self) -> Sights:
        sights = Sights.model_validate(self.call("sights") or {})
        return sights.model_copy(update={"frames": self._frames.hosts[::-1] + sights.frames})

    def _look(self, **arguments: object) -> Look:
        try:
            if self._frames.path or self._frames.missing:
                return self._look_in_frame(arguments)
            return Look.model_validate(self.call("look", **arguments) or {})
        except ValidationError as error:
            raise PageError("The page gave a reading that makes no sense", fix="check the address") from error

    def _look_in_frame(self, arguments: dict[str, object]) -> Look:
        if self.now() >= self._around_due or self._obstructed is not None:
            self._look_around(arguments["overlays"])
        look, around = Look.model_validate(self.call("look", **arguments) or {}), self._around
        self._frames.showed_game |= look.shows_game
        if self._obstructed is None:
            return look
        # What is on top is dealt with first, and is the one to be named.
        return look.model_copy(update=around.model_dump(include={"seen", "offered", "covered", "inert"}))

    def _look_around(self, overlays: object) -> None:
        if self._frames.missing:
            self._frames.find_again()
        self._obstructed = None
        for path in self._frames.around:
            found = bridge.call(self.tab, path, "lookAround", overlays=overlays)
            if found is None:
                self._frames.find_again()
                break
            self._around = Look.model_validate(found)
            if (self._around.seen and self._around.offered) or self._around.covered or self._around.inert:
                self._obstructed = path
                break
        self._around_due = self.now() + _AROUND_EVERY

    def _call_on_top(self, command: str, **arguments: object) -> Any:
        """Run a command where a person's click would land: around the game's frame, while that is obstructed."""
        if self._obstructed is None:
            return self.call(command, **arguments)
        return bridge.call(self.tab, self._obstructed, command, **arguments)

    def survey(self, selectors: Sequence[str | None]) -> tuple[str, list[bool]]:
        found = self._call_on_top("survey", selectors=selectors) or {"text": "", "shown": [False] * len(selectors)}
        return str(found["text"]), found["shown"]

    def is_checked(self, selector: str, checked: str) -> bool | None:
        state = self.call("isChecked", selector=selector, checked=checked)
        return None if state is None else bool(state)

    def stored_hard_mode(self, prefix: str) -> bool:
        return bool(self.call("storedHardMode", prefix=prefix))

    def open(self, url: str, clock: date | None = None) -> int:
        if clock:
            self.tab.set_date(clock)
        self._frames, self._consent, self._obstructed = Frames(self.tab), Consent(self.tab, self.now), None
        return self.tab.open(url)

    def reload(self) -> None:
        self._frames.lose()
        self._consent, self._obstructed = Consent(self.tab, self.now), None
        self.tab.reload()

    def press(self, keys: str, *, in_box: bool = False) -> None:
        if keys == ESCAPE and self._call_on_top("canRefuse"):
            self.note("Escape is held back, as a consent dialog may take it for keeping its defaults")
            return
        if keys == ESCAPE and self._obstructed is not None:
            self._call_on_top("focusFrame", inside=False)
        elif not self.call("focus", box=in_box, letter=keys[:1].isalpha()) and not self._focus_frame():
            self._around_due = 0  # The page around holds on to the focus, and Enter would press one of its buttons.
            return
        self.tab.press(keys.translate(_KEYS))

    def _focus_frame(self) -> bool:
        return all(bridge.call(self.tab, path, "focusFrame", inside=True) for path in self._frames.around)

    def click_key(self, key: str, selector: str | None) -> bool:
        name = {ENTER: "enter", BACKSPACE: "backspace"}.get(key, key)
        return bool(self.call("clickKey", selector=selector, name=name))

    def click(self, selector: str) -> bool:
        return bool(self._call_on_top("click", selector=selector))

    def dismiss(self, *, accept: bool, vendors: Mapping[str, ConsentDialog] | None = None) -> Dismissal:
        path = self._frames.path if self._obstructed is None else self._obstructed
        return self._consent.step(path, _plain(vendors or {}), partial(self._leave_overlay, path), accept=accept)

    def _leave_overlay(self, path: FramePath) -> Dismissal:
        found = bridge.call(self.tab, path, "dismiss", inFrame=False) or {}
        clicked = found.get("clicked")
        for frame in found.get("frames", []):
            if not clicked:
                clicked = (bridge.try_call(self.tab, (*path, *frame), "dismiss", inFrame=True) or {}).get("clicked")
        return Dismissal(clicked=clicked and str(clicked), overlay=bool(found.get("overlay")))

    def enter_frame(self) -> str | None:
        self._obstructed, self._around_due = None, 0
        return self._frames.enter_next()

    def show_everything(self) -> None:
        self.tab.switch(())
        viewport.show_everything(self.tab)
        if self._panel:
            self._share = viewport.widen_for_panel(self.tab, self._share)
            self.draw_panel(self._panel, reach=1)

    def show_boards(self) -> bool:
        return viewport.zoom_out(self.tab, lambda: float(bridge.call(self.tab, (), "growthForBoards") or 1))

    def show_as_it_was(self) -> None:
        viewport.restore(self.tab.driver)

    def draw_panel(self, facts: Mapping[str, object], *, reach: float) -> None:
        self._panel = facts
        with suppress(PageError):  # No game is lost for the sake of its panel.
            bridge.call(self.tab, (), "drawPanel", facts=facts, share=self._share, hidden=reach > self._share)

    def remove_panel(self) -> None:
        if self._panel:
            bridge.call(self.tab, (), "removePanel")

    def start_game(self) -> bool:
        return bool(self.call("startGame"))

    def close_strays(self) -> None:
        self.tab.close_strays()

    def screenshot(self) -> bytes:
        return self.tab.screenshot()

    def evidence(self) -> tuple[dict[str, str], dict[str, bytes]]:
        browser = self.tab.driver
        saved = {"log.txt": "\n".join(self.tab.notes) + "\n"}
        picture = {}
        facts = {"browser": f"{browser.name} {browser.caps.get('browserVersion')}"}
        if self._frames.hosts:
            facts["frame"] = " > ".join(self._frames.hosts)
        if not self.tab.crashed:
            with suppress(BotError, ConfigError):  # A dead page leaves only the log.
                saved["board.html"] = self.call("markup") or ""
                documents = [*self._frames.around, self._frames.path]
                obstacles, frames = self._obstacles(documents)
                if obstacles:
                    saved["obstacle.html"] = "\n".join(obstacles) + "\n"
                if not self._frames.path and (others := self.call("gameFrames")):
                    facts["frame"] = ", ".join(str(frame["host"]) for frame in others) + " (not entered)"
                if frames:
                    facts["obstacle_frame"] = ", ".join(frames.values())
                masked = [bridge.try_call(self.tab, path, "mask", on=True) for path in [*documents, *frames]]
                if all(masked[: len(documents)]):
                    picture["screenshot.png"] = self.screenshot()
                for path in [*documents, *frames]:
                    bridge.try_call(self.tab, path, "mask", on=False)
        texts = {name: text.encode(errors="replace") for name, text in saved.items()}
        return facts, texts | picture

    def _obstacles(self, documents: Sequence[FramePath]) -> tuple[list[str], dict[FramePath, str]]:
        """The markup of all that is in the way, outermost first, and the hosts of the frames in it."""
        markup, hosts = [], {}
        for path in documents:
            found = bridge.call(self.tab, path, "obstacles") or {}
            markup += found.get("markup", [])
            for frame in found.get("frames", []):
                inner = (*path, *frame["path"])
                hosts[inner] = str(frame["host"])
                markup += [f"<!-- a frame from {hosts[inner]} -->", bridge.try_call(self.tab, inner, "markup") or ""]
        return markup, hosts


def _plain(rules: Mapping[str, BaseModel]) -> dict[str, Any]:
    return {name: rule.model_dump(mode="json") for name, rule in rules.items()}
