"""Fetching Wordle's missing past answers in the background, while the games are played."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.answers.sync import SyncBusyError, fetch_and_store
from autordle.bot.core.errors import explained
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.configs.schema import Config
from autordle.wordlists.past import UNDATED_UNTIL

log = logging.getLogger(__name__)

_LONGEST_WAIT = 2.0
"""The longest time, in seconds, that a person is kept waiting for the last few answers."""


class _CancelledError(Exception):
    pass


class Backlog:
    """A thread that fetches the missing answers, from yesterday back to the shipped ones. It starts at once."""

    def __init__(self, config: Config, journal: Journal) -> None:
        wordle = rules_for("wordle")
        known = KnownAnswers(journal).by_number(wordle, live=True)
        numbers = reversed(range(UNDATED_UNTIL, wordle.number_on(date.today()) or 0))
        self._days = [day for number in numbers if number not in known and (day := wordle.day_of(number))]
        self._config, self._left, self._failure = config, len(self._days), ""
        self._store, self._cancelled = journal.store, threading.Event()
        self._thread = threading.Thread(target=self._fetch, name="backlog", daemon=True)
        if journal.works:
            self._thread.start()

    def finish(self, notify: Callable[[str], None], *, unattended: bool) -> None:
        """Wait for the thread if it is nearly done or the run is unattended, and report any failure."""
        if self._thread.is_alive() and (unattended or self._left * self._config.sync.pause <= _LONGEST_WAIT):
            self._thread.join(None if unattended else _LONGEST_WAIT)
        if self._failure:
            notify(
                f"Wordle's past answers were not brought up to date. {self._failure}; "
                "the next run tries again, unless you set `sync.auto: false`."
            )

    def cancel(self) -> None:
        self._cancelled.set()

    def _fetch(self) -> None:
        journal = Journal(self._store, log.debug)  # The run's listeners must not be called from this thread.
        try:
            with suppress(_CancelledError, SyncBusyError):
                fetch_and_store(self._days, journal, self._config, log.debug, self._sleep)
        except Exception as error:
            log.debug("fetching past answers failed", exc_info=True)
            self._failure = explained(error).cause
        journal.flush()
        if self._cancelled.is_set():
            self._store.close()  # The run has ended, and a late answer may have opened the connection again.

    def _sleep(self, seconds: float) -> None:
        self._left -= 1
        if self._cancelled.wait(seconds):
            raise _CancelledError
