"""Compares the shapes of the letters on tiles.

No letter is recognised here, as it is in `alphabet`. A shape is only compared with other shapes in the same font.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Glyph = NDArray[np.float64]
"""The shape of a letter as a unit vector, independent of its size, position and colours.

The dot product of two glyphs is their similarity, which is 1 for identical shapes.
"""

_GLYPH_SIZE = 16
_MIN_SIMILARITY, _IDENTICAL_SIMILARITY = 0.85, 0.995
_SIMILARITY_TOLERANCE = 0.03
"""A glyph may match another letter better than its own by this much, and still be accepted."""


def glyph_of(contrast: NDArray[np.uint8]) -> Glyph:
    """Return the glyph of the letter on a tile: its shape, centred, scaled to a fixed size and blurred.

    `contrast` holds how far each pixel is from the tile's colour.
    """
    # The centre and spread of the ink are steadier than its bounds, which move by whole pixels.
    lines, columns = np.nonzero(contrast > contrast.max() // 8)
    weights = contrast[lines, columns].astype(np.float64)
    x, y = (float(np.average(positions + 0.5, weights=weights)) for positions in (columns, lines))
    variances = (
        np.average((positions + 0.5 - mid) ** 2, weights=weights) for positions, mid in ((columns, x), (lines, y))
    )
    radius = 2.2 * max(*map(math.sqrt, variances), 1.0)
    margin = int(radius) + 2
    box = (x + margin - radius, y + margin - radius, x + margin + radius, y + margin + radius)
    small = Image.fromarray(np.pad(contrast, margin)).resize((_GLYPH_SIZE, _GLYPH_SIZE), Image.Resampling.BILINEAR, box)
    glyph = np.asarray(small.filter(ImageFilter.GaussianBlur(0.8)), dtype=np.float64).ravel()
    glyph -= glyph.mean()
    return glyph / (float(np.linalg.norm(glyph)) or 1.0)


def is_same_letter(one: Glyph, other: Glyph) -> bool:
    """Return whether two glyphs are similar enough to be the same letter."""
    return float(one @ other) >= _MIN_SIMILARITY


def could_spell(glyphs: Sequence[Glyph], letters: str, known: Mapping[str, Glyph]) -> bool:
    """Return whether the glyphs could spell `letters`.

    A letter that was seen before, in `known` or earlier in `letters`, must look as it did then. A new letter must not
    look identical to any other.
    """
    seen = dict(known)
    for glyph, letter in zip(glyphs, letters, strict=True):
        similarity = {other: float(glyph @ mark) for other, mark in seen.items()}
        best = max(similarity.values(), default=0.0)
        if letter not in seen:
            if best >= _IDENTICAL_SIMILARITY:
                return False
            seen[letter] = glyph
        elif similarity[letter] < max(_MIN_SIMILARITY, best - _SIMILARITY_TOLERANCE):
            return False
    return True
