"""The guesses worth a closer look, by what they tell, summed over the boards."""

from functools import lru_cache

import numpy as np

from autordle.solvers.letters import highest
from autordle.solvers.lexicon import Dictionary, Indices, Mask
from autordle.solvers.position import Position
from autordle.solvers.splits import splits
from autordle.wordlists import frequencies, load
from autordle.wordlists.weights import Weights, member

PAIRS = 12_000_000
"""A search follows, so it takes fewer pairs than a strategy that only scores."""
POOL = 4096
"""Unless boards help each other, probes are spread over so many of the most informative words, to suit any guess."""
_WIDE_OPEN = 1500
"""With more words than this on the boards, no answer will be known soon enough to help with another."""
_DOUBT_PAIRS = 2_000_000
"""Pairs of a word and a guess whose lasting doubt is worked out."""
EVERYDAY_ZIPF = 2.5
"""A classic answer is an everyday word if it is this frequent: about once in three million words."""


@lru_cache(maxsize=1)
def _summed(position: Position) -> tuple[Weights, Weights, Weights]:
    """Over all boards: every guess's information, plain and weighted by their vocabularies, and its `next_hit`."""
    sizes = np.array([len(board) for board in position.likely])
    plain, by_size, next_hit = np.zeros((3, len(position.dictionary.words)))
    for board, weight in zip(splits(position, PAIRS), sizes / sizes.mean(), strict=True):
        plain += board.information
        by_size += weight * board.information
        next_hit += board.next_hit
    return plain, by_size, next_hit


def _help_each_other(position: Position) -> bool:
    return len(position.likely) > 1 and sum(map(len, position.likely)) <= _WIDE_OPEN


@lru_cache(maxsize=1)
def _settling(position: Position) -> Weights:
    """Each guess's `next_hit`, but with most weight on the doubt that the other boards' answers would leave."""
    next_hit, boards, words = _summed(position)[2], len(position.likely), sum(map(len, position.likely))
    if not _help_each_other(position):
        return next_hit
    from autordle.solvers.search.doubt import lasting_doubt

    guesses = highest(next_hit + position.chance, np.flatnonzero(position.allowed), _DOUBT_PAIRS // words)
    settling = next_hit / boards
    settling[guesses] += (boards - lasting_doubt(position, guesses)) * (1 - 1 / boards)
    return settling


def shortlist(position: Position, size: int, among: Mask | bool = True) -> Indices:
    (plain, by_size, _), settling, chance = _summed(position), _settling(position), position.chance
    answers, playable = np.flatnonzero((chance > 0) & among), np.flatnonzero(position.playable & among)
    # Each ranking supplies a share of the list. Against long rollouts, the first is much the best predictor.
    rankings = [
        (highest(settling + chance, playable, size), 8),
        (highest(settling + 2 * chance, answers, size), 2),
        (highest(plain + 2 * chance, playable, size), 1),
        (highest(by_size + chance, playable, size), 1),
    ]
    turns = sorted((place / share, int(word)) for ranking, share in rankings for place, word in enumerate(ranking))
    return np.array(list(dict.fromkeys(word for _, word in turns))[:size])


@lru_cache(maxsize=2)
def everyday_words(dictionary: Dictionary) -> Mask:
    zipf = frequencies()
    return member(dictionary.words, [word for word in load("classic_answers") if zipf.get(word, 0) >= EVERYDAY_ZIPF])


def everyday_rivals(position: Position, choice: int, count: int) -> list[int]:
    """Return the everyday words that may come closest to `choice`, most promising first.

    There are none if `choice` is one itself, or if a board has only one likely word, which has no substitute. A word
    that can neither win nor tell anything is left out: all such words tie, and the alphabet would pick among them.
    """
    everyday = everyday_words(position.dictionary)
    if everyday[choice] or position.known_answer is not None:
        return []
    return [word for word in shortlist(position, count, everyday).tolist() if _is_of_use(position, word)]


def _is_of_use(position: Position, word: int) -> bool:
    codes = position.dictionary.codes_for_guess(position.dictionary.words[word])
    return bool(position.chance[word]) or any(np.ptp(codes[board.words]) for board in position.likely)


def probes(position: Position, count: int) -> Indices:
    """At most `count` allowed guesses for a policy to go on with."""
    allowed = np.flatnonzero(position.allowed)
    if _help_each_other(position):
        return highest(_settling(position), allowed, count)
    return highest(_summed(position)[0], allowed, POOL)[:: POOL // count]
