"""Deciding when two replays are one: a day is stored once for each solver, however often it is replayed."""

from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Slot, Source, solver_in


def is_repeat(new: StoredGame, old: StoredGame) -> bool:
    """Return whether two finished replays of one day are the same solver's games of the same puzzle."""
    one, other = new.outcome, old.outcome
    same_rows, given = one.game.history == other.game.history, one.game.rules.prefilled
    if solver := solver_in(old.place):
        same_solver = solver == solver_in(new.place)
    else:  # Older formats did not store which solver played.
        same_solver = same_rows and other.hard == one.hard and other.strategy in (None, one.strategy)
    same_answers = _answers(new) == _answers(old) if all([*_answers(new), *_answers(old)]) else same_rows
    same_puzzle = same_answers and one.guesses[:given] == other.guesses[:given]
    in_two_accounts = new.source == old.source == Source.ARCHIVE and old.profile not in (None, new.profile)
    return same_solver and same_puzzle and not (in_two_accounts or new.is_by_a_person or old.is_by_a_person)


def replaces(new: StoredGame, old: StoredGame) -> bool:
    """Return whether a repeat is kept in place of the old game: it is better evidence, or as good and differs."""
    new_rank, old_rank = ((not one.given_answers, one.trust) for one in (new, old))
    differs = new.outcome.game.history != old.outcome.game.history or (new.place != old.place and solver_in(old.place))
    return new_rank > old_rank or (new_rank == old_rank and bool(differs))


def fills(stored: StoredGame, slot: Slot) -> bool:
    """Return whether a finished replay of the slot's day is the game that the slot asks for."""
    if slot.given_answers and solver_in(stored.place) == solver_in(slot.place):
        return _answers(stored) == slot.given_answers
    return (stored.source, stored.place) == (slot.source, slot.place) and stored.profile in (None, slot.profile)


def _answers(stored: StoredGame) -> tuple[str | None, ...]:
    return stored.given_answers or tuple(stored.outcome.game.answers)
