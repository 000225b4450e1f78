"""A page as a table for the game loop."""

import logging

from autordle.bot.browser.tab import ENTER
from autordle.bot.sites.keyboard import Keyboard
from autordle.bot.sites.observer import Observer
from autordle.bot.sites.reading import Reading
from autordle.solvers.history import History, clues_of, hard_mode_fault
from autordle.wordlists import WORD_LENGTH

log = logging.getLogger(__name__)

_RESUME_SECONDS = 2.5
"""A resumed Wordle shows its old rows as merely typed for up to 2.3 s."""
_VERDICT_SECONDS = 0.5
_ENTERS = 3
_SILENT_REFUSALS = 2
"""A page that refuses a word without saying so may just have lost it, so the word gets a second try."""


class PageTable:
    def __init__(self, observer: Observer) -> None:
        self.observer = observer
        self.hard = False
        """Whether this is a game in hard mode. A refusal can reveal that it is."""
        self._keyboard = Keyboard(observer)
        self._shown: History | None = None

    def read(self) -> History:
        reading = self.observer.steady()
        if self._shown is None and len(reading.draft) == WORD_LENGTH:
            reading = self._resolve_first_draft(reading)
        self._shown = reading.history
        return reading.history

    def _resolve_first_draft(self, reading: Reading) -> Reading:
        """A full row found on arrival may be half-typed, or played and not coloured."""
        if reading.doubtful:
            self.observer.steady(for_keys=True)
            self._probe()
        self.observer.until(lambda now: now.history != reading.history, _RESUME_SECONDS)
        return self.observer.steady()

    def submit(self, word: str) -> bool:
        history = self._shown or ()
        message = None
        for _ in range(_SILENT_REFUSALS):
            if not self._keyboard.write(word, history):
                return True
            message = self._enter(word, history)
            # Only a row that can be erased was really not played.
            if message is None or not self._keyboard.write("", history):
                return True
            if message:
                break
        log.info("the page refused %s: %s", word, message or "no message")
        breaks_hard_mode = self.observer.rules.boards == 1 and hard_mode_fault(word, clues_of(history, 0))
        if breaks_hard_mode and not self.hard and (not message or "must" in message.lower()):
            self.hard = True
            return True
        return False

    def _enter(self, word: str, history: History) -> str | None:
        """Press Enter on `word`. Returns `None` if the boards moved on, or else the page's message, if any."""
        observer = self.observer
        old_message = observer.snapshot.message
        for _ in range(_ENTERS):
            self._keyboard.press(ENTER)
            observer.until(
                lambda now: now.draft != word or now.doubtful or now.message not in ("", old_message), _VERDICT_SECONDS
            )
            reading = observer.steady()
            if reading.doubtful:
                self._probe()
                observer.until(reading.differs_from, _VERDICT_SECONDS)
                reading = observer.steady()
            if reading.history == history:
                reading = observer.steady(for_keys=True)
            if reading.history != history:
                return None
            if reading.message not in ("", old_message):
                return reading.message
            if reading.draft != word:
                break
            if not self._keyboard.write(word, history):  # An overlay may have taken the key.
                return None
        return ""

    def _probe(self) -> None:
        """Type one letter. It lands in the next row only if the doubtful row was played."""
        self._keyboard.press("a")
