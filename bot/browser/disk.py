"""Telling a full disk from the failures that it causes. A browser that has no room says only that it exited."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autordle.bot.core import paths
from autordle.bot.core.errors import NO_ROOM, BrowserError, disk_full

_LEAST_FREE = 10_000_000
"""With fewer bytes free, a disk counts as full. It is seldom at zero, as a failing browser deletes some files."""


@contextmanager
def needing_room(folder: Path | None) -> Iterator[None]:
    """Blame a failure on the disk if `folder`, the data folder or the system's temporary folder has no room."""
    try:
        yield
    except (OSError, BrowserError) as error:
        # `tempfile` would skip a full folder and name another. A browser does not, so look where it would.
        temporary = Path(os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp")
        data = paths.data_folder()
        full = next(filter(_is_full, [data, folder or data, temporary]), None)
        if not full and getattr(error.__cause__ or error, "errno", None) not in NO_ROOM:
            raise
        raise disk_full(full or folder or data) from error


def _is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _LEAST_FREE
    return False
