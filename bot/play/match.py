"""Playing one job from its start to its outcome, and reporting each step as an event."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from autordle.bot.core.errors import PageError, WrongPuzzleError
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.events import Changed, Listener, Notice
from autordle.bot.page import hard_mode
from autordle.bot.page.complaints import another_language
from autordle.bot.page.evidence import facts_about
from autordle.bot.page.opening import OpenedGame, number_at_the_end, open_again, open_as_it_is, open_page
from autordle.bot.page.readers.visual import MoreBoardsError
from autordle.bot.page.table import PageTable
from autordle.bot.play.filing import Filing, filing_at_the_end, filing_of
from autordle.bot.play.plan import Job
from autordle.bot.play.turn_events import TurnEvents
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import Rules
from autordle.solvers import ContradictionError, Solver
from autordle.solvers.doubles import repaired
from autordle.solvers.history import History, clues_of
from autordle.solvers.loop import Game, Player, play
from autordle.solvers.referee import Referee
from autordle.solvers.spelling import likeliest_spelling
from autordle.solvers.strategies import name_of

MAX_REFUSALS = 25
_MAX_FIRST_REFUSALS = 5
"""An unknown page that refuses this many first guesses is taken to be in another language."""


@dataclass(frozen=True)
class Match:
    """One job, with all that is needed to play it on a page or in memory."""

    job: Job
    profile: str
    solver_for: Callable[[Rules, date | None], Solver]
    journal: Journal
    tell: Listener

    def slot(self) -> Slot:
        """Return the slot of the puzzle that was asked for. For today's puzzle it changes at midnight."""
        job = self.job
        day = job.past_day if job.source in (Source.REPLAY, Source.ARCHIVE) else job.rules.first_day(date.today())
        given = job.puzzle.answers if job.puzzle else ()
        return Slot(job.rules, job.source, day, job.place, self.profile, given, job.origin)

    def with_streak(self, outcome: Outcome) -> Outcome:
        job, day = self.job, outcome.day
        is_daily = job.source is Source.DAILY
        streak = self.journal.attempt(Store.streak, job.rules, day, self.profile) if day and is_daily else None
        return replace(outcome, streak=streak)

    def play_in_memory(self) -> Outcome:
        """Play the job's known answers against the referee, with no browser."""
        assert self.job.puzzle
        rules, filing = self.job.rules, filing_of(self.slot(), None, past_day=True)
        solver, referee = self.solver_for(rules, filing.slot.day), Referee(rules, self.job.puzzle)
        tracker = _OutcomeTracker(self.tell, solver, solver, Game(rules, referee.read()), filing)
        play(rules, referee, tracker.events, watch=lambda game: tracker.update(game, filing, solver.hard))
        return tracker.outcome

    def play_on_page(self, table: PageTable) -> Outcome:
        """Open the job's page and play it. Start again once if it shows another day's puzzle, or more boards."""
        assert self.job.address
        table.finder.expect(self.journal.attempt(Store.guesses_in, self.slot()) or [])
        try:
            return self._play(table, self.slot(), open_page(table, self.job.address))
        except WrongPuzzleError as error:
            self.tell(Notice(f"{error.cause}; loading it again."))
            return self._play(table, self.slot(), open_again(table, "this is another day's puzzle"))
        except MoreBoardsError:
            if not table.is_unnamed:
                raise
            return self._play(table, self.slot(), open_as_it_is(table))

    def _play(self, table: PageTable, asked: Slot, page: OpenedGame) -> Outcome:
        """Play an opened page to the end. Raise `WrongPuzzleError` if it is not the puzzle that was `asked` for."""
        asked, past_day = replace(asked, rules=page.rules), self.job.past_day is not None
        found = Game(page.rules, table.read())

        def final_filing(game: Game) -> Filing:
            # Quordle states its number only at the end. At a user's own address any puzzle will do, so do not wait.
            stated = number_at_the_end(table, wait=asked.source is not Source.URL)
            return filing_at_the_end(asked, stated, game, self.journal, past_day=past_day, found_finished=found.over)

        first = filing = final_filing(found) if found.over else filing_of(asked, page.number, past_day=past_day)
        if first.error:
            raise first.error
        solver = self.solver_for(page.rules, first.slot.day)
        everyday = cache(lambda: self.solver_for(replace(page.rules, words="everyday"), first.slot.day))
        player = _PagePlayer(solver, everyday, table, self._set_hard_mode(table, page, found))
        table.bring_into_view()
        tracker = _OutcomeTracker(
            self.tell, solver, player, found, first, practice=bool(self.job.address and self.job.address.local)
        )

        def watch(game: Game) -> None:
            nonlocal filing
            filing = final_filing(game) if game.over and not found.over else first
            tracker.update(game, filing, player.hard)

        play(page.rules, table, tracker.events, watch=watch)
        if filing.error:
            raise filing.error
        if tracker.outcome.won and table.watcher.by_eye and table.config.reader == "auto":
            self.tell(Notice(f"Won without a known layout. For a bug report: {facts_about(table)}."))
        return tracker.outcome

    def _set_hard_mode(self, table: PageTable, page: OpenedGame, found: Game) -> bool:
        """Set the page's switch if the settings ask for that, and say whether the game is in hard mode."""
        wanted = table.config.solver.hard
        # The page lets hard mode be switched off at any time, but on only before the first guess.
        if page.rules.boards > 1 or wanted is None or found.over or (wanted and (page.hard or found.history)):
            return page.hard
        if hard_mode.switch(table, wanted):
            return wanted
        self.tell(Notice("The page's hard mode switch could not be set, so it stays as it is."))
        return page.hard or wanted


class _PagePlayer:
    """Asks the solver for guesses, allowing for what the page has shown: hard mode, refusals and odd colours."""

    def __init__(self, solver: Solver, everyday: Callable[[], Solver], table: PageTable, hard: bool) -> None:
        self._solver, self._everyday, self._table, self._began_hard = solver, everyday, table, hard
        self._rows = 0

    @property
    def hard(self) -> bool:
        return self._began_hard or hard_mode.is_proven(self._table.refusals)

    def next_guess(self, history: History, *, refused: Collection[str]) -> str:
        table = self._table
        solver = self._everyday() if self._solver.rules.words == "unknown" and len(refused) > 1 else self._solver
        if len(history) < self._rows and table.is_unnamed and table.keyboard.typed.typing is None:
            raise PageError(
                f"The page began a new game straight after {str(table.keyboard.typed.entered).upper()}, "
                "before its colours could be read, so that game's result is unknown",
                fix="watch a visible run to see it",
            )
        self._rows = len(history)
        if len(refused) >= (MAX_REFUSALS if history or not table.watcher.by_eye else _MAX_FIRST_REFUSALS):
            raise another_language(
                table.driver.eyes.sights(), f"it refused {len(refused)} words, such as {min(refused).upper()}"
            )
        if table.watcher.by_eye:
            history = repaired(solver.lexicon, solver.rules, history)
        obey = self.hard or self._solver.hard or hard_mode.is_possible(self._table.refusals)
        try:
            return solver.next_guess(history, refused=refused, hard=obey)
        except ContradictionError as error:
            clues = clues_of(history, error.board - 1)
            if (
                table.is_unnamed
                and table.watcher.by_eye
                and (word := likeliest_spelling(solver.lexicon.dictionary, clues, refused))
            ):
                return word
            raise PageError(
                f"No known word fits the colours that the page shows in {error.place}",
                fix="finish that game by hand, and check the site's layout in the config",
            ) from error


class _OutcomeTracker:
    """Updates the outcome each time that the boards change, and reports the change as events."""

    def __init__(
        self, tell: Listener, solver: Solver, player: Player, found: Game, filing: Filing, *, practice: bool = False
    ) -> None:
        self._tell, self._started, self.events = tell, time.monotonic(), TurnEvents(tell, solver, player)
        self.outcome = Outcome(found, already_finished=found.over, player="person", practice=practice)
        if not found.over:
            self.outcome = replace(self.outcome, player="bot", strategy=name_of(solver.strategy))
        self.events.start(found, filing.slot.day, filing.number)

    def update(self, game: Game, filing: Filing, hard: bool) -> None:
        seconds, day = time.monotonic() - self._started, filing.slot.day
        self.outcome = replace(self.outcome, game=game, seconds=seconds, day=day, number=filing.number, hard=hard)
        self._tell(Changed(filing.slot, self.outcome))
        self.events.update(game)
