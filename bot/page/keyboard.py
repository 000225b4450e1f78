"""Getting letters into the active row, on pages that drop, swallow or ignore keys."""

from collections.abc import Callable

from autordle.bot.page.driver import BACKSPACE, ENTER, Driver
from autordle.bot.page.readers.choice import Reader
from autordle.bot.page.state import Ready
from autordle.wordlists import WORD_LENGTH

TRIES_PER_KEYBOARD = 6
_ECHO_SECONDS = 0.3
"""How long a page gets to show a key before it counts as dropped."""


class Keyboard:
    """It never waits for the page: the table calls `work_toward` after each look."""

    def __init__(self, driver: Driver, reader: Reader, pace: float, after_key: Callable[[], None]) -> None:
        self._driver, self._reader, self._pace, self._after_key = driver, reader, pace, after_key
        self._on_screen = False
        self.futile = 0
        """Tries in a row that have had no effect."""
        self._sent: tuple[str, str] | None = None
        """The draft before the last keys, and what they should make of it."""
        self._draft, self._changed = "", 0.0

    def rest(self) -> None:
        """Forget the keys that were on their way."""
        self._sent, self.futile = None, 0

    def work_toward(self, word: str, ready: Ready, seen_at: float) -> None:
        """Send the keys that would turn the draft into `word`, unless earlier ones may still land."""
        draft = ready.draft
        if self._sent:
            before, awaited = self._sent
            if draft != self._draft:
                self._draft, self._changed, self.futile = draft, seen_at, 0
            if draft != awaited and seen_at - self._changed < _ECHO_SECONDS:
                return
            if draft == before:
                self._count_futile()
        kept = max(count for count in range(len(draft) + 1) if word.startswith(draft[:count]))
        # The visual reader learns how typed tiles look from a row that is not yet full.
        if self._reader.by_eye and not ready.history and kept < WORD_LENGTH - 1:
            word = word[: WORD_LENGTH - 1]
        self.press(BACKSPACE * (len(draft) - kept) + word[kept:])
        self._sent, self._draft, self._changed = (draft, word), draft, self._driver.now()

    def press(self, keys: str) -> None:
        for chunk in keys if self._pace or self._on_screen else [keys]:
            if self._on_screen:
                self._driver.click_key(chunk, self._selector_of(chunk))
            else:
                self._driver.press(chunk)
            if self._pace:
                self._after_key()
                self._driver.sleep(self._pace)

    def _count_futile(self) -> None:
        self.futile += 1
        if self.futile % TRIES_PER_KEYBOARD == 0:
            self._on_screen = not self._on_screen
            self._driver.note(f"keys have no effect; using {'the on-screen keys' if self._on_screen else 'key events'}")

    def _selector_of(self, key: str) -> str | None:
        keys = self._reader.layout.keys if self._reader.layout else None
        if keys is None:
            return None
        return {ENTER: keys.enter, BACKSPACE: keys.backspace}.get(key, keys.letter.replace("{letter}", key))
