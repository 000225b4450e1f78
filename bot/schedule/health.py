"""What has gone wrong with an entry that the scheduler still holds: a start with no record, or an unsent message."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from autordle.bot.core.text import harmless
from autordle.bot.notify.outbox import waiting
from autordle.bot.schedule.entry import Schedule, Scheduler
from autordle.bot.schedule.run_log import keep_end, last_line
from autordle.bot.schedule.scheduled_run import RunResult

_GRACE = timedelta(minutes=10)
"""How late a scheduler may be."""
_ERRORS_BYTES = 64_000


def problems(scheduler: Scheduler, schedule: Schedule, last: RunResult | None, now: datetime) -> list[str]:
    found = []
    if missed := _missed_start(scheduler, schedule, last, now):
        cause = "The computer may have been off or asleep; if not, run `autordle schedule install` again."
        with suppress(OSError):
            keep_end(scheduler.errors_file(), _ERRORS_BYTES)
        with suppress(OSError):
            if line := last_line(scheduler.errors_file().read_text(encoding="utf-8", errors="replace")):
                cause = f"{scheduler.errors_file()} ends with: {harmless(line)}"
        found.append(f"The start that was due at {missed:%Y-%m-%d %H:%M} left no record. {cause}")
    if count := waiting():
        results = "1 result is" if count == 1 else f"{count} results are"
        found.append(f"{results} waiting to be sent; the log says why, and the next start tries again.")
    return found


def _missed_start(scheduler: Scheduler, schedule: Schedule, last: RunResult | None, now: datetime) -> datetime | None:
    """The first start that was due after both the installation and the last run."""
    known = [schedule.installed_at or scheduler.written_at(), last.covers_until(schedule, now) if last else None]
    # An entry with no date is from an earlier release, so it was there by the time that this one was installed.
    since = max(filter(None, known), default=datetime.fromtimestamp(Path(__file__).stat().st_ctime))
    due = schedule.next_run(since, done_today=False)
    return due if due + _GRACE <= now else None
