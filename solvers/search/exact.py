"""The best guess on one board: proven where the budget allows, and the best of a narrower search where not."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from autordle.solvers.colours import CODES, SOLVED_CODE, Bytes, colours_of
from autordle.solvers.letters import promising
from autordle.solvers.lexicon import Dictionary, Indices, Mask
from autordle.solvers.position import Position, Vocabulary
from autordle.solvers.search.compiled import colour_table
from autordle.solvers.search.exact_kernel import FIELD_BITS, UNREACHED, Ints, Work, hard_rule, least_cost

ALL = 1 << 30
"""The width at which every guess is tried, so that the result is a proof."""
BUDGET = 130_000_000
"""Work for one guess: enough to prove every reply to SALET."""
RUN_ON_GUESSES = 8
"""The limit that a lost game is searched with."""
_MOST_GUESSES = 15_000
"""Of a longer list than any game's own, the most promising are searched."""
_MOST_WORDS = 1500
"""Of more, a sample is enough to choose a guess by."""
_WIDTHS = (3, 16, ALL)
_WEIGHT_SUM = 1_000_000
"""Chances become whole numbers that add up to about this, so that costs compare exactly."""


@dataclass(frozen=True)
class Verdict:
    guess: int
    cost: float
    """Expected guesses from here, this one included, plus `LOSS` times the chance of losing."""


class ExactSearch:
    """Searches one vocabulary, and any part of it, with the `allowed` guesses."""

    def __init__(self, dictionary: Dictionary, board: Vocabulary, allowed: Mask, left: int, *, hard: bool) -> None:
        others = allowed.copy()
        others[board.words] = False
        self.guesses: Indices = np.concatenate([board.words, np.flatnonzero(others)])
        self._column = np.empty(len(allowed), np.int32)
        self._column[self.guesses] = np.arange(len(self.guesses))
        words, columns, levels = len(board), len(self.guesses), left + 1
        letters = dictionary.letters.take(self.guesses, axis=1)
        contents, places = (
            (feature[self.guesses] for feature in _features(dictionary)) if hard else [np.empty(0, np.int64)] * 2
        )
        self._width: int | None = None
        self._work = Work(
            table=colour_table(letters, letters[:, :words]),
            weights=board.whole_weights(_WEIGHT_SUM),
            hashes=np.random.default_rng(0).integers(-(1 << 63), 1 << 63, words, np.int64),
            contents=contents,
            places=places,
            memo=np.zeros((1 << min(18, 2 * words.bit_length() + 2), 2), np.int64),
            budget=np.zeros(1, np.int64),
            chosen=np.zeros(levels, np.int64),
            sets=np.empty((levels + 1, words), np.int32),
            classes=np.empty((levels, CODES, 4), np.int64),
            queues=np.empty((levels, columns), np.int64),
            bounds=np.empty((levels, columns), np.int64),
            marks=np.zeros(CODES + 1, np.int64),
            ranks=np.empty(columns, np.uint8),
            counts=np.empty(CODES, np.uint8),
            late=np.empty(columns, np.int32),
            crowding=np.empty(columns, np.int32),
        )

    def colours(self, guess: int, words: Indices) -> Bytes:
        codes: Bytes = self._work.table[self._column[words], self._column[guess]]
        return codes

    def solve(
        self, words: Indices, left: int, width: int = ALL, *, played: tuple[int, ...] = (), budget: int = UNREACHED
    ) -> Verdict | None:
        """The best guess for `words`, which the guesses `played` since the start have left. `None` if over budget."""
        work = self._work
        if self._width not in (None, width):
            work.memo[:] = 0
        self._width = width
        part = np.sort(self._column[words])
        needs = fixed = 0
        for guess in played:
            needs, fixed = hard_rule(work.contents, work.places, self._column[guess], part[0], needs, fixed)
        work.budget[0] = budget
        cost = least_cost(work, 0, part, left, UNREACHED, width, needs, fixed)
        if work.budget[0] < 0:
            self._width = 0  # What was remembered on the way out is unsound.
            return None
        return Verdict(int(self.guesses[work.chosen[0]]), cost / int(work.weights[part].sum()))

    def best(self, left: int, budget: int = BUDGET) -> Verdict:
        """The result of the widest search of the whole vocabulary that fits the budget."""
        words = self.guesses[: len(self._work.weights)]
        verdict, last = None, self._work.table.size
        for width in _WIDTHS:
            # Each search takes at least twice the work of the last, and the first twice that of reading the table.
            if budget < 2 * last or not (wider := self.solve(words, left, width, budget=budget)):
                break
            verdict, last = wider, budget - int(self._work.budget[0])
            budget -= last
        verdict = verdict or self.solve(words, left, 1)  # One guess a node is a single pass over the tree.
        assert verdict
        return verdict


@lru_cache(maxsize=2)
def _features(dictionary: Dictionary) -> tuple[Ints, Ints]:
    """`Work.contents` and `Work.places` for every word."""
    contents, places = np.zeros((2, len(dictionary.words)), np.int64)
    for place, (letter, copy) in enumerate(zip(dictionary.letters.astype(np.int64), dictionary.copies, strict=True)):
        contents |= np.where(copy < 2, 1 << (letter + 26 * (copy == 1)), 0)
        places |= (letter + 1) << (FIELD_BITS * place) | np.where(copy == 2, (letter + 1) << (FIELD_BITS * 5), 0)
    return contents, places


def classes_after(position: Position, board: Vocabulary, guess: str) -> Iterator[tuple[str, Vocabulary, Mask]]:
    """Each colouring of `guess` that leaves the board unsolved, with its words and the guesses then allowed."""
    codes = position.dictionary.codes_for_guess(guess)[board.words]
    for code in sorted(set(codes.tolist()) - {SOLVED_CODE}):
        colours, allowed = colours_of(code), position.allowed
        if position.hard:
            allowed = allowed & position.dictionary.hard_mode_allows(((guess, colours),))
        yield colours, board.where(codes == code), allowed


def searched_guesses(position: Position) -> Mask:
    if np.count_nonzero(position.allowed) <= _MOST_GUESSES:
        return position.allowed
    kept = np.zeros_like(position.allowed)
    kept[promising(position, position.allowed, _MOST_GUESSES)] = True
    return kept


def best_guess(position: Position, board: Vocabulary, left: int) -> int:
    words, guesses = board.sampled(_MOST_WORDS), searched_guesses(position)
    search = ExactSearch(position.dictionary, words, guesses, left, hard=position.hard)
    return search.best(left, BUDGET * position.effort).guess


def limit_for(left: int) -> int:
    """The guesses that a search is given."""
    return left if left > 0 else RUN_ON_GUESSES
