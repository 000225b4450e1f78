"""Retrying a game after a failure that may be temporary."""

import time
from collections.abc import Callable

import tenacity

from autordle.bot.core import errors
from autordle.bot.core.outcome import Outcome
from autordle.configs import schema

_NETWORK_RETRY_SECONDS = 10


class Retries:
    """The retry policy of one run.

    Pass `restarts_browser` if nobody can have closed the browser on purpose, so that a dead one is replaced.
    """

    def __init__(
        self, settings: schema.Retries, notify: Callable[[str], None], *, unattended: bool, restarts_browser: bool
    ) -> None:
        self._settings, self._notify = settings, notify
        self._network_seconds = settings.network if unattended else 0
        self._network_deadline: float | None = None
        """When the run stops waiting for the network. Its games share that wait."""
        self._temporary: tuple[type[Exception], ...] = (errors.NetworkError, errors.TabCrashedError)
        if restarts_browser:
            self._temporary += (errors.BrowserGoneError,)

    def run(self, play: Callable[[], Outcome]) -> Outcome:
        """Call `play` until it returns or the retries are used up. An unattended run first waits for the network."""
        waiting = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(errors.UnreachableError),
            stop=self._has_waited_enough,
            wait=tenacity.wait_fixed(min(_NETWORK_RETRY_SECONDS, self._network_seconds)),
            reraise=True,
        )
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(self._temporary),
            stop=tenacity.stop_after_attempt(self._settings.attempts),
            wait=tenacity.wait_exponential(self._settings.pause),
            before_sleep=self._announce,
            reraise=True,
        )
        return retrying(lambda: waiting(play))

    def _has_waited_enough(self, attempt: tenacity.RetryCallState) -> bool:
        if self._network_deadline is None:
            self._network_deadline = time.time() + self._network_seconds
            if self._network_seconds:
                self._notify(f"{_cause(attempt)}; waiting up to {self._network_seconds:g} s for the network.")
        return time.time() >= self._network_deadline

    def _announce(self, attempt: tenacity.RetryCallState) -> None:
        self._notify(f"{_cause(attempt)}; trying again in {attempt.upcoming_sleep:g} s.")


def _cause(attempt: tenacity.RetryCallState) -> str:
    error = attempt.outcome and attempt.outcome.exception()
    assert isinstance(error, errors.BotError)
    return error.cause
