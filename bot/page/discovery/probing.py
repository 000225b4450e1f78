"""Types into a page to learn from screenshots where letters appear and how they look. Enter is never pressed.

As in `search.py`, the generators here yield the seconds to wait before they are resumed.
"""

from collections.abc import Callable, Generator, Sequence

from autordle.bot.page.driver import BACKSPACE, Driver, Screen
from autordle.bot.page.found import Pictured
from autordle.bot.vision.glyphs import Glyph, could_spell
from autordle.bot.vision.picture import Picture, decode_png, find_tile_rows
from autordle.bot.vision.places import PROBE_LENGTH, FoundBoards, find_typed_rows, index_at, measure_boards
from autordle.wordlists import WORD_LENGTH

_KEY_SECONDS = 0.25
_CHUNK_LENGTH = WORD_LENGTH - 1
"""The most letters to type at once. Some games play a full row without waiting for Enter."""


def find_boards(
    driver: Driver, press: Callable[[str], None], stored: Sequence[Sequence[str]]
) -> Generator[float, None, Pictured | None]:
    """Return the boards as located by typing and erasing a few letters, or `None` if they cannot be located.

    `stored` holds the guesses of each game that the page may be showing, by which played rows are identified.
    """
    driver.screen.show_everything()
    prober = Prober(driver.screen, press)
    found = yield from prober.locate_boards()
    if found is None:
        return None
    driver.clock.note(f"screenshots show {len(found.places)} board(s) of {found.rows} rows, {len(found.played)} played")
    return Pictured(found, *(yield from prober.identify_guesses(found, stored)))


class Prober:
    """Types letters into the active row, and takes screenshots of the result."""

    def __init__(self, screen: Screen, press: Callable[[str], None]) -> None:
        self._screen, self._press = screen, press

    def locate_boards(self) -> Generator[float, None, FoundBoards | None]:
        """Return the boards, found as the places where XXX turns into OOO and then vanishes as the bot types.

        No animation or cursor changes in that way. Return `None` if no place does.
        """
        with_xs = yield from self._picture_of("x" * PROBE_LENGTH)
        with_os = None if with_xs is None else (yield from self._picture_of("o" * PROBE_LENGTH))
        if with_xs is None or with_os is None or not (typed := find_typed_rows(with_xs, with_os)):
            self._press(BACKSPACE * PROBE_LENGTH)
            return None
        erased = yield from self._picture_of("")
        return None if erased is None else measure_boards(erased, typed)

    def identify_guesses(
        self, found: FoundBoards, stored: Sequence[Sequence[str]]
    ) -> Generator[float, None, tuple[list[str], dict[str, Glyph]]]:
        """Return the words in the played rows, and the glyph of each letter that was typed to identify them.

        The letters of the `stored` games are typed, and their glyphs are compared with those in the played rows. The
        list of words is empty if no stored game matches.
        """
        count = len(found.played)
        games = [list(guesses[:count]) for guesses in stored if len(guesses) >= count]
        letters = "".join(sorted({letter for game in games for word in game for letter in word}))
        glyphs: dict[str, Glyph] = {}
        for start in range(0, len(letters), _CHUNK_LENGTH):
            chunk = letters[start : start + _CHUNK_LENGTH]
            glyphs |= (yield from self._glyphs_of(chunk, found)) or (yield from self._glyphs_of(chunk, found))
        if letters:
            yield from self._picture_of("")
        if len(glyphs) < len(letters) or not all(row.full for row in found.played):
            return [], {}
        marks = [tile.glyph for row in found.played for tile in row.tiles]
        return next((game for game in games if could_spell(marks, "".join(game), glyphs)), []), glyphs

    def _glyphs_of(self, letters: str, found: FoundBoards) -> Generator[float, None, dict[str, Glyph]]:
        """Type `letters` and return the glyph of each, or an empty dict if any of them did not appear."""
        picture = yield from self._picture_of(letters)
        rows = [] if picture is None else find_tile_rows(picture, found.active.lane)
        at = index_at(rows, found.active)
        tiles = () if at is None else rows[at].tiles[: len(letters)]
        if not (tiles and all(tile.inked for tile in tiles)):
            return {}
        return {letter: tile.glyph for letter, tile in zip(letters, tiles, strict=True)}

    def _picture_of(self, letters: str) -> Generator[float, None, Picture | None]:
        """Replace the contents of the active row with `letters`, and return a screenshot."""
        self._press(BACKSPACE * WORD_LENGTH + letters)
        yield _KEY_SECONDS
        return decode_png(self._screen.screenshot())
