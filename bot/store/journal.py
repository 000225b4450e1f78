"""The store as a run uses it: it listens for games, and if it fails, that is said once and play goes on."""

from collections import deque
from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.events import Changed, Event, Opened
from autordle.bot.store.database import BUSY_SECONDS, StoreError, StoreUnavailableError
from autordle.bot.store.games import Store, StoredGame
from autordle.bot.store.stats import figures
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle

Value = TypeVar("Value")

_SECONDS_AFTER_A_FAILURE = 0.2
"""How long each later try waits for a lock, so that a database that stays locked does not hold up the games."""


class Journal:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._store: Store | None = None
        self._failure: StoreError | None = None
        self._unwritten: deque[Callable[[Store], object]] = deque()
        """What could not be written yet. It goes in as soon as the database can be used again."""
        self._slot: Slot | None = None
        """Where the game in hand was last saved."""

    def hear(self, event: Event) -> None:
        if isinstance(event, Opened):
            self._slot = None
        elif isinstance(event, Changed):
            earlier, self._slot = self._slot, event.slot
            moved_from = earlier if earlier != event.slot else None
            self._write(lambda store: store.save(event.slot, event.outcome, moved_from=moved_from))

    @property
    def works(self) -> bool:
        return self._failure is None

    def games(self, rules: Rules, *sources: Source) -> list[StoredGame]:
        return self._try(lambda store: store.games(rules, *sources)) or []

    def finished(self, slot: Slot) -> Outcome | None:
        return self._try(lambda store: store.finished(slot))

    def streak(self, rules: Rules, day: date, profile: str) -> int | None:
        """The profile's run of won dailies that ends on `day`."""
        stored = self.games(rules, Source.DAILY)
        own = [one for one in stored if one.profile in (None, profile) and (one.outcome.day or date.max) <= day]
        return next((entry.current_streak for entry in figures(own, day)), None)

    def guesses_in(self, slot: Slot) -> list[list[str]]:
        return self._try(lambda store: store.guesses_in(slot)) or []

    def twin(self, slot: Slot, game: Game) -> Outcome | None:
        return self._try(lambda store: store.twin(slot, game))

    def begin_replay(self, request: str) -> int | None:
        return self._try(lambda store: store.begin_replay(request))

    def end_replay(self, request: str) -> None:
        self._write(lambda store: store.end_replay(request))

    def wordle_answers(self) -> dict[int, str]:
        return self._try(Store.wordle_answers) or {}

    def save_wordle_answer(self, number: int, word: str) -> None:
        self._write(lambda store: store.save_wordle_answer(number, word))

    def file_puzzles(self, rules: Rules) -> list[Puzzle]:
        return self._try(lambda store: store.file_puzzles(rules)) or []

    def save_file_puzzles(self, rules: Rules, puzzles: Sequence[Puzzle]) -> None:
        self._write(lambda store: store.save_file_puzzles(rules, puzzles))

    def close(self) -> None:
        if self._unwritten:
            self._try(lambda _: None)
        self._disconnect()

    def _write(self, action: Callable[[Store], object]) -> None:
        self._unwritten.append(action)
        self._try(lambda _: None)

    def _try(self, action: Callable[[Store], Value]) -> Value | None:
        if not isinstance(self._failure, StoreUnavailableError | None):
            self._unwritten.clear()  # A damaged or newer database is left alone for good.
            return None
        try:
            store = self._store = self._store or Store(
                patience=BUSY_SECONDS if self.works else _SECONDS_AFTER_A_FAILURE
            )
            while self._unwritten:
                self._unwritten[0](store)
                self._unwritten.popleft()
            result = action(store)
        except StoreError as error:
            is_news, self._failure = self.works, error
            self._disconnect()
            if is_news:
                self._notify(f"Going on without stored games: {error}")
            return None
        if not self.works and store.has_written:  # One that is full, read-only or locked can often still be read.
            self._failure = None
            self._disconnect()  # The next connection has its full patience again.
            self._notify("The stored games can be used again, and none was lost.")
        return result

    def _disconnect(self) -> None:
        if self._store:
            self._store.close()
        self._store = None
