"""What a report is about: the stored games that were asked for, and strategies played on their days."""

from dataclasses import dataclass
from datetime import date
from itertools import compress
from pathlib import Path

from autordle.bot.analysis import comparison
from autordle.bot.analysis.stored import DATED_SOURCES, answers_by_id, stored_games
from autordle.bot.inputs.dates import days_in
from autordle.bot.play.plan import modes_to_play
from autordle.bot.play.solver_setup import solvable, solver_maker
from autordle.bot.store.games import StoredGame
from autordle.bot.store.journal import Journal
from autordle.bot.store.stats import Series, series_of
from autordle.bot.views.output import Output
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games, rules_for
from autordle.configs.schema import SolverSettings
from autordle.solvers.bench import Trial
from autordle.solvers.referee import dated_answers
from autordle.solvers.strategies import strategy_named

Contests = dict[Rules, dict[str, list[Trial]]]
"""For each mode, each strategy's games, on the same puzzles in the same order."""


@dataclass(frozen=True)
class Request:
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
    answers: dict[int, list[str | None]]
    """By the id of a stored game."""
    contests: Contests
    last_days: dict[Rules, date]
    """Where the days that were asked for end, if any were."""
    dated_answers: dict[int, str]
    """Wordle's, by number."""


def report_of(request: Request, settings: SolverSettings, journal: Journal, output: Output) -> Report:
    for name in request.strategies:
        strategy_named(name)
    stored = stored_games(request.names, request.mode, request.profile)
    modes = modes_to_play(request.names or [*games()], request.mode or "daily", named=bool(request.game))
    days = _days(request.when, [*modes, *(entry.outcome.game.rules for entry in stored)]) if request.when else None
    if days is not None:
        stored = [entry for entry in stored if entry.outcome.day in days[entry.outcome.game.rules]]
    # A mode with no dailies can only have been named for its practice games.
    everything = request.everything or not modes[0].daily
    shown = [entry for entry in stored if everything or entry.source in DATED_SOURCES]
    contests = _contests(request, modes, days, shown, settings, journal, output) if request.strategies else {}
    if not (shown or contests):
        fix = "add --all for the practice and other games" if stored else "run `autordle play` or `autordle replay`"
        raise InputError("No such daily or replayed game is stored", fix=fix)
    last_days = {rules: max(chosen) for rules, chosen in (days or {}).items()}
    wordle = rules_for("wordle")
    compared = (trial.puzzle for trials in contests.get(wordle, {}).values() for trial in trials)
    dated = dated_answers([*journal.every_puzzle(wordle).values(), *compared], wordle)
    return Report(series_of(shown), answers_by_id(shown, journal), contests, last_days, dated)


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
    request: Request,
    modes: list[Rules],
    days: dict[Rules, set[date]] | None,
    shown: list[StoredGame],
    settings: SolverSettings,
    journal: Journal,
    output: Output,
) -> Contests:
    """Played on the days asked for; or else on all of the file's, those of the games shown, or all that are stored."""
    played_days: dict[Rules, set[date]] = {}
    for entry in shown:
        if entry.source in DATED_SOURCES and entry.outcome.day:
            played_days.setdefault(entry.outcome.game.rules, set()).add(entry.outcome.day)
    if request.puzzles:
        played_days = {}
    contests = {}
    for rules in dict.fromkeys([*modes, *played_days] if days or not played_days else played_days):
        known = comparison.known_days(rules, (days or played_days).get(rules), request.puzzles, None, journal)
        for notice in known.notices:
            output.notify(notice)
        if known.skipped and not request.puzzles and (known.puzzles or rules in played_days):
            noun = "day" if known.skipped == 1 else "days"
            output.notify(f"Skipping {known.skipped} {noun} of {rules.title} for which an answer is not known.")
        if known.puzzles:
            make = solver_maker(settings, rules)
            puzzles = list(compress(known.puzzles, solvable(make(), known.puzzles, output.notify)))
            contests[rules] = comparison.play_all(make, request.strategies, puzzles, known.dated_answers, None, output)
    if not contests:
        raise comparison.no_answers(request.game and rules_for(request.game).game, request.puzzles)
    return contests
