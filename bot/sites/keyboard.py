"""Getting letters into the active row, on pages that drop, swallow or ignore keys."""

import logging
import time
from functools import partial
from itertools import takewhile

from autordle.bot.browser.tab import BACKSPACE, ENTER
from autordle.bot.errors import PageError
from autordle.bot.sites.observer import Observer
from autordle.bot.sites.reading import Reading
from autordle.solvers.history import History
from autordle.wordlists import WORD_LENGTH

log = logging.getLogger(__name__)

_ECHO_SECONDS = 0.3
"""How long a page gets to show a key before it counts as dropped."""
_POP_SECONDS = 1.0
"""The longest wait for typed letters to come to rest. An earlier Enter can leave a Wordle tile unturned for good."""
_TRIES_PER_KEYBOARD = 6
_TRIES_UNDER_COVER = 8
"""After this many, whatever lies over the boards is taken to let keys through."""


class Keyboard:
    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self._on_screen = False
        self._tries_under_cover = 0

    def press(self, keys: str) -> None:
        page, pace = self._observer.page, self._observer.config.browser.pace
        page.call("focus")
        for chunk in keys if pace or self._on_screen else [keys]:
            if self._on_screen:
                self._click(chunk)
            else:
                page.tab.press(chunk)
            if pace and self._observer.on_look:
                self._observer.on_look()
            time.sleep(pace)

    def _click(self, key: str) -> None:
        known = self._observer.layout.keys if self._observer.layout else None
        name = {ENTER: "enter", BACKSPACE: "backspace"}.get(key, key)
        selector = known and (known.letter.replace("{letter}", key) if name == key else getattr(known, name))
        self._observer.page.call("clickKey", selector=selector, name=name)

    def write(self, word: str, history: History) -> bool:
        """Make the active row hold exactly `word`. False if the boards moved on from `history` meanwhile."""
        observer = self._observer
        seconds = observer.config.timeouts.guess + observer.config.browser.pace * 10
        deadline, futile, rested = observer.clock() + seconds, 0, False
        observer.page.tab.close_strays()
        while True:
            reading = observer.steady(for_keys=True)
            if reading.history != history:
                return False
            if self._uncover():
                continue
            if reading.draft == word and observer.snapshot.moving and not rested:
                observer.until(lambda _: not observer.snapshot.moving, _POP_SECONDS)
                rested = True
                continue
            if reading.draft == word:
                observer.obstacles.passed()
                return True
            if observer.clock() > deadline:
                self._give_up(reading, seconds)
                deadline, self._on_screen = observer.clock() + seconds, False
            elif self._advance(reading, word):
                futile = 0
            else:
                futile += 1
                self._remedy(futile)

    def _advance(self, reading: Reading, word: str) -> bool:
        """Send the keys that would turn the draft into `word`, and say whether any had an effect."""
        kept = len([*takewhile(lambda pair: pair[0] == pair[1], zip(reading.draft, word, strict=False))])
        # The visual reader learns how typed tiles look from a row that is not yet full.
        pause = self._observer.readers.is_visual and not reading.history and kept < WORD_LENGTH - 1
        self.press(BACKSPACE * (len(reading.draft) - kept) + word[kept : -1 if pause else None])
        return self._observer.until(reading.differs_from, _ECHO_SECONDS) is not None

    def _uncover(self) -> bool:
        """Try to clear something that hides the boards, and say whether there was a try."""
        observer = self._observer
        self._tries_under_cover = self._tries_under_cover + 1 if observer.snapshot.covered else 0
        if not 0 < self._tries_under_cover <= _TRIES_UNDER_COVER:
            return False
        observer.clear_the_way()
        observer.until(lambda _: not observer.snapshot.covered, _ECHO_SECONDS)
        return True

    def _remedy(self, futile: int) -> None:
        observer = self._observer
        untouched = not (observer.history or observer.snapshot.covered)
        if futile >= 2:
            observer.clear_the_way()
        if futile == 2 * _TRIES_PER_KEYBOARD and untouched and observer.obstacles.may_press_escape:
            # Escape can hide a dialog and leave the game locked. Before the first guess a reload costs nothing.
            log.info("keys have no effect; reloading, to leave dialogs by their own controls")
            observer.obstacles.may_press_escape = False
            observer.page.tab.run("location.reload()")
        if futile % _TRIES_PER_KEYBOARD == 0:
            self._on_screen = not self._on_screen
            log.info("keys have no effect; using %s", "the on-screen keys" if self._on_screen else "key events")
            if not self._on_screen and not observer.snapshot.covered:
                observer.readers.fall_back()  # Perhaps they do work, and the layout fails to see it.

    def _give_up(self, reading: Reading, seconds: float) -> None:
        """Return only if a person has made the page take keys again."""
        observer = self._observer

        def helped(was_covered: bool) -> bool:
            now = observer.look()
            return bool(now and (now.differs_from(reading) or (was_covered and not observer.snapshot.covered)))

        if not observer.person_helps(partial(helped, observer.snapshot.covered)):
            cause = "An overlay kept keys from the page" if observer.snapshot.covered else "The page took no keys"
            raise PageError(f"{cause} for {seconds:g} s; watch a visible run, and clear what is in the way.")
