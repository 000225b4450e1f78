"""Schedules the daily run as one line in the user's crontab. Other lines are handled as bytes, and never changed."""

import os
import shlex
import shutil

import psutil

from autordle.bot.schedule.entry import NAME, Schedule, Scheduler, run_tool, run_tool_checked, tool_error
from autordle.configs.errors import InputError

_LINE_MARKER = f" >/dev/null # {NAME}"
"""Ends our line, and so identifies it among the user's own."""
_REDIRECT_ERRORS = "command exec 2>"
"""Sends error output to a file. Unlike a plain `2>`, this lets the run go on if the file cannot be opened."""
_CREATED_MARKER = ", the first entry"
"""Follows `_LINE_MARKER` if there was no crontab before our line, so that removing the line removes the crontab too."""
_MAX_COMMAND_BYTES = 990
"""Vixie cron and its descendants store a command in a buffer of 1,000 bytes."""


class Cron(Scheduler):
    name = "cron"
    caveat = "cron skips a run while the computer sleeps; the day's next one makes up for it."

    def is_available(self) -> bool:
        return shutil.which("crontab") is not None

    def entry(self, schedule: Schedule) -> str:
        command = " ".join(map(_quoted, schedule.command())) + _LINE_MARKER
        if schedule.errors:
            command = f"{_REDIRECT_ERRORS}{_quoted(str(schedule.errors))}; {command}"
        if len(os.fsencode(command + _CREATED_MARKER)) > _MAX_COMMAND_BYTES:
            raise InputError(
                f"The command is longer than cron's {_MAX_COMMAND_BYTES} bytes",
                fix="move options to the config, or use shorter paths",
            )
        minutes = ",".join(dict.fromkeys(str(moment.minute) for moment in schedule.times))
        hours = ",".join(dict.fromkeys(str(moment.hour) for moment in schedule.times))
        return f"{minutes} {hours} * * * {command}"

    def install(self, schedule: Schedule) -> None:
        _, others, is_ours_alone = _split_crontab()
        # Our line goes first, so that no SHELL or CRON_TZ setting of the user's applies to it.
        line = self.entry(schedule) + (_CREATED_MARKER if is_ours_alone else "") + "\n"
        run_tool_checked("crontab", "-", stdin=os.fsencode(line) + others)

    def installed(self) -> list[str] | None:
        line = _split_crontab()[0] if self.is_available() else ""
        if not line:
            return None
        words = shlex.split(line.lstrip("# ").rpartition(_LINE_MARKER)[0])[5:]
        return words[3:] if " ".join(words).startswith(_REDIRECT_ERRORS) else words

    def fault(self) -> str | None:
        if _split_crontab()[0].startswith("#"):
            return "The crontab's line is commented out; run `autordle schedule install` again."
        if not any("cron" in (process.info["name"] or "") for process in psutil.process_iter(["name"])):
            return "No cron daemon is running; start it, as with `sudo service cron start`."
        return None

    def remove(self) -> None:
        _, others, is_ours_alone = _split_crontab()
        run_tool_checked("crontab", "-r" if is_ours_alone else "-", stdin=others)


def _split_crontab() -> tuple[str, bytes, bool]:
    """Return our line (or ""), all the other lines, and whether the crontab exists only for our line."""
    if (crontab := _read_crontab()) is None:
        return "", b"", True
    ours, others = "", b""
    for line in crontab.splitlines(keepends=True):
        if (text := os.fsdecode(line).strip()).removesuffix(_CREATED_MARKER).endswith(_LINE_MARKER):
            ours = text
        else:
            others += line
    return ours, others, ours.endswith(_CREATED_MARKER) and not others


def _read_crontab() -> bytes | None:
    """Return the exact bytes of the user's crontab, or `None` if the user has none."""
    result = run_tool("crontab", "-l", CRONTAB_NOHEADER="Y")
    if result.returncode and b"no crontab for" in result.stderr:
        return None
    if result.returncode:
        raise tool_error(result)
    if rb"\r" in result.stdout or rb"\b" in result.stdout:
        # Debian's `crontab -l` prints a carriage return as \r and a backspace as \b, so these are ambiguous. `crontab
        # -e` gives its editor the true bytes.
        exact = run_tool("crontab", "-e", VISUAL="cat", EDITOR="cat").stdout
        if exact.replace(b"\r", rb"\r").replace(b"\b", rb"\b") == result.stdout:
            return exact
    return result.stdout


def _quoted(word: str) -> str:
    """Quote `word` for the shell and for cron.

    cron ends a command at a bare %, and may turn two backslashes into one.
    """
    return "\\%".join(shlex.quote(part).replace("\\", "\\''") for part in word.split("%"))
