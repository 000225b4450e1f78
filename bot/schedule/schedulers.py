"""Chooses among the system's schedulers, and makes sure that only one of them holds our entry."""

import sys
from collections.abc import Callable
from xml.parsers.expat import ExpatError

from autordle.bot.schedule.cron import Cron
from autordle.bot.schedule.entry import NAME, Schedule, Scheduler, SchedulerError
from autordle.bot.schedule.launchd import Launchd
from autordle.bot.schedule.systemd import Systemd
from autordle.bot.schedule.windows import TaskScheduler
from autordle.configs.errors import InputError

Notify = Callable[[str], None]

SCHEDULERS: dict[str, Scheduler] = {one.name: one for one in (Systemd(), Cron(), Launchd(), TaskScheduler())}
_NATIVE = {"win32": ["windows"], "darwin": ["launchd"]}.get(sys.platform, ["systemd", "cron"])


def choose(name: str | None) -> Scheduler:
    """Return the scheduler called `name`. Raise `InputError` if there is no such scheduler.

    With no name, return the first of this system's schedulers that is available, or the last of them if none is.
    """
    if name is None:
        native = [SCHEDULERS[name] for name in _NATIVE]
        return next((scheduler for scheduler in native if scheduler.is_available()), native[-1])
    if name.lower() not in SCHEDULERS:
        raise InputError(f"There is no scheduler {name!r}", fix=f"choose from {', '.join(SCHEDULERS)}")
    return SCHEDULERS[name.lower()]


def install(scheduler: Scheduler, schedule: Schedule, notify: Notify) -> None:
    """Install `schedule` in `scheduler`, and remove our entry from any other scheduler.

    The new entry is added before any old one is removed, so that a failure loses nothing.
    """
    if scheduler.name not in _NATIVE:
        raise InputError(
            f"This system has no {scheduler.name} scheduler", fix=f"choose {' or '.join(_NATIVE)}, or --print"
        )
    if not scheduler.is_available():
        raise SchedulerError(
            f"The {scheduler.name} scheduler is not installed or cannot be reached",
            fix="install it, or give another one the command that --print shows",
        )
    scheduler.errors_file().parent.mkdir(parents=True, exist_ok=True)
    scheduler.install(schedule)
    for other, _ in entries(notify):
        if other is not scheduler:
            other.remove()
            notify(f"The earlier entry in {other.name} is removed.")


def entries(notify: Notify) -> list[tuple[Scheduler, list[str]]]:
    """Return each scheduler that has our entry, with the entry's command.

    If a scheduler cannot be read, raise its error, unless another one has the entry. In that case only warn.
    """
    found, failure = [], None
    for scheduler in (SCHEDULERS[name] for name in _NATIVE):
        try:
            command = scheduler.installed()
        except SchedulerError as error:
            command, failure = None, error
        except (ValueError, SyntaxError, ExpatError):
            command = []  # The entry was edited and cannot be parsed, but it is still ours to replace or remove.
        if command is not None:
            found.append((scheduler, command))
    if failure and not found:
        raise failure
    if failure:
        notify(f"A second {NAME} entry cannot be ruled out: {failure}")
    return found
