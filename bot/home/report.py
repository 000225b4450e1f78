"""Gathering what the report shows: the stored games, the standings, and strategies compared on the same days."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from autordle.bot.analysis.comparison import Difference, compare, differences_from_first, entrants_of, no_answers_error
from autordle.bot.analysis.standings import Standings
from autordle.bot.analysis.words_left import WordCounter
from autordle.bot.answers.days import days_to_play, puzzle_file
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source
from autordle.bot.core.solvable import legal_in
from autordle.bot.core.stats import Series, series_of
from autordle.bot.events import busy
from autordle.bot.home.context import Context
from autordle.bot.home.filters import days_by_mode, modes_named, stored_games
from autordle.bot.home.report_games import GameDescriber, ReportGame
from autordle.bot.home.spoilers import Spoilers
from autordle.bot.home.standings import StandingsRequest, standings
from autordle.bot.play.solver_setup import solver_maker
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers.bench import Summary, Trial, summary
from autordle.solvers.strategies import strategy_named

_CACHED_GUESSES = 4096
"""Years of games are described faster with a larger cache than the web page's server can afford."""
_SHOWN_BY_DEFAULT = (Source.DAILY, Source.ARCHIVE, Source.REPLAY)


@dataclass(frozen=True)
class ReportRequest:
    """`game`, `when`, `mode` and `profile` narrow the report, if they are given."""

    game: str | None = None
    when: str | None = None
    mode: str | None = None
    profile: str | None = None
    everything: bool = False
    """Include practice games and all others, as well as the dailies and replays."""
    strategies: tuple[str, ...] = ()
    """The strategies to compare. `puzzles` and `solver` apply only to that comparison."""
    puzzles: Path | None = None
    solver: SolverOptions = SolverOptions()

    def __post_init__(self) -> None:
        if self.solver.given() and not self.strategies:
            raise InputError("--opener and --effort are for the strategies that are compared", fix="add --strategy")
        if self.strategies and self.mode and self.mode.lower() == "practice" and not self.puzzles:
            raise InputError("Practice games have no days to compare strategies on", fix="use `autordle bench`")
        if self.puzzles and not (self.strategies and self.game):
            raise InputError(
                "--puzzles gives the days on which strategies are compared", fix="name the game, and add --strategy"
            )


@dataclass(frozen=True)
class Comparison:
    """Several strategies on the same puzzles of one mode."""

    rules: Rules
    summaries: tuple[Summary, ...]
    rounds: tuple[Mapping[str, ReportGame], ...]
    """For each puzzle, in order of day, each strategy's game."""
    differences: Mapping[str, Difference]
    """How each strategy but the first compares with the first."""


@dataclass(frozen=True)
class Report:
    series: tuple[Series, ...]
    games: Mapping[int, ReportGame]
    """Each game of `series`, by its id."""
    comparisons: tuple[Comparison, ...]
    left_out: Mapping[Rules, Sequence[date]]
    """The days on which the strategies could not be compared, because their answers are not known."""
    standings: Standings
    last_days: Mapping[Rules, date]
    """The last of the requested days in each mode, if any days were requested."""


def report(context: Context, request: ReportRequest) -> Report:
    settings, known = context.solver_settings(request.solver, request.strategies), context.known_answers()
    for name in request.strategies:
        strategy_named(name)  # An unknown name is refused before any long work.
    stored = stored_games(context.store, [request.game] if request.game else [], request.mode, request.profile)
    stored = [entry for entry in stored if not entry.marks.removed]
    modes, days = modes_named(request.game, request.mode or "daily"), None
    if request.when:
        days = days_by_mode(request.when, [*modes, *(entry.outcome.game.rules for entry in stored)])
        stored = [entry for entry in stored if entry.outcome.day in days[entry.outcome.game.rules]]
    # A mode with no dailies can only have been named for its practice games.
    everything = request.everything or not modes[0].daily
    shown = [entry for entry in stored if everything or entry.source in _SHOWN_BY_DEFAULT]

    played: dict[Rules, dict[str, list[Trial]]] = {}
    left_out: dict[Rules, list[date]] = {}
    if request.strategies:
        played, left_out = _play_strategies(
            context, request, settings, known, _days_to_compare(request, modes, days, shown)
        )
        if not played:
            raise no_answers_error(modes[0] if request.game else None, request.puzzles)
    table = standings(context, StandingsRequest(request.game, request.when, request.mode))
    if not shown and not played and table.is_empty:
        fix = (
            "add --all for the practice and other games"
            if stored
            else "run `autordle replay`, or `autordle play`, which shows today's words"
        )
        raise InputError("No such daily or replayed game is stored", fix=fix)

    with busy(context.tell, "Counting the words left"):
        describe = GameDescriber(settings, known, Spoilers(context.journal, known), WordCounter(_CACHED_GUESSES))
        games = {entry.id: describe.stored_game(entry) for entry in shown}
        comparisons = tuple(_comparison(describe, *one, settings.objective) for one in played.items())
    last_days = {rules: max(chosen) for rules, chosen in (days or {}).items()}
    return Report(tuple(series_of(shown)), games, comparisons, left_out, table, last_days)


def history(context: Context) -> Report:
    """Return a report of all the stored games and nothing else. It may be empty."""
    known, shown = context.known_answers(), [entry for entry in context.store.games() if not entry.marks.removed]
    describe = GameDescriber(context.config.solver, known, Spoilers(context.journal, known))
    games = {entry.id: describe.stored_game(entry) for entry in shown}
    return Report(tuple(series_of(shown)), games, (), {}, Standings(), {})


@dataclass(frozen=True)
class _DaysToCompare:
    days: set[date] | None
    """`None` stands for all the days of the file, or else all whose answers are known."""
    has_games: bool
    """The report shows stored games of this mode."""


def _days_to_compare(
    request: ReportRequest, modes: list[Rules], days: dict[Rules, set[date]] | None, shown: list[StoredGame]
) -> dict[Rules, _DaysToCompare]:
    """Return each mode's days to compare: those requested, or else the file's, or else those of the games shown."""
    shown_days: dict[Rules, set[date]] = {}
    for entry in () if request.puzzles else shown:
        if entry.puzzle_day:
            shown_days.setdefault(entry.outcome.game.rules, set()).add(entry.puzzle_day)
    compared = [*modes, *shown_days] if days or not shown_days else shown_days
    return {rules: _DaysToCompare((days or shown_days).get(rules), rules in shown_days) for rules in compared}


def _play_strategies(
    context: Context,
    request: ReportRequest,
    settings: SolverSettings,
    known: KnownAnswers,
    wanted_by_mode: dict[Rules, _DaysToCompare],
) -> tuple[dict[Rules, dict[str, list[Trial]]], dict[Rules, list[date]]]:
    """Play each strategy on the wanted days. Return each mode's games by strategy, and the days that were left out."""
    played, left_out = {}, {}
    for rules, wanted in wanted_by_mode.items():
        file = puzzle_file(rules, request.puzzles)
        found = days_to_play(known, rules, wanted.days, file)
        offered = wanted.days or [*(puzzle.day for puzzle in found.puzzles), *(file.incomplete if file else ())]
        if found.chosen:
            make = solver_maker(settings, rules)
            found = found.solvable(legal_in(make(strategy=request.strategies[0])))
            earlier = known.by_number(rules) if rules.publishes_answers else None
            played[rules] = compare(entrants_of(make, request.strategies), found.puzzles, earlier, None, context.tell)
        if found.chosen or file or wanted.has_games:  # A mode that the user never played is passed over in silence.
            for notice in found.notices:
                context.notify(notice)
            compared = {rules.first_day(puzzle.day) for puzzle in found.puzzles if puzzle.day}
            if lacking := {rules.first_day(day) for day in offered if day} - compared:
                left_out[rules] = sorted(lacking)
    return played, left_out


def _comparison(describe: GameDescriber, rules: Rules, played: Mapping[str, list[Trial]], objective: str) -> Comparison:
    by_day = sorted(zip(*played.values(), strict=True), key=lambda trials: trials[0].puzzle.day or date.min)
    rounds = tuple(dict(zip(played, describe.trials(rules, trials), strict=True)) for trials in by_day)
    summaries = tuple(_summary(describe.spoilers, rules, name, trials) for name, trials in played.items())
    return Comparison(rules, summaries, rounds, differences_from_first(played, objective))


def _summary(spoilers: Spoilers, rules: Rules, name: str, trials: Sequence[Trial]) -> Summary:
    """Sum up a strategy's games. The list of its worst ones is printed as JSON, so it leaves spoilers out."""
    shown = [one for one in trials if not spoilers.hides(rules, one.puzzle.day)]
    return replace(summary(name, trials), worst=summary(name, shown).worst if shown else [])
