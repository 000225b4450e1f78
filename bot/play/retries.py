"""Trying a game again, where that may help."""

import time
from collections.abc import Callable

import tenacity

from autordle.bot.core import errors
from autordle.bot.core.outcome import Outcome
from autordle.configs import schema

_NETWORK_EVERY = 10


class Retries:
    """For the games of one run. With `revives`, nobody can have closed the browser on purpose, so it is replaced."""

    def __init__(
        self, settings: schema.Retries, notify: Callable[[str], None], *, unattended: bool, revives: bool
    ) -> None:
        self._settings, self._notify = settings, notify
        self._network_seconds = settings.network if unattended else 0
        self._network_due: float | None = None
        """When the run stops waiting for the network. Its games share that wait."""
        self._passing: tuple[type[Exception], ...] = (errors.NetworkError, errors.TabCrashedError)
        if revives:
            self._passing += (errors.BrowserGoneError,)

    def run(self, play: Callable[[], Outcome]) -> Outcome:
        waiting = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(errors.UnreachableError),
            stop=self._has_waited_enough,
            wait=tenacity.wait_fixed(min(_NETWORK_EVERY, self._network_seconds)),
            reraise=True,
        )
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(self._passing),
            stop=tenacity.stop_after_attempt(self._settings.attempts),
            wait=tenacity.wait_exponential(self._settings.pause),
            before_sleep=self._announce,
            reraise=True,
        )
        return retrying(lambda: waiting(play))

    def _has_waited_enough(self, attempt: tenacity.RetryCallState) -> bool:
        if self._network_due is None:
            self._network_due = time.time() + self._network_seconds
            if self._network_seconds:
                self._notify(f"{_cause(attempt)}; waiting up to {self._network_seconds:g} s for the network.")
        return time.time() >= self._network_due

    def _announce(self, attempt: tenacity.RetryCallState) -> None:
        self._notify(f"{_cause(attempt)}; trying again in {attempt.upcoming_sleep:g} s.")


def _cause(attempt: tenacity.RetryCallState) -> str:
    error = attempt.outcome and attempt.outcome.exception()
    assert isinstance(error, errors.BotError)
    return error.cause
