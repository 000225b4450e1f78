"""How every guess would split a vocabulary into classes of equal colours."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from autordle.solvers.colours import CODES, Bytes, feedback_codes
from autordle.solvers.lexicon import Dictionary
from autordle.solvers.position import Vocabulary

Scores = NDArray[np.float32]

_PAIRWISE_BELOW = 40
"""Comparing all pairs beats histograms on vocabularies smaller than this."""
_BLOCK = 128


@lru_cache(maxsize=256)
def information(dictionary: Dictionary, board: Vocabulary) -> Scores:
    """The entropy of each guess's colouring, in bits."""
    return -_expected(dictionary.codes(board.words), board, np.log2)


@lru_cache(maxsize=256)
def words_left(dictionary: Dictionary, board: Vocabulary, only: tuple[int, ...] | None = None) -> Scores:
    """The expected size of the vocabulary after each guess. Guesses outside `only` count as telling nothing."""
    shares = np.ones(len(dictionary.words), np.float32)
    if only is None:
        shares = _expected(dictionary.codes(board.words), board, np.asarray)
    else:
        codes = feedback_codes(dictionary.letters[:, only], dictionary.letters[:, board.words])
        shares[list(only)] = _expected(codes, board, np.asarray)
    return shares * np.float32(len(board))


def _expected(codes: Bytes, board: Vocabulary, value: Callable[[Scores], Scores]) -> Scores:
    """For each guess, the mean of `value(chance of the answer's class)` over the answers."""
    chances = board.chances.astype(np.float32)
    count, guesses = codes.shape
    total = np.zeros(guesses, np.float32)
    if count < _PAIRWISE_BELOW:
        for row, chance in zip(codes, chances, strict=True):
            same = codes == row
            if chances[0] == chances[-1]:
                shares = same.view(np.uint8).sum(axis=0, dtype=np.uint8) * chance
            else:
                shares = np.einsum("a,ag->g", chances, same)
            total += chance * value(shares)
        return total
    for start in range(0, guesses, _BLOCK):
        block = codes[:, start : start + _BLOCK]
        width = block.shape[1]
        classes = block + np.arange(width) * CODES
        masses = np.bincount(classes.ravel(), np.repeat(board.chances, width), width * CODES)
        total[start : start + width] = np.einsum("a,ag->g", board.chances, value(masses.astype(np.float32)[classes]))
    return total
