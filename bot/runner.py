"""Playing a run of games, so that one game's failure does not stop the others."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial

from autordle.bot.errors import BotError, NetworkError, PageError, TabCrashedError
from autordle.bot.jobs import Job
from autordle.bot.outcome import Outcome
from autordle.bot.sites.game import play_page
from autordle.bot.solving import check_answers, solver_maker
from autordle.bot.stage import Stage
from autordle.bot.store.games import Slot, Source
from autordle.bot.store.keeper import Keeper
from autordle.bot.terminal.results import Results
from autordle.configs.schema import Config
from autordle.solvers import Solver
from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Referee

log = logging.getLogger(__name__)

_LINGER_SECONDS = 2


@dataclass
class Runner:
    config: Config
    results: Results
    keeper: Keeper
    stage: Stage | None
    """Without one, games are played against the referee."""
    past_answers: Callable[[Job], list[str]]
    seed: int | None = None
    words: str | None = None
    _warm: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._maker = cache(partial(solver_maker, self.config.solver, seed=self.seed, words=self.words))

    def check(self, jobs: list[Job]) -> None:
        """Raise any fault in the solver's settings or the given answers before the first game."""
        for rules in dict.fromkeys(job.rules for job in jobs):
            check_answers(self._maker(rules)(), (job.puzzle for job in jobs if job.puzzle))

    def run(self, job: Job) -> Exception | None:
        """Play and report a game, unless it is stored as finished. Returns what went wrong, if anything."""
        try:
            once = job.past_day or job.slot.source is Source.DAILY
            stored = self.keeper(lambda store: store.finished(job.slot)) if once else None
            self.results.played(stored or self._play(job))
        except BrokenPipeError:
            raise
        except Exception as error:
            log.debug("%s failed", job.rules.title, exc_info=True)
            rules = self.stage.rules_found(job.rules) if self.stage else job.rules
            self.results.failed(rules, job.slot.day, error, self.stage.evidence(error) if self.stage else None)
            return error
        return None

    def _solver(self, job: Job) -> Solver:
        solver = self._maker(job.rules)(past_answers=self.past_answers(job))
        if job.rules.boards not in self._warm:
            with self.results.output.busy("Preparing the solver, which takes some seconds the first time"):
                solver.warm_up()
            self._warm.add(job.rules.boards)
        return solver

    def _play(self, job: Job) -> Outcome:
        if self.stage is None:
            return self._against_referee(job, self._solver(job))
        retries = self.config.retries
        for attempt in range(retries.attempts - 1):
            try:
                return self._in_browser(job, self.stage)
            except (NetworkError, TabCrashedError) as error:
                pause = retries.pause * 2**attempt
                self.results.output.notify(f"{str(error).partition(';')[0]}; trying again in {pause:g} s.")
                time.sleep(pause)
        return self._in_browser(job, self.stage)

    def _against_referee(self, job: Job, solver: Solver) -> Outcome:
        assert job.puzzle
        day, started = job.slot.day, time.monotonic()
        game = play(job.rules, Referee(job.rules, job.puzzle), solver)
        outcome = Outcome(game, time.monotonic() - started, day, job.rules.number_on(day) if day else None, solver.hard)
        self._save(job.slot, outcome)
        return outcome

    def _in_browser(self, job: Job, stage: Stage) -> Outcome:
        table = stage.visit(job).table()
        job = replace(job, slot=replace(job.slot, rules=table.observer.rules))  # The page may have shown which game.
        solver = self._solver(job)
        slot, number = _identified(job, table.observer.number)
        started, finished = time.monotonic(), Game(job.rules, table.read()).over

        def outcome_of(game: Game) -> Outcome:
            return Outcome(game, time.monotonic() - started, slot.day, number, table.hard, finished)

        def watch(game: Game) -> None:
            if game.over and job.past_day:  # Quordle states its number only in its share text.
                table.observer.check_walls()
                _identified(job, table.observer.number)
            self._save(slot, outcome_of(game))

        with stage.filming(table):
            outcome = outcome_of(play_page(table, solver, stage.session.notify, watch))
        if stage.session.keeps_profile and not finished:
            with suppress(BotError):  # The page may count the streak only once its last tile has landed.
                table.observer.until(lambda _: False, _LINGER_SECONDS)
        return outcome

    def _save(self, slot: Slot, outcome: Outcome) -> None:
        self.keeper(lambda store: store.save(slot, outcome))


def _identified(job: Job, stated: int | None) -> tuple[Slot, int | None]:
    """The slot and number of the puzzle on a page that `stated` a number, or none."""
    slot = job.slot
    expected = job.rules.number_on(slot.day) if slot.day else None
    if stated is None or expected is None or stated == expected:
        return slot, None if slot.source is Source.URL and stated is None else expected
    if job.past_day:
        raise PageError(f"The page shows puzzle #{stated}, not #{expected}; check the address, or use --local.")
    if abs(stated - expected) == 1:  # Midnight passed during the run, or the site keeps another time zone.
        return replace(slot, day=job.rules.day_of(stated)), stated
    return slot, stated if slot.source is Source.URL else expected
