"""How every guess would split a vocabulary into classes of equal colours."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autordle.solvers.colours import CODES, Bytes, feedback_codes
from autordle.solvers.lexicon import Dictionary
from autordle.solvers.position import Vocabulary

Scores = NDArray[np.float32]

_PAIRWISE_BELOW = 40
"""Comparing all pairs beats histograms on vocabularies smaller than this."""
_BLOCK = 128


class Splits(NamedTuple):
    """One figure for each guess."""

    information: Scores
    """The entropy of its colouring, in bits."""
    next_hit: Scores
    """The chance that a word drawn from those still fitting afterwards is the answer."""


@lru_cache(maxsize=200)
def splits(dictionary: Dictionary, board: Vocabulary) -> Splits:
    information, next_hit = np.empty((2, len(dictionary.words)), np.float32)
    chances = board.chances.astype(np.float32)
    for guesses, shares in _class_shares(dictionary.codes(board.words), board):
        information[guesses] = -np.einsum("a,ag->g", chances, np.log2(shares))
        next_hit[guesses] = np.einsum("a,ag->g", chances * chances, 1 / shares)
    return Splits(information, next_hit)


@lru_cache(maxsize=200)
def words_left(dictionary: Dictionary, board: Vocabulary, only: tuple[int, ...] | None = None) -> Scores:
    """The expected size of the vocabulary after each guess. Guesses outside `only` count as telling nothing."""
    sizes = np.full(len(dictionary.words), len(board), np.float32)
    if only is None:
        scored, codes = np.arange(len(sizes)), dictionary.codes(board.words)
    else:
        scored = np.array(only)
        codes = feedback_codes(dictionary.letters.take(scored, axis=1), dictionary.letters[:, board.words])
    for guesses, shares in _class_shares(codes, board):
        sizes[scored[guesses]] = np.einsum("a,ag->g", board.chances, shares) * len(board)
    return sizes


def _class_shares(codes: Bytes, board: Vocabulary) -> Iterator[tuple[slice, Scores]]:
    """Block by block, `shares[answer, guess]`: the chance of the class that the answer would fall in."""
    count, guesses = codes.shape
    if count < _PAIRWISE_BELOW:
        chances = board.chances.astype(np.float32)
        if chances[0] == chances[-1]:
            sizes = np.zeros_like(codes)
            for row in codes:
                sizes += (codes == row).view(np.uint8)
            yield slice(None), sizes * chances[0]
        else:
            yield slice(None), np.stack([np.einsum("a,ag->g", chances, codes == row) for row in codes])
        return
    for start in range(0, guesses, _BLOCK):
        block = codes[:, start : start + _BLOCK]
        width = block.shape[1]
        classes = block + np.arange(width) * CODES
        masses = np.bincount(classes.ravel(), np.repeat(board.chances, width), width * CODES)
        yield slice(start, start + width), masses.astype(np.float32)[classes]
