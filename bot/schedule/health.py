"""Finds the problems that `schedule status` reports for an installed entry: missed starts and unsent messages."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from autordle.bot.core.text import harmless
from autordle.bot.notify.outbox import pending_count
from autordle.bot.schedule.entry import Schedule, Scheduler
from autordle.bot.schedule.run_log import keep_last_bytes, last_line
from autordle.bot.schedule.scheduled_run import RunResult

_GRACE_PERIOD = timedelta(minutes=10)
"""A start counts as missed only once it is this late."""
_MAX_ERRORS_BYTES = 64_000


def problems(scheduler: Scheduler, schedule: Schedule, last: RunResult | None, now: datetime) -> list[str]:
    """Return a description of each problem: a start that left no record, and results that are waiting to be sent.

    `last` is the latest recorded run. After a missed start, this also trims the scheduler's error file.
    """
    found = []
    if missed := _missed_start(scheduler, schedule, last, now):
        cause = "The computer may have been off or asleep; if not, run `autordle schedule install` again."
        with suppress(OSError):
            keep_last_bytes(scheduler.errors_file(), _MAX_ERRORS_BYTES)
        with suppress(OSError):
            if line := last_line(scheduler.errors_file().read_text(encoding="utf-8", errors="replace")):
                cause = f"{scheduler.errors_file()} ends with: {harmless(line)}"
        found.append(f"The start that was due at {missed:%Y-%m-%d %H:%M} left no record. {cause}")
    if count := pending_count():
        results = "1 result is" if count == 1 else f"{count} results are"
        found.append(f"{results} waiting to be sent; the log says why, and the next start tries again.")
    return found


def _missed_start(scheduler: Scheduler, schedule: Schedule, last: RunResult | None, now: datetime) -> datetime | None:
    """Return the first start that was due after both the installation and the last run, if it is overdue."""
    known = [schedule.installed_at or scheduler.written_at(), last.covered_until(schedule, now) if last else None]
    # An entry with no date comes from an earlier release, so it existed when this release was installed. This file's
    # ctime gives that time.
    since = max(filter(None, known), default=datetime.fromtimestamp(Path(__file__).stat().st_ctime))
    due = schedule.next_run(since, done_today=False)
    return due if due + _GRACE_PERIOD <= now else None
