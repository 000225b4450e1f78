"""A page on which a person plays, and the bot only looks on."""

import time

from autordle.bot.sites.observer import Observer
from autordle.solvers.history import History

_POLL_SECONDS = 0.15


class WatchedTable:
    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        observer.hands_off = True

    def read(self) -> History:
        return self._observer.history

    def submit(self, word: str) -> bool:
        """Wait, for however long it takes, until the person has played this word or any other."""
        before = self.read()
        while self.read() == before:
            time.sleep(_POLL_SECONDS)
            self._observer.look()
        return True
