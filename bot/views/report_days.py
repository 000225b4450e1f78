"""Naming and choosing days for the report."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from heapq import nlargest
from typing import TypeVar

_WIDEST = 6
_Day = TypeVar("_Day")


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


def spans(days: Iterable[date], step: int) -> list[str]:
    """Name each run of consecutive puzzles among `days`. Consecutive puzzles are `step` days apart."""
    runs: list[list[date]] = []
    for day in sorted(days):
        if not runs or (day - runs[-1][-1]).days != step:
            runs.append([])
        runs[-1].append(day)
    return [span(run) for run in runs]


def widest(days: Sequence[_Day], difference: Callable[[_Day], int]) -> list[_Day]:
    """Return the few of the sorted `days` with the largest difference. Among equals, the latest comes first."""
    return nlargest(_WIDEST, filter(difference, reversed(days)), key=difference)
