"""Following a person's game on a page, and advising them after each guess."""

from collections.abc import Callable
from typing import Protocol

from autordle.bot.core.errors import PageError
from autordle.bot.events import Listener
from autordle.bot.page import hard_mode
from autordle.bot.page.opening import open_page
from autordle.bot.page.table import PageTable, WatchedTable
from autordle.bot.play.turn_events import TurnEvents
from autordle.solvers import ContradictionError, Solver
from autordle.solvers.loop import Game, Player, play


class Adviser(Player, Protocol):
    """A player whose guesses are only suggestions."""

    @property
    def solver(self) -> Solver:
        """The solver behind the suggestions, from which the panel gets its reasons."""

    def finish(self, game: Game) -> None:
        """Take note of the finished game."""


def advise_on_page(table: PageTable, adviser_for: Callable[[bool], Adviser], tell: Listener) -> None:
    """Open a page, and follow its game to the end without typing. `adviser_for` is told whether hard mode is on."""
    page = open_page(table)
    adviser = adviser_for(hard_mode.settle(table, page.game))
    table.bring_into_view()
    events = TurnEvents(tell, adviser.solver, adviser, is_advice=True)
    events.start(page.game, None, page.number)
    table.options.notify("Play in the browser window; suggestions appear here after each guess.")
    try:
        adviser.finish(play(page.game.rules, WatchedTable(table), events, watch=events.update))
    except ContradictionError as error:
        raise PageError(f"No known word fits the page's colours in {error.place}", fix="finish by hand") from error
