"""The documents of a tab: which one the game is in, and which one lies on top of it."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from pydantic import BaseModel

from autordle.bot.browser.tab import FramePath, Tab
from autordle.bot.page.live.bridge import Bridge
from autordle.bot.page.live.consent import Consent
from autordle.bot.page.live.frames import Frames
from autordle.bot.page.look import Look

_AROUND_EVERY = 1.0
"""How often the page around a framed game is looked at while it is clear, as changing frames is slow."""


class Documents:
    """It is the driver's `Window`, and its other parts run their scripts through it."""

    def __init__(self, tab: Tab, now: Callable[[], float]) -> None:
        self.tab, self.bridge, self._now = tab, Bridge(tab), now
        self.frames, self.consent = Frames(self.bridge), Consent(self.bridge, now)
        self.obstructed: FramePath | None = None
        """The document around the game's frame in which something is in the way."""
        self._around_due = 0.0
        self._has_opened = False

    @property
    def load_timed_out(self) -> bool:
        return self.tab.load_timed_out

    def open(self, url: str, clock: date | None = None) -> int:
        if self._has_opened and "#" in url:
            self.tab.open("about:blank")  # An address that differs only after its # would not be loaded afresh.
        self._has_opened = True
        if clock:
            self.tab.set_date(clock)
        self.frames, self.consent, self.obstructed = Frames(self.bridge), Consent(self.bridge, self._now), None
        return self.tab.open(url)

    def reload(self) -> None:
        self.frames.lose()
        self.consent, self.obstructed = Consent(self.bridge, self._now), None
        self.tab.reload()

    def enter_frame(self) -> str | None:
        self.obstructed, self._around_due = None, 0
        return self.frames.enter_next()

    def close_popups(self) -> bool:
        return self.tab.close_popups()

    def call(self, command: str, **arguments: object) -> Any:
        """Run a command where the game is. The result is `None` while that page is between loads."""
        result = self.bridge.call(self.frames.path, command, **arguments)
        if self.tab.frame is None:
            self.frames.find_again()
        return result

    @property
    def on_top(self) -> FramePath:
        """Where a person's click would land: around the game's frame, while that is obstructed."""
        return self.frames.path if self.obstructed is None else self.obstructed

    def call_on_top(self, command: str, **arguments: object) -> Any:
        if self.obstructed is None:
            return self.call(command, **arguments)
        return self.bridge.call(self.obstructed, command, **arguments)

    def focus_frame(self) -> bool:
        """Give the keys to the game's frame. False if a page around it holds on to the focus."""
        return all(self.bridge.call(path, "focusFrame", inside=True) for path in self.frames.around)

    def is_clear_around(self) -> bool:
        """Whether, at this moment, no dialog around the game's frame holds the keys."""
        looks = (self.bridge.call(path, "lookAround", overlays={}) or {} for path in self.frames.around)
        if any(look.get("inert") or look.get("holdsKeys") for look in looks):
            self._around_due = 0
            return False
        return True

    def obstacle_around(self, rules: Mapping[str, object]) -> Look | None:
        """What is in the way in the pages around a framed game, if anything is."""
        is_framed = self.frames.path or self.frames.missing
        if not is_framed or (self._now() < self._around_due and self.obstructed is None):
            return None
        if self.frames.missing:
            self.frames.find_again()
        self.obstructed, self._around_due = None, self._now() + _AROUND_EVERY
        for path in self.frames.around:
            found = self.bridge.call(path, "lookAround", **rules)
            if found is None:
                self.frames.find_again()
                break
            around = Look.model_validate(found)
            if (around.seen and around.offered) or around.covered or around.inert:
                self.obstructed = path
                return around
        return None


def plain(rules: Mapping[str, BaseModel]) -> dict[str, Any]:
    """Rules of the config, as a page script takes them."""
    return {name: rule.model_dump(mode="json", exclude_none=True) for name, rule in rules.items()}
