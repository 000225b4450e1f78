"""Getting letters into the active row, on pages that drop, garble, swallow or ignore keys."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from autordle.bot.page.driver import BACKSPACE, ENTER, Driver, Way
from autordle.bot.page.state import Ready
from autordle.configs.schema import Layout
from autordle.wordlists import WORD_LENGTH

_TRIES_PER_WAY = 6
TRIES_OF_EVERY_WAY = 3 * _TRIES_PER_WAY
_ECHO_SECONDS = 0.3
"""How long a page gets to show a key before it counts as dropped."""
_GAPS = (0.0, 0.0, 0.1, 0.25, 0.5)
"""The pause before a key, by how many rows have come out wrong. After the first, keys go one at a time."""


@dataclass(frozen=True)
class Typed:
    """What the bot has sent to the page."""

    typing: str | None = None
    """The word that is being typed, until Enter is pressed."""
    entered: str | None = None
    """The last word that Enter was pressed on."""
    keys: tuple[tuple[str, float], ...] = ()
    """All of them, and when each was sent."""


class Keyboard:
    """It never waits for the page: the table calls `type_next_keys` after each look."""

    def __init__(self, driver: Driver, pace: float, after_key: Callable[[], None]) -> None:
        self._keys, self._clock, self._pace, self._after_key = driver.keys, driver.clock, pace, after_key
        self.way = Way.KEYS
        self.typed = Typed()
        self._layout: Layout | None = None
        self._by_eye = self._is_obstructed = False
        self._worked: Way | None = None
        """The way by which letters last got in."""
        self.ignored_tries = 0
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

    def adapt(self, layout: Layout | None, *, by_eye: bool, is_obstructed: bool) -> None:
        """Go by how the page was last read, and whether something may have kept the keys from it."""
        self._layout, self._by_eye, self._is_obstructed = layout, by_eye, is_obstructed

    def set_target(self, word: str | None) -> None:
        self.typed = replace(self.typed, typing=word)

    def rest(self) -> None:
        """Forget the keys that were on their way."""
        self._sent, self.ignored_tries, self.garbled = None, 0, None

    def type_next_keys(self, word: str, ready: Ready, seen_at: float) -> None:
        """Send the next keys that would turn the draft into `word`, unless earlier ones may still land."""
        draft = ready.draft
        if self._sent:
            before, awaited = self._sent
            if draft != self._draft:
                self._draft, self._changed, self.ignored_tries = draft, seen_at, 0
                self._worked = self.way if draft and draft == awaited else self._worked
            gap = _GAPS[min(self._slips, len(_GAPS) - 1)]
            if seen_at - self._changed < (gap if draft == awaited else gap + _ECHO_SECONDS):
                return
            if draft == before:
                self._count_ignored_try()
            elif draft != awaited:
                self._slips, self.garbled = self._slips + 1, draft
                self._clock.note("the row came out wrong; typing more slowly")
        keys, awaited = self._next_keys(draft, word, first_row=not ready.history)
        self.press(keys)
        self._sent, self._draft, self._changed = (draft, awaited), draft, self._clock.now()

    def press(self, keys: str) -> None:
        for chunk in keys if self._pace or self.way is Way.SCREEN else [keys]:
            if self.way is Way.SCREEN:
                self._keys.click_key(chunk, self._selector_of(chunk))
            else:
                self._keys.press(chunk, self.way, fields=self._layout is None)
            self._record(chunk)
            if self._pace:
                self._after_key()
                self._clock.sleep(self._pace)

    def enter(self, attempt: int) -> None:
        """Some games take letters from the keyboard and the word only from a button, so the second try clicks one."""
        self.typed = replace(self.typed, typing=None, entered=self.typed.typing or self.typed.entered)
        by_button = attempt == 1 and self._by_eye and self.way is not Way.SCREEN
        if by_button and self._keys.click_key(ENTER, None):
            self._record(ENTER)
        else:
            self.press(ENTER)

    def _record(self, keys: str) -> None:
        self.typed = replace(self.typed, keys=(*self.typed.keys, (keys, self._clock.now())))

    def _next_keys(self, draft: str, word: str, *, first_row: bool) -> tuple[str, str]:
        """The keys to send, and the draft that they should give."""
        if not word.startswith(draft):
            # A hole may be where the page thinks that the row ends, so it takes a Backspace for every tile.
            if " " in draft or not self._slips:
                return BACKSPACE * (WORD_LENGTH if " " in draft else len(draft)), ""
            return BACKSPACE, draft[:-1]
        # The visual reader learns how typed tiles look from a row that is not yet full.
        learning = self._by_eye and first_row and len(draft) < WORD_LENGTH - 1
        end = len(draft) + 1 if self._slips else WORD_LENGTH - 1 if learning else WORD_LENGTH
        return word[len(draft) : end], word[:end]

    def _count_ignored_try(self) -> None:
        self.ignored_tries += 1
        if self.ignored_tries % _TRIES_PER_WAY == 0 and self.way is not Way.BOX:
            # Real keys could stray, so they are only for a page on which nothing else has worked or is in the way.
            may_be_real = self._worked is Way.REAL_KEYS or not (self._worked or self._is_obstructed)
            after_screen = Way.REAL_KEYS if may_be_real else Way.KEYS
            self.way = {Way.KEYS: Way.SCREEN, Way.SCREEN: after_screen}.get(self.way, Way.KEYS)
            self._clock.note(f"keys have no effect; using {self.way.value}")

    def _selector_of(self, key: str) -> str | None:
        keys = self._layout.keys if self._layout else None
        if keys is None:
            return None
        return {ENTER: keys.enter, BACKSPACE: keys.backspace}.get(key, keys.letter.replace("{letter}", key))
