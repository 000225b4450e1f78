"""The user's game of one puzzle, entered as a whole board: storing, correcting, grading and removing it."""

from dataclasses import dataclass, replace
from datetime import date

from autordle.bot.analysis.review import GameReview
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source, TakenDay
from autordle.bot.home.advice import AdviceRequest, AdviceResult, SavedGame, advise
from autordle.bot.home.context import Context
from autordle.bot.home.people import games_of, result_of_stored, taken_day_of
from autordle.bot.home.review import review_game
from autordle.bot.home.review_scope import ReviewRequest, ReviewScope
from autordle.bot.inputs.rows import TypedRow, as_typed, history_of_typed
from autordle.bot.store import Store
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game


@dataclass(frozen=True)
class Entry:
    """A game as the user has entered it. Its rows have not been checked."""

    rules: Rules
    day: date
    """Today is only assumed, as it is in `assist`, so that the known answers can still show another puzzle."""
    is_practice: bool = False
    hard: bool = False
    rows: tuple[TypedRow, ...] = ()
    stored_rows: tuple[TypedRow, ...] = ()
    """The rows as they were last stored, which identify the game that `rows` correct. A new game has none."""

    def __post_init__(self) -> None:
        if self.day > date.today():
            raise InputError(f"{self.day} has not come yet", fix="choose today or an earlier day")
        if self.rules.epoch and self.day < self.rules.epoch:
            raise InputError(f"{self.rules.title} began on {self.rules.epoch}", fix="choose a later day")


@dataclass(frozen=True)
class StoredEntry:
    """An entry as it now stands in the database. Its `stored_rows` are empty if it is not there."""

    entry: Entry
    taken: TakenDay = TakenDay()
    is_finished: bool = False
    is_assisted: bool = False
    counted_rows: tuple[TypedRow, ...] = ()
    """The rows of the stored game that counts as the user's on this puzzle, which may be another one."""


def own_entry(context: Context, puzzle: Entry) -> StoredEntry:
    known = context.known_answers()
    games = {} if puzzle.is_practice else context.journal.attempt(games_of, known, puzzle.rules) or {}
    own = games.get(puzzle.rules.first_day(puzzle.day))
    if not (own and own.stored):
        return StoredEntry(puzzle)
    rows = tuple(as_typed(own.stored.outcome.game.history))
    entry = replace(puzzle, hard=own.result.hard, rows=rows, stored_rows=rows)
    return StoredEntry(entry, taken_day_of(known, own.stored), own.stored.finished, own.assisted, rows)


def enter(context: Context, entry: Entry, hint: int | None, suggestions: int) -> tuple[StoredEntry, AdviceResult]:
    request, earlier = _advice_request(context, entry), _stored_game(context, entry, entry.stored_rows)
    saved = SavedGame(earlier.id if earlier else None)
    advice = advise(context, replace(request, hint=hint, suggestions=suggestions, was_asked_for=True, saved=saved))
    rows, own = tuple(as_typed(request.game.history)), own_entry(context, entry)
    if not (stored := _stored_game(context, entry, rows)):
        # If the database could not be used, it still has the earlier rows.
        unstored = replace(entry, stored_rows=()) if context.journal.works else entry
        return StoredEntry(unstored, counted_rows=own.counted_rows), advice
    is_assisted = own.is_assisted and own.counted_rows == rows
    entry = replace(entry, stored_rows=rows)
    return StoredEntry(entry, advice.taken, stored.finished, is_assisted, own.counted_rows), advice


def grade(context: Context, entry: Entry) -> GameReview:
    game, options = _advice_request(context, entry).game, _solver_options(entry)
    if not game.history:
        raise InputError("There is no row to grade yet", fix="add a screenshot, or type your words")
    if stored := _stored_game(context, entry, tuple(as_typed(game.history))):
        # Naming a finished game's day lets the review tell the words that it missed.
        when = str(stored.outcome.day) if stored.finished and stored.puzzle_day and entry.rules.daily else ""
        request = ReviewRequest(entry.rules, when, game_id=stored.id, solver=options)
    else:
        when = str(_named_day(entry) or "")
        request = ReviewRequest(entry.rules, when, tuple(game.guesses), solver=options, rows=game.history)
    return review_game(ReviewScope(context, request))


def remove(context: Context, entry: Entry, *, rival: bool) -> None:
    day = entry.rules.first_day(entry.day)
    own = None if entry.is_practice else games_of(context.store, context.known_answers(), entry.rules).get(day)
    is_own = own and own.stored and tuple(as_typed(own.stored.outcome.game.history)) == entry.stored_rows
    if own and bool(is_own) != rival:
        context.store.mark(own.results, "removed", True)  # An imported result of the same game goes with it.
    elif not rival and (stored := _stored_game(context, entry, entry.stored_rows)):
        context.store.mark([result_of_stored(stored, day)], "removed", True)


def _named_day(entry: Entry) -> date | None:
    return None if entry.day == date.today() else entry.day


def _solver_options(entry: Entry) -> SolverOptions:
    return SolverOptions(hard=entry.hard, past=False if entry.is_practice else None)


def _advice_request(context: Context, entry: Entry) -> AdviceRequest:
    """Check the rows, and return the request that stores them. Raise `HistoryError` if they make no game."""
    options = _solver_options(entry)
    history = history_of_typed(context.solver_maker(entry.rules, options)(), entry.rows)
    return AdviceRequest(Game(entry.rules, history), options, day=_named_day(entry))


def _stored_game(context: Context, entry: Entry, rows: tuple[TypedRow, ...]) -> StoredGame | None:
    """Return the game that was entered with exactly these rows for an entry's puzzle, unless it has been removed."""
    slot = _advice_request(context, replace(entry, rows=())).slot
    for stored in context.journal.attempt(Store.games, entry.rules, Source.ASSIST) or []:
        is_same = (stored.outcome.day, stored.place) == (slot.day, slot.place)
        if is_same and not stored.marks.removed and tuple(as_typed(stored.outcome.game.history)) == rows:
            return stored
    return None
