"""Playing a run of games in one browser, so that one game's failure does not stop the others."""

import logging
import time
import zlib
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import date
from types import TracebackType
from typing import Self

from autordle.bot.browser.processes import exit_on_signals
from autordle.bot.browser.session import Session
from autordle.bot.errors import BotError
from autordle.bot.outcome import Outcome
from autordle.bot.practice.server import PracticeServer
from autordle.bot.sites.game import Address, open_game, play_page, route_of
from autordle.bot.sites.table import PageTable
from autordle.bot.solving import solver_maker
from autordle.bot.terminal.results import Results
from autordle.configs.rules import Rules
from autordle.configs.schema import Config
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    rules: Rules
    puzzle: Puzzle | None = None


class Runner:
    def __init__(self, config: Config, results: Results, *, local: bool, url: str | None, seed: int | None) -> None:
        self.config, self.results, self.url, self.seed = config, results, url, seed
        self._cleanup = ExitStack()
        port = 20000 + zlib.crc32(bytes(config.browser.profile)) % 10000 if config.browser.profile else 0
        self._server = self._cleanup.enter_context(PracticeServer(port)) if local else None
        session = Session(config, results.output.notify, throwaway=local or bool(url), offline=local)
        self._session = self._cleanup.enter_context(session)
        self._table: PageTable | None = None

    def run(self, job: Job) -> None:
        try:
            self.results.played(self._play(job))
        except Exception as error:
            log.debug("%s failed", job.rules.title, exc_info=True)
            self.results.failed(job.rules, error)

    def _play(self, job: Job) -> Outcome:
        rules, site = job.rules, self.config.sites[job.rules.game]
        solver = solver_maker(self.config.solver, rules, seed=self.seed)()
        solver.warm_up()
        route = route_of(site, rules)
        if self._server:
            answers = job.puzzle and ",".join(job.puzzle.answers)
            address = Address(self._server.url(rules.game, route, seed=self.seed, answers=answers))
        else:
            address = Address(self.url or site.base + route, official=not self.url)
        self._table = table = open_game(self._session, site, rules, address)
        started, finished = time.monotonic(), Game(rules, table.read()).over
        game = play_page(table, solver, self.results.output.notify)
        today = date.today()
        return Outcome(game, time.monotonic() - started, today, rules.number_on(today), table.hard, finished)

    def __enter__(self) -> Self:
        exit_on_signals()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        with self._cleanup:
            tab = self._session.open_tab
            if tab and kind is None and self.config.browser.keep_open and self._session.visible:
                self.results.output.notify("Close the browser window, or press Ctrl-C, when you have seen enough.")
                with suppress(KeyboardInterrupt, BotError):
                    while tab.is_open():
                        time.sleep(0.25)
