"""Waits for an advertisement that is counting down. The page's timeouts are suspended meanwhile."""

import math

from autordle.bot.core.errors import PageError
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.situation import Situation
from autordle.bot.page.state import Covered

LONGEST_WAIT = 120
"""The longest wait for a countdown, in seconds."""
_LOOK_EVERY = 0.5
_TICK_SECONDS = 4.0
"""A countdown has stopped if its number has not fallen for this long. A fall of more than this is not a tick."""


class Countdown:
    """Detects a countdown by watching for a number on an overlay that keeps falling."""

    def __init__(self, page: Page) -> None:
        self._page, self._clock = page, page.driver.clock
        self._numbers: list[int] = []
        self._looked_at = self._ticked_at = -math.inf
        self._began_at: float | None = None

    @property
    def is_running(self) -> bool:
        return self._clock.now() - self._ticked_at < _TICK_SECONDS

    def reset(self) -> None:
        """Reset the time spent waiting, unless a countdown is still running, so that a later one gets a full wait."""
        if not self.is_running:
            self._began_at = None

    def may_be_running(self, seen: Situation) -> bool:
        """Return whether the game is held up, and it is time to read the overlay's numbers again."""
        is_held_up = seen.is_blocked or (isinstance(seen.state, Covered) and seen.ages.state > 1)
        return is_held_up and seen.ages.now - self._looked_at > _LOOK_EVERY

    def check_for_tick(self, seen: Situation) -> bool:
        """Read the overlay's numbers, and return whether one has ticked down since the last reading.

        Raise `PageError` if the countdown has lasted longer than `LONGEST_WAIT`.
        """
        before, self._numbers = self._numbers, self._page.driver.eyes.overlay_numbers()
        self._looked_at = self._clock.now()
        pairs = zip(before, self._numbers, strict=False) if len(before) == len(self._numbers) else ()
        left = next((now for then, now in pairs if 0 < then - now <= _TICK_SECONDS), None)
        if left is None:
            return False
        self._ticked_at = self._looked_at
        if self._began_at is None:
            self._began_at = seen.ages.now
            self._page.options.notify(f"An advertisement is counting down from {left} s; waiting for it.")
        if seen.ages.now - self._began_at > LONGEST_WAIT:
            raise PageError(
                f"An advertisement was still counting down after {LONGEST_WAIT} s", fix="run this again later"
            )
        return True
