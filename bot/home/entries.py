"""The user's games of one puzzle, each entered as a whole board: listing, storing, grading and removing them."""

from dataclasses import dataclass, replace
from datetime import date

from autordle.bot.analysis.review import GameReview
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.records import PlayerResult, StoredGame
from autordle.bot.core.slot import Source, TakenDay
from autordle.bot.home.advice import AdviceRequest, AdviceResult, SavedGame, advise
from autordle.bot.home.context import Context
from autordle.bot.home.people import PersonalGame, games_of, result_of_stored, taken_day_of
from autordle.bot.home.review import review_game, unknown_word_error
from autordle.bot.home.review_scope import ReviewRequest, ReviewScope
from autordle.bot.inputs.rows import TypedRow, as_typed, history_of_typed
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
    known, own, games = context.known_answers(), _game_that_counts(context, puzzle), []
    counted = own.stored if own else None
    for stored in [*filter(None, [counted]), *(one for one in _stored_games(context, puzzle) if one != counted)]:
        outcome, counts = stored.outcome, stored == counted
        hard, is_assisted = (own.result.hard, own.assisted) if own and counts else (outcome.hard, bool(outcome.advised))
        games.append(OwnGame(_rows_of(stored), hard, taken_day_of(known, stored), stored.finished, counts, is_assisted))
    puzzle = replace(puzzle, hard=bool(context.config.solver.hard) and puzzle.rules.boards == 1)
    return OwnGames(puzzle, tuple(games), own.imported if own and not counted else None)


def enter(context: Context, entry: Entry, hint: int | None, suggestions: int) -> AdviceResult:
    game = _checked_game(context, entry)
    rows = tuple(as_typed(game.history))
    earlier = _stored_game(context, entry, entry.stored_rows) or _stored_game(context, entry, rows)
    # Taking rows off a board, as to ask what the bot would have played, must not cost the user a result.
    saved = SavedGame(earlier.id if earlier and rows and (game.over or not earlier.finished) else None)
    request = replace(_request(entry, game), hint=hint, suggestions=suggestions, was_asked_for=True, saved=saved)
    advice = advise(context, request)
    if entry.is_assisted and (stored := _stored_game(context, entry, rows)):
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
        when, guesses = str(request.day or ""), tuple(game.guesses)
        asked = ReviewRequest(entry.rules, when, guesses, solver=request.solver, rows=game.history)
    return review_game(ReviewScope(context, asked))


def remove(context: Context, entry: Entry) -> None:
    own, stored = _game_that_counts(context, entry), _stored_game(context, entry, entry.stored_rows)
    if own and entry.stored_rows == (_rows_of(own.stored) if own.stored else ()):
        context.store.mark(own.results, "removed", True)  # An imported result of the same game goes with it.
    elif stored:
        context.store.mark([result_of_stored(stored, entry.day)], "removed", True)
    elif context.journal.works:
        raise InputError("That game has been changed or removed elsewhere", fix="load the page again")
    else:
        raise InputError("Nothing was removed", fix="try again once the stored games can be used")


def _rows_of(stored: StoredGame) -> Rows:
    return tuple(as_typed(stored.outcome.game.history))


def _request(entry: Entry, game: Game) -> AdviceRequest:
    options = SolverOptions(hard=entry.hard, past=False if entry.is_practice else None)
    return AdviceRequest(game, options, day=None if entry.day == date.today() else entry.day)


def _checked_game(context: Context, entry: Entry) -> Game:
    """Return an entry's game. Raise `InputError` if there is no such puzzle, or if the rows cannot be right."""
    rules = entry.rules
    if entry.day > date.today():
        raise InputError(f"{entry.day} has not come yet", fix="choose today or an earlier day")
    if rules.epoch and entry.day < rules.epoch:
        raise InputError(f"{rules.title} began on {rules.epoch}", fix="choose a later day or another mode")
    solver = context.solver_maker(rules, SolverOptions())()
    game = Game(rules, history_of_typed(solver, entry.rows))
    if fault := unknown_word_error(solver, game):
        raise fault
    return game


def _game_that_counts(context: Context, entry: Entry) -> PersonalGame | None:
    games = {} if entry.is_practice else context.journal.attempt(games_of, context.known_answers(), entry.rules) or {}
    return games.get(entry.rules.first_day(entry.day))


def _stored_games(context: Context, entry: Entry) -> list[StoredGame]:
    """Return the games that were entered for an entry's puzzle and not removed, the latest first."""
    slot = _request(entry, Game(entry.rules, ())).slot
    games = reversed(context.journal.attempt(Store.games, entry.rules, Source.ASSIST) or [])
    return [one for one in games if (one.outcome.day, one.place) == (slot.day, slot.place) and not one.marks.removed]


def _stored_game(context: Context, entry: Entry, rows: Rows) -> StoredGame | None:
    return next((one for one in _stored_games(context, entry) if _rows_of(one) == rows), None)
