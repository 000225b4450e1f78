"""The one rule against spoilers.

The words of a puzzle that can still be played, and the colours of anyone else's game of it, are shown only to a user
who has asked the bot to play, has finished that puzzle, or passes --spoil. Exports of stored games keep their words.
"""

from datetime import date
from functools import cache

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source
from autordle.bot.home.people import own_game_on
from autordle.bot.store.journal import Journal
from autordle.configs.rules import Rules


class Spoilers:
    """Says what must stay hidden from the user. Whatever shows stored words or colours asks this first."""

    def __init__(self, journal: Journal, known: KnownAnswers, *, spoil: bool = False) -> None:
        self._spoil = spoil
        self._own_game = cache(lambda rules, day: journal.attempt(own_game_on, known, rules, day))

    def hides(self, rules: Rules, day: date | None) -> bool:
        """Return whether the puzzle of `day` must stay hidden. Tomorrow's may be stored, from another time zone."""
        if self._spoil or not (day and rules.daily) or day < rules.first_day(date.today()):
            return False
        own = self._own_game(rules, day)
        return not (own and own.result.finished)

    def hides_game(self, stored: StoredGame) -> bool:
        """Return whether a stored game must stay hidden. One at another address may be of the real puzzle too."""
        day = stored.outcome.day if stored.source == Source.URL else stored.puzzle_day
        return not stored.is_by_a_person and self.hides(stored.outcome.game.rules, day)
