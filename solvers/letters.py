"""Judging guesses letter by letter, which is rough but takes no table of colours."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from autordle.solvers.lexicon import Dictionary, Indices, Mask
from autordle.solvers.position import Position, Vocabulary
from autordle.wordlists import WORD_LENGTH
from autordle.wordlists.weights import Weights

PLACES = np.arange(WORD_LENGTH)[:, None]


@lru_cache(maxsize=200)
def letter_chances(dictionary: Dictionary, board: Vocabulary) -> tuple[Weights, Weights]:
    """`green[place, letter]`, and `yellow[copy, place, letter]` for a guess's first, second... copy of a letter."""
    letters, copies = dictionary.letters[:, board.words].astype(np.intp), dictionary.copies[:, board.words]
    chances = np.tile(board.chances, WORD_LENGTH)

    def tally(cells: Indices, *shape: int) -> Weights:
        sums = np.bincount((cells * 26 + letters).ravel(), chances, np.prod(shape) * 26)
        return sums.astype(float).reshape(*shape, 26)

    # By the word's last copy of the letter; summing backwards then gives the words that have at least each copy.
    last = (letters[:, None] == letters).sum(axis=0) - 1
    in_place = tally(last * WORD_LENGTH + PLACES, WORD_LENGTH, WORD_LENGTH)[::-1].cumsum(axis=0)[::-1]
    return in_place[0], tally(copies, WORD_LENGTH, 1) - in_place


def letter_gains(dictionary: Dictionary, board: Vocabulary) -> Weights:
    """`[copy, place, letter]`: the share of the board that a letter of a guess should eliminate."""
    green, yellow = letter_chances(dictionary, board)
    # An outcome of chance p eliminates 1 - p, so one that is already known earns nothing.
    gains: Weights = green * (1 - green) + yellow * (1 - yellow) + (1 - green - yellow) * (1 - (1 - green - yellow))
    return gains


def eliminated(position: Position, weights: Iterable[int]) -> Weights:
    """For every guess, the share of each board that its letters should eliminate, summed with these weights."""
    dictionary, gains = position.dictionary, np.zeros((WORD_LENGTH, WORD_LENGTH, 26))
    for board, weight in zip(position.likely, weights, strict=True):
        gains += weight * letter_gains(dictionary, board)
    shares: Weights = gains[dictionary.copies, PLACES, dictionary.letters].sum(axis=0)
    return shares


def highest(scores: Weights, words: Indices, count: int) -> Indices:
    """The `count` best of `words`, best first. Near ties go to the alphabet, alike on every machine."""
    keys = np.rint(scores[words] * 1e4).astype(np.int64) * -len(scores) + words
    return np.sort(np.partition(keys, count)[:count] if count < len(words) else keys) % len(scores)


def promising(position: Position, among: Mask, count: int) -> Indices:
    """At most `count` guesses that look good by their letters. Up to a quarter are there for being likely answers."""
    scores = eliminated(position, [1] * len(position.likely)) + 4 * position.chance
    answers, others = highest(scores, np.flatnonzero(among & (position.chance > 0)), count // 4), among.copy()
    others[answers] = False
    return np.concatenate([answers, highest(scores, np.flatnonzero(others), count - len(answers))])
