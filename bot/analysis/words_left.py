"""The likely words after every turn of many games: what the live view shows, at a small part of its cost."""

from bisect import bisect_right
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from autordle.solvers import ContradictionError
from autordle.solvers.colours import code_of
from autordle.solvers.history import Clues, History, clues_of
from autordle.solvers.lexicon import Dictionary, Indices, Lexicon
from autordle.solvers.position import NEGLIGIBLE, vocabulary_of
from autordle.wordlists import load
from autordle.wordlists.past import weights_after

_NAMED = 4
_code_of = cache(code_of)


class Left(NamedTuple):
    total: int
    likeliest: list[str]


def lexicon_after(lexicon: Lexicon, earlier: list[str]) -> Lexicon:
    """The words as a solver weighs them after those earlier answers."""
    if not earlier or lexicon.name != "wordle":
        return lexicon
    # Words that are neither classic nor earlier answers all change by one factor, so one stands in for them.
    index = lexicon.dictionary.index
    classic, classic_places = _classic(lexicon.dictionary)
    others = sorted(word for word in set(earlier) - classic.keys() if word in index)
    places = np.append(classic_places, np.array([index[word] for word in others], np.intp))
    rest = np.delete(lexicon.weights, places).sum()
    after = weights_after(earlier, [*classic, *others, ""], np.append(lexicon.weights[places], rest))
    weights = lexicon.weights * (after[-1] / rest)
    weights[places] = after[:-1]
    return replace(lexicon, weights=weights)


def words_left(lexicon: Lexicon, history: History, board: int) -> list[Left]:
    """What a board allows after each row."""
    dictionary, weights = lexicon.dictionary, lexicon.weights.data
    words, turns = _ranked(lexicon, clues_of(history[:1], board)), list[Left]()
    for row in history:
        before = len(words)
        if turns and (colours := row.colours[board]):
            codes, code = _codes(dictionary, row.guess), _code_of(colours)
            words = [word for word in words if codes[word] == code]
        if not words:
            turns.append(_unweighted(lexicon, history[: len(turns) + 1], board))
        elif turns and len(words) == before:
            turns.append(turns[-1])
        else:
            total = bisect_right(words, -weights[words[0]] * NEGLIGIBLE, key=lambda word: -weights[word])
            turns.append(Left(total, [dictionary.words[word] for word in words[: min(total, _NAMED)]]))
    return turns


@lru_cache(maxsize=1)
def _classic(dictionary: Dictionary) -> tuple[dict[str, int], Indices]:
    places = {word: dictionary.index[word] for word in load("classic_answers")}
    return places, np.array([*places.values()])


@lru_cache(maxsize=256)
def _ranked(lexicon: Lexicon, clues: Clues) -> list[int]:
    """The words of any weight that fit, likeliest first."""
    words = lexicon.dictionary.fitting(clues)
    weights = lexicon.weights[words]
    ranked: list[int] = words[np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]].tolist()
    return ranked


@lru_cache(maxsize=4096)
def _codes(dictionary: Dictionary, guess: str) -> bytes:
    """Years of games play some thousands of words, which is more than the dictionary remembers."""
    return dictionary.codes_for_guess(guess).tobytes()


def _unweighted(lexicon: Lexicon, history: History, board: int) -> Left:
    """What the solver falls back on when no listed answer fits."""
    try:
        words = vocabulary_of(lexicon, history, board).likely.words
    except ContradictionError:
        return Left(0, [])
    return Left(len(words), [lexicon.dictionary.words[word] for word in words[:_NAMED].tolist()])
