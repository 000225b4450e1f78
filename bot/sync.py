"""Wordle's past answers, from NYT's public dated address. Today's and later ones are never requested."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from importlib.metadata import version
from urllib.parse import urlsplit

import requests
from filelock import FileLock, Timeout

from autordle.bot import paths
from autordle.bot.errors import BotError, NetworkError, PersonNeededError
from autordle.bot.events import Listener, Notice, Progress
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.configs.schema import Config
from autordle.wordlists import is_word

_LONGEST_REPLY = 65_536
_BAD_REPLIES_IN_A_ROW = 5
_LOCK_SECONDS = 10


class BadReplyError(BotError):
    """One day's reply is of no use, though the next may be."""


def fetch_and_store(days: list[date], journal: Journal, config: Config, tell: Listener) -> dict[date, str]:
    """The answers that could be had for `days`. Each is stored as it arrives, so an interruption loses none."""
    answers = {}
    for done, (day, word) in enumerate(_fetch(days, config, lambda text: tell(Notice(text))) if days else (), 1):
        if word and (number := rules_for("wordle").number_on(day)) is not None:
            answers[day] = word
            journal.save_wordle_answer(number, word)
        tell(Progress("Fetching", done, len(days)))
    return answers


def _fetch(days: Iterable[date], config: Config, notify: Callable[[str], object]) -> Iterator[tuple[date, str | None]]:
    """Each day before today with its answer, or `None` where the reply was bad, one request at a time."""
    paths.data_folder().mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(paths.data_folder() / "sync.lock").acquire(timeout=_LOCK_SECONDS)
    except Timeout as error:
        raise BotError("Another run of autordle is fetching answers; let it finish, then run this again.") from error
    with lock, requests.Session() as http:
        http.headers["User-Agent"] = f"autordle/{version('autordle')}"
        bad = 0
        for count, day in enumerate(day for day in days if day < date.today()):
            time.sleep(config.sync.pause if count else 0)
            try:
                word, bad = _answer_in(_get(http, day, config, notify), day), 0
            except BadReplyError as error:
                word, bad = None, bad + 1
                if bad == _BAD_REPLIES_IN_A_ROW:
                    raise BotError(
                        f"{bad} replies in a row were bad ({error}); check sync.url in the config."
                    ) from error
                notify(f"Skipping {day}: {error}.")
            yield day, word


def _get(http: requests.Session, day: date, config: Config, notify: Callable[[str], object]) -> bytes:
    url = config.sync.url.replace("{date}", day.isoformat())
    host = urlsplit(url).hostname
    for attempt in range(1, config.retries.attempts + 1):
        wait = config.retries.pause * 2 ** (attempt - 1)
        try:
            # A redirect could lead to another day's answer.
            with http.get(url, timeout=config.timeouts.load, stream=True, allow_redirects=False) as reply:
                status = reply.status_code
                if status == HTTPStatus.OK:
                    return _body_of(reply)
                fault, wait = f"HTTP {status}", max(wait, _retry_after(reply.headers.get("Retry-After", "")))
        except requests.RequestException as error:
            fault = type(error).__name__
        else:
            if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                raise PersonNeededError(f"{host} refuses to give answers ({fault}); replay from a file with --puzzles.")
            if status < HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.TOO_MANY_REQUESTS:
                raise BadReplyError(fault)
        if wait > config.sync.longest_wait:
            raise NetworkError(
                f"{host} asks for a wait of {wait:.0f} s; run this again after that, and it will resume."
            )
        if attempt < config.retries.attempts:
            notify(f"{host} failed for {day} ({fault}); trying again in {wait:.0f} s.")
            time.sleep(wait)
    raise NetworkError(f"Could not get answers from {host} ({fault}); check the network and run this again to resume.")


def _body_of(reply: requests.Response) -> bytes:
    body = b""
    for chunk in reply.iter_content(4096):
        if len(body := body + chunk) > _LONGEST_REPLY:
            raise BadReplyError("the reply is far too long")
    return body


def _retry_after(header: str) -> float:
    if header.strip().isdecimal():
        return float(header)
    try:
        moment = parsedate_to_datetime(header)
    except ValueError:
        return 0
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


def _answer_in(body: bytes, day: date) -> str:
    try:
        reply = json.loads(body)
        word, printed = reply["solution"].lower(), reply["print_date"]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise BadReplyError("the reply is not a puzzle") from error
    if printed != day.isoformat() or reply.get("days_since_launch") not in (None, rules_for("wordle").number_on(day)):
        raise BadReplyError("the reply is for another day")
    if not is_word(word):
        raise BadReplyError("the answer is not five letters")
    return str(word)
