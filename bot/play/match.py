"""Playing one job from its start to its outcome, and reporting each step as an event."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial

from autordle.bot.core.errors import NetworkError, PageError, WrongPuzzleError
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.events import Changed, Listener, Notice
from autordle.bot.page import complaints, hard_mode
from autordle.bot.page.continuity import GameLostError
from autordle.bot.page.evidence import describe_page
from autordle.bot.page.opening import OpenedGame, number_at_the_end, open_as_it_is, open_page
from autordle.bot.page.readers.visual import MoreBoardsError
from autordle.bot.page.table import PageTable
from autordle.bot.play.filing import ANY_PUZZLE, Filing, filing_at_the_end, filing_of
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
        return self.job.slot(self.profile)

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
        start = Outcome(Game(rules, referee.read()), practice=self.job.is_made_up)
        tracker = _OutcomeTracker(self.tell, solver, solver, start, filing)
        play(rules, referee, tracker.events, watch=partial(tracker.update, filing=filing, hard=solver.hard))
        return tracker.outcome

    def play_on_page(self, table: PageTable) -> Outcome:
        """Open the job's page and play it.

        If the page shows another day's puzzle, or loses the game, it is opened once more.
        """
        slot, attempt = self.slot(), self.journal.attempt
        table.recall(attempt(Store.guesses_in, slot) or [], attempt(Store.guesses_with_pending_word, slot) or [])
        try:
            return self._play(table, slot, open_page(table))
        except WrongPuzzleError as error:
            self.tell(Notice(f"{error.cause}; loading it again."))
            return self._play(table, self.slot(), open_page(table))
        except GameLostError as lost:
            self.tell(Notice(f"{lost.cause}; loading it again."))
            return self._go_back(table, lost)
        except MoreBoardsError:
            if not table.is_unnamed:
                raise
            return self._play(table, slot, open_as_it_is(table))

    def _go_back(self, table: PageTable, lost: GameLostError) -> Outcome:
        """Open the page of a lost game again, and go on from the rows that it shows then."""
        asked = self.slot()
        try:
            page = open_page(table, rows_come_within=lost.rows_came_after)
        except PageError as error:
            if isinstance(error, NetworkError | GameLostError):
                raise
            raise lost from error
        # The official games keep their rows. An unknown one may not, and then its results card is the only evidence.
        if table.is_unknown_game and not page.game.history and (lost.rows or lost.won_on_card):
            if not lost.won_on_card:
                raise lost
            page = replace(page, game=replace(page.game, history=lost.won_on_card))
        return self._play(table, asked, page)

    def _play(self, table: PageTable, asked: Slot, page: OpenedGame) -> Outcome:
        """Play an opened page to the end. Raise `WrongPuzzleError` if it is not the puzzle that was asked for."""
        found, rules = page.game, page.game.rules
        asked, past_day = replace(asked, rules=rules), self.job.past_day is not None

        def final_filing(game: Game) -> Filing:
            # Quordle states its number only at the end. Where any puzzle will do, do not wait for it.
            stated = number_at_the_end(table, wait=asked.source not in ANY_PUZZLE)
            is_old = not table.entered_last_row(game.history)
            return filing_at_the_end(asked, stated, game, self.journal, past_day=past_day, found_finished=is_old)

        first = filing = final_filing(found) if found.over else filing_of(asked, page.number, past_day=past_day)
        if first.error:
            raise first.error
        if found.over and table.took_boards_on_trust and self.journal.attempt(Store.contradicts, first.slot, found):
            raise complaints.may_be_a_sample()
        is_hard = hard_mode.settle(table, found, table.config.solver.hard)
        solver = self.solver_for(rules, first.slot.day)
        everyday = cache(lambda: self.solver_for(replace(rules, words="everyday"), first.slot.day))
        player = _PagePlayer(solver, everyday, table, is_hard)
        table.bring_into_view()
        was_finished = found.over and not table.has_entered_a_word
        start = Outcome(found, already_finished=was_finished, practice=table.address.local)
        tracker = _OutcomeTracker(self.tell, solver, player, start, first)

        def watch(game: Game) -> None:
            nonlocal filing
            filing = final_filing(game) if game.over and not found.over else first
            is_bots = not game.over or table.entered_last_row(game.history)
            tracker.update(game, filing, hard=player.hard, is_bots=is_bots)

        def on_enter(history: History, word: str) -> None:
            self.journal.write(Store.save_pending_word, first.slot, Game(rules, history), word)

        table.on_enter = on_enter
        if found.over:
            watch(found)
        else:
            play(rules, table, tracker.events, watch=watch)
        if filing.error:
            raise filing.error
        if tracker.outcome.won and table.by_eye and table.config.reader == "auto":
            self.tell(Notice(f"Won without a known layout. For a bug report: {describe_page(table)}."))
        return tracker.outcome


class _PagePlayer:
    """Asks the solver for guesses, allowing for what the page has shown: hard mode, refusals and odd colours."""

    def __init__(self, solver: Solver, everyday: Callable[[], Solver], table: PageTable, hard: bool) -> None:
        self._solver, self._everyday, self._table, self._began_hard = solver, everyday, table, hard

    @property
    def hard(self) -> bool:
        return self._began_hard or hard_mode.is_proven(self._table.refusals)

    def next_guess(self, history: History, *, refused: Collection[str]) -> str:
        table = self._table
        solver = self._everyday() if self._solver.rules.words == "unknown" and len(refused) > 1 else self._solver
        if len(refused) >= (MAX_REFUSALS if history or not table.by_eye else _MAX_FIRST_REFUSALS):
            raise table.another_language_error(f"it refused {len(refused)} words, such as {min(refused).upper()}")
        if table.by_eye:
            history = repaired(solver.lexicon, solver.rules, history)
        obey = self.hard or self._solver.hard or hard_mode.is_possible(self._table.refusals)
        try:
            return solver.next_guess(history, refused=refused, hard=obey)
        except ContradictionError as error:
            clues = clues_of(history, error.board - 1)
            if (
                table.is_unnamed
                and table.by_eye
                and (word := likeliest_spelling(solver.lexicon.dictionary, clues, refused))
            ):
                return word
            raise PageError(
                f"No known word fits the colours that the page shows in {error.place}",
                fix="finish that game by hand, and check the site's layout in the config",
            ) from error


class _OutcomeTracker:
    """Updates the outcome each time that the boards change, and reports the change as events."""

    def __init__(self, tell: Listener, solver: Solver, player: Player, start: Outcome, filing: Filing) -> None:
        self._tell, self._started, self._strategy = tell, time.monotonic(), name_of(solver.strategy)
        self.outcome, self.events = start, TurnEvents(tell, solver, player)
        self.events.start(start.game, filing.slot.day, filing.number)

    def update(self, game: Game, filing: Filing, *, hard: bool, is_bots: bool = True) -> None:
        self.outcome = replace(
            self.outcome,
            game=game,
            seconds=time.monotonic() - self._started,
            day=filing.slot.day,
            number=filing.number,
            hard=hard,
            player="bot" if is_bots else "person",
            strategy=self._strategy if is_bots else None,
        )
        self._tell(Changed(filing.slot, self.outcome))
        self.events.update(game)
