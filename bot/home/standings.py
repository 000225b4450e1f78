"""Gathering the standings: people's scores, the answers of their days, and the bot's scores on those days."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from autordle.bot.analysis.standings import Score, Scores, Standings, UnknownDays, table_of
from autordle.bot.answers.days import shift_notices
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.errors import BotError
from autordle.bot.core.slot import Origin
from autordle.bot.home.bot_scores import bot_scores, dailies_by_day
from autordle.bot.home.context import Context
from autordle.bot.home.filters import days_by_mode, modes_named
from autordle.bot.home.people import personal_games
from autordle.bot.inputs.puzzle_file import PuzzleFile, read_puzzles
from autordle.bot.play.solver_setup import lexicon_of
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import Config


@dataclass(frozen=True)
class StandingsRequest:
    """`game`, `when` and `mode` narrow the standings, if they are given."""

    game: str | None = None
    when: str | None = None
    mode: str | None = None
    puzzles: Path | None = None
    """A file of answers for days that the bot did not play. Its answers are stored."""
    fetch: bool = False
    """Fetch any past Wordle answers that the standings lack."""


def standings(context: Context, request: StandingsRequest) -> Standings:
    config, known = context.config, context.known_answers()
    played = _scores_by_mode(context, known, request)
    if _learn_answers(context, known, request, played):
        played = _scores_by_mode(context, known, request)  # A new answer may show that a game was practice.
    tables, unknown = [], {}
    for rules, scores in played.items():
        days = {day for _, day in scores}
        bot_turns = bot_scores(context, known, rules, days)
        tables.append(table_of(rules, scores, bot_turns))
        if lacking := tuple(sorted(days - bot_turns.keys())):
            unknown[rules] = _unknown_days(config, rules, lacking)
    return Standings(tuple(tables), unknown)


def _scores_by_mode(context: Context, known: KnownAnswers, request: StandingsRequest) -> dict[Rules, Scores]:
    """Return people's scores in the requested modes and days. A mode that nobody played is left out."""
    modes = modes_named(request.game, request.mode or "all")
    days, played = days_by_mode(request.when, modes) if request.when else None, {}
    for rules in (rules for rules in modes if rules.daily):
        scores = {
            (player, day): Score(game.result.turns, game.assisted)
            for (player, day), game in personal_games(context.store, known, rules).items()
            if game.result.finished and (not days or day in days[rules])
        }
        if scores:
            played[rules] = scores
    return played


def _learn_answers(
    context: Context, known: KnownAnswers, request: StandingsRequest, played: Mapping[Rules, Scores]
) -> bool:
    """Add the answers of the request's file, and fetch those that it asks for. Return whether any may be new."""
    from_file = _add_file(context, known, request.puzzles, request.mode, played) if request.puzzles and played else None
    fetched = [
        _fetch_answers(context, known, rules, {day for _, day in scores})
        for rules, scores in played.items()
        if request.fetch and rules.publishes_answers and rules != from_file
    ]
    return bool(from_file) or any(fetched)


def _add_file(
    context: Context, known: KnownAnswers, path: Path, mode: str | None, played: Mapping[Rules, Scores]
) -> Rules:
    """Add a file's answers to the known ones and store them. Return the mode that they are for."""
    dailies = [rules for rules in played if rules.mode == "daily"]
    if not dailies and mode in (None, "all"):
        other = next(iter(played))
        raise InputError(
            f"{path} could be for the daily, which nobody played, or for {other.title}",
            fix=f"add --mode {other.mode}, or drop --puzzles",
        )
    rules, file = _read_for_one_mode(path, dailies or played)
    if not any(puzzle.day for puzzle in file.puzzles):
        raise InputError(f"{path} does not say which day each puzzle is for", fix="add a column of dates")
    known.add(rules, file.puzzles, Origin.FILE)
    days = {day for _, day in played[rules]}
    for notice in file.skipped_on(days)[1] + shift_notices(known, rules, days):
        context.notify(notice)
    known.store_file(rules, lexicon_of(context.config.solver, rules).dictionary.index.__contains__)
    return rules


def _read_for_one_mode(path: Path, modes: Iterable[Rules]) -> tuple[Rules, PuzzleFile]:
    """Read a puzzle file as the only one of `modes` that it fits. The number of answers a day tells the games apart."""
    files, faults = {}, []
    for rules in modes:
        try:
            files[rules] = read_puzzles(path, rules)
        except InputError as fault:
            faults.append(fault)
    if not files:
        raise faults[0]
    rules, *others = files
    if others:
        raise InputError(f"{path} could be for {rules.title} or for {others[0].title}", fix="name the game")
    return rules, files[rules]


def _fetch_answers(context: Context, known: KnownAnswers, rules: Rules, days: Collection[date]) -> bool:
    """Fetch the past days that have no daily and no trusted answer, and return whether there were any."""
    unplayed = {day for day in days if day < date.today()} - dailies_by_day(context, rules).keys()
    if missing := sorted(unplayed - known.days(rules, Origin.FILE).keys()):
        from autordle.bot.answers.sync import fetch_and_store

        try:
            fetch_and_store(missing, context.journal, context.config, context.tell)
        except BotError as error:
            context.notify(str(error))
        known.refresh()  # Even after a failure, some answers may have been stored.
    return bool(missing)


def _unknown_days(config: Config, rules: Rules, days: tuple[date, ...]) -> UnknownDays:
    """Describe the sorted `days` that the bot lacks. The command that gets their answers never reaches today's."""
    today = rules.first_day(date.today())
    past = [day for day in days if day < today]
    span, site = "..".join(map(str, dict.fromkeys(past[:1] + past[-1:]))), config.site(rules.game)
    if rules.publishes_answers:
        command = f"sync {span}"
    elif site.has_past_days(rules.mode):
        command = f"replay {rules.arguments} {span}"
    else:  # The site shows none of this mode's past puzzles.
        command = f"versus {rules.arguments} --puzzles FILE"
    return UnknownDays(rules, days, command if past else None, today in days)
