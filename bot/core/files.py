"""Writing the files that people ask for."""

from collections.abc import Sequence
from pathlib import Path

from autordle.configs.errors import InputError


def check_destination(path: Path | None, suffixes: Sequence[str] = ()) -> None:
    """Refuse a path that cannot be written, before the work that would fill it."""
    if path is None:
        return
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}; give a file name in a folder that exists.")
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot tell what to write to {path}; end its name with {' or '.join(suffixes)}.")
