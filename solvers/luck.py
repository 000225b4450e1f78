"""Luck as a percentile: where an outcome ranks among those that could have come instead.

A figure is the chance of a worse outcome plus half the chance of an equal one. Its mean is therefore 50 for any guess,
and a guess with only one possible outcome scores exactly 50.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from autordle.solvers.colours import SOLVED_CODE
from autordle.solvers.position import Position
from autordle.wordlists.weights import Weights

_STEPS_A_BIT = 64
"""Doubt is counted in whole steps, so that it can be summed over the boards exactly. A step is about 1% more words."""


@dataclass(frozen=True)
class Luck:
    """The luck of one guess."""

    percentile: int
    odds: tuple[float, ...] = field(repr=False)
    """The chance that the guess had of each percentile from 0 to 100."""


def luck_of_guess(position: Position, guess: str, words_after: Sequence[int]) -> Luck:
    """Return the luck of a guess that left so many likely words on each board in view, where 0 means solved."""
    codes, boards = position.dictionary.codes_for_guess(guess), list[Weights]()
    for board in position.boards:
        colourings = codes[board.words]
        shares = np.bincount(colourings, board.chances)
        possible = np.flatnonzero(shares)
        counts = (0 if code == SOLVED_CODE else len(board.where(colourings == code).likely) for code in possible)
        boards.append(np.bincount([_doubt(position, count) for count in counts], shares[possible]).astype(float))
    doubt, odds = sum(_doubt(position, count) for count in words_after), _odds_of_sum(boards)
    # A word that has no weight on the solver's list can leave more doubt than any outcome that it foresaw.
    odds = np.pad(odds, (0, max(0, doubt + 1 - len(odds))))
    percentiles = 100 - _percentiles(odds)
    return Luck(int(percentiles[doubt]), tuple(np.bincount(percentiles, odds, minlength=101).tolist()))


def luck_of_game(guesses: Sequence[Luck]) -> int:
    """Return the percentile of the guesses' total luck, among the totals that the same guesses could have had."""
    totals = _odds_of_sum(np.array(luck.odds) for luck in guesses)
    return int(_percentiles(totals)[sum(luck.percentile for luck in guesses)])


def _doubt(position: Position, words: int) -> int:
    """Measure how far a board with so many words is from solved. After the last guess, any number is as bad as one."""
    return min(words, 1) if position.left == 1 else round(_STEPS_A_BIT * math.log2(1 + words))


def _odds_of_sum(parts: Iterable[Weights]) -> Weights:
    """Return the chance of each sum of independent whole numbers, given the chance of each value of each."""
    odds: Weights = reduce(np.convolve, parts)
    return odds


def _percentiles(odds: Weights) -> NDArray[np.int64]:
    """Return the percentile of each whole number from 0 up, given the chance of each."""
    percentiles: NDArray[np.int64] = np.rint(100 * (odds.cumsum() - odds / 2)).astype(np.int64)
    return percentiles
