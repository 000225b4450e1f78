"""Fetching Wordle's past answers in the background, while the games are played."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.answers.sync import SyncBusyError, fetched_answers
from autordle.bot.core.errors import explained
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.configs.schema import Config
from autordle.wordlists.past import UNDATED_UNTIL

log = logging.getLogger(__name__)

_LONGEST_WAIT = 2.0
"""The longest time, in seconds, that a person is kept waiting for the last few answers."""
_POLL_SECONDS = 0.02


class _CancelledError(Exception):
    pass


class Backlog:
    """A thread that fetches and stores the answers of `days`, in that order. It starts at once."""

    def __init__(self, days: list[date], config: Config, journal: Journal) -> None:
        self._days, self._config, self._store = days, config, journal.store
        self._arrived: dict[date, str | None] = {}
        self._notices: deque[str] = deque()
        self._failure: Exception | None = None
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._fetch, name="backlog", daemon=True)
        self._thread.start()

    def wait_for(self, day: date, notify: Callable[[str], None]) -> str | None:
        """Return a day's answer once it has arrived, or `None` if its reply was bad. Raise what ended the fetching."""
        while True:
            is_settled = day in self._arrived or not self._thread.is_alive()
            while self._notices:
                notify(self._notices.popleft())
            if is_settled:
                break
            self._thread.join(_POLL_SECONDS)
        if day not in self._arrived and self._failure:
            raise self._failure
        return self._arrived.get(day)

    def finish(self, notify: Callable[[str], None], *, unattended: bool) -> None:
        """Wait for the thread if it is nearly done or the run is unattended, and report any failure."""
        pauses_left = len(self._days) - len(self._arrived) - 1
        if unattended or pauses_left * self._config.sync.pause <= _LONGEST_WAIT:
            self._thread.join(None if unattended else _LONGEST_WAIT)
        if self._failure and not isinstance(self._failure, SyncBusyError):
            notify(
                f"Wordle's past answers were not brought up to date. {explained(self._failure).cause}; "
                "the next run tries again, unless you set `sync.auto: false`."
            )

    def cancel(self) -> None:
        self._cancelled.set()

    def _fetch(self) -> None:
        journal = Journal(self._store, log.debug)  # The run's listeners must not be called from this thread.
        try:
            with suppress(_CancelledError):
                for day, word in fetched_answers(self._days, journal, self._config, self._notices.append, self._sleep):
                    self._arrived[day] = word
        except Exception as error:
            log.debug("fetching past answers failed", exc_info=True)
            self._failure = error
        journal.flush()
        if self._cancelled.is_set():
            self._store.close()  # The run has ended, and a late answer may have opened the connection again.

    def _sleep(self, seconds: float) -> None:
        if self._cancelled.wait(seconds):
            raise _CancelledError


def missing_days(journal: Journal) -> list[date]:
    """Return the days that lack an official answer, from yesterday back to the shipped ones, if they can be stored."""
    wordle = rules_for("wordle")
    known = KnownAnswers(journal).by_number(wordle, live=True)
    numbers = reversed(range(UNDATED_UNTIL, wordle.number_on(date.today()) or 0)) if journal.works else ()
    return [day for number in numbers if number not in known and (day := wordle.day_of(number))]
