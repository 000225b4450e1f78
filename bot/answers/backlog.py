"""Fetching the past answers that are missing, beside the games and never in their way."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.answers.sync import SyncBusyError, fetch_and_store
from autordle.bot.core.errors import explained
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.configs.schema import Config
from autordle.wordlists.past import UNDATED_UNTIL

log = logging.getLogger(__name__)

_PATIENCE = 2.0
"""The longest that a person waits for the last few."""


class _CalledOffError(Exception):
    pass


class Backlog:
    """It starts when it is made, with yesterday, and goes back to the shipped answers."""

    def __init__(self, config: Config, journal: Journal) -> None:
        wordle = rules_for("wordle")
        known = KnownAnswers(journal).by_number(wordle, live=True)
        numbers = reversed(range(UNDATED_UNTIL, wordle.number_on(date.today()) or 0))
        self._days = [day for number in numbers if number not in known and (day := wordle.day_of(number))]
        self._config, self._left, self._failure = config, len(self._days), ""
        self._called_off = threading.Event()
        self._thread = threading.Thread(target=self._fetch, name="backlog", daemon=True)
        if journal.works:
            self._thread.start()

    def finish(self, notify: Callable[[str], None], *, unattended: bool) -> None:
        """Wait for the rest, if it is little or nobody else is waiting."""
        if self._thread.is_alive() and (unattended or self._left * self._config.sync.pause <= _PATIENCE):
            self._thread.join(None if unattended else _PATIENCE)
        if self._failure:
            notify(
                f"Wordle's past answers were not brought up to date. {self._failure}; "
                "the next run tries again, unless you set `sync.auto: false`."
            )

    def call_off(self) -> None:
        self._called_off.set()

    def _fetch(self) -> None:
        try:
            with suppress(_CalledOffError, SyncBusyError), closing(Journal(log.debug)) as journal:
                fetch_and_store(self._days, journal, self._config, log.debug, self._sleep)
        except Exception as error:
            log.debug("fetching past answers failed", exc_info=True)
            self._failure = explained(error).cause

    def _sleep(self, seconds: float) -> None:
        self._left -= 1
        if self._called_off.wait(seconds):
            raise _CalledOffError
