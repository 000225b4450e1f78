"""What the active row should hold, going by the keys that were sent, and whether its ink agrees."""

from collections.abc import Sequence

from autordle.bot.page.driver import BACKSPACE, ENTER
from autordle.bot.vision.glyphs import Glyph, could_spell
from autordle.bot.vision.picture import TileRow
from autordle.bot.vision.shades import Colour
from autordle.wordlists import WORD_LENGTH, is_word


class Sent:
    """Args:
    placeholder: an empty active row shows something in its first tile.
    glyphs: how the letters that have been typed before look.
    """

    def __init__(self, placeholder: bool, glyphs: dict[str, Glyph]) -> None:
        self._placeholder, self._glyphs = placeholder, glyphs
        self._letters = ""
        self._since_enter = ""
        """What the next row holds, if the entered word was played."""
        self._shown: str | None = None
        """The draft as last read, unless keys have been sent since."""
        self._checked: tuple[str, Sequence[TileRow]] = ("", ())
        """The last full draft to be read, and its row on each board."""
        self.entered: str | None = None
        """The word that Enter was pressed on, for as long as it may yet prove to be played."""
        self.entered_at = 0.0
        self.erased_at: float | None = None
        """When Backspace was first pressed after that."""

    @property
    def typed_colours(self) -> set[Colour]:
        """Those that the entered word had before Enter."""
        return {colour for row in self._checked[1] for colour in row.colours}

    def add(self, keys: str, now: float) -> None:
        if self._shown is not None:  # Keys that had not landed by then are taken to be lost.
            self._letters, self._shown = self._shown, None
        for key in keys:
            if key == ENTER:
                if not self.entered and is_word(self._letters) and self._letters == self._checked[0]:
                    self.entered, self.entered_at, self.erased_at, self._since_enter = self._letters, now, None, ""
            elif key == BACKSPACE:
                self._letters, self._since_enter = self._letters[:-1], self._since_enter[:-1]
                self.erased_at = now if self.erased_at is None else self.erased_at
            elif key.isalpha():
                if len(self._letters) < WORD_LENGTH:
                    self._letters, self.entered = self._letters + key, None
                self._since_enter = (self._since_enter + key)[:WORD_LENGTH]

    def was_played(self) -> None:
        word, rows = self._checked
        self._glyphs |= {letter: tile.glyph for letter, tile in zip(word, rows[0].tiles, strict=True)}
        self._letters, self._shown, self._checked, self.entered = self._since_enter, None, ("", ()), None

    def draft(self, rows: Sequence[TileRow]) -> str | None:
        """The letters in the active row of some boards, with ? for any in doubt. `None` if the boards differ."""
        inks = {self._ink(row) for row in rows} or {""}
        if len(inks) > 1:
            return None
        ink, letters = inks.pop(), self._letters
        agrees = ink == "?" * len(letters) and "?" not in letters
        if agrees and letters:
            agrees = could_spell([tile.glyph for tile in rows[0].tiles[: len(letters)]], letters, self._glyphs)
        self._shown = letters if agrees else "?" * len(ink)
        if is_word(self._shown) and not self.entered:
            self._checked = (self._shown, rows)
        return self._shown

    def _ink(self, row: TileRow) -> str:
        """A ? for each tile with a letter. The tile that takes the next one may show a caret or a placeholder."""
        cursor = len(self._letters)
        return "".join(
            "?" if tile.inked and not (at == cursor and (tile.thin or (self._placeholder and not at))) else " "
            for at, tile in enumerate(row.tiles)
        ).rstrip()
