"""The clock by which the bot's waits on a page are measured."""

from autordle.bot.page.driver import Clock

_LONGEST_STEP = 0.25
_MOST_SLOWING = 5
"""A timeout is never stretched more than this many times, so that a page that barely answers is still given up."""


class SteadyClock:
    """A clock that runs slowly on a busy machine, so that a result does not depend on the machine's speed.

    The time between two readings counts for at most `_LONGEST_STEP`, apart from what was slept on purpose. A wait of a
    second therefore always holds several looks at the page, even if each of them is slow.
    """

    def __init__(self, real: Clock) -> None:
        self._real = real
        self._last_reading, self._now, self._slept = real.now(), 0.0, 0.0

    def now(self) -> float:
        before, self._last_reading = self._last_reading, self._real.now()
        passed = self._last_reading - before
        self._now += max(min(passed, self._slept + _LONGEST_STEP), passed / _MOST_SLOWING)
        self._slept = 0.0
        return self._now

    def sleep(self, seconds: float) -> None:
        self._real.sleep(seconds)
        self._slept += seconds

    def note(self, text: str) -> None:
        self._real.note(text)
