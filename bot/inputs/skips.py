"""Records the rows of a puzzle file that cannot be played, and reports them by day and reason."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from enum import Enum
from pathlib import Path


class SkipReason(Enum):
    """Why a row was skipped. Each value completes the sentence "Skipping 3 rows of FILE ..."."""

    NO_ANSWER = "with a word missing"
    BAD_WORD = "with an unreadable word"
    NO_DAY = "with no day"
    BAD_DAY = "whose day is unclear"
    NO_PUZZLE = "for a day that has had no puzzle"
    OTHER_MODE = "for another mode"
    NOT_DATA = "with a sum or a note"
    REPEAT = "given before"


MISSING_WORD_REASONS = (SkipReason.NO_ANSWER, SkipReason.BAD_WORD)
"""The reasons which mean that a row's answers are missing or unreadable."""


class Skips:
    """Counts a file's skipped rows by reason and day, and keeps the first example of each for messages."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._counts: Counter[tuple[SkipReason, date | None]] = Counter()
        self._examples: dict[tuple[SkipReason, date | None], str] = {}

    def add(self, reason: SkipReason, day: date | None, location: str, detail: str) -> None:
        self._counts[reason, day] += 1
        self._examples.setdefault((reason, day), f"{location}: {detail}")

    def days(self, *reasons: SkipReason) -> list[date | None]:
        """Return the day of each row that was skipped for one of `reasons`."""
        return [day for reason, day in self._counts.elements() if reason in reasons]

    def first_fix(self) -> str | None:
        """Return an error's fix that asks the user to correct the first skipped row, or `None` if none was skipped."""
        return next((f"correct {example}" for example in self._examples.values()), None)

    def on(self, days: Collection[date] | None, but: Collection[SkipReason] = ()) -> tuple[int, list[str]]:
        """Return how many rows for `days` were skipped, and a sentence for each reason. `None` means all days.

        A row whose day is unclear is always counted, as it could be for any of `days`. A repeated row is counted only
        if `days` is `None`. A row that has a day is not counted if its reason is in `but`.
        """
        totals: Counter[SkipReason] = Counter()
        examples: dict[SkipReason, str] = {}
        for (reason, day), count in self._counts.items():
            if day and reason in but:
                continue
            if days is None or reason is SkipReason.BAD_DAY or (day in days and reason is not SkipReason.REPEAT):
                totals[reason] += count
                examples.setdefault(reason, self._examples[reason, day])
        sentences = []
        for reason, count in totals.items():
            rows = "row" if count == 1 else "rows"
            example = examples[reason] if count == 1 else f"first at {examples[reason]}"
            sentences.append(f"Skipping {count:,} {rows} of {self._path} {reason.value} ({example}).")
        return totals.total(), sentences
