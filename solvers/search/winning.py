"""The chance of winning from a position, drawn from the charge that each search makes for a loss."""

import numpy as np

from autordle.solvers.position import Position
from autordle.solvers.search.exact import ExactSearch
from autordle.solvers.search.exact_kernel import LOSS
from autordle.solvers.search.rollouts import Rollouts
from autordle.solvers.strategies.best import searched_words

GAMES = 2000
"""Enough to put a chance within about two percentage points."""


class _Losses(Rollouts):
    """Rollouts in which a loss costs one, and nothing else costs anything."""

    def __init__(self, position: Position, guess: int) -> None:
        super().__init__(position, np.array([guess]))
        self._arena = self._arena._replace(miss_cost=np.zeros_like(self._arena.miss_cost), loss_cost=1.0)


def chance_of_winning(position: Position, guess: int) -> float:
    """With good play, which on several boards starts with `guess`. Zero only if they outnumber the guesses left."""
    if position.spare < 0:
        return 0.0
    if len(position.boards) + position.hidden > 1:
        loss = float(_Losses(position, guess).costs(GAMES)[0])
    else:
        search = ExactSearch(
            position.dictionary, searched_words(position), position.allowed, position.left, hard=position.hard
        )
        cost = search.best(position.left).cost
        # The rest of the cost is the guesses, from one to all that are left: at most 0.01 of a loss.
        loss = (cost - (1 + position.left) / 2) / LOSS
    return min(max(1 - loss, 0.001), 1.0)
