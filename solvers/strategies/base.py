"""The shape of a strategy, and the tie-break that all of them share."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autordle.solvers.lexicon import Indices, Mask
from autordle.solvers.position import Position
from autordle.solvers.reason import Detail, Reason, figure

Rewards = NDArray[np.floating[Any]]


class Strategy(ABC):
    """A rule for the next guess. It may cache, but keeps no game state."""

    unit: str = "score"
    """What the figures of `rank` mean."""

    @abstractmethod
    def choose(self, position: Position) -> int:
        """The index of the word to play."""

    @abstractmethod
    def rank(self, position: Position, count: int) -> list[tuple[int, float]]:
        """The best guesses by this strategy's own measure, each with its figure."""

    def opener(self, position: Position) -> str | None:
        """A first guess that is fixed in advance, if the strategy has one."""
        return None

    def reason_for(self, position: Position, word: int) -> Reason | str | None:
        """Why it chose `word`, if it can say. It is asked only when someone is shown the reason."""
        return None


class Greedy(Strategy):
    """Plays the guess with the highest reward."""

    @abstractmethod
    def rewards(self, position: Position) -> Rewards:
        """A reward for every word of the dictionary."""

    def playable(self, position: Position) -> Mask:
        """With no guess to spare, only possible answers are played."""
        return position.allowed if position.spare > 0 else position.chance > 0

    def choose(self, position: Position) -> int:
        known = position.known_answer if position.spare <= 0 else None
        return self.rank(position, 1)[0][0] if known is None else known

    def rank(self, position: Position, count: int) -> list[tuple[int, float]]:
        rewards = self.rewards(position)
        return [(int(word), float(rewards[word])) for word in top(rewards, position, self.playable(position), count)]

    def reason_for(self, position: Position, word: int) -> Reason | str | None:
        (first, total), *others = self.rank(position, 2)
        if first != word or (position.spare <= 0 and word == position.known_answer):
            return None
        reason = self.breakdown(position, word, total)
        for second, reward in others:
            reason = reason.ahead_of(position.dictionary.words[second], abs(total - reward))
        return reason

    def breakdown(self, position: Position, word: int, total: float) -> Reason:
        """How `word` comes by `total`, its figure in `rank`."""
        return Reason(f"It has the highest reward, {figure(total)}.", Detail(self.unit, total))


def top(rewards: Rewards, position: Position, among: Mask, count: int) -> Indices:
    """The words with the highest rewards; ties go to the likelier answer, then to the alphabet.

    Rewards are rounded first, so that the last bits of a sum do not decide.
    """
    words = np.flatnonzero(among)
    values = rewards[words].astype(float)
    values = np.rint(values * (1e5 / max(float(np.abs(values).max()), 1e-9)))
    if count < len(words):
        keep = values >= (values.max() if count == 1 else np.partition(values, -count)[-count])
        words, values = words[keep], values[keep]
    return words[np.lexsort((words, -position.chance[words], -values))[:count]]
