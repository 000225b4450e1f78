"""Measuring strategies and openers on the same puzzles, which are dealt from a seed or are real days."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from pathlib import Path

from autordle.bot.analysis.comparison import (
    Difference,
    Verdict,
    compare,
    differences_from_first,
    entrants_of,
    no_answers_error,
    picks_at_random,
)
from autordle.bot.answers.days import Days, days_to_play, puzzle_file
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.settings import notify_no_effect
from autordle.bot.core.solvable import legal_in
from autordle.bot.home.context import Context
from autordle.bot.home.spoilers import Spoilers
from autordle.bot.inputs.dates import parse_days
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.bench import Summary, Trial, summary
from autordle.solvers.referee import Puzzle, deal
from autordle.wordlists import load

STANDARD_SEED = 2022
STANDARD_GAMES = 5000


@dataclass(frozen=True)
class BenchRequest:
    """The games are real days if `when` or `puzzles` is given, and are otherwise dealt from `seed`."""

    rules: Rules
    strategies: tuple[str, ...] = ()
    """If no strategy is named, the config's plays."""
    openers: tuple[str, ...] = ()
    solver: SolverOptions = SolverOptions()
    sample: int | None = None
    """The number of games to play."""
    seed: int | None = None
    """The default gives the standard sample, on which the manual's figures are measured."""
    all_words: bool = False
    """Deal the answers from every legal word."""
    when: str | None = None
    puzzles: Path | None = None
    prefilled: Path | None = None
    new_install: bool = False
    """The solver knows only the past answers that are shipped."""
    jobs: int | None = None
    """The number of processes. The default is one for each core."""

    def __post_init__(self) -> None:
        if self.all_words and (self.puzzles or self.prefilled or self.when):
            raise InputError("--all-words deals answers, and real days have their own", fix="choose one")


class MoreGames(Enum):
    """Where the games could come from that would settle a close call."""

    LARGER_SAMPLE = auto()
    EVERY_ANSWER = auto()
    """A game of one board was sampled, and playing each of its answers once would give the exact difference."""
    OTHER_DAYS = auto()
    """The real puzzles that were asked for are too few."""
    NOWHERE = auto()
    """Every answer has been played."""


@dataclass(frozen=True)
class EntrantResult:
    """The games of one strategy with one opener. Its name in a table is `summary.strategy`."""

    settings: Mapping[str, object]
    """The entrant's `strategy` and `opener`."""
    trials: Sequence[Trial]
    summary: Summary
    difference: Difference | None
    """The first entrant has none, as the others are compared with it."""


@dataclass(frozen=True)
class BenchResult:
    request: BenchRequest
    entrants: tuple[EntrantResult, ...]
    skipped: int
    """The number of days, or rows of the file, that lack an answer."""
    more_games: MoreGames | None
    """It is `None` if no difference is too close to call."""
    random_entrants: tuple[str, ...]
    """The entrants whose results on every answer are not exact, because they pick at random."""


def bench(context: Context, request: BenchRequest) -> BenchResult:
    rules, options = request.rules, replace(request.solver, opener=next(iter(request.openers), None))
    make = context.solver_maker(rules, options, request.strategies, all_words=request.all_words)
    names = request.strategies or [make.keywords["strategy"]]
    openers = [*dict.fromkeys(",".join(make(strategy=names[0], opener=one).openers) for one in request.openers)]
    entrants = entrants_of(make, names, openers if openers[1:] else [])
    solver, *_ = [entrant() for entrant in entrants.values()]  # Making each one finds a faulty entrant before any game.

    earlier, skipped, spare_days, file = None, 0, 0, puzzle_file(rules, request.puzzles, request.prefilled)
    if file or request.when:
        if request.seed is not None:
            notify_no_effect(["--seed"], "on real days, which are not dealt", context.notify)
        known = context.known_answers()
        days = days_to_play(known, rules, parse_days(request.when, rules, date.today()) if request.when else None, file)
        if not file:
            days = _without_spoilers(days, rules, Spoilers(context.journal, known))
        spare_days = len(days.chosen) - len(days.chosen[: request.sample])
        days = replace(days, chosen=days.chosen[: request.sample]).solvable(legal_in(solver))
        for notice in days.notices:
            context.notify(notice)
        if not days.chosen:
            raise no_answers_error(rules, request.puzzles)
        puzzles, skipped, source = days.puzzles, days.skipped, MoreGames.OTHER_DAYS
        if options.uses_past and rules.publishes_answers:
            earlier = {} if request.new_install else known.by_number(rules)
    elif rules.boards == 1 and request.sample is None:
        puzzles = [Puzzle((word,)) for word in solver.listed_answers or load("classic_answers")]
        source = MoreGames.NOWHERE
    else:
        rng = random.Random(STANDARD_SEED if request.seed is None else request.seed)
        puzzles = [deal(rules, rng, solver.listed_answers) for _ in range(request.sample or STANDARD_GAMES)]
        source = MoreGames.EVERY_ANSWER if rules.boards == 1 else MoreGames.LARGER_SAMPLE
    if request.new_install and earlier is None:
        raise InputError(
            "--new-install weighs Wordle's dated puzzles", fix="give --when or --puzzles, and drop --no-past"
        )

    played = compare(entrants, puzzles, earlier, request.jobs, context.tell)
    complete = [*played] if source is MoreGames.NOWHERE and len(played) > 1 else []
    at_random = tuple(name for name in complete if picks_at_random(entrants[name], played[name]))
    differences = differences_from_first(played, solver.objective, exact={*complete} - {*at_random})
    results = []
    for name, own in played.items():
        settings = {key: entrants[name].keywords[key] for key in ("strategy", "opener")}
        results.append(EntrantResult(settings, own, summary(name, own), differences.get(name)))
    more_games = _more_games(differences.values(), source, len(puzzles), spare_days)
    return BenchResult(request, tuple(results), skipped, more_games, at_random)


def _more_games(differences: Iterable[Difference], source: MoreGames, games: int, spare_days: int) -> MoreGames | None:
    """Return where to find the games for the close calls. `spare_days` counts the real puzzles that --sample cut."""
    needed = [one.games_to_settle or games + 1 for one in differences if one.verdict is Verdict.TOO_CLOSE]
    if not needed:
        return None
    return MoreGames.LARGER_SAMPLE if max(needed) <= games + spare_days else source


def _without_spoilers(days: Days, rules: Rules, spoilers: Spoilers) -> Days:
    """Leave out a puzzle that the user can still play, since the results name answers."""
    shown = [one for one in days.chosen if not spoilers.hides(rules, one.puzzle.day)]
    if len(shown) == len(days.chosen):
        return days
    if not shown:
        raise InputError(f"The results would give away the current {rules.title}", fix="finish it, or add earlier days")
    return Days(
        shown, days.skipped, [*days.notices, f"Leaving out the current {rules.title} until you have finished it."]
    )
