"""What a report is about: the stored games that were asked for, and strategies played on their days."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from autordle.bot.analysis import comparison
from autordle.bot.analysis.stored import stored_games
from autordle.bot.answers.days import days_to_play, puzzle_file
from autordle.bot.answers.known import KnownAnswers, day_of
from autordle.bot.core.slot import Source
from autordle.bot.events import Listener, Notice
from autordle.bot.inputs.dates import days_in
from autordle.bot.play.plan import modes_to_play
from autordle.bot.play.solver_setup import legal_in, solver_maker
from autordle.bot.store.games import StoredGame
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
    last_days: dict[Rules, date]
    """Where the days that were asked for end, if any were."""
    known: KnownAnswers


def report_of(scope: Scope, settings: SolverSettings, known: KnownAnswers, tell: Listener) -> Report:
    for name in scope.strategies:
        strategy_named(name)
    stored = stored_games(scope.names, scope.mode, scope.profile)
    modes = modes_to_play(scope.names or [*games()], scope.mode or "daily", named=bool(scope.game))
    days = _days(scope.when, [*modes, *(entry.outcome.game.rules for entry in stored)]) if scope.when else None
    if days is not None:
        stored = [entry for entry in stored if entry.outcome.day in days[entry.outcome.game.rules]]
    # A mode with no dailies can only have been named for its practice games.
    everything = scope.everything or not modes[0].daily
    shown = [entry for entry in stored if everything or entry.source in _SHOWN]
    contests = _contests(scope, modes, days, shown, settings, known, tell) if scope.strategies else {}
    if not (shown or contests):
        fix = "add --all for the practice and other games" if stored else "run `autordle play` or `autordle replay`"
        raise InputError("No such daily or replayed game is stored", fix=fix)
    last_days = {rules: max(chosen) for rules, chosen in (days or {}).items()}
    return Report(series_of(shown), contests, last_days, known)


def _days(when: str, modes: list[Rules]) -> dict[Rules, set[date]]:
    """Each mode numbers its own puzzles. One that has no numbers, or began too late, takes the first mode's days."""
    named, faults = {}, []
    for rules in dict.fromkeys(modes):
        try:
            named[rules] = days_in(when, rules, date.today())
        except InputError as fault:
            faults.append(fault)
    if not named:
        raise faults[0]
    first = next(iter(named.values()))
    return {rules: set(map(rules.first_day, named.get(rules, first))) for rules in dict.fromkeys(modes)}


def _contests(
    scope: Scope,
    modes: list[Rules],
    days: dict[Rules, set[date]] | None,
    shown: list[StoredGame],
    settings: SolverSettings,
    known: KnownAnswers,
    tell: Listener,
) -> Contests:
    """Played on the days asked for; or else on all of the file's, those of the games shown, or all that are known."""
    played_days: dict[Rules, set[date]] = {}
    for entry in () if scope.puzzles else shown:
        if day := day_of(entry):
            played_days.setdefault(entry.outcome.game.rules, set()).add(day)
    contests = {}
    for rules in dict.fromkeys([*modes, *played_days] if days or not played_days else played_days):
        found = days_to_play(known, rules, (days or played_days).get(rules), puzzle_file(rules, scope.puzzles))
        if found.chosen:
            make = solver_maker(settings, rules)
            found = found.solvable(legal_in(make(strategy=scope.strategies[0])))
            earlier = known.by_number(rules) if rules.publishes_answers else None
            contests[rules] = comparison.compare(make, scope.strategies, found.puzzles, earlier, None, tell)
        for notice in found.notices if found.chosen or scope.puzzles or rules in played_days else ():
            tell(Notice(notice))
    if not contests:
        raise comparison.no_answers(modes[0] if scope.game else None, scope.puzzles)
    return contests
