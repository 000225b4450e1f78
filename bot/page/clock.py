"""The clock by which the bot's waits on a page are measured."""

from autordle.bot.page.driver import Clock

_LONGEST_STEP = 0.25


class SteadyClock:
    """A clock that runs slowly on a busy machine, so that a result does not depend on the machine's speed.

    The time between two readings counts for at most `_LONGEST_STEP`, apart from what was slept on purpose. A wait of a
    second therefore always holds several looks at the page, however long each of them takes.
    """

    def __init__(self, real: Clock) -> None:
        self._real = real
        self._last_reading, self._now, self._slept = real.now(), 0.0, 0.0

    def now(self) -> float:
        before, self._last_reading = self._last_reading, self._real.now()
        self._now += min(self._last_reading - before, self._slept + _LONGEST_STEP)
        self._slept = 0.0
        return self._now

    def sleep(self, seconds: float) -> None:
        self._real.sleep(seconds)
        self._slept += seconds

    def note(self, text: str) -> None:
        self._real.note(text)
