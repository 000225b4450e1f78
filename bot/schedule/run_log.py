"""The dated logs of scheduled runs. A log that cannot be written never stops a run."""

import os
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

from autordle.bot.core import paths
from autordle.bot.core.errors import sentence

LOGS_KEPT = 30
LOG_BYTES = 1_000_000


def logs_folder() -> Path:
    return paths.data_folder() / "logs"


class RunLog:
    def __init__(self, day: date) -> None:
        self.path = logs_folder() / f"{day}.log"
        self._has_complained = False

    def note(self, line: str) -> None:
        self.write(f"{line}\n".encode(errors="replace"))

    def write(self, data: bytes) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as log:
                log.write(data)
        except OSError as error:
            if not self._has_complained:
                self._has_complained = True
                complain(f"The log is not kept: {sentence(error)}")

    def prune(self) -> None:
        others = set(logs_folder().glob("[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].log")) - {self.path}
        for old in sorted(others, reverse=True)[LOGS_KEPT - 1 :]:
            with suppress(OSError):  # Windows cannot delete a file that is open in a viewer.
                old.unlink()
        with suppress(OSError):
            keep_end(self.path, LOG_BYTES)


def complain(line: str) -> None:
    """Write to the scheduler's error output. It is unbuffered, or a full disk would change Python's exit code."""
    with suppress(OSError, ValueError, AttributeError):
        os.write(sys.stderr.fileno(), f"{line}\n".encode(errors="replace"))


def keep_end(file: Path, size: int) -> None:
    """Cut a file to the whole lines in its last `size` bytes."""
    if file.stat().st_size > size:
        file.write_bytes(file.read_bytes()[-size:].partition(b"\n")[2])


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2].strip()[:1000]
