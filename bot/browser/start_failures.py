"""Explains why a browser or driver did not start, from what it printed. Selenium reports only that it exited."""

import logging
import os
import re
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from autordle.bot.core.errors import BrowserError
from autordle.bot.core.text import harmless

log = logging.getLogger(__name__)

# The known ways in which a system blocks a browser. Each row holds a pattern for the browser's output, the cause
# (worded to follow the browser's name) and the fix. The browser's own advice, to turn off its sandbox, is never passed
# on.
_KNOWN_FAILURES = [
    (
        "No usable sandbox|SUID sandbox helper binary|Failed to move to new namespace",
        "was not allowed to set up its sandbox, as happens to a downloaded browser under Ubuntu's AppArmor",
        "install Chrome or Chromium as a system package (on Debian, with chromium-sandbox), "
        "and remove any browser.binary that names another",
    ),
    (
        "is not a snap cgroup",
        "is a snap, which cannot start outside your login session, as under cron",
        "run `autordle schedule install` on your desktop to get a systemd timer, "
        "or set browser.binary to a browser that is not a snap",
    ),
]
_ROUTINE_LINES = re.compile(
    r"Starting \w+( \w+)?Driver|Starting msedgedriver|Only local connections|Please see https|.* started successfully"
    r"|\d+\t[\w:]+\t(INFO|WARN)|\*\*\* You are running in headless|DevTools listening|\[[^\]]*:(INFO|WARNING):"
)
"""Matches the lines that drivers and browsers print during a normal start."""
_UNRELATED_ERRORS = re.compile(r"\[[^\]]*(crashpad|zygote_linux|dbus/|:bus\.cc|:object_proxy\.cc)")
"""Matches errors that Chromium prints after any crash: from its crash reporter, its child processes and D-Bus."""
_LOG_PREFIX = re.compile(r"^\[[^\]]*\](\[\w+\]:)? *")


class OutputCapture:
    """Collects the last lines that a program and its children print. Pass `pipe` as the program's output stream."""

    def __init__(self) -> None:
        read_end, write_end = os.pipe()
        self.pipe: IO[bytes] = os.fdopen(write_end, "wb")
        self._lines: deque[bytes] = deque(maxlen=200)
        self._reader = threading.Thread(target=self._read, args=[read_end], daemon=True)
        self._reader.start()

    def _read(self, read_end: int) -> None:
        with os.fdopen(read_end, "rb") as stream:
            while line := stream.readline(2000):
                self._lines.append(line)

    def text(self) -> str:
        """Close the pipe and return the collected output. Call this only after the program has ended."""
        self.pipe.close()
        self._reader.join(1)  # The wait has a timeout, since a surviving child may keep the pipe open.
        return b"".join(self._lines.copy()).decode(errors="replace")


@contextmanager
def capture_output() -> Iterator[OutputCapture]:
    """Yield a new `OutputCapture`, and close its pipe when the block ends."""
    output = OutputCapture()
    with output.pipe:
        yield output


def known_start_error(name: str, printed: str) -> BrowserError | None:
    """Return the error for the browser `name` if its output, `printed`, matches one of `_KNOWN_FAILURES`."""
    for pattern, cause, fix in _KNOWN_FAILURES:
        if re.search(pattern, printed):
            return BrowserError(f"{name.title()} {cause}", fix=fix)
    return None


def failure_reason(printed: str) -> str:
    """Return the part of a program's output that best explains why it ended, or "" if no line is relevant.

    That is its first fatal error, or else its last two relevant lines. The text is shortened and safe to print.
    """
    lines = [line for line in map(str.strip, printed.splitlines()) if line and not _ROUTINE_LINES.match(line)]
    lines = [line for line in lines if not _UNRELATED_ERRORS.match(line)]
    chosen = [line for line in lines if ":FATAL:" in line][:1] or lines[-2:]
    return harmless(". ".join(_LOG_PREFIX.sub("", line).rstrip(".") for line in chosen))[:300]


def start_error(name: str, what_happened: str, printed: str) -> BrowserError:
    """Log a failed browser's output, and return the error to raise for it.

    A known failure gets its own cause and fix. Otherwise the message is the browser's name, then `what_happened` (such
    as "did not start"), then the reason found in the output.
    """
    log.info("%s printed: %s", name, harmless(printed))
    reason = failure_reason(printed)
    return known_start_error(name, printed) or BrowserError(
        f"{name.title()} {what_happened}" + (f', and its last words were "{reason}"' if reason else ""),
        fix="check browser.binary and browser.arguments, or run `autordle doctor`",
    )
