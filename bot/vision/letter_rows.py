"""Finds the rows of lettered tiles in a user's screenshot, where there is no page to give the tiles' positions.

Keyboards and the example rows of tutorials are left out.
"""

from bisect import bisect, bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from statistics import median

import numpy as np

from autordle.bot.vision.alphabet import (
    Likeness,
    could_be_same_letter,
    likeliest_letter,
    likeness_of,
    without_poor_matches,
)
from autordle.bot.vision.glyphs import is_same_letter
from autordle.bot.vision.marks import Brightness, Mark, could_be_a_letter
from autordle.bot.vision.picture import INK_THRESHOLD, Picture, Tile, difference
from autordle.bot.vision.shades import Colour
from autordle.wordlists import WORD_LENGTH

# The distance from one letter to the next, as a multiple of a letter's height.
_MIN_LETTER_SPACING, _MAX_LETTER_SPACING = 1.2, 5.0
# These are multiples of the pitch, which is the distance from one tile's middle to the next.
_TILE_HALF_WIDTH, _MAX_OFF_CENTRE, _MAX_ROW_SPACING = 0.38, 0.16, 1.5
_MAX_LETTER_WIDTH = 0.8
"""A wider mark is the outline of a tile. A pale tile's outline is broken, and can be mistaken for a letter."""
_MAX_LETTER_HEIGHT = 1.35
"""A mark that is this many times as tall as its row's others is a broken outline, with the letter inside it."""
_MAX_ROWS = 200
"""The most rows that are examined, the tallest first. Full Octordle boards have up to 128."""
_MIN_GAP_CONTRAST = 8
"""A tile differs from the gap or border beside it by at least this much in some channel."""
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
_BY_X = attrgetter("x")


@dataclass(frozen=True)
class LetterRow:
    """A played row of five tiles, with its position in the picture."""

    x: float
    """The middle of the first tile."""
    y: float
    pitch: float
    letter_height: int
    tiles: tuple[Tile | None, ...]
    """A tile whose letter is covered is not inked, and one whose colour is covered too is `None`."""

    @property
    def colours(self) -> list[Colour]:
        """The colours that can be seen."""
        return [tile.colour for tile in self.tiles if tile]

    @cached_property
    def likenesses(self) -> list[Likeness | None]:
        """How much each tile's shape is like each letter, or `None` where it is covered or is like no letter."""
        return [likeness_of(tile.contrast) if tile and tile.contrast is not None else None for tile in self.tiles]

    @cached_property
    def sure_likenesses(self) -> list[Likeness | None]:
        """The same, but a letter that something seems to touch counts as covered."""
        return without_poor_matches(self.likenesses)

    @property
    def letter_count(self) -> int:
        """The number of letters that can be read."""
        return sum(one is not None for one in self.likenesses)

    def has_same_word(self, other: "LetterRow") -> bool:
        """Return whether the letters that both rows show could be the same.

        One may differ if a row is partly covered, since the letter beside a message may have lost a part.
        """
        differing = sum(
            one is not None and counterpart is not None and not could_be_same_letter(one, counterpart)
            for one, counterpart in zip(self.sure_likenesses, other.sure_likenesses, strict=True)
        )
        return differing <= (min(self.letter_count, other.letter_count) < WORD_LENGTH)

    def is_in_line_with(self, other: "LetterRow") -> bool:
        """Return whether the two rows have the same columns."""
        return abs(self.x - other.x) + 2 * abs(self.pitch - other.pitch) < other.pitch / 4

    def is_under(self, other: "LetterRow") -> bool:
        """Return whether this row is aligned with `other` and directly below it."""
        return self.is_in_line_with(other) and 0 < self.y - other.y < _MAX_ROW_SPACING * other.pitch


Stack = list[LetterRow]
"""Rows that stand directly above one another, from the top. A stack may hold several boards."""


def find_stacks(picture: Picture, brightness: Brightness, marks: list[Mark]) -> list[Stack]:
    """Return the stacks of rows that show all five of their letters, from the top."""
    rows: list[LetterRow] = []
    letters = [mark for mark in marks if could_be_a_letter(mark, brightness)]
    lines = [line for line in _evenly_spaced_lines(letters) if not _are_tile_outlines(line)]
    rows_left = _MAX_ROWS
    for line in sorted(lines, key=lambda line: -line[0].height):
        letter_groups = [line[at : at + WORD_LENGTH] for at in range(0, len(line), WORD_LENGTH)]
        if (rows_left := rows_left - len(letter_groups)) < 0:
            break
        side_by_side = list(_rows_until_one_fails(picture, brightness, letter_groups))
        # Boards side by side show the same word. The two halves of a keyboard's row do not.
        if len(side_by_side) == len(letter_groups) and all(row.has_same_word(side_by_side[0]) for row in side_by_side):
            rows += (row for row in side_by_side if not _is_keys(row))
    stacks: list[Stack] = []
    for row in sorted(rows, key=lambda row: row.y):
        if above := next((stack for stack in stacks if row.is_under(stack[-1])), None):
            above.append(row)
        else:
            stacks.append([row])
    tutorial_rows = [stack[-1] for stack in stacks if len(stack) <= 2 and _has_a_caption(stack[-1], marks)]
    return [stack for stack in stacks if all(abs(stack[-1].y - row.y) > row.pitch / 4 for row in tutorial_rows)]


def _evenly_spaced_lines(marks: list[Mark]) -> Iterator[list[Mark]]:
    """Yield each horizontal line of equally tall, evenly spaced marks whose count is a multiple of five."""
    by_y = sorted(marks, key=lambda mark: mark.y)
    ys, used = [mark.y for mark in by_y], set[Mark]()
    for first in sorted(marks):
        if first in used:
            continue
        line, height = [first], first.height
        aligned_marks = by_y[bisect(ys, first.y - height / 4) : bisect(ys, first.y + height / 4)]
        aligned_marks = [mark for mark in aligned_marks if 0.7 < mark.height / height < 1.43 and mark not in used]
        aligned_marks.sort(key=_BY_X)
        while ahead := _marks_between(
            aligned_marks, line[-1].x + _MIN_LETTER_SPACING * height, line[-1].x + _MAX_LETTER_SPACING * height
        ):
            # Take the tallest mark at this position, since the hole in an O is a mark too. A much taller one than the
            # line has had is a piece of a tile's outline.
            here = [mark for mark in ahead if mark.x < ahead[0].x + height / 3]
            mark = max(here, key=lambda mark: (mark.height < 1.43 * line[-1].height, mark.height))
            if len(line) > 1 and not 0.75 < (mark.x - line[-1].x) / (line[1].x - first.x) < 1.3:
                break
            line.append(mark)
        # Reject a line that skips marks: every second key of a keyboard, or every third letter of a sentence, is evenly
        # spaced too.
        between = (
            one for one in _marks_between(aligned_marks, first.x, line[-1].x) if one.right - one.left > height / 2
        )
        if any(not _marks_between(line, one.x - height / 2, one.x + height / 2) for one in between):
            continue
        if len(line) >= WORD_LENGTH:
            used.update(line)
        if len(line) % WORD_LENGTH == 0:
            yield line


def _marks_between(marks: list[Mark], left: float, right: float) -> list[Mark]:
    """Return the marks whose centres lie between `left` and `right`. `marks` must be sorted from left to right."""
    return marks[bisect(marks, left, key=_BY_X) : bisect_left(marks, right, key=_BY_X)]


def _are_tile_outlines(line: list[Mark]) -> bool:
    """Return whether the marks are too wide for their spacing to be letters, and so are the outlines of tiles."""
    pitch = (line[-1].x - line[0].x) / (len(line) - 1)
    return median(mark.right - mark.left for mark in line) > _MAX_LETTER_WIDTH * pitch


def _rows_until_one_fails(
    picture: Picture, brightness: Brightness, letter_groups: list[list[Mark]]
) -> Iterator[LetterRow]:
    """Yield the row for each group of five letters, and stop at the first group that is not a row of tiles."""
    for letters in letter_groups:
        if not (row := _read_row(picture, brightness, letters)):
            return
        yield row


def _read_row(picture: Picture, brightness: Brightness, letters: list[Mark]) -> LetterRow | None:
    """Return the row that these five marks form, or `None` unless each is a letter in the middle of its own tile."""
    pitch, x = np.polyfit(range(WORD_LENGTH), [mark.x for mark in letters], 1).tolist()
    middles = [x + column * pitch for column in range(WORD_LENGTH)]
    top, bottom = (int(np.median(ends)) for ends in zip(*((mark.top, mark.bottom) for mark in letters), strict=True))
    tiles = []
    for mark, middle in zip(letters, middles, strict=True):
        if mark.height > _MAX_LETTER_HEIGHT * (bottom - top):
            mark = Mark(max(0, round(middle - 0.3 * pitch)), top, round(middle + 0.3 * pitch), bottom)
        if abs(mark.x - middle) > _MAX_OFF_CENTRE * pitch or not (
            tile := read_tile(picture, brightness, mark, middle, _TILE_HALF_WIDTH * pitch)
        ):
            return None
        tiles.append(tile)
    if all(is_same_letter(tile.glyph, tiles[-1].glyph) for tile in tiles[1:]):
        return None  # These are the borders of empty tiles.
    for tile, (start, stop) in zip(tiles, pairwise(middles), strict=False):
        between = picture[
            top:bottom, round(start + _TILE_HALF_WIDTH * pitch) : round(stop - _TILE_HALF_WIDTH * pitch) + 1
        ]
        # Require a gap between tiles that is as tall as the row. The strokes of small print are shorter.
        if np.quantile(difference(between, np.array(tile.colour, np.uint8)), 0.15, axis=0).max() < _MIN_GAP_CONTRAST:
            return None
    return LetterRow(x, (top + bottom) / 2, pitch, bottom - top, tuple(tiles))


def read_tile(picture: Picture, brightness: Brightness, letter: Mark, middle: float, reach: float) -> Tile | None:
    """Return the tile that `letter` is on, or `None` unless all else within `reach` of its middle is one colour."""
    margin = max(1, letter.height // 10)
    left, top = max(0, min(letter.left, round(middle - reach))), max(0, letter.top - margin)
    area = np.s_[top : letter.bottom + margin, left : max(letter.right, round(middle + reach))]
    around = np.ones(brightness[area].shape, bool)
    around[letter.top - top : letter.bottom - top, letter.left - left : letter.right - left] = False
    colour = np.median(picture[area][around], axis=0).astype(np.uint8)
    if (difference(picture[area][around], colour) > INK_THRESHOLD).mean() > 0.15:
        return None
    ink = brightness[letter.top : letter.bottom, letter.left : letter.right]
    contrast = np.abs(ink - np.median(brightness[area][around])).astype(np.uint8)
    red, green, blue = colour.tolist()
    return Tile((red, green, blue), True, contrast=contrast) if contrast.max() > INK_THRESHOLD else None


def _is_keys(row: LetterRow) -> bool:
    """Return whether the letters are five neighbours on a keyboard, which no word's are."""
    return "".join(map(likeliest_letter, row.likenesses)) in _KEY_ROWS


def _has_a_caption(row: LetterRow, marks: list[Mark]) -> bool:
    """Return whether there is text under the row, as there is under a tutorial's example.

    Text is recognised by its position: on a board, any mark under a row is in the middle of a tile. The first tile
    is left out, since Octordle writes the guesses left there.
    """
    beneath = (mark for mark in marks if 0.5 < (mark.y - row.y) / row.pitch < 1.3 and mark.height < 0.6 * row.pitch)
    columns = ((mark.x - row.x) / row.pitch for mark in beneath)
    return sum(0.5 < at < WORD_LENGTH - 0.5 and _MAX_OFF_CENTRE < abs(at - round(at)) < 0.42 for at in columns) > 1
