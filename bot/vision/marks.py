"""Finds the marks in a picture: the connected outlines, some of which are letters.

Marks are found by brightness, because JPEG preserves brightness better than colour.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autordle.bot.vision.picture import INK_THRESHOLD

Brightness = NDArray[np.uint8]
_Indices = NDArray[np.intp]

_LOW_EDGE_THRESHOLD, _HIGH_EDGE_THRESHOLD = 22, 48
"""The bounds on the step in brightness that a pixel must exceed to count as an edge.

The low threshold applies where all nearby steps are faint, as with white on yellow. The high one applies beside strong
steps.
"""
_JPEG_BLOCK = 8
"""The side of a JPEG block. JPEG's artefacts stay within a block, and under a third of its strongest step."""
_MIN_HEIGHT, _MAX_ASPECT_RATIO = 8, 1.8
"""A mark's minimum height in pixels, and a letter's maximum width as a multiple of its height."""
_MAX_MARKS = 3000
"""Full Octordle boards have up to 128 rows, and 10 marks to a row."""
_MAX_RUNS = 1_500_000
"""A picture with more horizontal runs of edge pixels than this is noise or a photograph."""


class Mark(NamedTuple):
    """The bounding box of one connected outline, in pixels. `x` and `y` give its centre."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def height(self) -> int:
        return self.bottom - self.top


def find_marks(brightness: Brightness) -> list[Mark]:
    """Return the bounding box of each connected outline that is not tiny, keeping only the tallest if there are many.

    Return no marks if the picture has so many edges that it must be noise or a photograph.
    """
    edges = _edge_mask(brightness)
    # The picture's border pixels are never edges, so no run wraps onto the next line.
    changes, width = np.diff(edges.ravel(), prepend=False), edges.shape[1]
    if np.count_nonzero(changes) > 2 * _MAX_RUNS:
        return []
    starts, stops = np.flatnonzero(changes).reshape(-1, 2).T
    first_runs, components = np.unique(_label_components(starts, stops, width), return_inverse=True)
    left, right, bottom = np.full(len(first_runs), width), np.zeros_like(first_runs), np.zeros_like(first_runs)
    np.minimum.at(left, components, starts % width)
    np.maximum.at(right, components, stops % width)
    np.maximum.at(bottom, components, starts // width + 1)
    top = starts[first_runs] // width
    tallest = np.sort(np.argsort(top - bottom, kind="stable")[:_MAX_MARKS])
    marks = (Mark(*box) for box in np.column_stack([left, top, right, bottom])[tallest].tolist())
    return [mark for mark in marks if mark.height >= _MIN_HEIGHT]


def could_be_a_letter(mark: Mark, brightness: Brightness) -> bool:
    """Return whether the mark looks like a whole letter.

    A piece of a tile's edge does not, as it is thinner than an I or fainter than ink. A mark at the picture's top or
    bottom may be cut off.
    """
    return (
        mark.top > 1
        and mark.bottom < len(brightness) - 1
        and max(3, mark.height / 10) <= mark.right - mark.left <= _MAX_ASPECT_RATIO * mark.height
        and bool(np.ptp(brightness[mark.top : mark.bottom, mark.left : mark.right]) > INK_THRESHOLD)
    )


def _edge_mask(brightness: Brightness) -> NDArray[np.bool_]:
    """Return a mask of the pixels where the brightness changes sharply, padded to whole JPEG blocks.

    Each block has its own threshold, so that faint letters are found and JPEG's artefacts are not.
    """
    height, width = brightness.shape
    steps = np.zeros((height + -height % _JPEG_BLOCK, width + -width % _JPEG_BLOCK), np.uint8)
    inner = steps[1 : height - 1, 1 : width - 1]
    for one, other in ((brightness[2:, 1:-1], brightness[:-2, 1:-1]), (brightness[1:-1, 2:], brightness[1:-1, :-2])):
        np.maximum(inner, np.maximum(one, other) - np.minimum(one, other), out=inner)
    blocks = steps.reshape(len(steps) // _JPEG_BLOCK, _JPEG_BLOCK, -1, _JPEG_BLOCK)
    strongest = blocks.max(axis=1, keepdims=True).max(axis=3, keepdims=True)
    return np.asarray(blocks > np.clip(strongest // 3, _LOW_EDGE_THRESHOLD, _HIGH_EDGE_THRESHOLD)).reshape(steps.shape)


def _label_components(starts: _Indices, stops: _Indices, width: int) -> _Indices:
    """Label each horizontal run of pixels with the index of the first run in its connected component.

    `starts` and `stops` are the runs' offsets in the flattened picture. Runs that touch on adjacent lines are merged by
    a vectorised union-find.
    """
    first_above = np.searchsorted(stops, starts - width, "right")
    counts = np.searchsorted(starts, stops - width) - first_above
    below = np.repeat(np.arange(len(starts)), counts)
    above = np.arange(len(below)) + np.repeat(first_above - (counts.cumsum() - counts), counts)
    labels = np.arange(len(starts))
    while (unmerged := labels[above] != labels[below]).any():
        above, below = above[unmerged], below[unmerged]
        one, other = labels[above], labels[below]
        np.minimum.at(labels, np.maximum(one, other), np.minimum(one, other))
        while (labels[labels] != labels).any():
            labels = labels[labels]
    return labels
