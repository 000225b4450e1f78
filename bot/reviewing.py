"""Which game `review` grades: one given as guesses and answers, or a stored one."""

from datetime import date

from autordle.bot.inputs.dates import days_in
from autordle.bot.outcome import Outcome
from autordle.bot.store.games import Source, Store
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.colours import checked_word
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee, puzzle_of


def game_to_review(
    rules: Rules, given: list[str], answers: list[str] | None, game_id: int | None
) -> tuple[Outcome, bool]:
    """The game, and whether it is the real puzzle of its day. `given` holds guesses, a day, or nothing."""
    is_day = not all(word.isalpha() for word in given) or [word.lower() for word in given] in (["today"], ["yesterday"])
    if answers is not None or (given and not is_day):
        return Outcome(_refereed(rules, given, answers)), False
    days = days_in(" ".join(given), rules, date.today()) if given else []
    stored = [
        entry
        for entry in Store().games(None if game_id else rules)
        if game_id in (None, entry.id) and (not days or entry.outcome.day in days)
    ]
    if not stored:
        raise InputError(f"No such game of {rules.title} is stored; play one first, or give guesses and --answers.")
    dailies = [entry for entry in stored if entry.source == Source.DAILY and days]
    chosen = (dailies or stored)[-1]
    return chosen.outcome, chosen.source in (Source.DAILY, Source.ARCHIVE, Source.REPLAY)


def _refereed(rules: Rules, guesses: list[str], answers: list[str] | None) -> Game:
    if not guesses or (answers is None and rules.boards > 1):
        raise InputError(f"Give the guesses in order, and the {rules.boards} answer(s) with --answers.")
    # With one board, the last guess is taken for the answer. Pre-filled rows are among the guesses.
    referee = Referee(rules, Puzzle(puzzle_of(rules, answers or guesses[-1:]).answers))
    for turn, word in enumerate(guesses, 1):
        if Game(rules, referee.read()).over:
            raise InputError(f"Row {turn}: the game was already over; leave out {word!r} and what follows.")
        referee.submit(checked_word(word))
    return Game(rules, referee.read())
