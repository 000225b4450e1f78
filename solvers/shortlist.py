"""The guesses worth a closer look, by information summed over the boards."""

import numpy as np

from autordle.solvers.lexicon import Indices
from autordle.solvers.position import Position
from autordle.solvers.splits import information
from autordle.wordlists.weights import Weights

ANSWER_BONUSES = (0.0, 2.0, 5.0)
"""Bits that a certain answer is worth. No one value suits every position, so each fills a share of the list."""


def summed_information(position: Position, *, by_size: bool = False) -> Weights:
    """Every guess's information over all boards, plain or weighted by their vocabularies."""
    sizes = np.array([len(board) if by_size else 1 for board in position.likely])
    total = np.zeros(len(position.dictionary.words))
    for board, weight in zip(position.likely, sizes / sizes.mean(), strict=True):
        total += weight * information(position.dictionary, board)
    return total


def highest(scores: Weights, words: Indices, count: int) -> Indices:
    """The `count` best of `words`, best first. Near ties go to the alphabet, alike on every machine."""
    keys = np.rint(scores[words] * 1e4).astype(np.int64) * -len(scores) + words
    return np.sort(np.partition(keys, count)[:count] if count < len(words) else keys) % len(scores)


def shortlist(position: Position, size: int) -> Indices:
    plain, chance = summed_information(position), position.chance
    answers = np.flatnonzero(chance)
    # With no guess to spare a probe loses; in a game that is lost already, each answer still scores.
    playable = answers if position.spare <= 0 < position.left else np.flatnonzero(position.allowed)
    rankings = [highest(plain + bonus * chance, playable, size) for bonus in ANSWER_BONUSES]
    rankings.append(highest(summed_information(position, by_size=True) + chance, playable, size))
    rankings.append(highest(plain + 3 * chance, answers, size))
    by_turns = [int(ranking[place]) for place in range(size) for ranking in rankings if place < len(ranking)]
    return np.array(list(dict.fromkeys(by_turns))[:size])
