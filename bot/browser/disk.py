"""Detects when a failure was caused by a full disk. A browser that runs out of space reports only that it exited."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autordle.bot.core import paths
from autordle.bot.core.errors import NO_ROOM, BrowserError, disk_full

_MIN_FREE_BYTES = 10_000_000
"""A disk with less free space counts as full. It is seldom at zero, since a failing browser deletes some files."""


@contextmanager
def detecting_full_disk(folder: Path | None) -> Iterator[None]:
    """Replace an `OSError` or `BrowserError` from the block with a "disk is full" error, if a disk is full.

    The disks checked are those of `folder`, the data folder and the system's temporary folder. An error whose errno
    means that space or quota ran out is replaced too.
    """
    try:
        yield
    except (OSError, BrowserError) as error:
        # `tempfile.gettempdir` skips a full folder and returns another. A browser does not, so check the folder that
        # the browser would use.
        temporary = Path(os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp")
        data = paths.data_folder()
        full = next(filter(_is_full, [data, folder or data, temporary]), None)
        if not full and getattr(error.__cause__ or error, "errno", None) not in NO_ROOM:
            raise
        raise disk_full(full or folder or data) from error


def _is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _MIN_FREE_BYTES
    return False
