"""Getting the answers of the days on which people played and the bot did not."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from autordle.bot.analysis.bot_scores import BotScores
from autordle.bot.analysis.standings import PeoplesDays
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.errors import BotError
from autordle.bot.core.slot import Origin
from autordle.bot.events import Listener, Notice
from autordle.bot.inputs.puzzle_file import PuzzleFile, read_puzzles
from autordle.bot.play.solver_setup import lexicon_of
from autordle.bot.store.journal import Journal
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import Config


def learn_answers(
    played: PeoplesDays,
    puzzles: Path | None,
    bot: BotScores,
    known: KnownAnswers,
    journal: Journal,
    config: Config,
    tell: Listener,
) -> None:
    """From a file, which is remembered. For other games, by fetching those that are public."""
    given = None
    if puzzles:
        rules, file = _read_for_its_game(puzzles, [rules for rules in played if rules.mode == "daily"] or played)
        if not any(puzzle.day for puzzle in file.puzzles):
            raise InputError(f"{puzzles} does not say which day each puzzle is for", fix="add a column of dates")
        for notice in file.skipped_on({day for _, day in played[rules]})[1]:
            tell(Notice(notice))
        known.add(rules, file.puzzles, Origin.FILE)
        known.store_file(rules, lexicon_of(config.solver, rules).dictionary.index.__contains__)
        given = rules
    for rules in (rules for rules in played if rules.publishes_answers and rules != given):
        lacking = {day for _, day in played[rules] if day < date.today()} - bot.dailies(rules).keys()
        if missing := sorted(lacking - known.days(rules, Origin.FILE).keys()):
            from autordle.bot.answers.sync import fetch_missing

            try:
                fetch_missing(missing, known, journal, config, tell)
            except BotError as error:
                tell(Notice(str(error)))
                known.refresh()  # Some may have come before the failure.


def _read_for_its_game(path: Path, modes: Iterable[Rules]) -> tuple[Rules, PuzzleFile]:
    """The number of answers on a day tells the games apart."""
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
