"""What is to run each day and when, and what is asked of a system's scheduler."""

import os
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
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
INSTALLED = "AUTORDLE_INSTALLED"
"""The setting of an entry that holds when it was installed."""
_PROGRAM = ["-P", "-m", "autordle.bot"]
_HOURS_LATER = (1, 3, 6, 9, 12, 15)
_ANSWER_SECONDS = 60


class SchedulerError(BotError):
    """The system's scheduler is missing, or refused."""


def errors_file() -> Path:
    """Where the error output of the latest start goes. It is not among the logs, as their folder may be the fault."""
    return paths.data_folder() / "scheduler-errors.log"


def modified(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime)


def time_of_day(text: str) -> time:
    for form in ("%H:%M", "%H.%M", "%H", "%I:%M%p", "%I.%M%p", "%I%p"):
        with suppress(ValueError):
            return datetime.strptime(text.replace(" ", ""), form).time()
    raise InputError(f"{text[:40]!r} is not a time of day", fix="give --at as 07:15, 19:30 or 7:30pm")


@dataclass(frozen=True)
class Schedule:
    """All of it is written into the entry's command, so the entry is the only record of it."""

    python: str
    at: time
    environment: Mapping[str, str]
    """`PATH` goes in front of the scheduler's own, and `PWD` is the folder to run in."""
    play: Sequence[str]
    """The arguments of `autordle`, from `play` on."""
    errors: Path | None = field(default=None, compare=False)
    """The file for the error output, in an entry that is about to be written."""

    @classmethod
    def from_arguments(cls, python: str, arguments: Sequence[str]) -> Self:
        """The schedule that the arguments of `schedule run` describe."""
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
        return cls.from_arguments("".join(command[:1]), command[len(_PROGRAM) + 3 :])

    def command(self) -> list[str]:
        settings = [f"{name}={value}" for name, value in self.environment.items()]
        command = [self.python, *_PROGRAM, "schedule", "run", f"{self.at:%H:%M}", *settings, *self.play]
        for word in command:
            if harmless(word) != word or "\n" in word or word.encode(errors="replace").decode() != word:
                raise InputError(f"{word!r} holds a character that no scheduler takes", fix="rename it")
        return command

    def enter(self) -> None:
        """Take on the environment that the schedule was installed from."""
        path = os.pathsep.join(filter(None, [self.environment.get("PATH"), *os.get_exec_path()]))
        # NUMBA_CACHE_DIR was derived from AUTORDLE_HOME when this process started.
        for name in ("AUTORDLE_HOME", "NUMBA_CACHE_DIR"):
            os.environ.pop(name, None)
        os.environ.update({**self.environment, "PATH": path})

    def option(self, flag: str) -> str | None:
        return next((value for word, value in pairwise(self.play) if word == flag), None)

    @property
    def installed_at(self) -> datetime | None:
        with suppress(KeyError, ValueError):
            return datetime.fromisoformat(self.environment[INSTALLED])
        return None

    def play_command(self, python: str) -> list[str]:
        return [python, *_PROGRAM, *self.play]

    @property
    def times(self) -> list[time]:
        """The times of a day's first run and its retries. They differ in only the hour or the minute, as cron needs."""
        at = self.at
        later = [at.replace(hour=at.hour + hours) for hours in _HOURS_LATER if at.hour + hours < 24]
        return sorted({at, *(later or [at.replace(minute=(at.minute + 60) // 2)])})

    def next_run(self, now: datetime, *, done_today: bool) -> datetime:
        left = [] if done_today else [moment for moment in self.times if moment > now.time()]
        return datetime.combine(now, left[0]) if left else datetime.combine(now + timedelta(days=1), self.at)


class Scheduler(ABC):
    name: str
    caveat: str
    """A sentence on when this scheduler misses a run, shown once at installation."""

    @abstractmethod
    def is_available(self) -> bool: ...

    @abstractmethod
    def entry(self, schedule: Schedule) -> str:
        """What `install` would hand to the scheduler."""

    @abstractmethod
    def install(self, schedule: Schedule) -> None:
        """Add our entry, or replace it."""

    @abstractmethod
    def installed(self) -> list[str] | None:
        """The command of our entry, if there is one."""

    @abstractmethod
    def fault(self) -> str | None:
        """Why the installed entry will not run."""

    @abstractmethod
    def remove(self) -> None:
        """Take out the entry that `installed` found."""

    def written_at(self) -> datetime | None:
        """When the installed entry was written, if the scheduler can tell."""
        return None

    def errors_file(self) -> Path:
        return errors_file()

    def closed_folders(self) -> list[Path]:
        """Those that the system does not let this scheduler's programs read."""
        return []


def ask(*command: str, given: bytes = b"", **variables: str) -> subprocess.CompletedProcess[bytes]:
    """Run a scheduler's tool, in English where it can be told to."""
    try:
        environment = os.environ | {"LC_ALL": "C"} | variables
        return subprocess.run(command, input=given, capture_output=True, env=environment, timeout=_ANSWER_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise SchedulerError(f"{command[0]} gave no answer in {_ANSWER_SECONDS} s", fix="try again") from error


def refusal(answer: subprocess.CompletedProcess[bytes]) -> SchedulerError:
    said = " ".join(answer.stderr.decode(errors="replace").split()).rstrip(".") or f"exit code {answer.returncode}"
    return SchedulerError(f"`{' '.join(answer.args[:3])}` failed ({said:.300})", fix="mend that and try again")


def tell(*command: str, given: bytes = b"") -> None:
    if (answer := ask(*command, given=given)).returncode:
        raise refusal(answer)


@contextmanager
def written(files: Mapping[Path, str]) -> Iterator[None]:
    """Write files, and put back what was there if the block fails."""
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
