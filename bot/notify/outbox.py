"""The results that are still to be sent, and those that must not be sent again."""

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

KEPT = timedelta(days=60)
_LOCK_SECONDS = 900
"""Another run holds the lock while it sends, and its services may be slow."""
_SPARE_BYTES = 32_000
"""Spaces at the end of the file. On a full disk they are room to write in."""


class Item(BaseModel):
    """One game's part of a message."""

    key: str
    """The same for the same result, however often it is found."""
    day: date
    """When it was first found."""
    result: Result
    text: str
    sent_to: set[str] = set()
    """Digests of addresses, which give no secret away."""
    done: bool = False
    # Format 1 began without the rest, and its first readers pass over them.
    score: str = ""
    """Its part of the title."""
    brief: str = ""
    """The text without the colours."""
    profile: str | None = None
    """`None` stands for every profile."""
    unanswered: dict[str, int] = {}
    """For each address, the tries that may have arrived though no reply came."""

    def is_the_same(self, other: "Item") -> bool:
        return self.key == other.key and self.profile in (None, other.profile)


class _File(BaseModel):
    format: Literal[1] = 1
    items: list[Item] = []


class Outbox:
    """If its file cannot be used, that is said once, and it works from memory."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._said: set[str] = set()
        self._path: Path | None = None
        self._is_unsaved = False
        self.items: list[Item] = []
        """Oldest first."""

    @contextmanager
    def opened(self) -> Iterator[list[Item]]:
        """The items, for this run alone. Changes are saved however the block ends."""
        with ExitStack() as held:
            try:
                paths.data_folder().mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(paths.data_folder() / "outbox.lock", timeout=_LOCK_SECONDS))
                self._load()
            except OSError as error:
                self._path = None
                self._say(f"Results may be sent twice or not at all: {sentence(error)}")
            try:
                yield self.items
            finally:
                self.save()

    def save(self) -> None:
        self._is_unsaved = True
        if self._path is None:
            return
        try:
            _write(self._path, _File(items=self.items).model_dump_json().encode())
            self._is_unsaved = False
        except OSError as error:
            self._say(f"Results may be sent twice or not at all: {sentence(error)}")

    def _load(self) -> None:
        path = self._path = _usable_path()
        if path.name != "outbox.json":
            self._say(f"outbox.json is from a newer release and was left untouched; {path} stands in for it.")
        try:
            stored = _read(path)
        except ValueError:
            aside = path.replace(path.with_name(f"{path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.json"))
            self._say(f"{path} is damaged, and was moved to {aside.name}; today's results may be sent once more.")
            stored = []
        if self._is_unsaved:
            stored = _merged(stored, self.items)
        self.items = [item for item in stored if date.today() - item.day <= KEPT]
        if lost := sum(not item.done for item in stored) - sum(not item.done for item in self.items):
            self._say(f"Giving up on {lost} result(s) that could not be sent for {KEPT.days} days.")

    def _say(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self._notify(text)


def waiting() -> int:
    """How many results have yet to reach every address."""
    with suppress(OSError, ValueError):
        return sum(not item.done and date.today() - item.day <= KEPT for item in _read(_usable_path()))
    return 0


def _merged(stored: list[Item], own: list[Item]) -> list[Item]:
    """What is on disk, with what could not be written there."""
    for item in own:
        item.sent_to.update(*(old.sent_to for old in stored if old.is_the_same(item)))
    return [old for old in stored if not any(old.is_the_same(item) for item in own)] + own


def _usable_path() -> Path:
    """A newer release's outbox is left to that release."""
    path = paths.data_folder() / "outbox.json"
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        if json.loads(path.read_bytes())["format"] > 1:
            return path.with_name("outbox-format-1.json")
    return path


def _read(path: Path) -> list[Item]:
    return _File.model_validate_json(path.read_bytes()).items if path.exists() else []


def _write(path: Path, content: bytes) -> None:
    try:
        with replacing(path) as draft:
            draft.write_bytes(content + b" " * _SPARE_BYTES)
    except OSError as error:
        if error.errno not in NO_ROOM or not path.exists() or (room := path.stat().st_size) < len(content):
            raise
        with path.open("r+b") as file:
            file.write(content.ljust(room))
