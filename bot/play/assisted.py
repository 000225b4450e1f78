"""Keeping the game that a person tells to `assist`."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.inputs.share_text import Share
from autordle.bot.store.journal import Journal
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game


class AssistJournal(Journal):
    """`place` keeps a game on a practice page or another site apart from the day's own."""

    def __init__(self, notify: Callable[[str], None], rules: Rules, place: str) -> None:
        super().__init__(notify)
        self._puzzle = Slot(rules, Source.ASSIST, rules.first_day(date.today()), place)
        self._id: int | None = None
        self._number: int | None = None
        self._starred = self._advised = self._begun = False

    def take_title(self, share: Share) -> None:
        """A share text says which puzzle it is, and that need not be today's. A practice game is no day's."""
        self._puzzle, self._number, self._starred = replace(self._puzzle, day=share.day), share.number, share.hard

    def keep(self, game: Game, hard: bool, advised: bool) -> None:
        """Undoing every row starts a new game, which has had no advice."""
        starts_anew = self._begun and not game.history
        self._begun, self._advised = bool(game.history), advised or (self._advised and not starts_anew)
        if game.history or self._id:
            hard = hard or self._starred
            outcome = Outcome(game, number=self._number, hard=hard, player="person", advised=self._advised)
            self._id = self._try(lambda store: store.revise(self._puzzle, outcome, self._id))
