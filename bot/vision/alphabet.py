"""Recognises the capital letter on a tile, by comparing its outline with letters that are drawn here.

The models are drawn in Pillow's built-in font, with a few strokes added where common fonts differ from it. Outlines are
compared by the directions of their edges, which depend little on a font's weight and width.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import median
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

UNSEEN = "?"
"""Stands for a letter or a colour that a picture does not show."""

Likeness = NDArray[np.float64]
"""How much a shape is like each letter from A to Z, from 0 to 1."""

# These three were chosen on 5,200 capitals: 20 sans-serif faces at 13 to 64 pixels, plain and as JPEG of quality 60.
_MIN_LIKENESS = 0.83
"""A shape that is less like every letter is not read, as it may be partly covered. None of those capitals was."""
CLOSE_BEHIND = 0.012
"""A letter whose likeness is this near to the best is possible too. The true one led by 0.007 or more."""
FAR_BEHIND = 0.035
"""A letter whose likeness is this far from the best is ruled out. The nearest wrong one was further for 95% of them."""
_MAX_SHORTFALL, _CLEAR_LEAD = 0.053, 0.12
"""A shape is unsure if its best likeness is this far under its row's usual one, and leads the next by less than this.

Letters that a drawn mouse pointer made look like another fell short by 0.054 or more, and led by up to 0.105. On the
saved builds of the sites, all but one of the clean letters that fell as short led by 0.13 or more.
"""

_SIDE, _CELLS, _DIRECTIONS = 32, 8, 8
"""A letter is scaled to a square of `_SIDE` pixels, and its edges are summed by direction in `_CELLS` by `_CELLS`."""
_FONT_SIZE = 56
_WEIGHTS = (0, 1, 2)
"""How many pixels are added around a model's strokes, which gives regular, medium and bold."""

_Stroke = list[tuple[float, float]]
_OTHER_FORMS: list[tuple[str, str, list[_Stroke]]] = [
    (
        "C",
        "",
        [[(0.8, 0.1), (0.5, 0.03), (0.24, 0.1), (0.08, 0.32), (0.08, 0.68), (0.24, 0.9), (0.5, 0.97), (0.8, 0.9)]],
    ),
    ("I", "", [[(0.5, 0), (0.5, 1)], [(0.28, 0), (0.72, 0)], [(0.28, 1), (0.72, 1)]]),
    ("J", "", [[(0.5, 0), (0.5, 1.05), (0.46, 1.19), (0.36, 1.26), (0.22, 1.27)]]),
    ("J", "", [[(0.5, 0), (0.5, 0.78), (0.46, 0.92), (0.34, 1), (0.16, 0.98)]]),
    ("J", "", [[(0.2, 0), (0.5, 0), (0.5, 0.78), (0.46, 0.92), (0.3, 1), (0.05, 0.96)]]),
    ("M", "", [[(0, 1), (0, 0), (0.08, 0), (0.45, 0.72), (0.82, 0), (0.9, 0), (0.9, 1)]]),
    ("Q", "O", [[(0.55, 0.7), (0.95, 1.05)]]),
    ("Q", "O", [[(0.58, 1), (0.82, 1.2)]]),
    ("Q", "O", [[(0.48, 1), (0.54, 1.17), (0.64, 1.23), (0.85, 1.23)]]),
    ("R", "P", [[(0.38, 0.58), (0.7, 1)]]),
]
"""Forms that other fonts give a letter: the letter, a letter of the font to start from, and the strokes to add.

A stroke's points are in multiples of a capital's height, from its top left.
"""


def likeness_of(contrast: NDArray[np.uint8]) -> Likeness | None:
    """Return how much the shape on a tile is like each letter, or `None` if it is like none of them.

    `contrast` holds how far each pixel is from the tile's colour.
    """
    letters, outlines = _models()
    likeness = np.zeros(len(ascii_uppercase))
    np.maximum.at(likeness, letters, outlines @ _outline_of(contrast))
    return likeness if likeness.max() >= _MIN_LIKENESS else None


def without_poor_matches(row: Sequence[Likeness | None]) -> list[Likeness | None]:
    """Return a row's likenesses, with `None` for each shape that matches poorly and could be another letter."""
    usual = median([one.max() for one in row if one is not None] or [0])

    def is_sure(likeness: Likeness) -> bool:
        second, best = np.sort(likeness)[-2:]
        return bool(usual - best < _MAX_SHORTFALL or best - second >= _CLEAR_LEAD)

    return [one if one is not None and is_sure(one) else None for one in row]


def likeliest_letter(likeness: Likeness | None) -> str:
    """Return the letter that a shape is most like, in lower case, or `UNSEEN` for no likeness."""
    return UNSEEN if likeness is None else ascii_uppercase[likeness.argmax()].lower()


def could_be_same_letter(one: Likeness, other: Likeness) -> bool:
    """Return whether some letter is nearly the likeliest for both shapes."""
    return bool(one.max() + other.max() - (one + other).max() <= FAR_BEHIND)


@cache
def _models() -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Return each model's place in the alphabet, and its outline."""
    letters, drawings = zip(*_drawings(), strict=True)
    outlines = [_outline_of(np.asarray(drawing.crop(drawing.getbbox()))) for drawing in drawings]
    return np.array([ascii_uppercase.index(letter) for letter in letters]), np.array(outlines)


def _drawings() -> Iterator[tuple[str, Image.Image]]:
    """Yield each form of each letter, in each weight."""
    font, margin = ImageFont.load_default(_FONT_SIZE), _FONT_SIZE // 4
    _, top, _, bottom = font.getbbox("H")
    for letter, base, strokes in [*((letter, letter, []) for letter in ascii_uppercase), *_OTHER_FORMS]:
        for weight in _WEIGHTS:
            drawing = Image.new("L", (_FONT_SIZE + 2 * margin,) * 2)
            pen = ImageDraw.Draw(drawing)
            pen.text((margin, margin - top), base, 255, font, stroke_width=weight)
            for stroke in strokes:
                points = [(margin + x * (bottom - top), margin + y * (bottom - top)) for x, y in stroke]
                pen.line(points, 255, _FONT_SIZE // 11 + 2 * weight, "curve")
            yield letter, drawing


def _outline_of(contrast: NDArray[np.uint8]) -> NDArray[np.float64]:
    """Return a unit vector that says how much of a shape's edge runs in each direction, in each part of the shape."""
    pixels = np.asarray(_normalised(contrast).filter(ImageFilter.GaussianBlur(0.8)), dtype=np.float64)
    down, across = np.gradient(pixels)
    direction = np.arctan2(down, across) * _DIRECTIONS / math.tau
    apart = (direction - np.arange(_DIRECTIONS)[:, None, None] + _DIRECTIONS / 2) % _DIRECTIONS - _DIRECTIONS / 2
    edges = np.hypot(down, across) * np.maximum(0, 1 - np.abs(apart))
    outline = (_cell_weights() @ edges @ _cell_weights().T).ravel() ** 0.7
    return np.asarray(outline / (float(np.linalg.norm(outline)) or 1.0))


@cache
def _cell_weights() -> NDArray[np.float64]:
    """Return how much each line of pixels counts towards each line of cells. Cells overlap, to forgive small shifts."""
    offsets = (np.arange(_SIDE) + 0.5) * _CELLS / _SIDE - (np.arange(_CELLS)[:, None] + 0.5)
    return np.asarray(np.exp(-((offsets / 0.8) ** 2)))


def _normalised(contrast: NDArray[np.uint8]) -> Image.Image:
    """Return the shape without its faint noise, centred in a square and stretched to nearly fill it."""
    ink = np.clip((contrast / max(1, int(contrast.max())) - 0.15) / 0.7, 0, 1)
    spans = []
    for profile in (ink.sum(axis=0) + 1e-9, ink.sum(axis=1) + 1e-9):
        positions = np.arange(len(profile)) + 0.5
        middle = float(np.average(positions, weights=profile))
        spans.append((middle, 2.3 * math.sqrt(np.average((positions - middle) ** 2, weights=profile) + 0.1)))
    (x, half_width), (y, half_height) = spans
    half_width = max(half_width, 0.55 * half_height)  # An I must stay narrow.
    margin = int(max(half_width, half_height)) + 2
    box = (x + margin - half_width, y + margin - half_height, x + margin + half_width, y + margin + half_height)
    padded = Image.fromarray(np.pad((ink * 255).astype(np.uint8), margin))
    return padded.resize((_SIDE, _SIDE), Image.Resampling.BICUBIC, box)
