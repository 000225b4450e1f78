"""Planning a replay: each day gets the quickest route that gives its real puzzle."""

import hashlib
from dataclasses import replace
from datetime import date
from functools import cache

from autordle.bot.answers.days import Days, days_to_play, puzzle_file
from autordle.bot.answers.known import Known, real_rows
from autordle.bot.core.options import Where
from autordle.bot.core.settings import check_solver_options
from autordle.bot.core.slot import Origin, Source, replay_place
from autordle.bot.core.solvable import legal_in
from autordle.bot.core.text import listed
from autordle.bot.inputs.dates import WAYS_TO_NAME_DAYS
from autordle.bot.inputs.puzzle_file import PuzzleFile
from autordle.bot.inputs.skips import MISSING_WORD_REASONS
from autordle.bot.play.plan import Job
from autordle.bot.play.planner import Planner
from autordle.bot.play.request import PastDays
from autordle.bot.play.solver_setup import fingerprint
from autordle.bot.play.stretch import days_of_stretch
from autordle.bot.practice.server import has_practice_page
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import Config
from autordle.solvers.referee import puzzle_of

_MOST_WATCHED = 7
"""A replay with more puzzles of one game than this is too long to watch, unless the user asks to."""


class ReplayPlanner:
    """Turns a request for past days into jobs, in order of game and then of day. A faulty request is refused."""

    def __init__(self, planner: Planner, past_days: PastDays) -> None:
        self.planner, self._request, self._known = planner, planner.request, planner.known
        self._solver_key = cache(
            lambda rules: _digest(fingerprint(planner.maker(rules)), self._request.solver.uses_past)
        )
        self.is_legal = cache(lambda rules: legal_in(planner.maker(rules)()))
        modes, where = self._modes(past_days), self._request.where
        self._file = puzzle_file(modes[0], past_days.puzzles, past_days.prefilled)
        days = days_of_stretch(past_days.when, modes, planner.notify) if past_days.when else {modes[0]: []}
        if self._request.answers is not None and (where.site or where.url or [*map(len, days.values())] != [1]):
            raise InputError(
                "--answers gives one day's answers", fix="name a single day, and use --local or --no-browser"
            )
        is_long = max(len(one or (self._file.puzzles if self._file else ())) for one in days.values()) > _MOST_WATCHED
        self.is_hurried = is_long and not (past_days.is_watched or where.local)
        self._is_long, self._in_browser = is_long, past_days.in_browser or where.local

        self.jobs: list[Job] = []
        self.to_fetch: list[date] = []
        """The days whose answers are yet to be fetched. Their jobs have no puzzle until `job_when_fetched`."""
        self.skipped, notices = 0, list[str]()
        for rules, wanted in days.items():
            jobs, rest = self._plan_mode(rules, wanted)
            self.jobs += jobs
            self.skipped, notices = self.skipped + rest.skipped, notices + rest.notices
        if not self.jobs:
            raise _no_answers_error(days, planner.config)
        for notice in notices:
            planner.notify(notice)
        self._known.store_file(modes[0], self.is_legal(modes[0]))
        puzzles = self._file and self._file.puzzles, self._request.answers
        self.key = _digest(
            where, is_long and self._in_browser, self.is_hurried, days, [*map(self._solver_key, days)], puzzles
        )
        """Identifies the request. It leaves the routes out, as a day is known once it has been played on a site."""

    def job_when_fetched(self, job: Job) -> Job | None:
        """Return the job of a day of `to_fetch`, with the answer that is known now, or `None` if it must be skipped."""
        assert job.past_day
        found = days_to_play(self._known, job.rules, [job.past_day], None)
        if not found.chosen:
            return None
        if not all(map(self.is_legal(job.rules), found.puzzles[0].answers)):
            self.planner.notify(f"Skipping {job.past_day}: its answer is not a legal guess; check the word lists.")
            return None
        for notice in found.notices:
            self.planner.notify(notice)
        return self._job_with_answers(job.rules, found.chosen[0])

    def _modes(self, past_days: PastDays) -> list[Rules]:
        request, planner = self._request, self.planner
        modes = planner.modes(request.mode or "daily")
        if not modes[0].daily:
            raise InputError("Practice games have no past days", fix="use `autordle play --mode practice`")
        if not (past_days.when or past_days.puzzles):
            raise InputError("No day was named", fix=f"give {WAYS_TO_NAME_DAYS}, or use --puzzles FILE")
        for_one_game = {"--puzzles": past_days.puzzles, "--answers": request.answers, "--url": request.where.url}
        if modes[1:] and (given := [flag for flag, value in for_one_game.items() if value is not None]):
            raise InputError(f"{given[0]} is for one game in one mode", fix="name just that one")
        check_solver_options(request.solver, planner.config.solver, modes, planner.notify)
        for rules in modes:
            self.is_legal(rules)  # Making the solver checks its settings before any game.
        return modes

    def _plan_mode(self, rules: Rules, days: list[date]) -> tuple[list[Job], Days]:
        """Return the jobs of one mode, and what was skipped. No `days` stands for the whole file."""
        where, file, answers = self._request.where, self._file, self._request.answers
        if file:
            self._known.add(rules, file.puzzles, Origin.FILE)
        if where.site or where.url:
            return self._plan_on_site(rules, days, file or PuzzleFile())
        other_jobs = self._jobs_without_answers(rules, days) if answers is None and not file else {}
        if answers is not None:
            found = Days([Known(self._known.with_rows(rules, puzzle_of(rules, answers, days[0])), Origin.TYPED)])
        else:
            rest = [day for day in days if day not in other_jobs] if days else None
            found = days_to_play(self._known, rules, rest, file)
        found = found.solvable(self.is_legal(rules))
        jobs = [self._job_with_answers(rules, one) for one in found.chosen]
        if other_jobs:
            jobs = sorted([*jobs, *other_jobs.values()], key=lambda job: job.past_day or date.min)
        return jobs, found

    def _jobs_without_answers(self, rules: Rules, days: list[date]) -> dict[date, Job]:
        """Return the jobs of the days whose answers are to be fetched, or which only the site can deal."""
        if rules.publishes_answers:
            official, today = self._known.days(rules, Origin.OFFICIAL), date.today()
            self.to_fetch = [day for day in days if day not in official and day < today]
            address = self.planner.address(rules, self._where_if_known(rules), None, None)
            return {day: Job(rules, Source.REPLAY, address, day) for day in self.to_fetch}
        if self._request.where != Where() or not self.planner.config.site(rules.game).has_past_days(rules.mode):
            return {}
        # Rescue's answers do not make its real puzzle without the rows that the site fills in.
        known = {day for day, one in self._known.days(rules).items() if len(one.puzzle.prefilled) == rules.prefilled}
        return {day: self._job_on_site(rules, day) for day in days if day not in known}

    def _plan_on_site(self, rules: Rules, days: list[date], file: PuzzleFile) -> tuple[list[Job], Days]:
        """Return the jobs of a replay on a site, and what was skipped. A row of the file needs only its day there."""
        in_file = filter(None, {*(puzzle.day for puzzle in file.puzzles), *file.incomplete, *file.disputed})
        jobs = [self._job_on_site(rules, day) for day in days or sorted(set(map(rules.first_day, in_file)))]
        return jobs, Days([]) if days else Days([], *file.skips.on(None, but=MISSING_WORD_REASONS))

    def _job_on_site(self, rules: Rules, day: date) -> Job:
        url = self._request.where.url
        address = self.planner.address(rules, Where(url=url), day, None)
        origin = Origin.SHIFTED if address and address.clock else None
        place = replay_place(self._solver_key(rules), _digest(url))
        return Job(rules, Source.REPLAY if url else Source.ARCHIVE, address, day, None, place, origin)

    def _where_if_known(self, rules: Rules) -> Where:
        """Return where a day with known answers is played."""
        on_page = self._in_browser or (has_practice_page(rules) and not self._is_long)
        return Where(local=True) if on_page and not self._request.where.no_browser else Where(no_browser=True)

    def _job_with_answers(self, rules: Rules, known: Known) -> Job:
        puzzle, origin = known
        address = self.planner.address(rules, self._where_if_known(rules), puzzle.day, puzzle)
        place = replay_place(self._solver_key(rules), _digest(puzzle.answers, puzzle.prefilled))
        job = Job(rules, Source.REPLAY, address, puzzle.day, puzzle, place, origin)
        if not puzzle.day:
            return job
        has_drawn_rows = bool(rules.prefilled) and not real_rows(rules, puzzle)
        is_real = puzzle.answers == self._known.answers_on(rules, puzzle.day) and not has_drawn_rows
        return replace(job, is_made_up=not is_real)


def _no_answers_error(days: dict[Rules, list[date]], config: Config) -> InputError:
    first = next(iter(days.values()))
    span = " to ".join(map(str, dict.fromkeys(first[:1] + first[-1:]))) or "those days"
    has_site = any(config.site(rules.game).has_past_days(rules.mode) for rules in days)
    return InputError(
        f"No answers are known for {listed([rules.title for rules in days])} of {span}",
        fix="give them with --puzzles" + (", or use --site" if has_site else ""),
    )


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
