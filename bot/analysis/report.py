"""What a report is about: the stored games that were asked for, the standings, and strategies played on their days."""

from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from autordle.bot.analysis import comparison
from autordle.bot.analysis.bot_scores import BotScores
from autordle.bot.analysis.standings import Standings, peoples_days, standings_of
from autordle.bot.analysis.stored import days_by_mode, stored_games
from autordle.bot.answers.days import days_to_play, puzzle_file
from autordle.bot.answers.known import KnownAnswers, day_of
from autordle.bot.core.slot import Source
from autordle.bot.events import Listener, Notice
from autordle.bot.play.plan import modes_to_play
from autordle.bot.play.solver_setup import legal_in, solver_maker
from autordle.bot.store.games import StoredGame
from autordle.bot.store.journal import Journal
from autordle.bot.store.results import ResultStore
from autordle.bot.store.stats import Series, series_of
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games
from autordle.configs.schema import SolverSettings
from autordle.solvers.bench import Trial
from autordle.solvers.strategies import strategy_named

_SHOWN = (Source.DAILY, Source.ARCHIVE, Source.REPLAY)

Contests = dict[Rules, dict[str, list[Trial]]]
"""For each mode, each strategy's games, on the same puzzles in the same order."""


@dataclass(frozen=True)
class Scope:
    game: str | None
    when: str | None
    mode: str | None
    profile: str | None
    everything: bool
    strategies: list[str]
    puzzles: Path | None

    @property
    def names(self) -> list[str]:
        return [self.game] if self.game else []


@dataclass(frozen=True)
class Report:
    series: list[Series]
    contests: Contests
    left_out: dict[Rules, list[date]]
    """The days on which the strategies could not be compared."""
    standings: Standings | None
    last_days: dict[Rules, date]
    """Where the days that were asked for end, if any were."""
    known: KnownAnswers


def report_of(
    scope: Scope, settings: SolverSettings, bot_settings: SolverSettings, journal: Journal, tell: Listener
) -> Report:
    """`settings` are for the strategies that are compared, and `bot_settings` for the bot of the standings."""
    known = KnownAnswers(journal)
    for name in scope.strategies:
        strategy_named(name)
    stored = stored_games(scope.names, scope.mode, scope.profile)
    modes = modes_to_play(scope.names or [*games()], scope.mode or "daily", named=bool(scope.game))
    ranked = _ranked_modes(scope)
    played = peoples_days(journal, ranked) if ranked else {}
    in_use = [*modes, *(entry.outcome.game.rules for entry in stored), *played]
    days = days_by_mode(scope.when, in_use) if scope.when else None
    if days is not None:
        stored = [entry for entry in stored if entry.outcome.day in days[entry.outcome.game.rules]]
        played = peoples_days(journal, [*played], days.get) if played else {}
    # A mode with no dailies can only have been named for its practice games.
    everything = scope.everything or not modes[0].daily
    shown = [entry for entry in stored if everything or entry.source in _SHOWN]
    contests, left_out = _contests(scope, modes, days, shown, settings, known, tell) if scope.strategies else ({}, {})
    standings = standings_of(played, BotScores(journal, known, bot_settings, tell)) if played else None
    if not (shown or contests or standings):
        fix = "add --all for the practice and other games" if stored else "run `autordle play` or `autordle replay`"
        raise InputError("No such daily or replayed game is stored", fix=fix)
    last_days = {rules: max(chosen) for rules, chosen in (days or {}).items()}
    return Report(series_of(shown), contests, left_out, standings, last_days, known)


def _ranked_modes(scope: Scope) -> list[Rules]:
    """Those that the standings cover: none, until some result has been imported."""
    with closing(ResultStore()) as store:
        if not store.results():
            return []
    return modes_to_play(scope.names or [*games()], scope.mode or "all", named=False)


def _contests(
    scope: Scope,
    modes: list[Rules],
    days: dict[Rules, set[date]] | None,
    shown: list[StoredGame],
    settings: SolverSettings,
    known: KnownAnswers,
    tell: Listener,
) -> tuple[Contests, dict[Rules, list[date]]]:
    """Played on the days asked for; or else on all of the file's, those of the games shown, or all that are known."""
    played_days: dict[Rules, set[date]] = {}
    for entry in () if scope.puzzles else shown:
        if day := day_of(entry):
            played_days.setdefault(entry.outcome.game.rules, set()).add(day)
    contests, left_out = {}, {}
    for rules in dict.fromkeys([*modes, *played_days] if days or not played_days else played_days):
        wanted, file = (days or played_days).get(rules), puzzle_file(rules, scope.puzzles)
        found = days_to_play(known, rules, wanted, file)
        offered = wanted or [*(puzzle.day for puzzle in found.puzzles), *(file.incomplete if file else ())]
        if found.chosen:
            make = solver_maker(settings, rules)
            found = found.solvable(legal_in(make(strategy=scope.strategies[0])))
            earlier = known.by_number(rules) if rules.publishes_answers else None
            entrants = comparison.entrants_of(make, scope.strategies)
            contests[rules] = comparison.compare(entrants, found.puzzles, earlier, None, tell)
        if found.chosen or scope.puzzles or rules in played_days:
            for notice in found.notices:
                tell(Notice(notice))
            compared = {rules.first_day(puzzle.day) for puzzle in found.puzzles if puzzle.day}
            if lacking := {rules.first_day(day) for day in offered if day} - compared:
                left_out[rules] = sorted(lacking)
    if not contests:
        raise comparison.no_answers(modes[0] if scope.game else None, scope.puzzles)
    return contests, left_out
