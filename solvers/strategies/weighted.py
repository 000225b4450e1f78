"""`weighted`: exact information on each board, weighted by the board's remaining vocabulary."""

import numpy as np

from autordle.solvers.position import Position
from autordle.solvers.reason import Detail, Reason, board_parts, figure, largest, words_on
from autordle.solvers.splits import splits
from autordle.solvers.strategies.base import Greedy, Rewards
from autordle.wordlists.weights import Weights

ANSWER_BONUS = 1.0
"""Bits that a certain answer is worth. It beat 0.5, 2 and 3 on seeded games of all three."""


class Weighted(Greedy):
    unit = "bits"

    def opener(self, position: Position) -> str:
        return "salet"

    def choose(self, position: Position) -> int:
        return super().choose(position) if position.known_answer is None else position.known_answer

    def rewards(self, position: Position) -> Rewards:
        rewards = ANSWER_BONUS * position.chance
        for board, share in zip(splits(position), _shares(position), strict=True):
            rewards += share * board.information
        return rewards

    def reason_for(self, position: Position, word: int) -> Reason | str | None:
        return super().reason_for(position, word) if position.known_answer is None else None

    def breakdown(self, position: Position, word: int, total: float) -> Reason:
        shares, bits = _shares(position), [float(board.information[word]) for board in splits(position)]
        boards = board_parts(position, shares * bits, shares.tolist() if len(shares) > 1 else None)
        board = largest(boards)
        why = f"It tells {figure(board.part / (board.weight or 1))} bits about {words_on(board, position)}."
        if board.weight:
            why += f" Fuller boards weigh more, and that one has {board.weight:.0%} of the weight."
        return Reason(why, Detail(self.unit, total, boards=boards, bonus=ANSWER_BONUS * float(position.chance[word])))


def _shares(position: Position) -> Weights:
    """Each board's weight. Counting effective words keeps a tail of rare ones from inflating it."""
    sizes = np.array([1 / np.square(board.chances).sum() for board in position.likely])
    shares: Weights = sizes / sizes.sum()
    return shares
