"""What a strategy is given: the words that each board still allows, and the guesses that may be played.

docs/how-it-solves.md describes these classes for those who write a strategy, and defines the terms used here.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations

import numpy as np
from numpy.typing import NDArray

from autordle.configs.rules import Rules
from autordle.solvers.errors import AllRefusedError, ContradictionError
from autordle.solvers.history import Clues, History, clues_of
from autordle.solvers.lexicon import Dictionary, Indices, Lexicon, Mask
from autordle.wordlists.weights import Weights

NEGLIGIBLE = 0.004
"""A word this much lighter than its board's likeliest is left out of scoring until the likelier ones are gone."""
MOST_SCORED = 4000
"""Likely words that are scored or searched, over all boards. Of more, a sample is."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words that one board's colours allow, likeliest first."""

    words: Indices
    chances: Weights

    def __len__(self) -> int:
        return len(self.words)

    def first(self, count: int) -> "Vocabulary":
        return self.where(slice(count))

    def sampled(self, count: int) -> "Vocabulary":
        """At most `count` of the likeliest words."""
        return self if len(self) <= count else self.where(np.sort(self.scattered[:count]))

    @property
    def scattered(self) -> Indices:
        """An order of the words that is still likeliest first, but with equals scattered over the alphabet."""
        return np.lexsort((self.words.astype(np.int64) * 2654435761 % (1 << 32), -self.chances))

    def where(self, kept: Mask | Indices | slice) -> "Vocabulary":
        """Return the words that `kept` selects, with chances that add up to one again."""
        chances = self.chances[kept]
        return Vocabulary(self.words[kept], chances / chances.sum())

    def whole_weights(self, total: int) -> NDArray[np.int32]:
        """The chances as whole numbers that add up to about `total`, or as ones if they are equal."""
        even = self.chances[0] == self.chances[-1]
        return (np.ones(len(self)) if even else np.maximum(np.rint(self.chances * total), 1)).astype(np.int32)

    def listed(self, dictionary: Dictionary) -> list[tuple[str, float]]:
        return list(zip(map(dictionary.words.__getitem__, self.words.tolist()), self.chances.tolist(), strict=True))

    @cached_property
    def likely(self) -> "Vocabulary":
        """The words whose chance is not `NEGLIGIBLE` beside the highest, with chances that add up to one again."""
        return self.first(int(np.count_nonzero(self.chances >= self.chances[0] * NEGLIGIBLE)))

    @cached_property
    def key(self) -> tuple[bytes, bytes]:
        """Equal for equal vocabularies, so that work on them can be cached."""
        return self.words.tobytes(), self.chances.tobytes()

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self.key == other.key


def sample_of(boards: Sequence[Vocabulary]) -> list[Vocabulary]:
    """The boards, with the largest cut down so that the distinct ones hold `MOST_SCORED` words at most."""
    room, samples = MOST_SCORED, dict[Vocabulary, Vocabulary]()
    distinct = sorted(dict.fromkeys(boards), key=len)
    for done, board in enumerate(distinct):
        samples[board] = board.sampled(max(2, room // (len(distinct) - done)))
        room -= len(samples[board])
    return [samples[board] for board in boards]


def vocabulary_of(lexicon: Lexicon, history: History, board: int, refused: Collection[str] = ()) -> Vocabulary:
    dictionary = lexicon.dictionary
    words = dictionary.fitting(clues_of(history, board))
    if not len(words):
        raise ContradictionError(board + 1, _conflicting_rows(dictionary, history, board))
    if refused:
        words = words[~np.isin(words, [dictionary.index.get(word, -1) for word in refused])]
        if not len(words):
            raise AllRefusedError(board + 1, [number for number, row in enumerate(history, 1) if row.colours[board]])
    weights = lexicon.weights[words]
    if not weights.any():
        weights = (lexicon.decent[words] if lexicon.decent[words].any() else np.ones(len(words))).astype(float)
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    return Vocabulary(words[order], weights[order] / weights.sum())


def _conflicting_rows(dictionary: Dictionary, history: History, board: int) -> list[int]:
    """Rows that no word fits together, none of which can be spared: one or two if so few will do, and the earliest."""
    shown = [number for number, row in enumerate(history, 1) if row.colours[board]]
    clues = dict(zip(shown, clues_of(history, board), strict=True))

    def conflict(rows: Sequence[int]) -> bool:
        return not len(dictionary.fitting(tuple(clues[row] for row in rows)))

    if few := next(filter(conflict, chain(combinations(shown, 1), combinations(shown, 2))), None):
        return list(few)
    for number in shown[::-1]:
        if conflict(rest := [other for other in shown if other != number]):
            shown = rest
    return shown


@dataclass(frozen=True, eq=False)
class Position:
    """A turn of a game that is not yet won."""

    rules: Rules
    lexicon: Lexicon
    history: History
    boards: tuple[Vocabulary, ...]
    """The unsolved boards that can be seen."""
    hidden: int
    """Sequence boards that have not opened yet."""
    hard_clues: Clues | None
    """The clues that bind the next guess, or `None` outside hard mode."""
    refused: Collection[str]
    objective: str
    seed: int
    effort: int = 1
    """Multiplies the budget of a search."""

    @property
    def dictionary(self) -> Dictionary:
        return self.lexicon.dictionary

    @property
    def hard(self) -> bool:
        return self.hard_clues is not None

    @property
    def left(self) -> int:
        """Guesses before the limit; zero or less in a lost game that runs on."""
        return self.rules.guesses - len(self.history)

    @property
    def spare(self) -> int:
        """Guesses that can go to something other than an answer."""
        return self.left - len(self.boards) - self.hidden

    @cached_property
    def likely(self) -> tuple[Vocabulary, ...]:
        return tuple(board.likely for board in self.boards)

    @cached_property
    def sample(self) -> list[Vocabulary]:
        return sample_of(self.likely)

    @cached_property
    def unseen(self) -> Vocabulary:
        """The likely words of a board that has shown nothing."""
        return vocabulary_of(self.lexicon, (), 0, [row.guess for row in self.history]).likely

    @cached_property
    def chance(self) -> Weights:
        """For every word, the sum of its chances on the open boards. It can exceed one if boards share a word."""
        chance = np.zeros(len(self.dictionary.words))
        for board in self.likely:
            chance[board.words] += board.chances
        return chance

    @cached_property
    def allowed(self) -> Mask:
        """Marks the likely answers and the words that the game accepts, unless refused or against hard mode."""
        allowed: Mask = self.lexicon.probes | (self.chance > 0)
        if self.hard_clues:
            allowed &= self.dictionary.hard_mode_allows(self.hard_clues)
        for word in self.refused:
            if word in self.dictionary.index:
                allowed[self.dictionary.index[word]] = False
        return allowed

    @property
    def playable(self) -> Mask:
        """With no guess to spare a probe loses; in a game that is lost already, each answer still scores."""
        return self.chance > 0 if self.spare <= 0 < self.left else self.allowed

    @property
    def known_answer(self) -> int | None:
        """A word that is its board's only likely one. Of several, it is the one with the highest chance."""
        known = [board for board in self.boards if len(board.likely) == 1]
        return int(max(known, key=lambda board: board.chances[0]).words[0]) if known else None
