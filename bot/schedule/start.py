"""Holds the entry point of `schedule run`, the command that a scheduler starts.

It imports little, so that a broken installation can still report what is wrong.
"""

import io
import os
import sys
from contextlib import suppress

from autordle.bot.core.errors import Exit, sentence
from autordle.bot.core.signals import exit_on_signals
from autordle.bot.core.text import harmless
from autordle.bot.schedule.entry import Schedule, errors_file


def start(arguments: list[str]) -> int:
    """Carry out `schedule run` with these arguments, print its result, and return its exit code."""
    exit_on_signals()
    try:
        schedule = Schedule.from_arguments(sys.executable, arguments)
        schedule.enter()
        _prepare_streams()
        from autordle.bot.schedule import scheduled_run

        result = scheduled_run.run(schedule)
    except Exception as error:
        print(harmless(sentence(error)), file=sys.stderr, flush=True)
        return Exit.FAILED
    print(harmless(result if isinstance(result, str) else "\n".join(result.lines())))
    return Exit.OK if isinstance(result, str) else result.exit


def _prepare_streams() -> None:
    """Make the error file hold only this start's errors, and keep unencodable text from breaking standard output."""
    if sys.stderr is None:  # pythonw has no streams, and Task Scheduler cannot give it any.
        with suppress(OSError):
            sys.stderr = errors_file().open("w", encoding="utf-8", errors="replace")
    elif sys.platform == "darwin":  # launchd only appends to its error file, so empty it at each start.
        from autordle.bot.schedule.launchd import Launchd

        with suppress(OSError):
            os.truncate(Launchd().errors_file(), 0)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
