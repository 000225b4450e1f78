"""Types a word into the active row, even on a page that drops, garbles or ignores keys."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from autordle.bot.page.driver import BACKSPACE, ENTER, Driver, Way
from autordle.bot.page.state import Ready
from autordle.configs.schema import Layout
from autordle.wordlists import WORD_LENGTH

_TRIES_PER_WAY = 6
"""After this many ignored tries, the keyboard switches to another way of typing."""
TRIES_OF_EVERY_WAY = 3 * _TRIES_PER_WAY
_ECHO_SECONDS = 0.3
"""How long a page gets to show a key before that key counts as dropped."""
_KEY_DELAYS = (0.0, 0.0, 0.1, 0.25, 0.5)
"""The pause before a key, indexed by how often the row has been garbled. After the first time, keys go singly."""


@dataclass(frozen=True)
class Typed:
    """A record of what the bot has typed on the page."""

    typing: str | None = None
    """The word that is being typed, until Enter is pressed."""
    entered: str | None = None
    """The last word on which Enter was pressed."""
    keys: tuple[tuple[str, float], ...] = ()
    """Every batch of keys that was sent, with the time at which it was sent."""


class Keyboard:
    """Types words, and slows down or changes its way of typing when the page does not show what was sent.

    It never waits for the page to respond. Instead, the table calls `type_next_keys` after each look. If `pace` is not
    0, each key is followed by a call of `after_key` and a pause of that many seconds.
    """

    def __init__(self, driver: Driver, pace: float, after_key: Callable[[], None]) -> None:
        self._keys, self._clock, self._pace, self._after_key = driver.keys, driver.clock, pace, after_key
        self.way = Way.KEYS
        self.typed = Typed()
        self._layout: Layout | None = None
        self._by_eye = self._is_obstructed = False
        self._working_way: Way | None = None
        """The way of typing that last put the expected letters in the row."""
        self.ignored_tries = 0
        """The number of consecutive attempts to type that have had no effect."""
        self.garbled: str | None = None
        """What the row held when it last differed from what was typed."""
        self._times_garbled = 0
        self._pending: tuple[str, str] | None = None
        """The draft before the last keys were sent, and the draft that those keys should produce."""
        self._draft, self._changed_at = "", 0.0

    @property
    def has_garbled_keys(self) -> bool:
        """Whether the page has ever dropped or garbled part of what was typed."""
        return self._times_garbled > 0

    def note_page(self, layout: Layout | None, *, by_eye: bool, is_obstructed: bool) -> None:
        """Note how the page was last read, and whether an overlay may be keeping keys from the game."""
        self._layout, self._by_eye, self._is_obstructed = layout, by_eye, is_obstructed

    def set_target(self, word: str | None) -> None:
        """Record which word is being typed, or `None` if there is none."""
        self.typed = replace(self.typed, typing=word)

    def reset_tries(self) -> None:
        """Forget any keys that the page has yet to show, the count of ignored tries, and any garbled row."""
        self._pending, self.ignored_tries, self.garbled = None, 0, None

    def type_next_keys(self, word: str, ready: Ready, seen_at: float) -> None:
        """Send the next keys that turn the draft into `word`, unless the page may still be handling earlier ones.

        `seen_at` is the time of the look that gave `ready`.
        """
        draft = ready.draft
        if self._pending:
            before, expected = self._pending
            if draft != self._draft:
                self._draft, self._changed_at, self.ignored_tries = draft, seen_at, 0
                self._working_way = self.way if draft and draft == expected else self._working_way
            delay = _KEY_DELAYS[min(self._times_garbled, len(_KEY_DELAYS) - 1)]
            if seen_at - self._changed_at < (delay if draft == expected else delay + _ECHO_SECONDS):
                return
            if draft == before:
                self._count_ignored_try()
            elif draft != expected:
                self._times_garbled, self.garbled = self._times_garbled + 1, draft
                self._clock.note("the row came out wrong; typing more slowly")
        keys, expected = self._next_keys(draft, word, first_row=not ready.history)
        self.press(keys)
        self._pending, self._draft, self._changed_at = (draft, expected), draft, self._clock.now()

    def press(self, keys: str) -> None:
        """Send `keys` by the current way of typing, and record them in `typed`."""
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
        """Press Enter. `attempt` counts from 0.

        Some games take letters from the keyboard but submit a word only by a button. On a page without a layout, the
        second attempt therefore clicks such a button if there is one.
        """
        self.typed = replace(self.typed, typing=None, entered=self.typed.typing or self.typed.entered)
        by_button = attempt == 1 and self._by_eye and self.way is not Way.SCREEN
        if by_button and self._keys.click_key(ENTER, None):
            self._record(ENTER)
        else:
            self.press(ENTER)

    def _record(self, keys: str) -> None:
        self.typed = replace(self.typed, keys=(*self.typed.keys, (keys, self._clock.now())))

    def _next_keys(self, draft: str, word: str, *, first_row: bool) -> tuple[str, str]:
        """Return the keys to send next, and the draft that they should produce."""
        if not word.startswith(draft):
            # With a gap in the row, the page's cursor could be anywhere, so send a Backspace for every tile.
            if " " in draft or not self._times_garbled:
                return BACKSPACE * (WORD_LENGTH if " " in draft else len(draft)), ""
            return BACKSPACE, draft[:-1]
        # Stop one letter short on the first row, as the visual reader learns how typed tiles look from a partial row.
        learning = self._by_eye and first_row and len(draft) < WORD_LENGTH - 1
        end = len(draft) + 1 if self._times_garbled else WORD_LENGTH - 1 if learning else WORD_LENGTH
        return word[len(draft) : end], word[:end]

    def _count_ignored_try(self) -> None:
        """Count a try that had no effect, and switch to the next way of typing after every `_TRIES_PER_WAY`."""
        self.ignored_tries += 1
        if self.ignored_tries % _TRIES_PER_WAY == 0 and self.way is not Way.BOX:
            # Real keys could reach something other than the game. Use them only if they have worked before, or if
            # no way has worked and nothing covers the game.
            may_be_real = self._working_way is Way.REAL_KEYS or not (self._working_way or self._is_obstructed)
            after_screen = Way.REAL_KEYS if may_be_real else Way.KEYS
            self.way = {Way.KEYS: Way.SCREEN, Way.SCREEN: after_screen}.get(self.way, Way.KEYS)
            self._clock.note(f"keys have no effect; using {self.way.value}")

    def _selector_of(self, key: str) -> str | None:
        """Return the layout's selector for an on-screen key, if it has one."""
        keys = self._layout.keys if self._layout else None
        if keys is None:
            return None
        return {ENTER: keys.enter, BACKSPACE: keys.backspace}.get(key, keys.letter.replace("{letter}", key))
