"""The course of a replay: resuming it, waiting for fetched answers, and giving up on a route that keeps failing."""

from collections import Counter
from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from autordle.bot.answers.days import shift_notices
from autordle.bot.core import errors
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Origin, Slot
from autordle.bot.core.text import counted
from autordle.bot.events import Progress
from autordle.bot.play.forecast import forecast
from autordle.bot.play.plan import Job, Plan, Route
from autordle.bot.play.replay_planner import ReplayPlanner
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import Rules
from autordle.solvers.referee import Puzzle

if TYPE_CHECKING:
    from autordle.bot.answers.backlog import Backlog

_FAILURES_IN_A_ROW = 3


class Replay(Plan):
    """The plan of a replay. `has_window` says whether its browser, if it needs one, can be seen."""

    def __init__(self, planned: ReplayPlanner, journal: Journal, *, has_window: bool) -> None:
        super().__init__(planned.jobs, planned.planner.past_solver, planned.skipped, planned.is_hurried)
        self._planned, self._planner, self._journal, self._has_window = planned, planned.planner, journal, has_window
        self._is_resumed = self._plays_earlier_answers = False
        self._errors: list[Exception] = []
        self._failures_in_a_row = Counter[tuple[Rules, Route]]()
        self._given_up: set[tuple[Rules, Route]] = set()
        self._fetched: list[Puzzle] = []

    def each_job(self) -> Generator[Job, None, None]:
        planner, total = self._planner, len(self.jobs)
        if total > 1:
            self._is_resumed = bool(self._journal.attempt(Store.begin_replay, self._planned.key))
            planner.notify(self._opening_notice())
        tried = left = 0
        with ExitStack() as ending:
            backlog = self._start_fetching(ending)
            for done, planned in enumerate(self.jobs):
                planner.tell(Progress("Replaying", done, total))
                if (planned.rules, planned.route) in self._given_up:
                    left += 1
                elif job := self._when_fetched(planned, backlog) if backlog and planned.awaits_answers else planned:
                    if job.error and job.error in self._errors:  # One failure of the fetching is reported once.
                        left += 1
                    else:
                        tried += 1
                        yield job
        planner.tell(Progress("Replaying", total, total))
        self._report_shifted_days()
        if left:
            planner.notify(f"Stopping with {left:,} to go; the same command resumes.")
        if not self._errors:
            self._journal.write(Store.end_replay, self._planned.key)
        if not tried:
            raise errors.BotError(
                "No usable answer came back for those days", fix="check sync.url, or give them with --puzzles"
            )

    def note_result(self, job: Job, error: Exception | None) -> None:
        """Give up a game's route once it keeps failing, and every route that the same failure would meet."""
        route = job.rules, job.route
        self._errors += [error] if error else []
        self._failures_in_a_row[route] = self._failures_in_a_row[route] + 1 if error else 0
        if not error or job.error:
            return
        if errors.ends_browsing(error):
            self._given_up |= {(one.rules, one.route) for one in self.jobs if one.address}
        if self._failures_in_a_row[route] == _FAILURES_IN_A_ROW or errors.will_recur(error):
            self._given_up.add(route)

    def stored(self, slot: Slot) -> Outcome | None:
        return self._journal.attempt(Store.finished_replay, slot) if self._is_resumed else None

    def _opening_notice(self) -> str:
        # The profile is not known yet. It only tells apart the lost games of two accounts.
        to_play = [job for job in self.jobs if job.awaits_answers or not self.stored(job.slot(""))]
        is_paced = self._has_window and not self.is_hurried
        text = forecast(to_play, self._planner.config, is_paced=is_paced) if to_play else ""
        done = len(self.jobs) - len(to_play)
        return f"Resuming after {counted(done, 'puzzle')}. {text}".strip() if done else text

    def _start_fetching(self, ending: ExitStack) -> "Backlog | None":
        if not self._planned.to_fetch:
            return None
        from autordle.bot.answers.backlog import Backlog  # It is slow to import, and only Wordle needs it.

        backlog = Backlog(self._planned.to_fetch, self._planner.config, self._journal)
        ending.callback(backlog.cancel)
        return backlog

    def _when_fetched(self, job: Job, backlog: "Backlog") -> Job | None:
        """Wait for a day's answer, and return its job. If the fetching fails, a less trusted answer will do."""
        planner, day = self._planner, job.past_day
        assert day
        try:
            if word := backlog.wait_for(day, planner.notify):
                self._fetched.append(Puzzle((word,), day=day))
                planner.known.add(job.rules, self._fetched, Origin.OFFICIAL)
        except errors.BotError as error:
            if not planner.known.answers_on(job.rules, day):
                return replace(job, error=error)
            if not self._plays_earlier_answers:
                planner.notify(f"{error.cause}, so those that you gave earlier are played.")
            self._plays_earlier_answers = True
        return self._planned.job_when_fetched(job)

    def _report_shifted_days(self) -> None:
        """Say where the site, shown a past date in this run, dealt other words than a daily or a file has."""
        shifted: dict[Rules, list[date]] = {}
        for job in self.jobs:
            if job.address and job.address.clock:
                shifted.setdefault(job.rules, []).append(job.address.clock)
        if shifted:
            self._planner.known.refresh()
        for rules, days in shifted.items():
            for notice in shift_notices(self._planner.known, rules, days):
                self._planner.notify(notice)
