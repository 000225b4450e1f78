"""One line in the user's crontab. The other lines are handled as bytes, and never changed."""

import os
import shlex
import shutil

import psutil

from autordle.bot.schedule.entry import NAME, Schedule, Scheduler, ask, refusal, tell
from autordle.configs.errors import InputError

_MARK = f" >/dev/null # {NAME}"
_KEEP_ERRORS = "command exec 2>"
"""Unlike a plain `2>`, this lets the run go on if the file cannot be opened."""
_FIRST = ", the first entry"
"""Added to our line if there was no crontab before it, so that removing the line removes the crontab too."""
_LONGEST_COMMAND = 990
"""Vixie cron and its descendants keep a command in 1,000 bytes."""


class Cron(Scheduler):
    name = "cron"
    caveat = "cron skips a run while the computer sleeps; the day's next one makes up for it."

    def is_available(self) -> bool:
        return shutil.which("crontab") is not None

    def entry(self, schedule: Schedule) -> str:
        command = " ".join(map(_quoted, schedule.command())) + _MARK
        if schedule.errors:
            command = f"{_KEEP_ERRORS}{_quoted(str(schedule.errors))}; {command}"
        if len(os.fsencode(command + _FIRST)) > _LONGEST_COMMAND:
            raise InputError(
                f"The command is longer than cron's {_LONGEST_COMMAND} bytes",
                fix="move options to the config, or use shorter paths",
            )
        minutes = ",".join(dict.fromkeys(str(moment.minute) for moment in schedule.times))
        hours = ",".join(dict.fromkeys(str(moment.hour) for moment in schedule.times))
        return f"{minutes} {hours} * * * {command}"

    def install(self, schedule: Schedule) -> None:
        _, others, is_ours_alone = _read()
        # Our line goes first, so that no SHELL or CRON_TZ setting of the user's applies to it.
        line = self.entry(schedule) + (_FIRST if is_ours_alone else "") + "\n"
        tell("crontab", "-", given=os.fsencode(line) + others)

    def installed(self) -> list[str] | None:
        line = _read()[0] if self.is_available() else ""
        if not line:
            return None
        words = shlex.split(line.lstrip("# ").rpartition(_MARK)[0])[5:]
        return words[3:] if " ".join(words).startswith(_KEEP_ERRORS) else words

    def fault(self) -> str | None:
        if _read()[0].startswith("#"):
            return "The crontab's line is commented out; run `autordle schedule install` again."
        if not any("cron" in (process.info["name"] or "") for process in psutil.process_iter(["name"])):
            return "No cron daemon is running; start it, as with `sudo service cron start`."
        return None

    def remove(self) -> None:
        _, others, is_ours_alone = _read()
        tell("crontab", "-r" if is_ours_alone else "-", given=others)


def _read() -> tuple[str, bytes, bool]:
    """Our line (or an empty string), all other lines, and whether the crontab exists only for our line."""
    if (crontab := _crontab()) is None:
        return "", b"", True
    ours, others = "", b""
    for line in crontab.splitlines(keepends=True):
        if (text := os.fsdecode(line).strip()).removesuffix(_FIRST).endswith(_MARK):
            ours = text
        else:
            others += line
    return ours, others, ours.endswith(_FIRST) and not others


def _crontab() -> bytes | None:
    answer = ask("crontab", "-l", CRONTAB_NOHEADER="Y")
    if answer.returncode and b"no crontab for" in answer.stderr:
        return None
    if answer.returncode:
        raise refusal(answer)
    if rb"\r" in answer.stdout or rb"\b" in answer.stdout:
        # Debian's `crontab -l` prints a carriage return as \r and a backspace as \b, so these are ambiguous. `crontab
        # -e` gives its editor the true bytes.
        exact = ask("crontab", "-e", VISUAL="cat", EDITOR="cat").stdout
        if exact.replace(b"\r", rb"\r").replace(b"\b", rb"\b") == answer.stdout:
            return exact
    return answer.stdout


def _quoted(word: str) -> str:
    """Quote for the shell and for cron, which ends a command at a bare % and may turn two backslashes into one."""
    return "\\%".join(shlex.quote(part).replace("\\", "\\''") for part in word.split("%"))
