"""Looks at the places where a board's rows should be, once some whole rows have shown its layout.

This finds the rows that a message partly covers, and the evidence that no row is missing above the first.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median, median_low

import numpy as np
from numpy.typing import NDArray

from autordle.bot.vision.letter_rows import LetterRow, Stack, read_tile
from autordle.bot.vision.marks import Brightness, Mark, could_be_a_letter
from autordle.bot.vision.picture import INK_THRESHOLD, Picture, Tile, difference
from autordle.bot.vision.shades import Colour, shade_of
from autordle.wordlists import WORD_LENGTH

_EDGE_STEP = 10
"""A tile's edge changes the brightness by more than this. The faintest on the sites is about 20."""
_PLAIN_RANGE = 17
"""A plain page varies by up to this much beside a tile, in a JPEG of quality 60."""
_SAME_PIXEL = 14
"""A pixel is in a tile's colour if no channel differs from it by more than this, which allows for JPEG."""
_MIN_VISIBLE_SHARE = 0.15
"""A covered tile's colour counts as seen if it fills this share of the tile."""
_STATES = 3
"""A played tile is green, yellow or black."""
_INNER = 0.36
"""Half of the part of a tile that is examined, as a multiple of the distance between tiles."""


class Grid:
    """The layout that a picture's boards share, measured from `stacks`, whose tiles must be of one size."""

    def __init__(self, picture: Picture, brightness: Brightness, marks: list[Mark], stacks: list[Stack]) -> None:
        self._picture, self._brightness = picture, brightness
        rows = [row for stack in stacks for row in stack]
        height = median_low(row.letter_height for row in rows)
        # J and Q may hang below the line. A smaller mark is a part of a letter, or the text of a message.
        self._letters = [
            mark for mark in marks if 0.85 < mark.height / height < 1.4 and could_be_a_letter(mark, brightness)
        ]
        extents = [self._extent(row, column) for row in rows[:8] for column in range(WORD_LENGTH)]
        # A message can only make a tile look smaller, so the larger measures count.
        above, self._bottom, self._width = np.quantile(extents, 0.75, axis=0).tolist()
        above = max(
            above, self._bottom - 0.3 * height
        )  # A letter is near its tile's middle, unless the top is covered.
        self._top = -above
        tile_height = above + self._bottom
        steps = [below.y - upper.y for stack in stacks for upper, below in pairwise(stack)]
        single_steps = [step for step in steps if step < min(1.2 * min(steps), 1.7 * tile_height)]
        self.spacing: float = max(median(single_steps or [tile_height + rows[0].pitch - self._width]), height)
        """The distance from one row to the next."""
        # A last row that is all dull may be only typed, and then has the colour of the page.
        played = [row for stack in stacks for row in stack if row is not stack[-1] or _has_a_hint(row)]
        self._palette = _distinct([colour for row in played for colour in row.colours])

    def row_above(self, row: LetterRow) -> LetterRow | None:
        """Return what can be seen of a played row above `row`, or `None` if there is no sign of one."""
        if self.is_clear_above(row):
            return None
        above = self._row_at(row, row.y - self.spacing)
        # A dull colour or a single letter is no sign of a row, as the page's header may have either.
        return above if _has_a_hint(above) or above.letter_count > 1 else None

    def row_below(self, row: LetterRow, *, fills_only_played: bool) -> LetterRow | None:
        """Return what can be seen of a played row below `row`. An empty or half-typed row gives `None`.

        `fills_only_played` says that an empty tile never has an absent letter's colour, so that colour is enough.
        """
        below = self._row_at(row, row.y + self.spacing)
        reach = 0.4 * row.letter_height
        last_letter = self._area(self._brightness, row.x + (WORD_LENGTH - 1) * row.pitch, below.y, reach, reach)
        is_cut_off = below.y + reach > len(self._picture)
        is_full = fills_only_played if is_cut_off else last_letter.size and np.ptp(last_letter) > INK_THRESHOLD
        return below if _has_a_hint(below) or (is_full and any(map(self._is_played, below.colours))) else None

    def colour_below(self, row: LetterRow) -> Colour | None:
        """Return the colour of the last tile of the next row, or `None` if the picture ends before it."""
        x, reach = row.x + (WORD_LENGTH - 1) * row.pitch, 0.3 * self.spacing
        area = self._area(self._picture, x, row.y + self.spacing, reach, reach)
        if not area.size:
            return None
        red, green, blue = np.median(area, axis=(0, 1)).astype(int).tolist()
        return red, green, blue

    def is_clear_above(self, row: LetterRow) -> bool:
        """Return whether the page is plain where a row above this one would end, beside any message in the middle."""
        edge = row.y - self.spacing + self._bottom
        start = round(edge - self._slack)
        if start < 0 or row.letter_count < 2:
            return False

        # A row would show the gaps between its tiles. A header under which it has scrolled would end beside the board.
        last_x, outside = row.x + (WORD_LENGTH - 1) * row.pitch, row.pitch / 2 + 2 * self._slack
        for x in (row.x + 0.15 * row.pitch, last_x - 0.15 * row.pitch):
            # Look a little higher too, since a browser may round each row's letters and edges differently.
            higher = self._area(self._brightness, x, edge - 1.5 * self._slack, row.pitch / 2, self._slack / 2)
            has_gap = higher.size and np.ptp(higher.mean(axis=0)) > _PLAIN_RANGE
            if has_gap or not self._is_plain(x, row.pitch / 2, start, edge):
                return False
        return any(self._is_plain(x, 1, start, row.y) for x in (row.x - outside, last_x + outside))

    def has_room_above(self, row: LetterRow) -> bool:
        """Return whether the place of a row above this one is all in the picture, and all of one colour."""
        start, stop = (row.y - self.spacing + side for side in (self._top, self._bottom))
        return start > -self._slack and self._is_plain(row.x + 2 * row.pitch, 2.4 * row.pitch, start, stop)

    def is_covered_above(self, row: LetterRow) -> bool:
        """Return whether something that is not the page, such as a banner, lies where a row above this would end."""
        y = row.y - self.spacing
        return self._differs_from_page(row, y, y + self._bottom)

    def lacks_row_below(self, row: LetterRow) -> bool:
        """Return whether the next row's place holds no empty tiles, or the picture has no margin under this row."""
        margin = len(self._picture) - row.y - self._bottom
        if margin >= self.spacing:
            return not self.empty_rows_below(row, 1)[0]
        # Of a row that the picture's edge cuts, only a strip may show. An empty tile has the page's colour.
        return margin < 2 or self._differs_from_page(row, row.y + self.spacing + self._top, len(self._picture))

    def empty_rows_below(self, row: LetterRow, limit: int) -> tuple[int, bool]:
        """Count up to `limit` rows of tiles below `row`, and say whether the board was seen to end after them."""
        reach = (row.pitch - self._width) / 2 + self._slack
        gaps = [row.x + (column + 0.5) * row.pitch for column in range(WORD_LENGTH - 1)]
        for count in range(limit):
            y = row.y + (count + 1) * self.spacing
            areas = [self._area(self._brightness, x, y, reach, self.spacing / 4) for x in gaps]
            if not all(area.size for area in areas):
                return count, False
            has_gaps = all(np.ptp(np.median(area, axis=0)) > _EDGE_STEP for area in areas)
            # A row of keys has gaps too, but it has no key as wide as a tile.
            last = self._area(self._brightness, gaps[-1] + row.pitch / 2, y, 0.3 * row.pitch, self.spacing / 4)
            if not has_gaps or any(np.ptp(np.median(last, axis=axis)) > _EDGE_STEP for axis in (0, 1)):
                return count, True
        return limit, False

    @property
    def _slack(self) -> float:
        """How far an edge may be from where it is expected."""
        return max(2.0, 0.04 * self.spacing)

    def _is_played(self, colour: Colour) -> bool:
        """Return whether the whole rows have a tile of this colour."""
        return any(_is_near(colour, known) for known in self._palette)

    def _is_plain(self, x: float, half_width: float, start: float, stop: float) -> bool:
        """Return whether no line or column of a rectangle stands out from the others."""
        area = self._area(self._brightness, x, (start + stop) / 2, half_width, (stop - start) / 2)
        return not area.size or all(np.ptp(area.mean(axis=axis)) <= _PLAIN_RANGE for axis in (0, 1))

    def _differs_from_page(self, row: LetterRow, start: float, stop: float) -> bool:
        """Return whether some column of `row`, between two heights, is mostly unlike the page between its tiles."""
        reach, shades = (row.pitch - self._width) / 2 + self._slack, []
        for column in range(WORD_LENGTH - 1):
            gap = self._area(self._brightness, row.x + (column + 0.5) * row.pitch, row.y, reach, row.letter_height / 2)
            if gap.size:
                line = np.median(gap, axis=0)
                shades.append(line[np.abs(line - (line[0] + line[-1]) / 2).argmax()])
        places = (self._profile(row, column, round(start), round(stop)) for column in range(WORD_LENGTH))
        return any(len(place) and abs(np.median(place) - np.median(shades)) > _EDGE_STEP for place in places if shades)

    def _profile(self, row: LetterRow, column: int, start: int, stop: int) -> NDArray[np.float64]:
        """Return the usual brightness of each line of pixels in a column of tiles."""
        x, reach = row.x + column * row.pitch, _INNER * row.pitch
        strip = self._brightness[max(0, start) : max(0, stop), max(0, round(x - reach)) : round(x + reach) + 1]
        return np.asarray(np.median(strip, axis=1)) if strip.size else np.zeros(0)

    def _extent(self, row: LetterRow, column: int) -> tuple[float, float, float]:
        """Return how far a tile reaches above and below its row's `y`, and its width."""
        top, bottom = (round(row.y + side * row.letter_height / 2) for side in (-1, 1))
        reach, x = round(row.pitch), round(row.x + column * row.pitch)
        above = _flat_length(self._profile(row, column, top - reach, top)[::-1])
        below = _flat_length(self._profile(row, column, bottom, bottom + reach))
        line, inner = (
            np.median(self._brightness[top:bottom, max(0, x - reach) : x + reach], axis=0),
            round(row.pitch / 3),
        )
        middle = min(x, reach)
        width = 2 * inner + _flat_length(line[middle + inner :]) + _flat_length(line[: max(0, middle - inner)][::-1])
        return row.y - top + above, bottom + below - row.y, width

    def _row_at(self, model: LetterRow, y: float) -> LetterRow:
        """Return whatever shows of the tiles at height `y`, in the columns of `model`."""
        middles = [model.x + column * model.pitch for column in range(WORD_LENGTH)]
        lettered = [self._lettered_tile(x, y, model.pitch) for x in middles]
        if len(self._palette) >= _STATES:  # A letter on yet another colour belongs to the message.
            lettered = [tile if tile and self._is_played(tile.colour) else None for tile in lettered]
        palette = _distinct([*self._palette, *(tile.colour for tile in lettered if tile)])
        tiles = (
            tile or self._covered_tile(x, y, model.pitch, palette) for tile, x in zip(lettered, middles, strict=True)
        )
        return replace(model, y=y, tiles=tuple(tiles))

    def _lettered_tile(self, x: float, y: float, pitch: float) -> Tile | None:
        near = [one for one in self._letters if abs(one.x - x) < 0.16 * pitch and abs(one.y - y) < 0.25 * one.height]
        if not near:
            return None
        letter = max(near, key=lambda mark: mark.height)
        # Only a narrow margin must be clear, since a message may end just beside the letter.
        reach = (letter.right - letter.left) / 2 + max(2, letter.height // 10)
        return read_tile(self._picture, self._brightness, letter, letter.x, reach)

    def _covered_tile(self, x: float, y: float, pitch: float, palette: Sequence[Colour]) -> Tile | None:
        """Return a tile without its letter, if just one of the `palette`'s colours shows there."""
        half_height = (self._bottom - self._top) / 2 - 1
        area = self._area(self._picture, x, y + (self._top + self._bottom) / 2, _INNER * pitch, half_height)
        enough = max(1.0, _MIN_VISIBLE_SHARE * 4 * _INNER * pitch * half_height)
        seen = [one for one in palette if (difference(area, np.array(one, np.uint8)) <= _SAME_PIXEL).sum() >= enough]
        return Tile(seen[0], False) if len(seen) == 1 else None

    @staticmethod
    def _area(pixels: Picture, x: float, y: float, half_width: float, half_height: float) -> Picture:
        """Return the part of a rectangle that lies inside the picture."""
        top, bottom, left, right = (
            max(0, round(side)) for side in (y - half_height, y + half_height, x - half_width, x + half_width)
        )
        return pixels[top:bottom, left:right]


def _flat_length(profile: NDArray[np.float64]) -> int:
    """Return how many values come before the first that differs clearly from those at the start."""
    if not len(profile):
        return 0
    edges = np.flatnonzero(np.abs(profile - np.median(profile[:3])) > _EDGE_STEP)
    return int(next((edge for edge in edges if edge), len(profile)))


def _has_a_hint(row: LetterRow) -> bool:
    """Return whether some tile has a colour that only a played row can have."""
    return not all(shade_of(colour).is_dull for colour in row.colours)


def _is_near(one: Colour, other: Colour) -> bool:
    return all(abs(own - others) <= 2 * _SAME_PIXEL for own, others in zip(one, other, strict=True))


def _distinct(colours: Sequence[Colour]) -> list[Colour]:
    """Return one colour for each group of colours that are nearly the same."""
    kept: list[Colour] = []
    for colour in colours:
        if not any(_is_near(colour, other) for other in kept):
            kept.append(colour)
    return kept
