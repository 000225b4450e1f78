"""Writing files, so that a failure leaves what was there."""

import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from autordle.configs.errors import InputError


def check_destination(path: Path | None, suffixes: Sequence[str] = ()) -> None:
    """Refuse a path that cannot be written, before the work that would fill it."""
    if path is None:
        return
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}", fix="give a file name in a folder that exists")
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot tell what to write to {path}", fix=f"end its name with {' or '.join(suffixes)}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only if the block succeeds."""
    if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
        draft = target = path
    else:
        target = path.resolve()
        draft = target.with_name(f".{uuid.uuid4().hex[:8]}{path.suffix}")
    try:
        if draft != target and target.exists():
            target.open("ab").close()  # Replacing would get round a file's being read-only.
            draft.touch()
            shutil.copymode(target, draft)
        yield draft
        if draft != target:
            draft.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, os.fspath(draft)):
            error.filename, error.filename2 = os.fspath(path), None
        raise
    finally:
        if draft != target:
            draft.unlink(missing_ok=True)
