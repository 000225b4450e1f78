"""Strategies on the same games, for `bench` and `report`."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from autordle.bot.core.signals import exit_on_signals
from autordle.bot.inputs.puzzle_file import read_puzzles
from autordle.bot.store.journal import Journal
from autordle.bot.views.charts import progress
from autordle.bot.views.output import Output
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers import Solver
from autordle.solvers.bench import Entrant, Trial, trials
from autordle.solvers.referee import Puzzle, dated_answers
from autordle.solvers.strategies import STRATEGIES


@dataclass(frozen=True)
class Days:
    puzzles: list[Puzzle]
    skipped: int
    """Rows or days that lack an answer."""
    dated_answers: dict[int, str] | None
    """For Wordle: all that are known, by number."""
    notices: list[str]
    """Why rows were skipped."""


def strategy_names(given: Iterable[str]) -> list[str]:
    """Commas part the names, and so do spaces, except in the path of a user's own strategy."""
    parts = [part.strip() for entry in given for part in entry.split(",")]
    names = [name for part in parts for name in ([part] if ":" in part else part.lower().split())]
    if parts and not names:
        raise InputError("--strategy names nothing", fix="give one or more, such as best,trish")
    return [*dict.fromkeys(name for entry in names for name in (STRATEGIES if entry == "all" else [entry]))]


def keenest(names: Collection[str]) -> str | None:
    """The one to check options against: an option that only `best` heeds is in order as soon as it is among them."""
    return next((name for name in ["best", *STRATEGIES] if name in names), None)


def known_days(
    rules: Rules, days: Collection[date] | None, puzzles: Path | None, prefilled: Path | None, journal: Journal
) -> Days:
    """The puzzles of `days`, or all, from a file or else from the store."""
    wanted = None if days is None else set(map(rules.first_day, days))

    def is_wanted(day: date | None) -> bool:
        return wanted is None or (day is not None and rules.first_day(day) in wanted)

    if puzzles:
        file = read_puzzles(puzzles, rules, prefilled)
        known, (skipped, notices) = file.puzzles, file.skipped_on(wanted)
    else:
        stored = journal.every_puzzle(rules)
        known, skipped = [stored[day] for day in sorted(stored)], len((wanted or set()) - stored.keys())
        notices = []
    dated = dated_answers(known, rules) if rules.game == "wordle" else None
    return Days([puzzle for puzzle in known if is_wanted(puzzle.day)], skipped, dated, notices)


def no_answers(game: str | None, puzzles: Path | None) -> InputError:
    if puzzles:
        return InputError(
            f"{puzzles} holds no puzzle of those days", fix="choose days that are in it, or drop --puzzles"
        )
    fix = "fetch them with `autordle sync`" if game == "wordle" else "play them with `autordle replay`"
    return InputError("No answers are stored for those days", fix=f"{fix}, or give them with --puzzles")


def play_all(
    make: Callable[..., Solver],
    names: Iterable[str],
    puzzles: Sequence[Puzzle],
    dated: dict[int, str] | None,
    jobs: int | None,
    output: Output,
) -> dict[str, list[Trial]]:
    exit_on_signals()  # so that the workers end too
    entrants = {name: Entrant(partial(make, strategy=name), dated) for name in names}
    with progress(output) as bar:
        return {
            name: list(bar.track(trials(entrant, puzzles, jobs), len(puzzles), description=name))
            for name, entrant in entrants.items()
        }
