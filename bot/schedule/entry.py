"""Defines the daily schedule, the interface of a system's scheduler, and the helpers that the schedulers share.

An "entry" is what a scheduler stores for the daily run: a crontab line, systemd units, a launch agent or a Windows
task.
"""

import os
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Self

from autordle.bot.core import paths
from autordle.bot.core.errors import BotError
from autordle.bot.core.text import harmless
from autordle.configs.errors import InputError

NAME = "autordle-daily"
"""The entry's name. It is not plain `autordle`, which people may use for an entry that they write themselves."""
DESCRIPTION = "Play the day's word puzzles with autordle"
INSTALLED_AT_VARIABLE = "AUTORDLE_INSTALLED"
"""The environment variable in an entry's command that holds the time of installation."""
DESKTOP_VARIABLES = ("DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE")
"""These lead a program to a Linux desktop. An entry that shows a window holds them, since cron sets none."""
_PYTHON_ARGUMENTS = ["-P", "-m", "autordle.bot"]
_RETRY_AFTER_HOURS = (1, 3, 6, 9, 12, 15)
_TOOL_TIMEOUT_SECONDS = 60


class SchedulerError(BotError):
    """The system's scheduler is missing, a command to it failed, or its entry cannot be parsed."""


def errors_file() -> Path:
    """Return the default file for the error output of the latest scheduled start.

    It is outside the logs folder, since that folder may be the cause of the error.
    """
    return paths.data_folder() / "scheduler-errors.log"


def modified_at(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime)


def parse_time_of_day(text: str) -> time:
    """Parse a time such as 07:15, 19.30 or 7:30pm. Raise `InputError` if `text` is not one."""
    for form in ("%H:%M", "%H.%M", "%H", "%I:%M%p", "%I.%M%p", "%I%p"):
        with suppress(ValueError):
            return datetime.strptime(text.replace(" ", ""), form).time()
    raise InputError(f"{text[:40]!r} is not a time of day", fix="give --at as 07:15, 19:30 or 7:30pm")


@dataclass(frozen=True)
class Schedule:
    """Describes the daily run: which command to run, at what time, and in what environment.

    All of this is written into the entry's command, so the entry is the only record of it.
    """

    python: str
    at: time
    environment: Mapping[str, str]
    """The variables to set. `PATH` goes in front of the scheduler's own, and `PWD` is the folder to run in."""
    play: Sequence[str]
    """The arguments of `autordle`, from `play` on."""
    errors: Path | None = field(default=None, compare=False)
    """The file for the run's error output. It is set only in a schedule that is about to be installed."""

    @classmethod
    def from_arguments(cls, python: str, arguments: Sequence[str]) -> Self:
        """Parse the arguments of `schedule run`. Raise `SchedulerError` if they are malformed."""
        try:
            start = arguments.index("play")
            environment = dict(setting.split("=", 1) for setting in arguments[1:start])
            return cls(python, time.fromisoformat(arguments[0]), environment, arguments[start:])
        except ValueError as error:
            raise SchedulerError(
                "The scheduler's entry was changed", fix="run `autordle schedule install` again"
            ) from error

    @classmethod
    def from_command(cls, command: Sequence[str]) -> Self:
        """Parse an installed entry's whole command. This is the inverse of `command`."""
        return cls.from_arguments("".join(command[:1]), command[len(_PYTHON_ARGUMENTS) + 3 :])

    def command(self) -> list[str]:
        """Return the command that the scheduler runs. Raise `InputError` if it holds an unsupported character."""
        settings = [f"{name}={value}" for name, value in self.environment.items()]
        command = [self.python, *_PYTHON_ARGUMENTS, "schedule", "run", f"{self.at:%H:%M}", *settings, *self.play]
        for word in command:
            if harmless(word) != word or "\n" in word or word.encode(errors="replace").decode() != word:
                raise InputError(f"{word!r} holds a character that no scheduler takes", fix="rename it")
        return command

    def enter(self) -> None:
        """Apply the environment that the schedule was installed with to the current process."""
        path = os.pathsep.join(filter(None, [self.environment.get("PATH"), *os.get_exec_path()]))
        # NUMBA_CACHE_DIR is dropped too, since it was derived from AUTORDLE_HOME when this process started.
        for name in ("AUTORDLE_HOME", "NUMBA_CACHE_DIR"):
            os.environ.pop(name, None)
        # A desktop that the scheduler names is the current one, and the recorded one may be from an earlier login.
        outdated = DESKTOP_VARIABLES if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") else ()
        os.environ.update({name: value for name, value in self.environment.items() if name not in outdated}, PATH=path)

    def option(self, flag: str) -> str | None:
        """Return the value that follows `flag` in the `play` arguments, or `None` if there is none."""
        return next((value for word, value in pairwise(self.play) if word == flag), None)

    @property
    def visible(self) -> bool:
        """Whether the games are played in a window, where the desktop allows one."""
        return "--visible" in self.play

    def headless(self) -> Self:
        """Return the same schedule without a window."""
        return replace(self, play=["--headless" if word == "--visible" else word for word in self.play])

    @property
    def deals_new_games(self) -> bool:
        """Whether a second run would play again. It skips stored dailies, but not practice games or other addresses."""
        is_elsewhere = any(word.partition("=")[0] in ("--local", "--url") for word in self.play)
        return is_elsewhere or (self.option("--mode") or "").lower() == "practice"

    @property
    def installed_at(self) -> datetime | None:
        """The time of installation, or `None` if the entry does not record it."""
        with suppress(KeyError, ValueError):
            return datetime.fromisoformat(self.environment[INSTALLED_AT_VARIABLE])
        return None

    def play_command(self, python: str) -> list[str]:
        """Return the command that plays the games, which a scheduled run starts as a subprocess."""
        return [python, *_PYTHON_ARGUMENTS, *self.play]

    @property
    def times(self) -> list[time]:
        """The times of a day's first run and its retries.

        They differ only in the hour or only in the minute, so that one cron line can express them all.
        """
        at = self.at
        later = [at.replace(hour=at.hour + hours) for hours in _RETRY_AFTER_HOURS if at.hour + hours < 24]
        return sorted({at, *(later or [at.replace(minute=(at.minute + 60) // 2)])})

    def next_run(self, now: datetime, *, done_today: bool) -> datetime:
        """Return the first start time after `now`. With `done_today`, today's remaining retries are skipped."""
        left = [] if done_today else [moment for moment in self.times if moment > now.time()]
        return datetime.combine(now, left[0]) if left else datetime.combine(now + timedelta(days=1), self.at)


class Scheduler(ABC):
    """The interface to one of the system's schedulers, such as cron. It holds at most one entry of ours."""

    name: str
    caveat: str
    """A sentence on when this scheduler misses a run, shown once at installation."""

    @abstractmethod
    def is_available(self) -> bool: ...

    @abstractmethod
    def entry(self, schedule: Schedule) -> str:
        """Return the text of the entry that `install` would give to the scheduler."""

    @abstractmethod
    def install(self, schedule: Schedule) -> None:
        """Add our entry, or replace it."""

    @abstractmethod
    def installed(self) -> list[str] | None:
        """Return the command of our installed entry, or `None` if there is no entry."""

    @abstractmethod
    def fault(self) -> str | None:
        """Return a sentence on why the installed entry will not run, or `None` if nothing is wrong."""

    @abstractmethod
    def remove(self) -> None:
        """Remove the entry that `installed` found."""

    def written_at(self) -> datetime | None:
        """Return when the installed entry was written, or `None` if the scheduler cannot tell."""
        return None

    def errors_file(self) -> Path:
        """Return the file that receives the error output of a run that this scheduler starts."""
        return errors_file()

    def protected_folders(self) -> list[Path]:
        """Return the folders that the system does not let this scheduler's programs read."""
        return []


def run_tool(*command: str, stdin: bytes = b"", **variables: str) -> subprocess.CompletedProcess[bytes]:
    """Run a scheduler's command-line tool, and return its result whatever the exit code.

    `variables` are added to its environment. LC_ALL=C makes its output English, where the tool obeys that. Raise
    `SchedulerError` on a timeout.
    """
    try:
        environment = os.environ | {"LC_ALL": "C"} | variables
        return subprocess.run(command, input=stdin, capture_output=True, env=environment, timeout=_TOOL_TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise SchedulerError(f"{command[0]} gave no answer in {_TOOL_TIMEOUT_SECONDS} s", fix="try again") from error


def tool_error(result: subprocess.CompletedProcess[bytes]) -> SchedulerError:
    """Return the error for a tool that failed, quoting its error output or else its exit code."""
    reason = " ".join(result.stderr.decode(errors="replace").split()).rstrip(".") or f"exit code {result.returncode}"
    return SchedulerError(f"`{' '.join(result.args[:3])}` failed ({reason:.300})", fix="mend that and try again")


def run_tool_checked(*command: str, stdin: bytes = b"") -> None:
    """Run a scheduler's command-line tool, and raise `SchedulerError` if it fails."""
    if (result := run_tool(*command, stdin=stdin)).returncode:
        raise tool_error(result)


@contextmanager
def writing_with_rollback(files: Mapping[Path, str]) -> Iterator[None]:
    """Write `files` before the block runs. If the writing or the block fails, restore what was there before."""
    before = {path: path.read_bytes() if path.exists() else None for path in files}
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            path.chmod(0o644)  # launchd refuses a file that the group can write.
        yield
    except BaseException:
        for path, content in before.items():
            if content is None:
                path.unlink(missing_ok=True)
            else:
                path.write_bytes(content)
        raise
