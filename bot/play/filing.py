"""Deciding which day's puzzle a game is, so that another day's is never stored as the one that was asked for."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from autordle.bot.core.errors import WrongPuzzleError
from autordle.bot.core.slot import Slot, Source
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.solvers.loop import Game

ANY_PUZZLE = Source.URL, Source.LOCAL
"""These pages need not hold the day's puzzle, so their games have a number only if the page states one."""


@dataclass(frozen=True)
class Filing:
    """The slot and the puzzle number under which a game is stored."""

    slot: Slot
    number: int | None
    error: WrongPuzzleError | None = None
    """The error to raise if this is not the puzzle that was asked for."""


def filing_of(asked: Slot, stated: int | None, *, past_day: bool) -> Filing:
    """Decide where a game is stored, from the puzzle number that its page `stated`, if it stated one."""
    rules, today = asked.rules, date.today()
    expected = rules.number_on(asked.day) if asked.day else None
    if stated is None or expected is None:
        return Filing(asked, None if asked.source in ANY_PUZZLE else expected)
    if stated == expected:
        return Filing(asked, stated)
    day = rules.day_of(stated)
    # Never store a future date: when that day comes, its puzzle would look played. Tomorrow is allowed, because
    # another time zone may have reached it.
    slot = replace(asked, day=day if day and day <= today + timedelta(days=1) else None)
    midnight_passed = not past_day and day == rules.first_day(today)
    if asked.source is Source.URL or midnight_passed:
        return Filing(slot, stated)
    fix = "check the address, or use --local" if past_day else "check the computer's date, and try again later"
    return Filing(slot, stated, WrongPuzzleError(f"The page shows puzzle #{stated}, not #{expected}", fix=fix))


def filing_at_the_end(
    asked: Slot, stated: int | None, game: Game, journal: Journal, *, past_day: bool, found_finished: bool
) -> Filing:
    """Decide where a finished game is stored. If its page states no number, compare its boards with stored dailies."""
    # Equal boards prove nothing for a Wordle that we just played: its answers repeat, and so does the solver's game.
    boards_identify_it = stated is None and (found_finished or game.rules.boards > 1)
    is_official = asked.source in (Source.DAILY, Source.ARCHIVE)
    twin = journal.attempt(Store.identical_daily, asked, game) if boards_identify_it and is_official else None
    if twin is None:
        return filing_of(asked, stated, past_day=past_day)
    error = WrongPuzzleError(
        f"The page shows the finished {twin.game.rules.title} of {twin.day}, not the puzzle of {asked.day}",
        fix="check the computer's date, and try again later",
    )
    return Filing(replace(asked, rules=twin.game.rules, day=twin.day), twin.number, error)
