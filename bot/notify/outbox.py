"""Stores in outbox.json the results that are still to be sent, and those that must not be sent again."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel

from autordle.bot.core import paths
from autordle.bot.core.errors import NO_ROOM, sentence
from autordle.bot.core.files import replacing
from autordle.configs.schema import Result

_RETENTION = timedelta(days=60)
"""Items older than this are dropped, whether or not they were sent."""
_LOCK_TIMEOUT_SECONDS = 900
"""The timeout is long because another run holds the lock while it sends, and its services may be slow."""
_SPARE_BYTES = 32_000
"""The file is padded with this many spaces, so that on a full disk it can still be rewritten in place."""


class Item(BaseModel):
    """One game's result or failure, with the record of which addresses have received it."""

    key: str
    """Identifies the result. It stays the same however often the result is seen, which prevents duplicates."""
    day: date
    """The day on which the result was first seen."""
    result: Result
    text: str
    sent_to: set[str] = set()
    """The addresses that have received it, as digests, since an address holds secrets."""
    done: bool = False
    """Whether the item needs no more sending."""
    # The fields below are optional: the first files of format 1 lack them, and its first readers ignore them.
    score: str = ""
    """The item's part of the message's title, such as "Wordle 4"."""
    brief: str = ""
    """The text without the coloured squares."""
    profile: str | None = None
    """The browser profile in which the game was played. `None` matches every profile."""
    unanswered: dict[str, int] = {}
    """For each address's digest, the number of tries that got no reply and so may have arrived."""

    def is_same_result(self, other: "Item") -> bool:
        """Return whether `other` has this item's key and a profile that this item matches."""
        return self.key == other.key and self.profile in (None, other.profile)


class _OutboxFile(BaseModel):
    format: Literal[1] = 1
    items: list[Item] = []


class Outbox:
    """Loads and saves the items, under a lock that is shared between runs.

    If the file cannot be used, the outbox warns once and keeps its items in memory.
    """

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._warnings: set[str] = set()
        self._path: Path | None = None
        self._is_unsaved = False
        self.items: list[Item] = []
        """The items, oldest first."""

    @contextmanager
    def opened(self) -> Iterator[list[Item]]:
        """Lock the outbox, load it, and yield its items. Changes are saved however the block ends."""
        with ExitStack() as stack:
            try:
                paths.data_folder().mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(paths.data_folder() / "outbox.lock", timeout=_LOCK_TIMEOUT_SECONDS))
                self._load()
            except OSError as error:
                self._path = None
                self._warn_once(f"Results may be sent twice or not at all: {sentence(error)}")
            try:
                yield self.items
            finally:
                self.save()

    def save(self) -> None:
        """Write the items to the file. If that fails they stay in memory, and are merged in at the next load."""
        self._is_unsaved = True
        if self._path is None:
            return
        try:
            _write(self._path, _OutboxFile(items=self.items).model_dump_json().encode())
            self._is_unsaved = False
        except OSError as error:
            self._warn_once(f"Results may be sent twice or not at all: {sentence(error)}")

    def _load(self) -> None:
        """Read the items, merge in any unsaved ones, and drop expired ones. A damaged file is renamed and kept."""
        path = self._path = _outbox_path()
        if path.name != "outbox.json":
            self._warn_once(f"outbox.json is from a newer release and was left untouched; {path} stands in for it.")
        try:
            stored = _read(path)
        except ValueError:
            backup = path.replace(path.with_name(f"{path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.json"))
            self._warn_once(
                f"{path} is damaged, and was moved to {backup.name}; today's results may be sent once more."
            )
            stored = []
        if self._is_unsaved:
            stored = _merged(stored, self.items)
        self.items = [item for item in stored if date.today() - item.day <= _RETENTION]
        if lost := sum(not item.done for item in stored) - sum(not item.done for item in self.items):
            self._warn_once(f"Giving up on {lost} result(s) that could not be sent for {_RETENTION.days} days.")

    def _warn_once(self, text: str) -> None:
        if text not in self._warnings:
            self._warnings.add(text)
            self._notify(text)


def pending_count() -> int:
    """Return how many results have yet to reach every address, or 0 if the outbox cannot be read."""
    with suppress(OSError, ValueError):
        return sum(not item.done and date.today() - item.day <= _RETENTION for item in _read(_outbox_path()))
    return 0


def _merged(stored: list[Item], in_memory: list[Item]) -> list[Item]:
    """Combine the stored items with those in memory that could not be saved.

    Where both have an item, the one in memory is kept, and it gains the stored one's `sent_to`.
    """
    for item in in_memory:
        item.sent_to.update(*(old.sent_to for old in stored if old.is_same_result(item)))
    return [old for old in stored if not any(old.is_same_result(item) for item in in_memory)] + in_memory


def _outbox_path() -> Path:
    """Return the path of outbox.json, or of a substitute if a newer release wrote that file and must find it intact."""
    path = paths.data_folder() / "outbox.json"
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        if json.loads(path.read_bytes())["format"] > 1:
            return path.with_name("outbox-format-1.json")
    return path


def _read(path: Path) -> list[Item]:
    return _OutboxFile.model_validate_json(path.read_bytes()).items if path.exists() else []


def _write(path: Path, content: bytes) -> None:
    """Replace the file atomically. If the disk is full, overwrite the file in place, provided that `content` fits."""
    try:
        with replacing(path) as draft:
            draft.write_bytes(content + b" " * _SPARE_BYTES)
    except OSError as error:
        if error.errno not in NO_ROOM or not path.exists() or (room := path.stat().st_size) < len(content):
            raise
        with path.open("r+b") as file:
            file.write(content.ljust(room))
