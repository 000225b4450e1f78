"""The past puzzles that a command is to play, from a file or from the known answers."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from autordle.bot.answers.known import Known, KnownAnswers, real_rows
from autordle.bot.core.slot import Origin
from autordle.bot.core.solvable import check_answers
from autordle.bot.core.spans import latest_spans
from autordle.bot.core.text import counted
from autordle.bot.inputs.puzzle_file import PuzzleFile, read_puzzles
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.referee import Puzzle


@dataclass(frozen=True)
class Days:
    """The past puzzles that were chosen, and what was left out."""

    chosen: list[Known]
    skipped: int = 0
    """The number of days, or rows of the file, that lack an answer."""
    notices: list[str] = field(default_factory=list)
    """Sentences for the user on what was skipped, and on answers that are in doubt."""

    @property
    def puzzles(self) -> list[Puzzle]:
        return [one.puzzle for one in self.chosen]

    def solvable(self, is_legal: Callable[[str], bool]) -> "Days":
        """Drop the puzzles that have an answer which is not a legal guess. Raise `InputError` if none is left."""
        illegal = [next((word for word in one.answers if not is_legal(word)), None) for one in self.puzzles]
        if all(illegal):
            check_answers(self.puzzles, is_legal)
        if not (words := [word for word in illegal if word]):
            return self
        notice = (
            f"Skipping {counted(len(words), 'row')} whose answer is not a legal guess ({words[0]!r}); "
            "check it, or add it with --answer-list."
        )
        kept = [one for one, word in zip(self.chosen, illegal, strict=True) if not word]
        return Days(kept, self.skipped + len(words), [*self.notices, notice])


def puzzle_file(rules: Rules, puzzles: Path | None, prefilled: Path | None = None) -> PuzzleFile | None:
    """Read the files of --puzzles and --prefilled, if they were given."""
    if prefilled and not puzzles:
        raise InputError("--prefilled goes with the answers of a file", fix="add --puzzles")
    return read_puzzles(puzzles, rules, prefilled) if puzzles else None


def days_to_play(known: KnownAnswers, rules: Rules, days: Collection[date] | None, file: PuzzleFile | None) -> Days:
    """Choose the puzzles of `days`, or of every day if that is `None`.

    They are taken from `file` if there is one, and are then added to `known`. Otherwise they are taken from `known`.
    """
    wanted = None if days is None else sorted(set(map(rules.first_day, days)))
    skipped, notices = file.skipped_on(wanted and set(wanted)) if file else (0, [])
    if file:
        known.add(rules, file.puzzles, Origin.FILE)
        offered = [Known(puzzle, Origin.FILE) for puzzle in file.puzzles]
    else:
        offered = [one for _, one in sorted(known.days(rules).items())]
    if wanted is not None:
        by_day = {one.puzzle.day and rules.first_day(one.puzzle.day): one for one in offered}
        offered, lacking = [by_day[day] for day in wanted if day in by_day], set(wanted) - by_day.keys()
        if unlisted := lacking - set(file.incomplete if file else ()):
            notices.append(
                f"Skipping {counted(len(unlisted), 'day')} of {rules.title} for which an answer is not known."
            )
        skipped = max(skipped, len(lacking))  # A row whose day is unclear may be that of a day which is lacking.
    chosen = [Known(known.with_rows(rules, puzzle), origin) for puzzle, origin in offered]
    return Days(chosen, skipped, notices + _doubt_notices(known, rules, chosen))


def shift_notices(known: KnownAnswers, rules: Rules, days: Iterable[date]) -> list[str]:
    """Return a notice if the site, shown one of `days` as the date, dealt other words than a daily or a file has."""
    if not (wrong := known.shifted_wrongly(rules).intersection(days)):
        return []
    return [
        f"Shown a past date, the site dealt other words for {rules.title} of {latest_spans(wrong, rules.days)} than "
        "your file or the stored daily has; those count instead."
    ]


def _doubt_notices(known: KnownAnswers, rules: Rules, chosen: list[Known]) -> list[str]:
    """Return notices about the puzzles that may not be the real ones of their days."""
    official, doubts = known.days(rules, Origin.OFFICIAL), []
    dated = [(rules.first_day(puzzle.day), puzzle, origin) for puzzle, origin in chosen if puzzle.day]
    if wrong := [day for day, one, _ in dated if day in official and official[day].puzzle.answers != one.answers]:
        doubts.append(
            f"The file's answers are played, though on {counted(len(wrong), 'day')} they are not the official "
            f"site's, first on {min(wrong)}."
        )
    if typed := [day for day, _, origin in dated if origin is Origin.TYPED]:
        doubts.append(
            f"For {counted(len(typed), 'day')} of {rules.title}, the answers are those that you told `assist`."
        )
    if rules.prefilled and (drawn := [day for day, puzzle, _ in dated if not real_rows(rules, puzzle)]):
        doubts.append(
            f"The pre-filled rows of {counted(len(drawn), 'day')} of {rules.title} are not known, "
            "so words are drawn for them."
        )
    return doubts + shift_notices(known, rules, (day for day, _, _ in dated))
