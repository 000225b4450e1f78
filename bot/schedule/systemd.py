"""Schedules the daily run as a timer and a service in the user's own systemd instance."""

import re
import shlex
import shutil
from datetime import datetime
from pathlib import Path

import platformdirs

from autordle.bot.schedule.entry import (
    DESCRIPTION,
    NAME,
    Schedule,
    Scheduler,
    modified_at,
    run_tool,
    run_tool_checked,
    writing_with_rollback,
)

_SYSTEMCTL = ("systemctl", "--user")
_SERVICE, _TIMER = f"{NAME}.service", f"{NAME}.timer"
_EXEC_START = "ExecStart=/bin/sh -c "
"""The command runs through sh, as systemd allows quotes and backslashes in arguments but not in a program's path."""
_SCRIPT = """'exec "$$@"' autordle"""
_SCRIPT_REDIRECTING_ERRORS = """'command exec 2>"$$0"; exec "$$@"'"""
"""Sends error output to a file. Unlike `StandardError=`, this lets the run go on if the file cannot be opened."""


class Systemd(Scheduler):
    name = "systemd"
    caveat = "It runs while you are logged in; `loginctl enable-linger` lets it run when you are not."

    def is_available(self) -> bool:
        return shutil.which("systemctl") is not None and not run_tool(*_SYSTEMCTL, "show-environment").returncode

    def entry(self, schedule: Schedule) -> str:
        return "\n".join(f"# {path}\n{text}" for path, text in _units(schedule).items()).rstrip()

    def install(self, schedule: Schedule) -> None:
        units = _units(schedule)
        with writing_with_rollback(units):
            # Name the units by path, since systemd may not share this shell's XDG_CONFIG_HOME.
            run_tool_checked(*_SYSTEMCTL, "enable", *map(str, units))
            run_tool_checked(*_SYSTEMCTL, "restart", _TIMER)

    def installed(self) -> list[str] | None:
        if not (service := _units_folder() / _SERVICE).exists():
            return None
        line = service.read_text(encoding="utf-8").partition(_EXEC_START)[2].partition("\n")[0]
        return shlex.split(re.sub(r"([%$])\1", r"\1", line))[2:]

    def written_at(self) -> datetime:
        return modified_at(_units_folder() / _SERVICE)

    def fault(self) -> str | None:
        if self.is_available() and not run_tool(*_SYSTEMCTL, "is-active", _TIMER).returncode:
            return None
        return f"{_TIMER} is not active; run `autordle schedule install` again."

    def remove(self) -> None:
        if is_running := self.is_available():
            # Failures are ignored, since either command fails if the user has deleted a unit.
            run_tool(*_SYSTEMCTL, "stop", _TIMER)
            run_tool(*_SYSTEMCTL, "disable", _TIMER, _SERVICE)
        for name in (f"timers.target.wants/{_TIMER}", _TIMER, _SERVICE):
            (_units_folder() / name).unlink(missing_ok=True)
        if is_running:
            run_tool_checked(*_SYSTEMCTL, "daemon-reload")


def _units_folder() -> Path:
    return platformdirs.user_config_path() / "systemd" / "user"


def _units(schedule: Schedule) -> dict[Path, str]:
    """Return the path and text of the service unit and of the timer unit."""
    head = f"[Unit]\nDescription={DESCRIPTION}\n\n"
    script = f"{_SCRIPT_REDIRECTING_ERRORS} {_quoted(str(schedule.errors))}" if schedule.errors else _SCRIPT
    command = " ".join([script, *map(_quoted, schedule.command())])
    times = "".join(f"OnCalendar=*-*-* {moment}\n" for moment in schedule.times)
    # Exit code 1 means a lost game, not a failure. On a stop only the main process is signalled, so that it can close
    # its browser.
    exit_settings = "SuccessExitStatus=1\nKillMode=mixed\n"
    return {
        _units_folder() / _SERVICE: f"{head}[Service]\nType=oneshot\n{_EXEC_START}{command}\n{exit_settings}",
        _units_folder() / _TIMER: f"{head}[Timer]\n{times}Persistent=true\n\n[Install]\nWantedBy=timers.target\n",
    }


def _quoted(word: str) -> str:
    """Quote `word` for an ExecStart line. % and $ are doubled, since systemd would expand them."""
    if re.fullmatch(r"[\w/:=.,-]+", word):
        return word
    return '"' + re.sub(r"[%$]", r"\g<0>\g<0>", re.sub(r'["\\]', r"\\\g<0>", word)) + '"'
