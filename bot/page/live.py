"""The driver for a page in a real browser: the bridge to the scripts that run in it."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ValidationError
from selenium.webdriver import Keys

from autordle.bot.browser import viewport
from autordle.bot.browser.tab import Tab
from autordle.bot.errors import BotError, PageError
from autordle.bot.page.driver import BACKSPACE, ENTER, ESCAPE
from autordle.bot.page.look import Dismissal, Geometry, Look, Sights
from autordle.configs.errors import ConfigError
from autordle.configs.schema import Layout, Overlay

_KEYS = str.maketrans({ENTER: Keys.RETURN, BACKSPACE: Keys.BACKSPACE, ESCAPE: Keys.ESCAPE})
_SCRIPTS = (
    "dom",
    "colour",
    "layout",
    "grids",
    "asked",
    "visual",
    "fields",
    "sights",
    "obstacles",
    "evidence",
    "commands",
)
# The scripts are sent once for each load of the page, and kept there.
_ENTRY = 'window[Symbol.for("autordle.call")]'
_CALL = f"return {_ENTRY} ? {_ENTRY}(...arguments) : {{absent: true}};"


@cache
def _installer() -> str:
    folder = files("autordle.bot.page") / "scripts"
    source = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    return f"{_ENTRY} = (() => {{{source}}})(); {_CALL}"


class LiveDriver:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    def call(self, command: str, **arguments: object) -> Any:
        """Run one of the commands in `commands.js`. The result is `None` while the page is between loads."""
        result = self.tab.run(_CALL, command, arguments) or {}
        if "absent" in result:
            result = self.tab.run(_installer(), command, arguments) or {}
        if "badSelector" in result:
            raise ConfigError(f"The selector {result['badSelector']!r} is not valid CSS; correct it in the config.")
        return result.get("value")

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
        return Sights.model_validate(self.call("sights") or {})

    def _look(self, **arguments: object) -> Look:
        try:
            return Look.model_validate(self.call("look", **arguments) or {})
        except ValidationError as error:
            raise PageError("The page gave a reading that makes no sense; check the address.") from error

    def survey(self, selectors: Sequence[str | None]) -> tuple[str, list[bool]]:
        found = self.call("survey", selectors=selectors) or {"text": "", "shown": [False] * len(selectors)}
        return str(found["text"]), found["shown"]

    def is_checked(self, selector: str, checked: str) -> bool | None:
        state = self.call("isChecked", selector=selector, checked=checked)
        return None if state is None else bool(state)

    def stored_hard_mode(self, prefix: str) -> bool:
        return bool(self.call("storedHardMode", prefix=prefix))

    def open(self, url: str, clock: date | None = None) -> int:
        if clock:
            self.tab.set_date(clock)
        return self.tab.open(url)

    def reload(self) -> None:
        self.tab.reload()

    def press(self, keys: str, *, in_box: bool = False) -> None:
        self.call("focus", box=in_box, letter=keys[:1].isalpha())
        self.tab.press(keys.translate(_KEYS))

    def click_key(self, key: str, selector: str | None) -> bool:
        name = {ENTER: "enter", BACKSPACE: "backspace"}.get(key, key)
        return bool(self.call("clickKey", selector=selector, name=name))

    def click(self, selector: str) -> bool:
        return bool(self.call("click", selector=selector))

    def dismiss(self, *, accept: bool) -> Dismissal:
        found = self.call("dismiss", inFrame=False) or {}
        clicked = found.get("clicked")
        for frame in found.get("frames", []):
            with self.tab.inside(frame) as entered:
                if entered and not clicked:
                    clicked = (self.call("dismiss", inFrame=True) or {}).get("clicked")
        return Dismissal(clicked=clicked and str(clicked), overlay=bool(found.get("overlay")))

    def enter_frame(self) -> str | None:
        return None

    def show_everything(self) -> None:
        viewport.show_everything(self.tab)

    def close_strays(self) -> None:
        self.tab.close_strays()

    def screenshot(self) -> bytes:
        return self.tab.screenshot()

    def evidence(self) -> tuple[dict[str, str], dict[str, bytes]]:
        browser = self.tab.driver
        saved = {"log.txt": "\n".join(self.tab.notes) + "\n"}
        picture = {}
        if not self.tab.crashed:
            with suppress(BotError, ConfigError):  # A dead page leaves only the log.
                saved["board.html"] = self.call("markup") or ""
                if self.call("mask", on=True):
                    picture["screenshot.png"] = self.screenshot()
                    self.call("mask", on=False)
        texts = {name: text.encode(errors="replace") for name, text in saved.items()}
        return {"browser": f"{browser.name} {browser.caps.get('browserVersion')}"}, texts | picture


def _plain(rules: Mapping[str, BaseModel]) -> dict[str, Any]:
    return {name: rule.model_dump(mode="json") for name, rule in rules.items()}
