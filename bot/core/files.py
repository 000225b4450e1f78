"""Writing files safely, so that a failure leaves the old file whole."""

import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from autordle.configs.errors import InputError


def check_destination(path: Path | None, suffixes: Sequence[str] = ()) -> None:
    """Raise `InputError` if `path` is a folder, is in none, or has the wrong suffix. Call it before any long work."""
    if path is None:
        return
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}", fix="give a file name in a folder that exists")
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot tell what to write to {path}", fix=f"end its name with {' or '.join(suffixes)}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary file to write, which replaces `path` only if the block succeeds.

    A device or a pipe cannot be replaced, so it is yielded itself.
    """
    if path.exists() and not path.is_file():
        draft = target = path
    else:
        target = path.resolve()
        draft = target.with_name(f".{uuid.uuid4().hex[:8]}{path.suffix}")
    try:
        if draft != target and target.exists():
            target.open("ab").close()  # This fails for a read-only file, which a rename would replace.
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
