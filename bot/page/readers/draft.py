"""Works out the letters in the active row from the keys that were sent, and checks them against a screenshot."""

from collections.abc import Sequence

from autordle.bot.page.driver import BACKSPACE, ENTER
from autordle.bot.vision.glyphs import Glyph, could_spell
from autordle.bot.vision.picture import TileRow
from autordle.bot.vision.shades import Colour
from autordle.wordlists import WORD_LENGTH, is_word


class DraftTracker:
    """Tracks the active row for the pixel reader, which can compare letters in a screenshot but cannot name them.

    Args:
        placeholder: whether an empty active row shows something in its first tile.
        glyphs: the shape of each letter that has been typed before.
    """

    def __init__(self, placeholder: bool, glyphs: dict[str, Glyph]) -> None:
        self._placeholder, self._glyphs = placeholder, glyphs
        self._letters = ""
        """What the active row should hold."""
        self._since_enter = ""
        """The letters typed since Enter, which the next row holds if the entered word was played."""
        self._shown: str | None = None
        """The draft as it was last read, or `None` if keys have been sent since."""
        self._confirmed: tuple[str, Sequence[TileRow]] = ("", ())
        """The last five-letter draft that a screenshot confirmed, and its row on each board."""
        self.entered: str | None = None
        """The word on which Enter was pressed, until it is known to have been played or is typed over."""
        self.entered_at = 0.0
        self.erased_at: float | None = None
        """When Backspace was first pressed after that Enter."""

    @property
    def typed_colours(self) -> set[Colour]:
        """The colours that the entered word's tiles had before Enter."""
        return {colour for row in self._confirmed[1] for colour in row.colours}

    def add(self, keys: str, now: float) -> None:
        """Update the expected row for `keys`, which were sent at the time `now`."""
        if self._shown is not None:  # Keys that had not appeared by the last reading are assumed to be lost.
            self._letters, self._shown = self._shown, None
        for key in keys:
            if key == ENTER:
                if not self.entered and is_word(self._letters) and self._letters == self._confirmed[0]:
                    self.entered, self.entered_at, self.erased_at, self._since_enter = self._letters, now, None, ""
            elif key == BACKSPACE:
                self._letters, self._since_enter = self._letters[:-1], self._since_enter[:-1]
                self.erased_at = now if self.erased_at is None else self.erased_at
            elif key.isalpha():
                if len(self._letters) < WORD_LENGTH:
                    self._letters, self.entered = self._letters + key, None
                self._since_enter = (self._since_enter + key)[:WORD_LENGTH]

    def mark_played(self) -> None:
        """Learn the glyphs of the entered word, which has been played, and move on to the next row."""
        word, rows = self._confirmed
        self._glyphs |= {letter: tile.glyph for letter, tile in zip(word, rows[0].tiles, strict=True)}
        self._letters, self._shown, self._confirmed, self.entered = self._since_enter, None, ("", ()), None

    def read_draft(self, rows: Sequence[TileRow]) -> str | None:
        """Return the draft, given the active row of each board, or `None` if the boards disagree.

        If the tiles do not match the keys that were sent, every letter of the draft is a question mark.
        """
        inks = {self._ink_pattern(row) for row in rows} or {""}
        if len(inks) > 1:
            return None
        ink, letters = inks.pop(), self._letters
        agrees = ink == "?" * len(letters) and "?" not in letters
        if agrees and letters:
            agrees = could_spell([tile.glyph for tile in rows[0].tiles[: len(letters)]], letters, self._glyphs)
        self._shown = letters if agrees else "?" * len(ink)
        if is_word(self._shown) and not self.entered:
            self._confirmed = (self._shown, rows)
        return self._shown

    def _ink_pattern(self, row: TileRow) -> str:
        """Return "?" for each tile with a letter and a space for each gap. A caret or placeholder is no letter."""
        cursor = len(self._letters)
        return "".join(
            "?" if tile.inked and not (at == cursor and (tile.thin or (self._placeholder and not at))) else " "
            for at, tile in enumerate(row.tiles)
        ).rstrip()
