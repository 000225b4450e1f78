"""Which day's puzzle a game is. A page that shows another day's must never pass for the one that was asked for."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from autordle.bot.core.errors import WrongPuzzleError
from autordle.bot.core.slot import Slot, Source
from autordle.bot.store.journal import Journal
from autordle.solvers.loop import Game


@dataclass(frozen=True)
class Filing:
    slot: Slot
    number: int | None
    error: WrongPuzzleError | None = None
    """Set if this is not the puzzle that was asked for."""


def filing_of(asked: Slot, stated: int | None, *, past_day: bool) -> Filing:
    """Where a game belongs, given the number that its page has `stated`, if it has."""
    rules, today = asked.rules, date.today()
    expected = rules.number_on(asked.day) if asked.day else None
    if stated is None or expected is None:
        return Filing(asked, None if asked.source is Source.URL else expected)
    if stated == expected:
        return Filing(asked, stated)
    day = rules.day_of(stated)
    # Some time zone may be at tomorrow already. A later day would one day pass for played.
    slot = replace(asked, day=day if day and day <= today + timedelta(days=1) else None)
    midnight_passed = not past_day and day == rules.first_day(today)
    if asked.source is Source.URL or midnight_passed:
        return Filing(slot, stated)
    fix = "check the address, or use --local" if past_day else "check the computer's date, and try again later"
    return Filing(slot, stated, WrongPuzzleError(f"The page shows puzzle #{stated}, not #{expected}", fix=fix))


def filing_at_the_end(
    asked: Slot, stated: int | None, game: Game, journal: Journal, *, past_day: bool, found_finished: bool
) -> Filing:
    """The same for a finished game, which gives itself away by its boards if its page states no number."""
    # Wordle does repeat its answers, and the same solver then plays the same game.
    telling = stated is None and (found_finished or game.rules.boards > 1)
    twin = journal.twin(asked, game) if telling and asked.source in (Source.DAILY, Source.ARCHIVE) else None
    if twin is None:
        return filing_of(asked, stated, past_day=past_day)
    error = WrongPuzzleError(
        f"The page shows the finished {twin.game.rules.title} of {twin.day}, not the puzzle of {asked.day}",
        fix="check the computer's date, and try again later",
    )
    return Filing(replace(asked, rules=twin.game.rules, day=twin.day), twin.number, error)
