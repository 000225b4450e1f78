"""The marks in a picture that could be letters. They are found by brightness, which JPEG keeps better than colour."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Brightness = NDArray[np.uint8]
_Numbers = NDArray[np.intp]

_FAINTEST, _PLAINEST = 22, 48
"""The least step in brightness that counts as an outline.

The first applies where all nearby steps are faint, as with white on yellow. The second applies beside strong steps.
"""
_BLOCK = 8
"""The side of a JPEG block. JPEG's ripples stay within a block, and under a third of its strongest step."""
_LOWEST, _WIDEST = 8, 1.8
"""A mark's least height in pixels, and its greatest width as a multiple of its height."""
_MOST_RUNS = 1_500_000
"""A picture with more pieces of outline is noise or a photograph."""


class Mark(NamedTuple):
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


def marks_in(brightness: Brightness, most: int) -> list[Mark]:
    """The box around each connected outline that is not tiny, or the `most` tallest of them."""
    outline = _outline(brightness)
    # The picture's rim is never outline, so no run goes on into the next line.
    changes, width = np.diff(outline.ravel(), prepend=False), outline.shape[1]
    if np.count_nonzero(changes) > 2 * _MOST_RUNS:
        return []
    starts, stops = np.flatnonzero(changes).reshape(-1, 2).T
    firsts, owners = np.unique(_first_runs(starts, stops, width), return_inverse=True)
    left, right, bottom = np.full(len(firsts), width), np.zeros_like(firsts), np.zeros_like(firsts)
    np.minimum.at(left, owners, starts % width)
    np.maximum.at(right, owners, stops % width)
    np.maximum.at(bottom, owners, starts // width + 1)
    top = starts[firsts] // width
    tallest = np.sort(np.argsort(top - bottom, kind="stable")[:most])
    marks = (Mark(*box) for box in np.column_stack([left, top, right, bottom])[tallest].tolist())
    return [mark for mark in marks if mark.height >= _LOWEST]


def could_be_a_letter(mark: Mark) -> bool:
    """Whether the mark is shaped like a letter. A piece of a tile's edge is not, being thinner than an I."""
    return max(3, mark.height / 10) <= mark.right - mark.left <= _WIDEST * mark.height


def _outline(brightness: Brightness) -> NDArray[np.bool_]:
    height, width = brightness.shape
    steps = np.zeros((height + -height % _BLOCK, width + -width % _BLOCK), np.uint8)
    inner = steps[1 : height - 1, 1 : width - 1]
    for one, other in ((brightness[2:, 1:-1], brightness[:-2, 1:-1]), (brightness[1:-1, 2:], brightness[1:-1, :-2])):
        np.maximum(inner, np.maximum(one, other) - np.minimum(one, other), out=inner)
    blocks = steps.reshape(len(steps) // _BLOCK, _BLOCK, -1, _BLOCK)
    strongest = blocks.max(axis=1, keepdims=True).max(axis=3, keepdims=True)
    return np.asarray(blocks > np.clip(strongest // 3, _FAINTEST, _PLAINEST)).reshape(steps.shape)


def _first_runs(starts: _Numbers, stops: _Numbers, width: int) -> _Numbers:
    """For each run of pixels, the first of the runs that it is connected with."""
    first_above = np.searchsorted(stops, starts - width, "right")
    counts = np.searchsorted(starts, stops - width) - first_above
    below = np.repeat(np.arange(len(starts)), counts)
    above = np.arange(len(below)) + np.repeat(first_above - (counts.cumsum() - counts), counts)
    firsts = np.arange(len(starts))
    while (apart := firsts[above] != firsts[below]).any():
        above, below = above[apart], below[apart]
        one, other = firsts[above], firsts[below]
        np.minimum.at(firsts, np.maximum(one, other), np.minimum(one, other))
        while (firsts[firsts] != firsts).any():
            firsts = firsts[firsts]
    return firsts
