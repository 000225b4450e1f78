"""Passing each of a run's events to all its listeners."""

from collections.abc import Iterator
from contextlib import contextmanager

from autordle.bot.events import Event, Listener, Notice


class Listeners:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []
        self.error: Exception | None = None
        """The last error that a listener raised. It goes to the caller, and does not count as a failed game."""

    def add(self, listener: Listener) -> None:
        self._listeners.append(listener)

    @contextmanager
    def joined_by(self, *listeners: Listener) -> Iterator[None]:
        """Add more listeners for the length of a block."""
        before, self._listeners = self._listeners, [*self._listeners, *listeners]
        try:
            yield
        finally:
            self._listeners = before

    def tell(self, event: Event) -> None:
        """Call each listener with the event, in the order in which they were added."""
        try:
            for listener in self._listeners:
                listener(event)
        except Exception as error:
            self.error = error
            raise

    def notify(self, text: str) -> None:
        self.tell(Notice(text))
