"""Naming days and runs of days, for people to read."""

from collections.abc import Iterable, Sequence
from datetime import date

from autordle.bot.core.text import listed

_MOST_RUNS = 4


def span(days: Sequence[date | None]) -> str:
    """Name the range that sorted `days` cover, such as "1 to 7 March 2026"."""
    dated = [day for day in days if day]
    if not dated:
        return ""
    first, last = dated[0], dated[-1]
    start = f"{first.day} {first:%B}" if (first.year, first.month) != (last.year, last.month) else str(first.day)
    start += f" {first.year}" if first.year != last.year else ""
    end = f"{last.day} {last:%B %Y}"
    return end if first == last else f"{start} to {end}"


def _runs_of(days: Iterable[date], step: int) -> list[list[date]]:
    """Split `days` into runs of consecutive puzzles, in order. Consecutive puzzles are `step` days apart."""
    runs: list[list[date]] = []
    for day in sorted(days):
        if not runs or (day - runs[-1][-1]).days != step:
            runs.append([])
        runs[-1].append(day)
    return runs


def spans(days: Iterable[date], step: int) -> list[str]:
    """Name each run of consecutive puzzles among `days`."""
    return [span(run) for run in _runs_of(days, step)]


def latest_spans(days: Iterable[date], step: int) -> str:
    """Name the last few runs among one or more `days`, and only count the earlier days, to keep a message short."""
    runs = _runs_of(days, step)
    earlier = sum(map(len, runs[:-_MOST_RUNS]))
    return listed([*map(span, runs[-_MOST_RUNS:]), *([f"{earlier:,} earlier"] if earlier else [])])
