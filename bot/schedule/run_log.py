"""Writes the logs of scheduled runs, one file a day. A log that cannot be written never stops a run."""

import os
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

from autordle.bot.core import paths
from autordle.bot.core.errors import sentence

LOGS_KEPT = 30
MAX_LOG_BYTES = 1_000_000


def logs_folder() -> Path:
    return paths.data_folder() / "logs"


class RunLog:
    """The log file of one day's scheduled runs."""

    def __init__(self, day: date) -> None:
        self.path = logs_folder() / f"{day}.log"
        self._has_warned = False

    def write_line(self, line: str) -> None:
        self.write(f"{line}\n".encode(errors="replace"))

    def write(self, data: bytes) -> None:
        """Append `data` to the log. If that fails, warn on the error output, but only the first time."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as log:
                log.write(data)
        except OSError as error:
            if not self._has_warned:
                self._has_warned = True
                write_stderr(f"The log is not kept: {sentence(error)}")

    def prune(self) -> None:
        """Delete all but the newest `LOGS_KEPT` logs, and trim this one to its last `MAX_LOG_BYTES`."""
        others = set(logs_folder().glob("[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].log")) - {self.path}
        for old in sorted(others, reverse=True)[LOGS_KEPT - 1 :]:
            with suppress(OSError):  # Windows cannot delete a file that is open in a viewer.
                old.unlink()
        with suppress(OSError):
            keep_last_bytes(self.path, MAX_LOG_BYTES)


def write_stderr(line: str) -> None:
    """Write a line to the scheduler's error output, ignoring any failure.

    The write is unbuffered. Otherwise, on a full disk, the failed flush at exit would change Python's exit code.
    """
    with suppress(OSError, ValueError, AttributeError):
        os.write(sys.stderr.fileno(), f"{line}\n".encode(errors="replace"))


def keep_last_bytes(file: Path, size: int) -> None:
    """Cut a file to the whole lines in its last `size` bytes."""
    if file.stat().st_size > size:
        file.write_bytes(file.read_bytes()[-size:].partition(b"\n")[2])


def last_line(text: str) -> str:
    """Return the last line of `text` that is not blank, cut to 1,000 characters."""
    return text.strip().rpartition("\n")[2].strip()[:1000]
