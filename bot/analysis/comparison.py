"""Playing several strategies on the same puzzles and judging their differences, for `bench` and `report`."""

import math
import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path

from autordle.bot.analysis.differences import Paired
from autordle.bot.events import Listener, Progress
from autordle.bot.play.solver_setup import SolverMaker
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.bench import Entrant, Trial, trials
from autordle.solvers.referee import Puzzle
from autordle.solvers.strategies import STRATEGIES

_ONE_AT_A_TIME = threading.Lock()
"""`trials` keeps its solver in a global variable, so two threads must not run it at once."""
_MOST_REPLAYED = 50


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    TOO_CLOSE = "too close to call"
    EQUAL = "equal"
    """The difference is exact, and it is zero."""
    IDENTICAL = "identical games"
    """Both entrants played the same guesses in every game."""


@dataclass(frozen=True)
class Difference:
    """How an entrant compares with the first one."""

    baseline: str
    """The name of the first entrant."""
    measure: str
    """The objective that is compared, "guesses" or "score". Lower is better in both."""
    mean: float
    standard_error: float | None
    exact: bool
    """Every puzzle was played once and neither entrant picks at random, so chance has no part in the mean."""
    verdict: Verdict
    games_to_settle: int | None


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


def picks_at_random(make: SolverMaker, played: Sequence[Trial]) -> bool:
    """Return whether a new solver with another seed plays differently in a sample of an entrant's games.

    Replaying is the only way to find this out about a user's own strategy.
    """
    sample = played[:: math.ceil(len(played) / _MOST_REPLAYED)]
    reseeded = Entrant(partial(make, seed=make().seed + 1))
    with _ONE_AT_A_TIME:
        again = trials(reseeded, [trial.puzzle for trial in sample], jobs=1)
        return any(one.game.guesses != other.game.guesses for one, other in zip(sample, again, strict=True))


def differences_from_first(
    played: Mapping[str, Sequence[Trial]], objective: str, exact: Collection[str] = ()
) -> dict[str, Difference]:
    """Compare each entrant but the first with the first. `exact` names those whose means owe nothing to chance."""

    def result(trial: Trial) -> int:
        return trial.game.score if objective == "score" else len(trial.game.history)

    first, *others = played
    differences = {}
    for name in others:
        pairs = list(zip(played[name], played[first], strict=True))
        paired = Paired([result(own) - result(theirs) for own, theirs in pairs], comparisons=len(others))
        is_exact = first in exact and name in exact
        if all(own.game.guesses == theirs.game.guesses for own, theirs in pairs):
            verdict = Verdict.IDENTICAL
        elif is_exact or paired.is_real:
            verdict = Verdict.BETTER if paired.mean < 0 else Verdict.WORSE if paired.mean > 0 else Verdict.EQUAL
        else:
            verdict = Verdict.TOO_CLOSE
        needed = paired.games_to_settle if verdict is Verdict.TOO_CLOSE else None
        differences[name] = Difference(first, objective, paired.mean, paired.error, is_exact, verdict, needed)
    return differences
