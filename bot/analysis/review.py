"""Which game `review` grades: a stored one, or guesses against answers that are given or stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from autordle.bot.answers.known import KnownAnswers, day_of
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Source
from autordle.bot.inputs.dates import days_in
from autordle.bot.store.games import Store, StoredGame
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.colours import checked_word
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee, puzzle_of


@dataclass(frozen=True)
class Subject:
    outcome: Outcome
    real: bool
    """Whether it is the real puzzle of its day."""
    earlier: list[str]
    """The earlier answers that weigh on it."""
    stored: StoredGame | None = None


def game_to_review(
    rules: Rules,
    arguments: Sequence[str],
    listed: Sequence[str],
    answers: Sequence[str] | None,
    game_id: int | None,
    known: KnownAnswers,
    notify: Callable[[str], None],
) -> Subject:
    """`arguments` hold a day, guesses, both or neither, and `listed` further guesses."""
    when, words = _day_and_guesses(arguments)
    guesses = [*words, *listed]
    if not when and guesses[1:] and words[:1] == ["today"] and answers is None and game_id is None:
        # It is a legal guess too, and on one board the last guess can stand in for the answer.
        if rules.boards > 1 or rules.first_day(date.today()) in known.days(rules):
            when, guesses = "today", guesses[1:]
            notify("Taking 'today' for the day; if it was your first guess, give them all with --guesses.")
        else:
            notify("Taking 'today' for your first guess, as today's answer is not stored.")
    if game_id is not None and answers is not None:
        raise InputError("--id and --answers both give the answers", fix="drop one of them")
    if not guesses and answers is not None:
        raise InputError("--answers needs the guesses too", fix="give them in order, or drop it to grade a stored game")
    if game_id is not None or not guesses:
        stored = _stored(rules, when, game_id, notify)
        real, earlier = day_of(stored) is not None, known.before_game(stored)
        if guesses:
            return Subject(_replayed(stored, known.of_game(stored), guesses), real, earlier)
        return Subject(stored.outcome, real, earlier, stored)
    puzzle = _puzzle(rules, when, guesses, answers, known, notify)
    number = rules.number_on(puzzle.day) if puzzle.day else None
    return Subject(_refereed(rules, puzzle, guesses, number), puzzle.day is not None, known.before(rules, puzzle.day))


def _day_and_guesses(arguments: Sequence[str]) -> tuple[str, list[str]]:
    """A day of one word may stand anywhere, and a longer one, such as `4 March 2026`, comes first."""
    words = [word.lower() for word in arguments]
    marks = [at for at, word in enumerate(words) if not word.isalpha() or word == "yesterday" or words == ["today"]]
    if not marks:
        return "", words
    start, end = 0 if marks[1:] else marks[0], marks[-1] + 1
    return " ".join(words[start:end]), words[:start] + words[end:]


def _days(when: str, rules: Rules) -> set[date]:
    return set(map(rules.first_day, days_in(when, rules, date.today())))


def _stored(rules: Rules, when: str, game_id: int | None, notify: Callable[[str], None]) -> StoredGame:
    """The last one played. Of a day's games, the person's comes first, and then the official one."""
    stored = Store().games(rules) if game_id is None else [one for one in Store().games() if one.id == game_id]
    if game_id is not None:
        if not stored:
            raise InputError(f"No stored game has the id {game_id}", fix="`autordle stats --all --json` lists them")
        rules = stored[0].outcome.game.rules
    if when:
        days = _days(when, rules)
        stored = [one for one in stored if one.outcome.day and rules.first_day(one.outcome.day) in days]
    if not stored and game_id is not None:
        raise InputError(f"Game {game_id} is not that of {when}", fix="drop the day or --id")
    if not stored:
        raise InputError(
            f"No such game of {rules.title} is stored", fix="play one first, or give guesses and --answers"
        )
    if not when:
        return stored[-1]
    preferred = [one for one in stored if one.source in (Source.ASSIST, Source.DAILY)] or stored
    chosen = max(preferred, key=lambda one: (one.outcome.day, one.finished, one.source == Source.ASSIST, one.id))
    others = [one for one in stored if one is not chosen and one.outcome.day == chosen.outcome.day]
    if others:
        notify(f"Also stored for that day: {', '.join(f'--id {one.id} ({one.source})' for one in others[-3:])}.")
    return chosen


def _replayed(stored: StoredGame, known: list[str | None], guesses: list[str]) -> Outcome:
    """Other guesses at the puzzle of a stored game."""
    game = stored.outcome.game
    answers = tuple(filter(None, known))
    if len(answers) < game.rules.boards:
        raise InputError(f"Game {stored.id} was not won, so it lacks an answer", fix="give --answers in place of --id")
    puzzle = Puzzle(answers, tuple(game.guesses[: game.rules.prefilled]), stored.outcome.day)
    return _refereed(game.rules, puzzle, guesses, stored.outcome.number)


def _puzzle(
    rules: Rules,
    when: str,
    guesses: list[str],
    answers: Sequence[str] | None,
    known: KnownAnswers,
    notify: Callable[[str], None],
) -> Puzzle:
    day, *more = _days(when, rules) if when else [None]
    if more:
        raise InputError(f"{when} names several days", fix="give the one that the guesses are for")
    if answers is None and (day or rules.boards > 1):
        puzzles = {day: one.puzzle for day, one in known.days(rules).items()}
        solved = [other for other, puzzle in puzzles.items() if set(puzzle.answers) <= set(guesses)]
        if puzzle := puzzles.get(day or max(solved, default=rules.first_day(date.today()))):
            return puzzle
        if rules.boards > 1:
            raise InputError(
                f"No stored game has the answers of {rules.title} for {day or 'today'}",
                fix=f"give all {rules.boards} with --answers",
            )
        if day:
            notify(f"No answer is stored for {day}, so the last guess is taken for it; else use `sync` or --answers.")
    # With one board, the last guess is taken for the answer.
    words = puzzle_of(rules, answers or guesses[-1:]).answers
    real = known.days(rules).get(day) if day else None
    return real.puzzle if real and real.puzzle.answers == words else Puzzle(words, day=day)


def _refereed(rules: Rules, puzzle: Puzzle, guesses: list[str], number: int | None) -> Outcome:
    """Pre-filled rows are among the guesses, and may be left out where the puzzle has them."""
    referee, filled = Referee(rules, puzzle), list(puzzle.prefilled)
    for word in guesses[len(filled) :] if guesses[: len(filled)] == filled else guesses:
        if (game := Game(rules, referee.read())).over:
            turn = len(game.history) + 1
            raise InputError(f"Row {turn}: the game was already over", fix=f"leave out {word!r} and what follows")
        referee.submit(checked_word(word))
    return Outcome(Game(rules, referee.read()), day=puzzle.day, number=number, player="person")
