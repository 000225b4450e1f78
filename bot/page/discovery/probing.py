"""Typing into a page to see where letters appear in its screenshots, and how they look. Nothing is ever entered.

As in `search.py`, these yield the seconds that they want to pass.
"""

from collections.abc import Callable, Generator, Sequence

from autordle.bot.page.driver import BACKSPACE, Driver, Screen
from autordle.bot.page.found import Pictured
from autordle.bot.vision.glyphs import Glyph, could_spell
from autordle.bot.vision.picture import Picture, decode_png, find_tile_rows
from autordle.bot.vision.places import PROBE_LENGTH, FoundBoards, index_at, survey, typed_rows
from autordle.wordlists import WORD_LENGTH

_KEY_SECONDS = 0.25
_CHUNK = WORD_LENGTH - 1
"""Some games play a full row without waiting for Enter."""


def find_boards(
    driver: Driver, press: Callable[[str], None], stored: Sequence[Sequence[str]]
) -> Generator[float, None, Pictured | None]:
    """Type a few letters, see where they appear, and erase them. `stored` are games that the page may be showing."""
    driver.screen.show_everything()
    prober = Prober(driver.screen, press)
    found = yield from prober.survey()
    if found is None:
        return None
    driver.clock.note(f"screenshots show {len(found.places)} board(s) of {found.rows} rows, {len(found.played)} played")
    return Pictured(found, *(yield from prober.guesses(found, stored)))


class Prober:
    def __init__(self, screen: Screen, press: Callable[[str], None]) -> None:
        self._screen, self._press = screen, press

    def survey(self) -> Generator[float, None, FoundBoards | None]:
        """Boards are where three Xs give way to three Os and then to nothing, which no animation or cursor does."""
        crosses = yield from self._picture_of("x" * PROBE_LENGTH)
        rings = None if crosses is None else (yield from self._picture_of("o" * PROBE_LENGTH))
        if crosses is None or rings is None or not (typed := typed_rows(crosses, rings)):
            self._press(BACKSPACE * PROBE_LENGTH)
            return None
        erased = yield from self._picture_of("")
        return None if erased is None else survey(erased, typed)

    def guesses(
        self, found: FoundBoards, stored: Sequence[Sequence[str]]
    ) -> Generator[float, None, tuple[list[str], dict[str, Glyph]]]:
        """The stored guesses, if any, whose letters look like those of the played rows when typed; and those looks."""
        count = len(found.played)
        games = [list(guesses[:count]) for guesses in stored if len(guesses) >= count]
        letters = "".join(sorted({letter for game in games for word in game for letter in word}))
        glyphs: dict[str, Glyph] = {}
        for start in range(0, len(letters), _CHUNK):
            chunk = letters[start : start + _CHUNK]
            glyphs |= (yield from self._glyphs_of(chunk, found)) or (yield from self._glyphs_of(chunk, found))
        if letters:
            yield from self._picture_of("")
        if len(glyphs) < len(letters) or not all(row.full for row in found.played):
            return [], {}
        marks = [tile.glyph for row in found.played for tile in row.tiles]
        return next((game for game in games if could_spell(marks, "".join(game), glyphs)), []), glyphs

    def _glyphs_of(self, letters: str, found: FoundBoards) -> Generator[float, None, dict[str, Glyph]]:
        picture = yield from self._picture_of(letters)
        rows = [] if picture is None else find_tile_rows(picture, found.active.lane)
        at = index_at(rows, found.active)
        tiles = () if at is None else rows[at].tiles[: len(letters)]
        if not (tiles and all(tile.inked for tile in tiles)):
            return {}
        return {letter: tile.glyph for letter, tile in zip(letters, tiles, strict=True)}

    def _picture_of(self, letters: str) -> Generator[float, None, Picture | None]:
        self._press(BACKSPACE * WORD_LENGTH + letters)
        yield _KEY_SECONDS
        return decode_png(self._screen.screenshot())
