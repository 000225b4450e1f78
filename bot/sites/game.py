"""One game on one page, from its address to its last tile."""

import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date

from autordle.bot.browser.session import Session
from autordle.bot.errors import NetworkError, PageError
from autordle.bot.sites import hard_mode
from autordle.bot.sites.observer import Observer
from autordle.bot.sites.page import Page
from autordle.bot.sites.table import PageTable
from autordle.configs.rules import Rules, rules_of_shape
from autordle.configs.schema import Site
from autordle.solvers import ContradictionError, Solver
from autordle.solvers.history import History
from autordle.solvers.loop import Game, play

log = logging.getLogger(__name__)

MAX_REFUSALS = 25
_SHAPE_SECONDS = 0.6


@dataclass(frozen=True)
class Address:
    url: str
    official: bool = False
    """The site's own address, which may need its `visit_base_first` and `slow_start`."""
    clock: date | None = None
    """The day that the page should take for today."""


class Visit:
    """One stay on a page. `observer` is there from the moment that the page loads, for evidence of a failure."""

    def __init__(self, session: Session, site: Site, rules: Rules, address: Address) -> None:
        self._session, self._address = session, address
        tab = session.tab()
        if address.clock:
            tab.set_date(address.clock)
        if address.official and site.visit_base_first:
            tab.open(site.base)
        self._status = tab.open(address.url)
        self.observer = Observer(session, Page(tab), site, rules)

    def table(self) -> PageTable:
        """Wait until the boards can be read."""
        observer, config, status = self.observer, self._session.config, self._status
        if status >= 400 and not observer.until(lambda _: True, min(2, config.timeouts.board)):
            if status >= 500 or status == 429:
                raise NetworkError(f"The site answered with HTTP {status}; try again later, or play with --local.")
            raise PageError(f"The site answered with HTTP {status}; check the address.")
        if not observer.rules.boards:
            observer = self._identify()
        observer.steady(seconds=config.timeouts.board + (observer.site.slow_start if self._address.official else 0))
        observer.check_walls()
        table = PageTable(observer)
        finished_practice = not observer.rules.daily and Game(observer.rules, table.read()).over
        return _next_practice_game(observer) if finished_practice else table

    def _identify(self) -> Observer:
        """Work out the game from the shape of its boards, once that has stopped changing."""
        observer, config = self.observer, self._session.config
        deadline, shape, since = observer.clock() + config.timeouts.board, (0, 0), 0.0
        while not (shape[0] and observer.clock() - since > _SHAPE_SECONDS):
            observer.until(lambda _: True, 0.1)
            grids = observer.snapshot.grids
            if (now := (len(grids), len(grids[0]) if grids else 0)) != shape:
                shape, since = now, observer.clock()
            if observer.clock() > deadline:
                observer.check_loaded()
                raise PageError(f"No game appeared within {config.timeouts.board:g} s; check the address.")
        rules = rules_of_shape(*shape, observer.rules.mode)
        self._session.notify(f"Found {shape[0]} board(s) of {shape[1]} guesses; playing it as {rules.title}.")
        self.observer = Observer(self._session, observer.page, config.site(rules.game), rules)
        self.observer.number = observer.number
        return self.observer


def _next_practice_game(observer: Observer) -> PageTable:
    site, seconds = observer.site, observer.config.timeouts.board
    observer.steady(for_keys=True)
    if not (site.next_game and observer.page.call("click", selector=site.next_game)):
        observer.page.tab.run("location.reload()")
    if not observer.until(lambda reading: not reading.history, seconds):
        raise PageError(f"The page dealt no new game within {seconds:g} s; mend sites.{observer.rules.game}.next_game.")
    return PageTable(observer)


class _Player:
    """The solver, told before each guess what the page has shown about hard mode."""

    def __init__(self, solver: Solver, table: PageTable) -> None:
        self._solver, self._table, self._asked_for_hard = solver, table, solver.hard

    def next_guess(self, history: History, *, refused: Collection[str]) -> str:
        if len(refused) >= MAX_REFUSALS:
            raise PageError(f"The page refused {len(refused)} words; check that it is an English word game.")
        self._solver.hard = self._asked_for_hard or self._table.hard
        try:
            return self._solver.next_guess(history, refused=refused)
        except ContradictionError as error:
            raise PageError(
                f"No known word fits the colours that the page shows in {error.place}; "
                "finish that game by hand, and check the site's layout in the config."
            ) from error


def play_page(
    table: PageTable,
    solver: Solver,
    notify: Callable[[str], None],
    watch: Callable[[Game], None] | None = None,
) -> Game:
    observer = table.observer
    found = Game(observer.rules, table.read())
    if observer.rules.boards == 1:
        wanted, table.hard = observer.config.solver.hard, hard_mode.is_on(observer)
        # The page lets hard mode be switched off at any time, but on only before the first guess.
        if wanted is not None and not found.over and not (wanted and (table.hard or found.history)):
            if hard_mode.switch(observer, wanted):
                table.hard = wanted
            else:
                notify("The page's hard mode switch could not be set, so it stays as it is.")
        table.hard = table.hard or (bool(wanted) and not found.history)
    return play(observer.rules, table, _Player(solver, table), watch=watch)
