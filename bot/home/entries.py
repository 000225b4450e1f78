"""The user's games of one puzzle, each entered as a whole board: listing, storing, grading and removing them."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from autordle.bot.analysis.review import GameReview
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.records import PlayerResult, StoredGame
from autordle.bot.core.slot import TakenDay
from autordle.bot.home.advice import AdviceRequest, AdviceResult, SavedGame, advise
from autordle.bot.home.context import Context
from autordle.bot.home.people import PersonalGame, own_game_on, result_of_stored, taken_day_of
from autordle.bot.home.review import review_game, unknown_word_error
from autordle.bot.home.review_scope import ReviewRequest, ReviewScope
from autordle.bot.inputs.rows import TypedRow, as_typed, history_of_boards
from autordle.bot.store import Store
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game

Rows = tuple[TypedRow, ...]


@dataclass(frozen=True)
class Entry:
    """A game as the user has entered it, which has not been checked. With no rows it only names a puzzle."""

    rules: Rules
    day: date
    """Today is only assumed, as it is in `assist`, so that the known answers can still show another puzzle."""
    is_practice: bool = False
    hard: bool = False
    rows: Rows = ()
    stored_rows: Rows = ()
    """The rows of the stored game that `rows` correct. Unlike an id, they match nothing once that game has changed."""
    is_assisted: bool = False
    """The game had advice while it was stored under another puzzle."""


@dataclass(frozen=True)
class OwnGame:
    rows: Rows
    hard: bool
    taken: TakenDay
    is_finished: bool
    counts: bool
    """It is the user's game of its day."""
    is_assisted: bool


@dataclass(frozen=True)
class OwnGames:
    """All that the user has stored for one puzzle, and has not removed."""

    puzzle: Entry
    """Its `hard` is the config's."""
    games: tuple[OwnGame, ...]
    """The one that counts comes first, and then the latest."""
    imported: PlayerResult | None
    """The result that counts, if it has no stored game."""


def own_games(context: Context, puzzle: Entry) -> OwnGames:
    known, own, games = _known_answers(context, puzzle), _game_that_counts(context, puzzle), []
    counted = own.stored if own else None
    for stored in [*filter(None, [counted]), *(one for one in _stored_games(context, puzzle) if one != counted)]:
        outcome, counts = stored.outcome, stored == counted
        hard, is_assisted = (own.result.hard, own.assisted) if own and counts else (outcome.hard, bool(outcome.advised))
        games.append(OwnGame(_rows_of(stored), hard, taken_day_of(known, stored), stored.finished, counts, is_assisted))
    puzzle = replace(puzzle, hard=bool(context.config.solver.hard) and puzzle.rules.boards == 1)
    return OwnGames(puzzle, tuple(games), own.imported if own and not counted else None)


def enter(context: Context, entry: Entry, hint: int | None, suggestions: int) -> AdviceResult:
    game = _checked_game(context, entry)
    rows, own = tuple(as_typed(game.history)), _game_that_counts(context, entry)
    earlier = _stored_game(context, entry, entry.stored_rows) or _stored_game(context, entry, rows)
    if earlier and (not rows or (earlier.finished and not game.over)):
        earlier = None  # Taking rows off a board, as to ask what the bot would have played, must not cost a result.
    has_result = bool(own and own.result.finished)
    # A game whose day is named outranks the others. So a game keeps its rank, and a new one displaces no result.
    is_named = earlier.outcome.number is not None if earlier else entry.day != date.today() and not has_result
    request = replace(_request(entry, game), hint=hint, suggestions=suggestions, was_asked_for=True)
    saved = replace(request.saved, id=earlier.id if earlier else None)
    advice = advise(context, replace(request, day=entry.day if is_named else None, saved=saved))
    if game.over and (stored := _stored_game(context, entry, rows)):
        # Advice on this very game counts, even if a tile of the advised rows has been corrected since.
        had_advice = earlier and earlier.id == stored.id and earlier.outcome.advised and not has_result
        if had_advice or entry.is_assisted:
            context.journal.attempt(Store.mark, [result_of_stored(stored, entry.day)], "assisted", True)
    return advice


def grade(context: Context, entry: Entry) -> GameReview:
    request = _request(entry, game := _checked_game(context, entry))
    if len(game.history) <= entry.rules.prefilled:
        raise InputError("There is no guess of yours to grade yet", fix="add a screenshot, or type your words")
    if stored := _stored_game(context, entry, tuple(as_typed(game.history))):
        # Naming a finished game's day lets the review tell the words that it missed.
        when = str(stored.outcome.day) if stored.finished and stored.puzzle_day and entry.rules.daily else ""
        asked = ReviewRequest(entry.rules, when, game_id=stored.id, solver=request.solver)
    else:
        when = "" if entry.day == date.today() else str(entry.day)
        asked = ReviewRequest(entry.rules, when, tuple(game.guesses), solver=request.solver, rows=game.history)
    return review_game(ReviewScope(context, asked))


def remove(context: Context, entry: Entry) -> None:
    own = _game_that_counts(context, entry)
    if own and entry.stored_rows == (_rows_of(own.stored) if own.stored else ()):
        results = [one for one in own.results if one.stored in (None, own.stored)]  # Its imported twins go with it.
    else:
        results = [result_of_stored(_existing_game(context, entry), entry.day)]
    context.store.mark(results, "removed", True)


def prefer(context: Context, entry: Entry) -> None:
    stored = _existing_game(context, entry)
    if not (stored.finished and taken_day_of(_known_answers(context, entry), stored).puzzle_day):
        raise InputError("Only a finished game of the day's puzzle can count", fix="check its tiles and its day")
    while (own := _game_that_counts(context, entry)) and own.stored != stored:
        # An imported result that agrees with this game is its twin, and stays.
        agrees = any(one.stored == stored for one in own.results)
        rivals = [one for one in own.results if one.stored != stored and (one.stored or not agrees)]
        context.store.mark(rivals, "removed", True)


def _existing_game(context: Context, entry: Entry) -> StoredGame:
    if stored := _stored_game(context, entry, entry.stored_rows):
        return stored
    if not context.journal.works:
        raise InputError("Nothing was changed", fix="try again once the stored games can be used")
    raise InputError("That game has been changed or removed elsewhere", fix="load the page again")


def _rows_of(stored: StoredGame) -> Rows:
    return tuple(as_typed(stored.outcome.game.history))


def _request(entry: Entry, game: Game) -> AdviceRequest:
    options = SolverOptions(hard=entry.hard, past=False if entry.is_practice else None)
    return AdviceRequest(game, options, saved=SavedGame(began=entry.day))


def _checked_game(context: Context, entry: Entry) -> Game:
    """Return an entry's game. Raise `InputError` if there is no such puzzle, or if the rows cannot be right."""
    rules = entry.rules
    if entry.day > date.today():
        raise InputError(f"{entry.day} has not come yet", fix="choose today or an earlier day")
    if rules.epoch and entry.day < rules.epoch:
        raise InputError(f"{rules.title} began on {rules.epoch}", fix="choose a later day or another mode")
    solver = context.solver_maker(rules, SolverOptions())()
    game = Game(rules, history_of_boards(solver, entry.rows))
    if fault := unknown_word_error(solver, game):
        raise fault
    return game


def _known_answers(context: Context, entry: Entry) -> KnownAnswers:
    """Whether a game counts depends only on the answers of its own puzzle and of the one before."""
    days_before = min(timedelta(2 * entry.rules.days), entry.day - date.min)
    return context.known_answers(entry.day - days_before)


def _game_that_counts(context: Context, entry: Entry) -> PersonalGame | None:
    if entry.is_practice:
        return None
    return context.journal.attempt(own_game_on, _known_answers(context, entry), entry.rules, entry.day)


def _stored_games(context: Context, entry: Entry) -> list[StoredGame]:
    """Return the games that were entered for an entry's puzzle and not removed, the latest first."""
    slot = _request(entry, Game(entry.rules, ())).slot
    games = reversed(context.journal.attempt(Store.persons_games, entry.rules, slot.day) or [])
    return [one for one in games if (one.source, one.place) == (slot.source, slot.place) and not one.marks.removed]


def _stored_game(context: Context, entry: Entry, rows: Rows) -> StoredGame | None:
    return next((one for one in _stored_games(context, entry) if _rows_of(one) == rows), None)
