"""Those who listen to a run."""

from collections.abc import Iterator
from contextlib import contextmanager

from autordle.bot.events import Event, Listener, Notice


class Audience:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self.error: Exception | None = None
        """The last that a listener raised. It is the caller's affair, and not a failure of the game."""

    def tell(self, event: Event) -> None:
        try:
            for listener in self.listeners:
                listener(event)
        except Exception as error:
            self.error = error
            raise

    def notify(self, text: str) -> None:
        self.tell(Notice(text))

    @contextmanager
    def joined_by(self, listener: Listener) -> Iterator[None]:
        self.listeners.append(listener)
        try:
            yield
        finally:
            self.listeners.remove(listener)
