"""Getting letters into the active row, on pages that drop, garble, swallow or ignore keys."""

from collections.abc import Callable

from autordle.bot.page.driver import BACKSPACE, ENTER, Driver
from autordle.bot.page.knowledge import Knowledge, Way
from autordle.bot.page.readers.choice import Reader
from autordle.bot.page.state import Ready
from autordle.wordlists import WORD_LENGTH

TRIES_PER_KEYBOARD = 6
_ECHO_SECONDS = 0.3
"""How long a page gets to show a key before it counts as dropped."""
_GAPS = (0.0, 0.0, 0.1, 0.25, 0.5)
"""The pause before a key, by how many rows have come out wrong. After the first, keys go one at a time."""


class Keyboard:
    """It never waits for the page: the table calls `work_toward` after each look."""

    def __init__(
        self, driver: Driver, reader: Reader, knowledge: Knowledge, pace: float, after_key: Callable[[], None]
    ) -> None:
        self._driver, self._reader, self._knowledge = driver, reader, knowledge
        self._pace, self._after_key = pace, after_key
        self.futile = 0
        """Tries in a row that have had no effect."""
        self.garbled: str | None = None
        """The last thing that the row held in place of what was typed."""
        self._slips = 0
        self._sent: tuple[str, str] | None = None
        """The draft before the last keys, and what they should make of it."""
        self._draft, self._changed = "", 0.0

    @property
    def has_slipped(self) -> bool:
        return self._slips > 0

    def rest(self) -> None:
        """Forget the keys that were on their way."""
        self._sent, self.futile, self.garbled = None, 0, None

    def work_toward(self, word: str, ready: Ready, seen_at: float) -> None:
        """Send the next keys that would turn the draft into `word`, unless earlier ones may still land."""
        draft = ready.draft
        if self._sent:
            before, awaited = self._sent
            if draft != self._draft:
                self._draft, self._changed, self.futile = draft, seen_at, 0
            gap = _GAPS[min(self._slips, len(_GAPS) - 1)]
            if seen_at - self._changed < (gap if draft == awaited else gap + _ECHO_SECONDS):
                return
            if draft == before:
                self._count_futile()
            elif draft != awaited:
                self._slips, self.garbled = self._slips + 1, draft
                self._driver.note("the row came out wrong; typing more slowly")
        keys, awaited = self._next_keys(draft, word, first_row=not ready.history)
        self.press(keys)
        self._sent, self._draft, self._changed = (draft, awaited), draft, self._driver.now()

    def press(self, keys: str) -> None:
        driver, way = self._driver, self._knowledge.way
        for chunk in keys if self._pace or way is Way.SCREEN else [keys]:
            if way is Way.SCREEN:
                driver.click_key(chunk, self._selector_of(chunk))
            else:
                driver.press(chunk, in_box=way is Way.BOX)
            if self._knowledge.pixels:
                self._knowledge.pixels.keys_sent(chunk, driver.now())
            if self._pace:
                self._after_key()
                driver.sleep(self._pace)

    def enter(self, attempt: int) -> None:
        """Some games take letters from the keyboard and the word only from a button, so the second try clicks one."""
        knowledge = self._knowledge
        knowledge.entered, knowledge.typing = knowledge.typing or knowledge.entered, None
        by_button = attempt == 1 and self._reader.by_eye and knowledge.way is not Way.SCREEN
        if not (by_button and self._driver.click_key(ENTER, None)):
            self.press(ENTER)
        elif knowledge.pixels:
            knowledge.pixels.keys_sent(ENTER, self._driver.now())

    def _next_keys(self, draft: str, word: str, *, first_row: bool) -> tuple[str, str]:
        """The keys to send, and the draft that they should give."""
        if not word.startswith(draft):
            # A hole may be where the page thinks that the row ends, so it takes a Backspace for every tile.
            if " " in draft or not self._slips:
                return BACKSPACE * (WORD_LENGTH if " " in draft else len(draft)), ""
            return BACKSPACE, draft[:-1]
        # The visual reader learns how typed tiles look from a row that is not yet full.
        learning = self._reader.by_eye and first_row and len(draft) < WORD_LENGTH - 1
        end = len(draft) + 1 if self._slips else WORD_LENGTH - learning
        return word[len(draft) : end], word[:end]

    def _count_futile(self) -> None:
        self.futile += 1
        knowledge = self._knowledge
        if self.futile % TRIES_PER_KEYBOARD == 0 and knowledge.way is not Way.BOX:
            knowledge.way = Way.KEYS if knowledge.way is Way.SCREEN else Way.SCREEN
            self._driver.note(f"keys have no effect; using {knowledge.way.value}")

    def _selector_of(self, key: str) -> str | None:
        keys = self._reader.layout.keys if self._reader.layout else None
        if keys is None:
            return None
        return {ENTER: keys.enter, BACKSPACE: keys.backspace}.get(key, keys.letter.replace("{letter}", key))
