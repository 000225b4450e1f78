"""Tracks the documents of a tab: which one holds the game, and which outer one has an overlay over the game."""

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
"""The seconds between checks of the pages around a framed game while they are clear. Switching frames is slow."""


class Documents:
    """Implements the driver's `Window`. The driver's other parts run their scripts through it."""

    def __init__(self, tab: Tab, now: Callable[[], float]) -> None:
        self.tab, self.bridge, self._now = tab, Bridge(tab), now
        self.frames, self.consent = Frames(self.bridge), Consent(self.bridge, now)
        self.obstructed: FramePath | None = None
        """The path of the outer document whose overlay blocks the game's frame, or `None` if there is none."""
        self._next_check_at = 0.0

    @property
    def load_timed_out(self) -> bool:
        return self.tab.load_timed_out

    def open(self, url: str, clock: date | None = None) -> int:
        if clock:
            self.tab.set_date(clock)
        self.frames, self.consent, self.obstructed = Frames(self.bridge), Consent(self.bridge, self._now), None
        return self.tab.open(url)

    def reload(self) -> None:
        self.frames.reset()
        self.consent, self.obstructed = Consent(self.bridge, self._now), None
        self.tab.reload()

    def enter_frame(self) -> str | None:
        self.obstructed, self._next_check_at = None, 0
        return self.frames.enter_next()

    def close_popups(self) -> bool:
        return self.tab.close_popups()

    def call(self, command: str, **arguments: object) -> Any:
        """Run a command in the game's document. Return its result, or `None` if that document is loading or gone."""
        result = self.bridge.call(self.frames.path, command, **arguments)
        if self.tab.frame is None:
            self.frames.find_again()
        return result

    @property
    def on_top(self) -> FramePath:
        """The path of the document that a user's click would reach: an obstructed outer one, or else the game's."""
        return self.frames.path if self.obstructed is None else self.obstructed

    def call_on_top(self, command: str, **arguments: object) -> Any:
        """Run a command in the document that `on_top` names, and return its result."""
        if self.obstructed is None:
            return self.call(command, **arguments)
        return self.bridge.call(self.obstructed, command, **arguments)

    def focus_frame(self) -> bool:
        """Give the focus to the game's frame, if it has one. Return False if an outer page keeps the focus."""
        return all(self.bridge.call(path, "focusFrame", inside=True) for path in self.frames.around)

    def is_clear_around(self) -> bool:
        """Check the outer pages now, and return whether none of them has a dialog that keeps keys from the game."""
        looks = (self.bridge.call(path, "lookAround", overlays={}) or {} for path in self.frames.around)
        if any(look.get("inert") or look.get("holdsKeys") for look in looks):
            self._next_check_at = 0
            return False
        return True

    def obstacle_around(self, rules: Mapping[str, object]) -> Look | None:
        """Return a look at the outermost page that blocks a framed game, if any, and set `obstructed` to match.

        While the outer pages are clear, they are checked only every `_AROUND_EVERY` seconds.
        """
        is_framed = self.frames.path or self.frames.missing
        if not is_framed or (self._now() < self._next_check_at and self.obstructed is None):
            return None
        if self.frames.missing:
            self.frames.find_again()
        self.obstructed, self._next_check_at = None, self._now() + _AROUND_EVERY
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


def as_json(rules: Mapping[str, BaseModel]) -> dict[str, Any]:
    """Convert rules from the config to the JSON data that a page script takes."""
    return {name: rule.model_dump(mode="json", exclude_none=True) for name, rule in rules.items()}
