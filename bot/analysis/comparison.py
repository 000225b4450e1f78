"""Playing several strategies on the same puzzles, for `bench` and `report`."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from autordle.bot.events import Listener, Progress
from autordle.bot.play.solver_setup import SolverMaker
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.bench import Entrant, Trial, trials
from autordle.solvers.referee import Puzzle
from autordle.solvers.strategies import STRATEGIES

_ONE_AT_A_TIME = threading.Lock()
"""`trials` keeps its solver in a global variable, so two threads must not run it at once."""


def strategy_names(given: Iterable[str]) -> tuple[str, ...]:
    """Return the strategies that --strategy names, each once, with `all` expanded.

    Commas separate the names, and so do spaces, except in the path of a user's own strategy.
    """
    parts = [part.strip() for entry in given for part in entry.split(",")]
    names = [name for part in parts for name in ([part] if ":" in part else part.lower().split())]
    if parts and not names:
        raise InputError("--strategy names nothing", fix="give one or more, such as best,trish")
    return tuple(dict.fromkeys(name for entry in names for name in (STRATEGIES if entry == "all" else [entry])))


def no_answers_error(rules: Rules | None, puzzles: Path | None) -> InputError:
    """Return the error for a comparison none of whose days has known answers."""
    if puzzles:
        return InputError(
            f"{puzzles} holds no puzzle of those days", fix="choose days that are in it, or drop --puzzles"
        )
    can_fetch = rules and rules.publishes_answers
    fix = "fetch them with `autordle sync`" if can_fetch else "play them with `autordle replay`"
    return InputError("No answers are stored for those days", fix=f"{fix}, or give them with --puzzles")


def entrants_of(make: SolverMaker, names: Sequence[str], openers: Sequence[str] = ()) -> dict[str, SolverMaker]:
    """Return a solver maker for each strategy with each opener, under the name that it has in a table."""
    if not openers:
        return {name: partial(make, strategy=name) for name in names}
    return {f"{name} {one.upper()}": partial(make, strategy=name, opener=one) for name in names for one in openers}


def compare(
    entrants: Mapping[str, SolverMaker],
    puzzles: Sequence[Puzzle],
    earlier: dict[int, str] | None,
    jobs: int | None,
    tell: Listener,
) -> dict[str, list[Trial]]:
    """Let each entrant play every puzzle, and return its games.

    `earlier` holds past answers by number. If it is given, a dated puzzle is played knowing those before its own.
    """
    played: dict[str, list[Trial]] = {}
    for name, make in entrants.items():
        games = played[name] = []
        tell(Progress(name, 0, len(puzzles)))
        with _ONE_AT_A_TIME:
            for trial in trials(Entrant(make, earlier), puzzles, jobs):
                games.append(trial)
                tell(Progress(name, len(games), len(puzzles)))
    return played
