"""A person's games whose words are known: imported results with guesses attached, and those told to `assist`."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from autordle.bot.analysis.bot_scores import BotScores
from autordle.bot.analysis.importing import player_named
from autordle.bot.answers.known import KnownAnswers, day_of
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Origin, Source
from autordle.bot.inputs.rows import history_of_share
from autordle.bot.inputs.share_text import Share
from autordle.bot.store.games import StoredGame
from autordle.bot.store.journal import Journal
from autordle.bot.store.results import ME, PlayerResult, ResultStore
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle


@dataclass(frozen=True)
class Subject:
    """A game to review."""

    outcome: Outcome
    real: bool
    """Whether it is the real puzzle of its day."""
    earlier: list[str]
    """The earlier answers that weigh on it."""
    answers: Sequence[str | None]
    """`None` for a board whose answer is not known."""
    stored: StoredGame | None = None
    imported: PlayerResult | None = None


class LeftOut(StrEnum):
    NO_WORDS = "no_words"
    NO_ANSWERS = "no_answers"
    """A loss that was shared without a grid has no colours until the day's answers are known."""
    UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Period:
    name: str
    """The player's, or empty for the user."""
    games: list[Subject]
    left_out: Counter[LeftOut]


@dataclass(frozen=True)
class Person:
    name: str
    is_user: bool
    results: dict[date, PlayerResult]
    """The imported ones of one mode."""


def person_named(name: str | None, rules: Rules, journal: Journal) -> Person:
    """The user, unless a `name` is given."""
    if name is None and not journal.works:
        return Person(ME, True, {})
    with closing(ResultStore()) as store:
        user, results = store.name_of(ME), store.results()
        player = user if name is None else player_named(name, {user, *(one.player for one in results)}, store)
    return Person(
        player, player == user, {one.day: one for one in results if (one.player, one.rules) == (player, rules)}
    )


def period_of(person: Person, rules: Rules, days: Collection[date], journal: Journal, known: KnownAnswers) -> Period:
    """One finished game a day. Words that were attached to an imported result come before any other game's."""
    games: dict[date, Subject] = {}
    reasons: dict[date, LeftOut] = {}
    for stored in journal.games(rules) if person.is_user else []:
        if is_persons(stored) and (day := day_of(stored)) and (day := rules.first_day(day)) in days:
            if stored.finished:
                games[day] = subject_of_stored(stored, known)
            else:
                reasons[day] = LeftOut.UNFINISHED
    for day in person.results.keys() & set(days):
        result = person.results[day]
        if not result.guesses:
            reasons[day] = LeftOut.NO_WORDS
        elif lacks_colours(share_of(result), known):
            reasons[day] = LeftOut.NO_ANSWERS
        else:
            games[day] = subject_of_result(result, known)
    left_out = Counter(reason for day, reason in reasons.items() if day not in games)
    return Period("" if person.is_user else person.name, [games[day] for day in sorted(games)], left_out)


def is_persons(stored: StoredGame) -> bool:
    return stored.source == Source.ASSIST or stored.outcome.player == "person"


def subject_of_stored(stored: StoredGame, known: KnownAnswers) -> Subject:
    return Subject(stored.outcome, day_of(stored) is not None, known.before_game(stored), known.of_game(stored), stored)


def share_of(result: PlayerResult) -> Share:
    return Share(result.rules, result.rules.number_on(result.day), result.solved_at, result.hard, result.grids)


def lacks_colours(share: Share, known: KnownAnswers) -> bool:
    return not share.grids and None in share.solved_at and share.day not in known.days(share.rules)


def subject_of_result(result: PlayerResult, known: KnownAnswers) -> Subject:
    return subject_of_share(share_of(result), result.day, result.guesses, known, imported=result)


def subject_of_share(
    share: Share,
    day: date | None,
    guesses: Sequence[str],
    known: KnownAnswers,
    given: Sequence[str] = (),
    imported: PlayerResult | None = None,
) -> Subject:
    """The game of a share text and its `guesses`. `given` answers stand in for those that are known for the day."""
    rules = share.rules
    puzzle = one.puzzle if day and (one := known.days(rules).get(day)) else Puzzle(())
    answers = given or puzzle.answers
    if not share.grids and None in share.solved_at and not answers:
        raise InputError(
            "That result has no grid, so the colours of a missed board need its answer",
            fix="add --answers" if rules.boards == 1 else f"give all {rules.boards} with --answers",
        )
    if tuple(guesses[: len(puzzle.prefilled)]) != puzzle.prefilled:
        guesses = [*puzzle.prefilled, *guesses]
    game = Game(rules, history_of_share(share, guesses, answers))
    number = rules.number_on(day) if day else None
    outcome = Outcome(game, day=day, number=number, hard=share.hard, player="person")
    fitting = answers if answers and game.first_misfit(answers) is None else game.answers
    return Subject(outcome, day is not None, known.before(rules, day), fitting, imported=imported)


def bots_scores(games: Sequence[Subject], known: KnownAnswers, bot: BotScores) -> dict[date, int]:
    """The bot's guesses on the days of these games of one mode. If a day has no known answers, its game's will do."""
    rules = games[0].outcome.game.rules
    puzzles, days, typed = known.days(rules), [], []
    for one in games:
        if not (one.real and one.outcome.day):
            continue
        day, game = rules.first_day(one.outcome.day), one.outcome.game
        if day not in puzzles and all(one.answers):
            typed.append(Puzzle(tuple(filter(None, one.answers)), tuple(game.guesses[: rules.prefilled]), day))
        if day not in puzzles or game.first_misfit(puzzles[day].puzzle.answers) is None:
            days.append(day)
    known.add(rules, typed, Origin.TYPED)
    return bot.on(rules, days)
