"""Strategies on the same games, for `bench` and `report`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from autordle.bot.events import Listener, Progress
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers import Solver
from autordle.solvers.bench import Entrant, Trial, trials
from autordle.solvers.referee import Puzzle
from autordle.solvers.strategies import STRATEGIES


def strategy_names(given: Iterable[str]) -> list[str]:
    """Commas part the names, and so do spaces, except in the path of a user's own strategy."""
    parts = [part.strip() for entry in given for part in entry.split(",")]
    names = [name for part in parts for name in ([part] if ":" in part else part.lower().split())]
    if parts and not names:
        raise InputError("--strategy names nothing", fix="give one or more, such as best,trish")
    return [*dict.fromkeys(name for entry in names for name in (STRATEGIES if entry == "all" else [entry]))]


def no_answers(rules: Rules | None, puzzles: Path | None) -> InputError:
    if puzzles:
        return InputError(
            f"{puzzles} holds no puzzle of those days", fix="choose days that are in it, or drop --puzzles"
        )
    can_fetch = rules and rules.publishes_answers
    fix = "fetch them with `autordle sync`" if can_fetch else "play them with `autordle replay`"
    return InputError("No answers are stored for those days", fix=f"{fix}, or give them with --puzzles")


def compare(
    make: Callable[..., Solver],
    names: Iterable[str],
    puzzles: Sequence[Puzzle],
    earlier: dict[int, str] | None,
    jobs: int | None,
    tell: Listener,
) -> dict[str, list[Trial]]:
    """Each strategy's games. With `earlier`, a dated puzzle is played knowing the answers before its number."""
    played: dict[str, list[Trial]] = {}
    for name in names:
        games = played[name] = []
        tell(Progress(name, 0, len(puzzles)))
        for trial in trials(Entrant(partial(make, strategy=name), earlier), puzzles, jobs):
            games.append(trial)
            tell(Progress(name, len(games), len(puzzles)))
    return played
