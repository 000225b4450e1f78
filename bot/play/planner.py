"""Turning a request into a plan. A faulty request is refused here, before any game is played."""

import hashlib
import uuid
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import cache

from autordle.bot.answers.days import Days, days_to_play, puzzle_file
from autordle.bot.answers.known import Known, KnownAnswers
from autordle.bot.core.options import Where
from autordle.bot.core.settings import check_solver_options
from autordle.bot.core.slot import Origin, Source
from autordle.bot.core.solvable import legal_in, solvable_puzzle
from autordle.bot.events import Listener, Notice
from autordle.bot.inputs.dates import parse_days
from autordle.bot.inputs.puzzle_file import PuzzleFile
from autordle.bot.inputs.skips import MISSING_WORD_REASONS
from autordle.bot.page.driver import Address
from autordle.bot.play.plan import Job, Plan, modes_to_play
from autordle.bot.play.request import PastDays, Request
from autordle.bot.play.solver_setup import SolverMaker, fingerprint, solver_maker
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.errors import ConfigError, InputError
from autordle.configs.loader import load_config
from autordle.configs.rules import Rules, other_rules, rules_for
from autordle.configs.schema import Config
from autordle.solvers import Solver
from autordle.solvers.referee import Puzzle, puzzle_of


def place_of(request: Request) -> Where:
    """Return where a request is played. By default, a replay whose answers are available uses the practice pages."""
    if request.past_days and request.where == Where():
        has_answers = rules_for(request.games[0]).publishes_answers or request.past_days.puzzles or request.answers
        return Where(local=bool(has_answers))
    return request.where


class Planner:
    """Plans one request. `practice_url` gives a practice page's address, as `PracticeServer.url` does."""

    def __init__(
        self,
        request: Request,
        config: Config,
        journal: Journal,
        known: KnownAnswers,
        tell: Listener,
        practice_url: Callable[..., str],
    ) -> None:
        self._request, self._config, self._journal = request, config, journal
        self._tell, self._practice_url = tell, practice_url
        self._where, self._known = place_of(request), known
        self._maker: Callable[[Rules], SolverMaker] = cache(
            lambda rules: solver_maker(config.solver, rules, request.solver, self._notify)
        )

    def plan(self) -> Plan:
        past_days = self._request.past_days
        return self._plan_replay(past_days) if past_days else self._plan_today()

    def _plan_today(self) -> Plan:
        request, where, config = self._request, self._where, self._config
        mode = request.mode or ("practice" if request.count > 1 else "daily")
        modes = modes_to_play(request.games or config.games, mode, named=bool(request.games))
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
        check_solver_options(request.solver, config.solver, modes, self._notify)
        # A lasting profile may hold a half-played game of this address; a throwaway one never does.
        dealt_by = where.url, request.solver.seed, request.answers and ",".join(request.answers)
        place = repr((*dealt_by, str(config.browser.profile or uuid.uuid4())))
        jobs = []
        for rules in modes:
            official = Source.DAILY if rules.daily else Source.PRACTICE
            source = Source.LOCAL if where.local else Source.URL if where.url else official
            solver = self._maker(rules)()  # Making it checks the solver's settings before any game.
            puzzle = None if request.answers is None else solvable_puzzle(solver, request.answers)
            job = Job(
                rules, source, self._address(rules, None, puzzle), None, puzzle, origin=Origin.TYPED if puzzle else None
            )
            jobs += [job if source is Source.DAILY else replace(job, place=place)] * request.count
        return Plan(jobs, self._live_solver)

    def _plan_replay(self, past_days: PastDays) -> Plan:
        request = self._request
        rules = rules_for(request.games[0], request.mode or "daily")
        check_solver_options(request.solver, self._config.solver, [rules], self._notify)
        is_legal = legal_in(self._maker(rules)())
        if not rules.daily:
            raise InputError("Practice games have no past days", fix="use `autordle play --mode practice`")
        if not (past_days.when or past_days.puzzles):
            raise InputError(
                "No day was named", fix="give a date, a number, yesterday, a range A..B, or --puzzles FILE"
            )
        file = puzzle_file(rules, past_days.puzzles, past_days.prefilled)
        named = parse_days(past_days.when, rules, date.today()) if past_days.when else []
        days = list(dict.fromkeys(map(rules.first_day, named)))
        if request.answers is not None and (self._where.is_remote or len(days) != 1):
            raise InputError(
                "--answers gives one day's answers", fix="name a single day, and use --local or --no-browser"
            )
        if file:
            self._known.add(rules, file.puzzles, Origin.FILE)
        if self._where.is_remote:
            jobs, rest = self._jobs_on_a_site(rules, days, file or PuzzleFile())
        else:
            rest = self._days_with_answers(rules, days, file).solvable(is_legal)
            jobs = [
                Job(rules, Source.REPLAY, self._address(rules, one.day, one), one.day, one, origin=origin)
                for one, origin in rest.chosen
            ]
        if not jobs:
            span = " to ".join(map(str, dict.fromkeys(days[:1] + days[-1:]))) or "those days"
            raise InputError(
                f"No answers are known for {rules.title} of {span}", fix="give them with --puzzles, or use --site"
            )
        for notice in rest.notices:
            self._notify(notice)
        self._known.store_file(rules, is_legal)
        # The same request gives the same key, by which it finds the games that an interrupted run finished.
        games = [(job.rules, job.past_day, job.puzzle) for job in jobs]
        facts = self._where, request.solver.uses_past, fingerprint(self._maker(rules)), games
        key = hashlib.sha256(repr(facts).encode()).hexdigest()
        batch = self._journal.attempt(Store.begin_replay, key) or uuid.uuid4()
        jobs = [replace(job, place=f"replay {batch}.{index}") for index, job in enumerate(jobs)]
        return Plan(jobs, self._past_solver, rest.skipped, key)

    def _jobs_on_a_site(self, rules: Rules, days: list[date], file: PuzzleFile) -> tuple[list[Job], Days]:
        """Return the jobs of a replay on a site, and what was skipped. A row of the file needs only its day there."""
        listed = filter(None, {*(puzzle.day for puzzle in file.puzzles), *file.incomplete, *file.disputed})
        source = Source.REPLAY if self._where.url else Source.ARCHIVE
        chosen = days or sorted(set(map(rules.first_day, listed)))
        origin = Origin.SHIFTED if self._config.site(rules.game).follows_clock else None
        jobs = [Job(rules, source, self._address(rules, day, None), day, origin=origin) for day in chosen]
        return jobs, Days([]) if days else Days([], *file.skips.on(None, but=MISSING_WORD_REASONS))

    def _days_with_answers(self, rules: Rules, days: list[date], file: PuzzleFile | None) -> Days:
        """Return the puzzles of `days`, with answers from the request, the file, or the known and fetched ones."""
        if (answers := self._request.answers) is not None:
            return Days([Known(self._known.with_rows(rules, puzzle_of(rules, answers, days[0])), Origin.TYPED)])
        if rules.publishes_answers and not file:
            from autordle.bot.answers.sync import fetch_missing  # It is slow to import.

            fetch_missing(days, self._known, self._journal, self._config, self._tell)
        return days_to_play(self._known, rules, days or None, file)

    def _live_solver(self, rules: Rules, day: date | None) -> Solver:
        """Make the solver for one of today's games. Past answers count only on the official site."""
        weighs_the_past = self._request.solver.uses_past and self._where == Where()
        self._known.refresh()  # More answers may have been fetched since the run began.
        return self._maker(rules)(past_answers=self._known.before(rules, day, live=True) if weighs_the_past else [])

    def _past_solver(self, rules: Rules, day: date | None) -> Solver:
        """Make the solver for a replay, which knows only the answers before its day."""
        earlier = self._known.before(rules, day) if self._request.solver.uses_past else []
        return self._maker(rules)(past_answers=earlier)

    def _address(self, rules: Rules, day: date | None, puzzle: Puzzle | None) -> Address | None:
        """Return the page on which a puzzle is played, or `None` if it is played without a browser."""
        where, site = self._where, self._config.site(rules.game)
        if where.no_browser:
            return None
        if where.local:
            route, seed = load_config().sites[rules.game].modes[rules.mode], self._request.solver.seed
            given = {"answers": ",".join(puzzle.answers), "prefilled": " ".join(puzzle.prefilled)} if puzzle else {}
            return Address(self._practice_url(rules.game, route, seed=seed, date=day, **given), local=True)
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
        if day:
            url = url.replace("{date}", day.isoformat()).replace("{number}", str(rules.number_on(day)))
        return Address(url, official=not where.url, clock=day if site.follows_clock else None)

    def _notify(self, text: str) -> None:
        self._tell(Notice(text))
