"""Those who listen to a run's events."""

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
        before, self._listeners = self._listeners, [*self._listeners, *listeners]
        try:
            yield
        finally:
            self._listeners = before

    def tell(self, event: Event) -> None:
        try:
            for listener in self._listeners:
                listener(event)
        except Exception as error:
            self.error = error
            raise

    def notify(self, text: str) -> None:
        self.tell(Notice(text))
