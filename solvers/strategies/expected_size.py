"""`expected-size` and `expected-size-fast`: leave as few words as possible, on average. After Julia Kozak."""

import random

import numpy as np

from autordle.solvers.lexicon import Mask
from autordle.solvers.position import Position
from autordle.solvers.reason import Detail, Reason, board_parts, figure
from autordle.solvers.splits import splits
from autordle.solvers.strategies.base import Greedy, Rewards

OPENERS = 20


class ExpectedSize(Greedy):
    unit = "words left"

    def opener(self, position: Position) -> str:
        word, _ = random.Random(position.seed).choice(self.rank(position, OPENERS))
        return position.dictionary.words[word]

    def rewards(self, position: Position) -> Rewards:
        rewards = np.zeros(len(position.dictionary.words))
        for board, split in zip(position.likely, splits(position, among=self.scored(position)), strict=True):
            rewards -= len(board) * split.share_left
        return rewards

    def reason_for(self, position: Position, word: int) -> Reason | str | None:
        """Once every answer is known, all words leave as many."""
        return super().reason_for(position, word) if max(map(len, position.likely)) > 1 else None

    def breakdown(self, position: Position, word: int, total: float) -> Reason:
        boards = zip(position.likely, splits(position, among=self.scored(position)), strict=True)
        parts = board_parts(position, [len(board) * split.share_left[word] for board, split in boards])
        among = "Of the words that fit, it" if (self.playable(position) == (position.chance > 0)).all() else "It"
        why = f"{among} should leave the fewest: {figure(total)} of {sum(part.words for part in parts):,} words."
        return Reason(why, Detail(self.unit, total, boards=parts))

    def scored(self, position: Position) -> Mask | None:
        """The guesses worth scoring, if not all."""
        return None

    def rank(self, position: Position, count: int) -> list[tuple[int, float]]:
        return [(word, -reward) for word, reward in super().rank(position, count)]


class ExpectedSizeFast(ExpectedSize):
    """Considers only guesses that fit the colours, so a family such as _IGHT can trap it."""

    def playable(self, position: Position) -> Mask:
        return position.chance > 0

    def scored(self, position: Position) -> Mask:
        return self.playable(position)
