"""Counting the likely words after every turn of many games. It gives the solver's own counts, far more quickly."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from autordle.solvers import ContradictionError
from autordle.solvers.colours import code_of
from autordle.solvers.history import Clues, History, clues_of
from autordle.solvers.lexicon import Dictionary, Lexicon
from autordle.solvers.loop import Game
from autordle.solvers.position import NEGLIGIBLE, vocabulary_of

_NAMED = 4
_code_of = cache(code_of)


class WordsLeft(NamedTuple):
    """The number of likely words on a board, and the likeliest few."""

    total: int
    likeliest: list[str]


def opening_turns(game: Game) -> list[int]:
    """Return the turn after which each board opens. It is 0, except in Sequence, whose boards open in order."""
    solved = [turn or len(game.history) + 1 for turn in game.solved_at]
    return [0, *accumulate(solved[:-1], max)] if game.rules.sequence else [0] * game.rules.boards


class WordCounter:
    """Counts for one batch of games, and caches the colours of up to `cached_guesses` words at 15 kB each."""

    def __init__(self, cached_guesses: int = 1024) -> None:
        self._ranked, self._codes = lru_cache(cached_guesses // 8)(_ranked), lru_cache(cached_guesses)(_codes)

    def by_board(self, lexicon: Lexicon, game: Game) -> list[list[WordsLeft]]:
        """Return the words left on each board after each row, until the board was both open and solved."""
        ends = zip(game.solved_at, opening_turns(game), strict=True)
        return [
            self.on_board(lexicon, game.history[: max(solved or len(game.history) + 1, opens) - 1], board)
            for board, (solved, opens) in enumerate(ends)
        ]

    def on_board(self, lexicon: Lexicon, history: History, board: int) -> list[WordsLeft]:
        """Return the likely words that fit one board after each row."""
        dictionary, weights = lexicon.dictionary, lexicon.weights.data
        words, turns = self._ranked(lexicon, clues_of(history[:1], board)), list[WordsLeft]()
        for row in history:
            before = len(words)
            if turns and (colours := row.colours[board]):
                codes, code = self._codes(dictionary, row.guess), _code_of(colours)
                words = [word for word in words if codes[word] == code]
            if not words:
                turns.append(_unweighted(lexicon, history[: len(turns) + 1], board))
            elif turns and len(words) == before:
                turns.append(turns[-1])
            else:
                total = bisect_right(words, -weights[words[0]] * NEGLIGIBLE, key=lambda word: -weights[word])
                turns.append(WordsLeft(total, [dictionary.words[word] for word in words[: min(total, _NAMED)]]))
        return turns


def _ranked(lexicon: Lexicon, clues: Clues) -> Sequence[int]:
    """Return the indices of the words that fit the clues and have some weight, likeliest first, in a compact array."""
    words = lexicon.dictionary.fitting(clues)
    weights = lexicon.weights[words]
    return array("i", words[np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]].tolist())


def _codes(dictionary: Dictionary, guess: str) -> bytes:
    """Return the colours of `guess` against every word. Years of games need a larger cache than the dictionary has."""
    return dictionary.codes_for_guess(guess).tobytes()


def _unweighted(lexicon: Lexicon, history: History, board: int) -> WordsLeft:
    """Return the words that the solver falls back on when no listed answer fits."""
    try:
        words = vocabulary_of(lexicon, history, board).likely.words
    except ContradictionError:
        return WordsLeft(0, [])
    return WordsLeft(len(words), [lexicon.dictionary.words[word] for word in words[:_NAMED].tolist()])
