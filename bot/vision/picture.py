"""Reads rows of tiles at known columns of a screenshot: each tile's colour, and the letter drawn on it, called its ink.

This module works on pixels alone, and does not depend on a browser.
"""

import io
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from autordle.bot.vision.glyphs import Glyph, glyph_of
from autordle.bot.vision.shades import Colour
from autordle.wordlists import WORD_LENGTH

Picture = NDArray[np.uint8]
"""An RGB image, indexed by line, column and channel."""

INK_THRESHOLD = 48
"""A pixel is ink if it differs from its tile's colour by more than this in some channel."""
EDGE_THRESHOLD = 3
"""A tile differs from whatever is beside it by more than this in some channel."""
_SAMPLED_WIDTH = 0.8
"""The fraction of a tile's width that is examined, which leaves out borders and round corners."""
# These are multiples of the pitch, which is the distance from one tile's middle to the next.
_MIN_ROW_HEIGHT, _MAX_ROW_HEIGHT, _MAX_ROW_GAP = 0.22, 1.8, 0.45
_MIN_LETTER_HEIGHT, _MAX_CARET_WIDTH = 0.12, 0.09


@dataclass(frozen=True)
class Lane:
    """The horizontal position of five columns of tiles. Boards that are stacked vertically share one lane."""

    x: float
    """The middle of the first column."""
    pitch: float
    """The distance from one column's middle to the next."""
    width: float
    """The width of a tile's face."""


@dataclass(frozen=True)
class Tile:
    """One tile in a picture: its background colour, and whether a letter or caret is drawn on it."""

    colour: Colour
    inked: bool
    thin: bool = field(default=False, compare=False)
    """Whether the tile's ink is one upright stroke, such as an I or a caret."""
    contrast: NDArray[np.uint8] | None = field(default=None, compare=False, repr=False)
    """How far each pixel is from the tile's colour. Only an inked tile has this."""

    @cached_property
    def glyph(self) -> Glyph:
        """The shape of the tile's letter. The tile must be inked."""
        assert self.contrast is not None
        return glyph_of(self.contrast)


@dataclass(frozen=True)
class TileRow:
    """A row of five tiles, with the lines of pixels at which it starts and stops."""

    top: int
    bottom: int
    tiles: tuple[Tile, ...]
    joined: bool
    """Whether another row is directly above this one."""

    @property
    def full(self) -> bool:
        """Whether every tile has ink on it."""
        return all(tile.inked for tile in self.tiles)

    @property
    def blank(self) -> bool:
        """Whether no tile has ink on it."""
        return not any(tile.inked for tile in self.tiles)

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(tile.colour for tile in self.tiles)


def decode_png(png: bytes) -> Picture | None:
    """Decode a PNG into an RGB picture. Return `None` if it is damaged or too large."""
    try:
        with Image.open(io.BytesIO(png)) as image:
            return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    except (OSError, Image.DecompressionBombError):
        return None


def difference(one: Picture, other: Picture) -> NDArray[np.uint8]:
    """Return, for each pixel, the greatest difference between the two pictures in any channel."""
    apart = np.maximum(one, other) - np.minimum(one, other)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]))


def runs(marked: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Return the start and the exclusive stop of each run of true values."""
    changes = np.flatnonzero(np.diff(marked, prepend=False, append=False)).tolist()
    return list(zip(changes[0::2], changes[1::2], strict=True))


def find_tile_rows(picture: Picture, lane: Lane) -> list[TileRow]:
    """Return every row of five tiles in a lane, from the top.

    Rows are found by their edges, so their height need not be known.
    """
    half_width, outside = round(lane.width * _SAMPLED_WIDTH / 2), round(lane.width / 2 + lane.pitch * 0.12) + 2
    middles = [round(lane.x + column * lane.pitch) for column in range(WORD_LENGTH)]
    if middles[0] < half_width or middles[-1] + half_width >= picture.shape[1]:
        return []
    strips = [picture[:, middle - half_width : middle + half_width + 1] for middle in middles]
    sides = (
        picture[:, max(0, middles[0] - outside) : middles[0] - half_width + 1],
        picture[:, middles[-1] + half_width : middles[-1] + outside + 1],
    )
    gaps = picture[:, [round(middle + lane.pitch / 2) for middle in middles[:-1]]]
    # Count the tiles that have a horizontal edge on each line. An edge spans a whole tile, which no stroke of a letter
    # does. Adjacent lines are taken together, since the edge's corners may come a line or two later.
    edge_counts = np.zeros(len(picture), int)
    for strip in strips:
        sample = strip[:, :: max(1, half_width // 8)]
        steps = difference(sample[1:], sample[:-1]) > EDGE_THRESHOLD
        edge_counts[1:-1] += (steps[1:] | steps[:-1]).mean(axis=1) > 0.9
    rows: list[TileRow] = []
    for top, bottom in runs(edge_counts <= WORD_LENGTH // 2):
        if not _MIN_ROW_HEIGHT * lane.pitch <= bottom - top + 2 <= _MAX_ROW_HEIGHT * lane.pitch:
            continue
        if not all(np.ptp(side[(top + bottom) // 2], axis=0).max() > EDGE_THRESHOLD for side in sides):
            continue  # This is the space between two boards.
        quarter = (bottom - top) // 4
        if np.count_nonzero(np.ptp(gaps[top + quarter : bottom - quarter], axis=0).max(axis=1) > INK_THRESHOLD) > 1:
            continue  # Text runs across the gaps between tiles, so this is a title or a bar of buttons.
        inset = max(1, (bottom - top) // 16)
        tiles = [tile for strip in strips if (tile := _read_tile(strip[top + inset : bottom - inset], lane.pitch))]
        if len(tiles) == WORD_LENGTH:
            joined = bool(rows) and top - rows[-1].bottom <= _MAX_ROW_GAP * lane.pitch
            rows.append(TileRow(top, bottom, tuple(tiles), joined))
    return rows


def _read_tile(pixels: Picture, pitch: float) -> Tile | None:
    """Return the tile that these pixels show, or `None` unless they are one colour apart from a central letter."""
    if len(pixels) < 2:
        return None
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    median = np.sort(border, axis=0)[len(border) // 2]
    red, green, blue = median.tolist()
    contrast = difference(pixels, median)
    ink = contrast > INK_THRESHOLD
    if not ink.any():
        return Tile((red, green, blue), False)
    if ink[0].mean() > 0.5 or ink[-1].mean() > 0.5 or ink.mean() > 0.7:
        return None
    if ink.any(axis=1).sum() < _MIN_LETTER_HEIGHT * pitch:
        return Tile((red, green, blue), False)
    return Tile((red, green, blue), True, bool(ink.any(axis=0).sum() <= _MAX_CARET_WIDTH * pitch), contrast)
