"""The guesses worth a closer look, by information summed over the boards."""

import numpy as np

from autordle.solvers.lexicon import Indices
from autordle.solvers.position import Position
from autordle.solvers.splits import splits
from autordle.wordlists.weights import Weights


def summed_information(position: Position, *, by_size: bool = False) -> Weights:
    """Every guess's information over all boards, plain or weighted by their vocabularies."""
    sizes = np.array([len(board) if by_size else 1 for board in position.likely])
    total = np.zeros(len(position.dictionary.words))
    for board, weight in zip(position.likely, sizes / sizes.mean(), strict=True):
        total += weight * splits(position.dictionary, board).information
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
    next_hit = sum(splits(position.dictionary, board).next_hit for board in position.likely) + chance
    # Each ranking supplies a share of the list. Against long rollouts, next_hit was much the best predictor.
    rankings = [
        (highest(next_hit, playable, size), 4),
        (highest(next_hit + chance, answers, size), 2),
        (highest(plain + 2 * chance, playable, size), 1),
        (highest(summed_information(position, by_size=True) + chance, playable, size), 1),
    ]
    turns = sorted((place / share, int(word)) for ranking, share in rankings for place, word in enumerate(ranking))
    return np.array(list(dict.fromkeys(word for _, word in turns))[:size])
