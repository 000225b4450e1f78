"""Playing a plan: opening a page for each job, retrying, and going on after a failure."""

import logging
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from autordle.bot.browser.orphans import close_orphans
from autordle.bot.core import errors
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Source
from autordle.bot.events import Begun, Busy, Ended, Failed, Finished, Looked, Planned, busy
from autordle.bot.page.evidence import save_evidence
from autordle.bot.page.remedies.page import TableOptions
from autordle.bot.page.table import PageTable
from autordle.bot.play.listeners import Listeners
from autordle.bot.play.match import Match
from autordle.bot.play.pace import Pace
from autordle.bot.play.plan import Job, Plan, Route, site_of
from autordle.bot.play.retries import Retries
from autordle.bot.play.session import Borrowed, Session
from autordle.bot.play.solver_setup import lexicon_of
from autordle.bot.play.warm_up import PREPARING, WarmUp
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import Rules
from autordle.configs.schema import Config
from autordle.solvers import Solver

if TYPE_CHECKING:
    from autordle.bot.answers.backlog import Backlog

log = logging.getLogger(__name__)

_WARM_UP_POLL_SECONDS = 0.1
_LAST_TILES_SECONDS = 1
_END_DIALOG_SECONDS = 8


class Runner:
    """Plays the jobs of a plan, one after another, in one browser."""

    def __init__(
        self, browser: Session | Borrowed, journal: Journal, listeners: Listeners, *, recorded: bool, unattended: bool
    ) -> None:
        self._browser, self._journal, self._listeners = browser, journal, listeners
        self._recorded, self._unattended = recorded, unattended
        self._backlog: Backlog | None = None
        self._has_failed = False
        self._warm_ups: dict[object, WarmUp] = {}
        self.table: PageTable | None = None
        """The page of the latest game."""
        self._reusable: tuple[Rules, Route] | None = None
        """The game and route of the replay that the browser's tab has just shown to its end."""
        self.has_window = isinstance(browser, Session) and browser.visible
        self._restarts_browser = not (browser.visible or browser.is_the_users)
        self.is_watched = self.has_window or recorded

    def run(self, plan: Plan, config: Config) -> Iterator[Outcome]:
        """Yield each game's outcome. If any failed, raise the error with the highest exit code at the end."""
        tell = self._listeners.tell
        solver_for = partial(self._warm_solver, plan)
        tell(Planned(len(plan.jobs), plan.skipped))
        if any(job.address for job in plan.jobs):  # The games may all be stored, and no browser be started.
            close_orphans(self._listeners.notify)
        retries = Retries(
            config.retries, self._listeners.notify, unattended=self._unattended, restarts_browser=self._restarts_browser
        )
        failures: list[Exception] = []
        with closing(plan.each_job()) as jobs:
            for job in jobs:
                tell(Begun(job.rules))
                profile = self._browser.profile_for(job.address) if job.address else ""
                result = self._result(Match(job, profile, solver_for, self._journal, tell), plan, config, retries)
                tell(result)
                plan.note_result(job, result.error if isinstance(result, Failed) else None)
                if isinstance(result, Failed):
                    failures.append(result.error)
                else:
                    yield result.outcome
        if failures:
            self._has_failed = True
            raise max(failures, key=errors.exit_code)

    def new_table(
        self, job: Job, config: Config, *, may_press_keys: bool = True, is_hurried: bool = False
    ) -> PageTable:
        """Get a page from the browser, and return the table through which a job is played on it."""
        assert job.address
        # The days of a replay share a tab, as long as they go well and need not stay open.
        is_kept = config.browser.keep_open and not is_hurried
        same_tab = bool(job.past_day) and self._reusable == (job.rules, job.route) and not is_kept
        self.table, self._reusable, tell = None, None, self._listeners.tell
        # A replay may go back and forth between a site and the practice pages, which work in the site's browser too.
        any_browser = bool(job.past_day) and job.route is Route.PRACTICE
        driver = self._browser.page(job.address, same_tab=same_tab, any_browser=any_browser)
        doing = ""

        def after_look() -> None:
            nonlocal doing
            if may_press_keys and doing != (doing := table.activity):
                tell(Busy(doing))
            if not is_hurried:
                tell(Looked(driver.screen.screenshot, table.draw_panel))

        pace, is_watched = self._pace(config, is_hurried=is_hurried), self.is_watched and not is_hurried
        table_options = TableOptions(
            self._listeners.notify,
            self._browser.visible,
            after_look,
            may_press_keys,
            is_watched,
            pace.after_key,
            pace.before_word,
        )
        site, lexicon_for = site_of(config, job), partial(lexicon_of, config.solver)
        table = self.table = PageTable(driver, job.address, config, site, job.rules, table_options, lexicon_for)
        table.has_opened = same_tab
        return table

    def save_evidence(self, error: Exception) -> Path | None:
        """If the page caused `error`, save what it looked like, and return the folder."""
        if not (self.table and isinstance(error, errors.PageError | errors.PersonNeededError | errors.TabCrashedError)):
            return None
        try:
            folder = save_evidence(self.table, error)
        except OSError as failure:
            self._listeners.notify(errors.sentence(failure))
            return None
        self._listeners.notify(f"What the page looked like is saved in {folder}")
        return folder

    def keep_open(self) -> None:
        """Leave the finished boards on the screen until the person closes the window or presses Ctrl-C."""
        self._listeners.notify("Close the browser window, or press Ctrl-C, when you have seen enough.")
        with suppress(KeyboardInterrupt):
            with suppress(errors.BotError):
                if self.table:  # The dialog that follows a game would hide the board.
                    self.table.linger(_END_DIALOG_SECONDS)
            self._browser.wait_until_closed()

    def finish_backlog(self) -> None:
        """If past answers are being fetched in the background, close the browser and let that finish."""
        if self._backlog:
            self._browser.close()
            # A failed game most likely had the same cause, so this failure is then only logged.
            self._backlog.finish(log.debug if self._has_failed else self._listeners.notify, unattended=self._unattended)

    def close(self) -> None:
        if self._backlog:
            self._backlog.cancel()
        self.table, self._backlog, self._has_failed = None, None, False
        self._browser.close()
        while self._warm_ups:
            self._warm_ups.popitem()[1].cancel()

    def _warm_up(self, solver: Solver) -> WarmUp:
        """Start to load or compile the kernels that `solver` needs, unless that has been done for an earlier game."""
        kind = type(solver.strategy), solver.rules.boards > 1
        if kind not in self._warm_ups:
            self._warm_ups[kind] = WarmUp(solver)
        return self._warm_ups[kind]

    def _warm_solver(self, plan: Plan, rules: Rules, day: date | None) -> Solver:
        """Make a game's solver and wait until it is ready, so that no guess waits. The page is kept clear meanwhile."""
        solver, tell = plan.solver_for(rules, day), self._listeners.tell
        if (warm_up := self._warm_up(solver)).was_awaited:
            return solver
        with busy(tell, status := PREPARING):
            while not warm_up.wait(_WARM_UP_POLL_SECONDS):
                if self.table:
                    self.table.keep_clear()
                if status != warm_up.status:
                    tell(Busy(status := warm_up.status))
        return solver

    def _result(self, match: Match, plan: Plan, config: Config, retries: Retries) -> Finished | Failed:
        """Play one game, and return the event that reports how it ended. A listener's own error is raised."""
        slot, self.table = match.slot(), None
        try:
            return Finished(self._outcome(match, plan, config, retries), match.profile)
        except Exception as error:
            if error is self._listeners.error and not isinstance(error, errors.BotError):
                raise
            log.debug("%s failed", slot.rules.title, exc_info=True)
            rules = self.table.rules if self.table else slot.rules
            return Failed(rules, slot.day, error, self.save_evidence(error), match.profile)

    def _outcome(self, match: Match, plan: Plan, config: Config, retries: Retries) -> Outcome:
        """Return the stored outcome if the puzzle is finished already, and otherwise play it."""
        job = match.job
        if job.error:
            raise job.error
        # A borrowed browser may be signed in to any account, so its page is always opened.
        is_known = job.source is Source.DAILY and not isinstance(self._browser, Borrowed)
        stored = self._journal.attempt(Store.finished, match.slot()) if is_known else plan.stored(match.slot())
        weighs_the_past = job.source is Source.DAILY and job.rules.publishes_answers
        if weighs_the_past and config.sync.auto and not self._backlog and (self._unattended or not stored):
            from autordle.bot.answers.backlog import Backlog, missing_days  # It is slow to import.

            self._backlog = Backlog(missing_days(self._journal), config, self._journal)
        if stored:
            return match.with_streak(stored)
        if job.address is None:
            return match.play_in_memory()
        self._warm_up(plan.solver_for(job.rules, None))
        return retries.run(partial(self._play_on_page, match, config, is_hurried=plan.is_hurried))

    def _play_on_page(self, match: Match, config: Config, *, is_hurried: bool) -> Outcome:
        self._listeners.tell(Busy("Starting the browser"))
        table = self.new_table(match.job, config, is_hurried=is_hurried)
        self._listeners.tell(Busy(f"Opening {match.job.rules.title}"))
        outcome = match.with_streak(match.play_on_page(table))
        self._listeners.tell(Ended(outcome))
        with suppress(errors.BotError):
            if match.profile and not outcome.already_finished:
                table.wait_until_saved()
            pause = self._pace(config, is_hurried=is_hurried).at_the_end
            if pause or self._recorded:
                table.linger(pause or _LAST_TILES_SECONDS)
            self._reusable = (match.job.rules, match.job.route) if match.job.past_day else None
        return outcome

    def _pace(self, config: Config, *, is_hurried: bool) -> Pace:
        return Pace.of(config, is_watched=self.has_window and not is_hurried)
