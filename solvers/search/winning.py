"""The chance of winning from a position, found by playing it out."""

import numpy as np

from autordle.solvers.position import Position
from autordle.solvers.search.play_out import played_out
from autordle.solvers.search.rollouts import Rollouts
from autordle.solvers.strategies.best import RARE_WORDS_UP_TO, words_played_out

GAMES = 2000
"""Enough to put a chance within about two percentage points."""


class _Losses(Rollouts):
    """Rollouts in which a loss costs one, and nothing else costs anything."""

    def __init__(self, position: Position, guess: int) -> None:
        super().__init__(position, np.array([guess]))
        self._arena = self._arena._replace(miss_cost=np.zeros_like(self._arena.miss_cost), loss_cost=1.0)


def chance_of_winning(position: Position, guess: int) -> float:
    """If `guess` is played and the search takes over. Zero only if the boards outnumber the guesses left."""
    if position.spare < 0:
        return 0.0
    if len(position.boards) + position.hidden > 1:
        loss = float(_Losses(position, guess).costs(GAMES)[0])
    else:
        [lengths] = played_out(position, words_played_out(position), [guess], RARE_WORDS_UP_TO)
        loss = float(lengths[position.left + 1 :].sum())
    return min(max(1 - loss, 0.001), 1.0)
