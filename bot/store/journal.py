"""Access to the database for work that must go on without it, such as playing a game."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from autordle.bot.core.slot import Slot
from autordle.bot.events import Changed, Event, Opened
from autordle.bot.store import Store
from autordle.bot.store.database import StoreError, StoreUnavailableError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class Journal:
    """Calls a `Store`'s methods, and turns a failure into one notice where the store would raise an error.

    Writes that fail are queued, and are made as soon as the database can be used again.
    """

    def __init__(self, store: Store, notify: Callable[[str], None]) -> None:
        self.store, self._notify = store, notify
        self._lock = threading.RLock()
        self._failure: StoreError | None = None
        self._queued: deque[Callable[[], object]] = deque()
        self._last_slot: Slot | None = None
        """The slot in which the current game was last saved."""

    @property
    def works(self) -> bool:
        return self._failure is None

    def forget_failure(self) -> None:
        """Try even a damaged database again, and give a new notice if it fails. Queued writes stay queued."""
        with self._lock:
            self._failure = None

    def hear(self, event: Event) -> None:
        """Save a run's game each time that its boards change."""
        if isinstance(event, Opened):
            self._last_slot = None
        elif isinstance(event, Changed):
            earlier, self._last_slot = self._last_slot, event.slot
            self.write(Store.save, event.slot, event.outcome, moved_from=earlier if earlier != event.slot else None)

    def attempt(
        self, method: Callable[Concatenate[Store, Arguments], Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value | None:
        """Call a method of the store now, after any queued writes. Return `None` if the database cannot be used."""
        with self._lock:
            if not isinstance(self._failure, StoreUnavailableError | None):
                self._queued.clear()  # A damaged or newer database is never tried again.
                return None
            try:
                while self._queued:
                    self._queued[0]()
                    self._queued.popleft()
                result = method(self.store, *args, **kwargs)
            except StoreError as error:
                is_first_failure, self._failure = self.works, error
                if is_first_failure:
                    self._notify(f"Going on without stored games: {error}")
                return None
            if self._failure and not self.store.has_failed:
                self._failure = None
                self._notify("The stored games can be used again, and none was lost.")
            return result

    def write(
        self, method: Callable[Concatenate[Store, Arguments], object], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """Call a method of the store now or, if the database cannot be used, as soon as it can."""
        self._queued.append(lambda: method(self.store, *args, **kwargs))
        self.flush()

    def flush(self) -> None:
        """Try the queued writes again."""
        if self._queued:
            self.attempt(lambda _: None)
