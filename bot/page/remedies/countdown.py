"""Waiting for an advertisement that is counting down. Meanwhile the page's time limits stand still."""

import math

from autordle.bot.core.errors import PageError
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.situation import Situation
from autordle.bot.page.state import Covered

LONGEST_WAIT = 120
_LOOK_EVERY = 0.5
_TICK_SECONDS = 4.0
"""A number that has not fallen for this long has stopped counting. No tick takes more than this off it either."""


class Countdown:
    def __init__(self, page: Page) -> None:
        self._page, self._clock = page, page.driver.clock
        self._numbers: list[int] = []
        self._looked = self._ticked = -math.inf
        self._began: float | None = None

    @property
    def is_running(self) -> bool:
        return self._clock.now() - self._ticked < _TICK_SECONDS

    def forget(self) -> None:
        """The game takes keys again, so a later advertisement gets its own two minutes."""
        if not self.is_running:
            self._began = None

    def may_be_running(self, seen: Situation) -> bool:
        is_held_up = seen.is_blocked or (isinstance(seen.state, Covered) and seen.ages.state > 1)
        return is_held_up and seen.ages.now - self._looked > _LOOK_EVERY

    def follow(self, seen: Situation) -> bool:
        before, self._numbers = self._numbers, self._page.driver.eyes.overlay_numbers()
        self._looked = self._clock.now()
        pairs = zip(before, self._numbers, strict=False) if len(before) == len(self._numbers) else ()
        left = next((now for then, now in pairs if 0 < then - now <= _TICK_SECONDS), None)
        if left is None:
            return False
        self._ticked = self._looked
        if self._began is None:
            self._began = seen.ages.now
            self._page.options.notify(f"An advertisement is counting down from {left} s; waiting for it.")
        if seen.ages.now - self._began > LONGEST_WAIT:
            raise PageError(
                f"An advertisement was still counting down after {LONGEST_WAIT} s", fix="run this again later"
            )
        return True
