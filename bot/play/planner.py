"""Turning a request into a plan. A faulty request is refused here, before any game is played."""

import uuid
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import cache

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import Where
from autordle.bot.core.settings import check_solver_options
from autordle.bot.core.slot import Origin, Source
from autordle.bot.core.solvable import solvable_puzzle
from autordle.bot.events import Listener, Notice
from autordle.bot.page.driver import Address
from autordle.bot.play.plan import Job, Plan, modes_to_play
from autordle.bot.play.request import Request
from autordle.bot.play.solver_setup import SolverMaker, solver_maker
from autordle.bot.practice.server import has_practice_page
from autordle.configs.errors import ConfigError, InputError
from autordle.configs.loader import load_config
from autordle.configs.rules import Rules, other_rules
from autordle.configs.schema import Config
from autordle.solvers import Solver
from autordle.solvers.referee import Puzzle


class Planner:
    """Plans today's games of a request, and gives the solvers and addresses from which a replay is planned.

    `practice_url` gives a practice page's address, as `PracticeServer.url` does.
    """

    def __init__(
        self, request: Request, config: Config, known: KnownAnswers, tell: Listener, practice_url: Callable[..., str]
    ) -> None:
        self.request, self.config, self.known, self.tell = request, config, known, tell
        self._practice_url = practice_url
        self.maker: Callable[[Rules], SolverMaker] = cache(
            lambda rules: solver_maker(config.solver, rules, request.solver, self.notify)
        )

    def plan_today(self) -> Plan:
        request, where, config = self.request, self.request.where, self.config
        modes = self.modes(request.mode or ("practice" if request.count > 1 else "daily"))
        if where.url and not request.games:
            if config.reader == "layout" or len({rules.mode for rules in modes}) > 1:
                raise InputError(
                    "Without a game's name, --url needs the visual reader and one mode", fix="name the game"
                )
            modes = [replace(other_rules(0, 0), mode=modes[0].mode, daily=modes[0].daily)]
        if request.answers is not None and not where.local:
            raise InputError("--answers sets the practice pages' answers", fix="add --local")
        if request.count < 1:
            raise InputError(f"The count cannot be {request.count}", fix="give 1 or more")
        if request.count > 1 and any(rules.daily for rules in modes):
            raise InputError("There is one such puzzle a day", fix="use --count with --mode practice")
        check_solver_options(request.solver, config.solver, modes, self.notify)
        # A lasting profile may hold a half-played game of this address; a throwaway one never does.
        dealt_by = where.url, request.solver.seed, request.answers and ",".join(request.answers)
        place = repr((*dealt_by, str(config.browser.profile or uuid.uuid4())))
        jobs = []
        for rules in modes:
            official = Source.DAILY if rules.daily else Source.PRACTICE
            source = Source.LOCAL if where.local else Source.URL if where.url else official
            solver = self.maker(rules)()  # Making it checks the solver's settings before any game.
            puzzle = None if request.answers is None else solvable_puzzle(solver, request.answers)
            address = self.address(rules, where, None, puzzle)
            job = Job(rules, source, address, None, puzzle, origin=Origin.TYPED if puzzle else None)
            jobs += [job if source is Source.DAILY else replace(job, place=place)] * request.count
        return Plan(jobs, self._live_solver)

    def modes(self, mode: str) -> list[Rules]:
        """Return the rules of the request's games, or else of the config's, in `mode`."""
        return modes_to_play(self.request.games or self.config.games, mode, named=bool(self.request.games))

    def _live_solver(self, rules: Rules, day: date | None) -> Solver:
        """Make the solver for one of today's games. Past answers count only on the official site."""
        weighs_the_past = self.request.solver.uses_past and self.request.where == Where()
        self.known.refresh()  # More answers may have been fetched since the run began.
        return self.maker(rules)(past_answers=self.known.before(rules, day, live=True) if weighs_the_past else [])

    def past_solver(self, rules: Rules, day: date | None) -> Solver:
        """Make the solver for a replay, which knows only the answers before its day."""
        return self.maker(rules)(past_answers=self.known.before(rules, day) if self.request.solver.uses_past else [])

    def address(self, rules: Rules, where: Where, day: date | None, puzzle: Puzzle | None) -> Address | None:
        """Return the page on which a puzzle is played, or `None` if it is played without a browser."""
        if where.no_browser:
            return None
        if where.local:
            if not has_practice_page(rules):
                in_terminal = f"play it in the terminal with `autordle game {rules.game}`"
                raise InputError(f"{rules.title} has no practice page", fix="use --no-browser" if day else in_terminal)
            route, seed = load_config().sites[rules.game].modes[rules.mode], self.request.solver.seed
            given = {"answers": ",".join(puzzle.answers), "prefilled": " ".join(puzzle.prefilled)} if puzzle else {}
            return Address(self._practice_url(rules.game, route, seed=seed, date=day, **given), local=True)
        site = self.config.site_to_open(rules.game, where.url)
        dated = bool(day) and not site.follows_clock
        routes, key = (site.archive, "archive") if dated else (site.modes, "modes")
        key = f"sites.{rules.game}.{key}.{rules.mode}"
        if not where.url and rules.mode not in routes:
            raise ConfigError(
                f"No {'archive address' if dated else 'address'} is known for {rules.title}",
                fix=f"use --local, or add {key} to the config",
            )
        url = where.url or site.base + routes[rules.mode]
        if dated and not where.url and "{date}" not in url and "{number}" not in url:
            raise ConfigError(f"{key} would open one puzzle for every day", fix="put {date} or {number} in it")
        if day and "{number}" in url and not rules.epoch:
            raise InputError(f"{rules.title} puzzles have no numbers", fix="put {date} in the address")
        if day:
            url = url.replace("{date}", day.isoformat()).replace("{number}", str(rules.number_on(day)))
        return Address(url, official=not where.url, clock=day if site.follows_clock else None)

    def notify(self, text: str) -> None:
        self.tell(Notice(text))
