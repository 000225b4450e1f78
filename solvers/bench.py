"""Many games against the referee, on all cores, and their statistics."""

import math
import os
import signal
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.solver import Solver
from autordle.wordlists.past import answers_before

_CHUNK = 20
_WORTH_A_POOL = 100


@dataclass(frozen=True)
class Trial:
    puzzle: Puzzle
    game: Game
    """Played on until solved, so a lost game counts at its true length."""
    cpu_seconds: float


@dataclass(frozen=True)
class Entrant:
    """A way to make solvers that can be sent to another process."""

    make: Callable[..., Solver]
    dated_answers: dict[int, str] | None = None
    """Wordle's answers by number. If given, each dated puzzle is played knowing those before it, and no others."""


_solver: Solver
"""This process's solver, kept between chunks for the sake of its caches."""


def _play_all(entrant: Entrant, puzzles: Sequence[Puzzle]) -> list[Trial]:
    rules, trials = _solver.rules, []
    for puzzle in puzzles:
        started = time.process_time()
        number = rules.number_on(puzzle.day) if puzzle.day else None
        player = _solver
        if entrant.dated_answers is not None and number is not None:
            player = entrant.make(past_answers=answers_before(number, entrant.dated_answers))
        game = play(rules, Referee(rules, puzzle), player, run_on=True)
        trials.append(Trial(puzzle, game, time.process_time() - started))
    return trials


def _get_ready(entrant: Entrant, *, worker: bool = False) -> None:
    global _solver
    if worker:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends the pool.
    _solver = entrant.make()
    _solver.warm_up()


def trials(entrant: Entrant, puzzles: Sequence[Puzzle], jobs: int | None = None) -> Iterator[Trial]:
    """The games in order, as they finish."""
    _get_ready(entrant)  # Also compiles the kernels once, before any worker needs them.
    chunks = [puzzles[start : start + _CHUNK] for start in range(0, len(puzzles), _CHUNK)]
    jobs = jobs or (os.cpu_count() or 1 if len(puzzles) >= _WORTH_A_POOL else 1)
    if jobs == 1:
        for chunk in chunks:
            yield from _play_all(entrant, chunk)
        return
    with get_context("spawn").Pool(min(jobs, len(chunks)), partial(_get_ready, entrant, worker=True)) as pool:
        for played in pool.imap(partial(_play_all, entrant), chunks):
            yield from played


@dataclass(frozen=True)
class Summary:
    strategy: str
    games: int
    total: int
    mean: float
    standard_error: float
    distribution: dict[int, int]
    losses: int
    score: float
    cpu_seconds: float
    """For each game."""
    worst: list[dict[str, list[str]]]


def standard_error(values: Sequence[float]) -> float | None:
    """Return the standard error of the mean of `values`, or `None` if there are fewer than two."""
    return statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None


def summary(strategy: str, played: Sequence[Trial]) -> Summary:
    lengths = [len(trial.game.history) for trial in played]
    longest = sorted(played, key=lambda trial: -len(trial.game.history))[:5]
    return Summary(
        strategy=strategy,
        games=len(played),
        total=sum(lengths),
        mean=statistics.fmean(lengths),
        standard_error=standard_error(lengths) or 0.0,
        distribution=dict(sorted(Counter(lengths).items())),
        losses=sum(not trial.game.won for trial in played),
        score=statistics.fmean(trial.game.score for trial in played),
        cpu_seconds=statistics.fmean(trial.cpu_seconds for trial in played),
        worst=[{"answers": list(trial.puzzle.answers), "guesses": trial.game.guesses} for trial in longest],
    )
