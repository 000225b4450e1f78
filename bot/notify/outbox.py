"""The results that are still to be sent, and those that must not be sent again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from autordle.bot.core import paths
from autordle.configs.errors import InputError
from autordle.configs.schema import Result

KEPT = timedelta(days=60)
_LOCK_SECONDS = 60


class Item(BaseModel):
    """One game's part of a message."""

    key: str
    """Identifies the result, so that it is sent once however often a run finds it."""
    day: date
    """When it was first found."""
    result: Result
    text: str
    sent_to: set[str] = set()
    """The addresses that have had it, as digests, which give no secret away."""
    done: bool = False


class _File(BaseModel):
    format: Literal[1] = 1
    items: list[Item] = []


@contextmanager
def outbox(notify: Callable[[str], None]) -> Iterator[list[Item]]:
    """The items, oldest first, locked against other runs. Changes are saved however the block ends."""
    path = paths.data_folder() / "outbox.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
        try:
            items = _File.model_validate_json(path.read_bytes()).items if path.exists() else []
        except ValidationError as error:
            raise InputError(
                f"{path} is damaged or from a newer release, and was left untouched",
                fix="move it away, or upgrade autordle",
            ) from error
        kept = [item for item in items if date.today() - item.day <= KEPT]
        if lost := sum(not item.done for item in items) - sum(not item.done for item in kept):
            notify(f"Giving up on {lost} result(s) that could not be sent for {KEPT.days} days.")
        try:
            yield kept
        finally:
            draft = path.with_suffix(".new")
            draft.write_text(_File(items=kept).model_dump_json(), encoding="utf-8")
            draft.replace(path)
