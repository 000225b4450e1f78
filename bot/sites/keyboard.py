"""Getting letters into the active row, on pages that drop, swallow or ignore keys."""

import logging
import time
from os.path import commonprefix

from autordle.bot.browser.tab import BACKSPACE, ENTER, ESCAPE
from autordle.bot.errors import PageError
from autordle.bot.sites.observer import Observer
from autordle.solvers.history import History

log = logging.getLogger(__name__)

_ECHO_SECONDS = 0.25
"""How long a page gets to show a key before it counts as dropped."""
_TRIES_PER_REMEDY = 3


class Keyboard:
    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self._on_screen = False

    def press(self, keys: str) -> None:
        page, pace = self._observer.page, self._observer.config.browser.pace
        if not self._on_screen:
            page.call("focus")
            page.tab.press(keys, pace)
            return
        for key in keys:
            self._click(key)
            time.sleep(pace)

    def _click(self, key: str) -> None:
        layout = self._observer.layout
        if layout and layout.keys:
            special = {ENTER: layout.keys.enter, BACKSPACE: layout.keys.backspace}.get(key)
            selector = special or layout.keys.letter.replace("{letter}", key)
            self._observer.page.call("clickKey", selector=selector, letter=None if special else key)

    def write(self, word: str, history: History) -> bool:
        """Make the active row hold exactly `word`. False if the boards moved on from `history` meanwhile."""
        observer = self._observer
        seconds = observer.config.timeouts.guess + observer.config.browser.pace * 10
        deadline, futile = observer.clock() + seconds, 0
        while True:
            reading = observer.steady(for_keys=True)
            if reading.history != history:
                return False
            if reading.draft == word:
                return True
            if observer.clock() > deadline:
                raise PageError(f"The page took no keys for {seconds:g} s; run without --headless to see why.")
            if futile and futile % _TRIES_PER_REMEDY == 0:
                self._remedy(futile // _TRIES_PER_REMEDY)
            kept = len(commonprefix([reading.draft, word]))  # noqa: RUF071
            self.press(BACKSPACE * (len(reading.draft) - kept) + word[kept:])
            changed = observer.until(lambda now, then=reading: now != then, _ECHO_SECONDS)  # type: ignore[misc]
            futile = 0 if changed else futile + 1

    def _remedy(self, attempt: int) -> None:
        """Try Escape and the other keyboard by turns."""
        self._observer.check_walls(stuck=True)
        if attempt % 2:
            log.info("keys have no effect; pressing Escape")
            self._observer.page.tab.press(ESCAPE)
        else:
            self._on_screen = not self._on_screen
            log.info("keys have no effect; using %s", "the on-screen keys" if self._on_screen else "key events")
