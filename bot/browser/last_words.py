"""Why a browser or driver did not start, from what it printed. Selenium says only that it exited."""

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

# What is printed, the cause in words that follow the browser's name, and the fix. The browser's own advice, to go
# without its sandbox, is never passed on.
_OBSTACLES = [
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
_GREETINGS = re.compile(
    r"Starting \w+( \w+)?Driver|Starting msedgedriver|Only local connections|Please see https|.* started successfully"
    r"|\d+\t[\w:]+\t(INFO|WARN)|\*\*\* You are running in headless|DevTools listening|\[[^\]]*:(INFO|WARNING):"
)
"""Lines that drivers and browsers print when all is well."""
_BYSTANDERS = re.compile(r"\[[^\]]*(crashpad|zygote_linux|dbus/|:bus\.cc|:object_proxy\.cc)")
"""Parts of Chromium that complain whatever it died of: its crash reporter, its child processes and D-Bus."""
_LOG_PREFIX = re.compile(r"^\[[^\]]*\](\[\w+\]:)? *")


class Output:
    """The last lines that a program and its children print. Give the program `pipe` to print to."""

    def __init__(self) -> None:
        reading, writing = os.pipe()
        self.pipe: IO[bytes] = os.fdopen(writing, "wb")
        self._lines: deque[bytes] = deque(maxlen=200)
        self._reader = threading.Thread(target=self._read, args=[reading], daemon=True)
        self._reader.start()

    def _read(self, reading: int) -> None:
        with os.fdopen(reading, "rb") as stream:
            while line := stream.readline(2000):
                self._lines.append(line)

    def text(self) -> str:
        """Call this once the program has ended."""
        self.pipe.close()
        self._reader.join(1)  # A child that lives on may still hold the pipe.
        return b"".join(self._lines.copy()).decode(errors="replace")


@contextmanager
def captured() -> Iterator[Output]:
    output = Output()
    with output.pipe:
        yield output


def obstacle(name: str, printed: str) -> BrowserError | None:
    """The error for a known way in which a system stops the browser `name`, if `printed` shows one."""
    for sign, cause, fix in _OBSTACLES:
        if re.search(sign, printed):
            return BrowserError(f"{name.title()} {cause}", fix=fix)
    return None


def last_words(printed: str) -> str:
    """What best says why a program ended: its fatal error, or else its last two lines. Empty if there is nothing."""
    lines = [line for line in map(str.strip, printed.splitlines()) if line and not _GREETINGS.match(line)]
    lines = [line for line in lines if not _BYSTANDERS.match(line)]
    chosen = [line for line in lines if ":FATAL:" in line][:1] or lines[-2:]
    return harmless(". ".join(_LOG_PREFIX.sub("", line).rstrip(".") for line in chosen))[:300]


def start_failure(name: str, what_happened: str, printed: str) -> BrowserError:
    """The error for a browser that failed. `what_happened` follows its name, as in "did not start"."""
    log.info("%s printed: %s", name, harmless(printed))
    words = last_words(printed)
    return obstacle(name, printed) or BrowserError(
        f"{name.title()} {what_happened}" + (f', and its last words were "{words}"' if words else ""),
        fix="check browser.binary and browser.arguments, or run `autordle doctor`",
    )
