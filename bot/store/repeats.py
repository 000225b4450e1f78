"""Deciding when two replays are one: a day is stored once for each solver, however often it is replayed."""

from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Slot, Source, solver_in


def is_repeat(new: StoredGame, old: StoredGame) -> bool:
    """Return whether two finished replays of one day are the same solver's games of the same puzzle."""
    same_rows = new.outcome.game.history == old.outcome.game.history
    same_solver = solver_in(new.place) == solver_in(old.place)
    # A release that did not store the solver's settings still gives itself away by its rows.
    same_solver |= same_rows and old.outcome.strategy in (None, new.outcome.strategy)
    same_puzzle = _answers(new) == _answers(old) if all([*_answers(new), *_answers(old)]) else same_rows
    in_two_accounts = new.source == old.source == Source.ARCHIVE and old.profile not in (None, new.profile)
    return same_solver and same_puzzle and not (in_two_accounts or new.is_by_a_person or old.is_by_a_person)


def replaces(new: StoredGame, old: StoredGame) -> bool:
    """Return whether a repeat is kept in place of the old game: it is better evidence, or as good and differs."""
    new_rank, old_rank = ((one.trust, not one.given_answers) for one in (new, old))
    return new_rank > old_rank or (new_rank == old_rank and new.outcome.game.history != old.outcome.game.history)


def fills(stored: StoredGame, slot: Slot) -> bool:
    """Return whether a finished replay of the slot's day is the game that the slot asks for."""
    if slot.given_answers and solver_in(stored.place) == solver_in(slot.place):
        return _answers(stored) == slot.given_answers
    return (stored.source, stored.place) == (slot.source, slot.place) and stored.profile in (None, slot.profile)


def _answers(stored: StoredGame) -> tuple[str | None, ...]:
    return stored.given_answers or tuple(stored.outcome.game.answers)
