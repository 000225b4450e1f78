"""Fetching Wordle's past answers from NYT's public dated address. Today's and later ones are never requested."""

import random
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from datetime import date
from http import HTTPStatus
from importlib.metadata import version
from multiprocessing import TimeoutError as TooSlowError
from multiprocessing.pool import ThreadPool
from urllib.parse import urlsplit

import requests
import tenacity
import urllib3
from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from autordle.bot.core import paths
from autordle.bot.core.errors import BotError, NetworkError, PersonNeededError
from autordle.bot.core.text import duration
from autordle.bot.events import Listener, Notice, Progress
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.configs.schema import Config
from autordle.wordlists import is_legal

_LONGEST_REPLY = 65_536
_BAD_BEFORE_SKIPPING = 5
"""After this many bad replies and no good one, distant days are tried, to tell a gap from a wrong address."""
_LOCK_SECONDS = 10
_MANY_DAYS = _LONG_SECONDS = 10
"""A fetch of this many days, or one that takes this long, first says how long it will take."""

Sleep = Callable[[float], None]


class BadReplyError(BotError):
    """One day's reply is unusable, though the next day's may be good."""


class SyncBusyError(BotError):
    """Another run is fetching."""


class _TemporaryError(Exception):
    """A request failed in a way that is worth a retry."""

    def __init__(self, fault: str, retry_after: float = 0) -> None:
        super().__init__(fault)
        self.retry_after = retry_after


class _Reply(BaseModel):
    solution: str
    print_date: str
    days_since_launch: int | None = None


def fetch_and_store(days: list[date], journal: Journal, config: Config, tell: Listener) -> dict[date, str]:
    """Fetch and return the answers of `days`, and report the progress."""
    answers, wanted = {}, [day for day in days if day < date.today()]
    seconds = (len(wanted) - 1) * config.sync.pause
    if len(wanted) >= _MANY_DAYS or seconds >= _LONG_SECONDS:
        tell(Notice(f"Fetching {len(wanted):,} past answers will take about {duration(seconds)}. They are kept."))
    with closing(fetched_answers(wanted, journal, config, lambda text: tell(Notice(text)), time.sleep)) as arriving:
        for done, (day, word) in enumerate(arriving, 1):
            if word:
                answers[day] = word
            tell(Progress("Fetching", done, len(wanted)))
    return answers


def fetched_answers(
    days: list[date], journal: Journal, config: Config, notify: Callable[[str], object], sleep: Sleep
) -> Generator[tuple[date, str | None], None, None]:
    """Yield each past day with its answer, or with `None` if the reply was bad.

    Each answer is stored as it arrives, so an interruption loses none.
    """
    if not (wanted := [day for day in days if day < date.today()]):
        return
    paths.data_folder().mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(paths.data_folder() / "sync.lock").acquire(timeout=_LOCK_SECONDS)
    except Timeout as error:
        raise SyncBusyError(
            "Another run of autordle is fetching answers", fix="let it finish, then run this again"
        ) from error
    with lock, requests.Session() as http:
        http.headers["User-Agent"] = f"autordle/{version('autordle')}"
        for day, word in _Fetcher(http, config, notify, sleep).answers(wanted):
            if word and (number := rules_for("wordle").number_on(day)) is not None:
                journal.write(Store.save_wordle_answer, number, word)
            yield day, word


class _Fetcher:
    """Requests answers one at a time, with a pause between requests and retries after temporary failures."""

    def __init__(self, http: requests.Session, config: Config, notify: Callable[[str], object], sleep: Sleep) -> None:
        self._http, self._config, self._notify, self._sleep = http, config, notify, sleep
        self._host = urlsplit(config.sync.url).hostname

    def answers(self, days: list[date]) -> Iterator[tuple[date, str | None]]:
        """Yield each day with its answer, or with `None` if the reply was bad."""
        left, works = list(days), False
        for asked in range(len(days)):
            self._sleep(self._config.sync.pause if asked else 0)
            skips = -1 if works else asked - _BAD_BEFORE_SKIPPING
            day = left.pop(0 if skips < 0 else -1 if skips == 0 else random.randrange(len(left)))
            try:
                word, works = _answer_in(self._body_for(day), day), True
            except BadReplyError as error:
                if skips + 1 == _BAD_BEFORE_SKIPPING:
                    raise BotError(
                        f"All {asked + 1} replies were bad ({error})", fix="try those days later, or check sync.url"
                    ) from error
                word = None
                self._notify(f"Skipping {day}: {error}.")
            yield day, word

    def _body_for(self, day: date) -> bytes:
        """Return the body of one day's reply, retrying as the config and the server's Retry-After allow."""
        config, host = self._config, self._host

        def wait(attempt: tenacity.RetryCallState) -> float:
            error = attempt.outcome and attempt.outcome.exception()
            assert isinstance(error, _TemporaryError)
            if error.retry_after > config.sync.longest_wait:
                raise NetworkError(
                    f"{host} asks for a wait of {error.retry_after:.0f} s", fix="run this again after that to resume"
                )
            return max(error.retry_after, config.sync.pause, tenacity.wait_exponential(config.retries.pause)(attempt))

        def announce(attempt: tenacity.RetryCallState) -> None:
            fault = attempt.outcome and attempt.outcome.exception()
            self._notify(f"{host} failed for {day} ({fault}); trying again in {attempt.upcoming_sleep:.0f} s.")

        retrying = tenacity.Retrying(
            sleep=self._sleep,
            retry=tenacity.retry_if_exception_type(_TemporaryError),
            stop=tenacity.stop_after_attempt(config.retries.attempts),
            wait=wait,
            before_sleep=announce,
            reraise=True,
        )
        try:
            return retrying(self._get_with_deadline, config.sync.url.replace("{date}", day.isoformat()))
        except _TemporaryError as error:
            raise NetworkError(
                f"Could not get answers from {host} ({error})", fix="check the network and run this again to resume"
            ) from error

    def _get_with_deadline(self, url: str) -> bytes:
        """Make a request with a timeout on the whole of it, since a socket's own timeout restarts with each byte."""
        seconds = self._config.timeouts.load
        with ThreadPool(1) as pool:
            try:
                return pool.apply_async(self._get, [url]).get(seconds)
            except (TooSlowError, requests.Timeout) as error:
                raise _TemporaryError(f"no whole reply within {seconds:g} s") from error
            except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
                raise _TemporaryError(type(error).__name__) from error

    def _get(self, url: str) -> bytes:
        # A redirect could lead to another day's answer.
        with self._http.get(url, timeout=self._config.timeouts.load, stream=True, allow_redirects=False) as reply:
            status, fault = reply.status_code, f"HTTP {reply.status_code}"
            if status == HTTPStatus.OK:
                return reply.raw.read(_LONGEST_REPLY + 1, decode_content=True)
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise PersonNeededError(
                f"{self._host} refuses to give answers ({fault})", fix="replay from a file with --puzzles"
            )
        if status < HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.TOO_MANY_REQUESTS:
            raise BadReplyError(fault)
        with suppress(urllib3.exceptions.InvalidHeader):
            raise _TemporaryError(fault, urllib3.Retry().get_retry_after(reply.raw) or 0)
        raise _TemporaryError(fault)


def _answer_in(body: bytes, day: date) -> str:
    """Return the answer in a reply, or raise `BadReplyError` if the reply is not the puzzle of `day`."""
    if len(body) > _LONGEST_REPLY:
        raise BadReplyError("the reply is far too long")
    try:
        reply = _Reply.model_validate_json(body)
    except ValidationError as error:
        raise BadReplyError("the reply is not a puzzle") from error
    if reply.print_date != day.isoformat() or reply.days_since_launch not in (None, rules_for("wordle").number_on(day)):
        raise BadReplyError("the reply is for another day")
    if not is_legal(reply.solution.lower()):
        raise BadReplyError("the answer is not a word of Wordle's")
    return reply.solution.lower()
