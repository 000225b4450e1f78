"""Many home-made games colour a doubled letter wrongly, such as both Es of GEESE yellow against METAL."""

from functools import lru_cache

import numpy as np

from autordle.configs.rules import Rules
from autordle.solvers.colours import CODES, colours_of, feedback
from autordle.solvers.history import Clues, History, Row, clues_of, solved_at, unsolved
from autordle.solvers.lexicon import Indices, Lexicon

_feedback = lru_cache(maxsize=2048)(feedback)
_SLIP_CHANCE = 0.02
"""How likely a page is to have slipped, before its colours are weighed."""


@lru_cache(maxsize=8192)
def agree(guess: str, shown: str, true: str) -> bool:
    """Whether the colours are the same but for which copies of a doubled letter are yellow."""

    def gist(colours: str) -> tuple[str, set[str]]:
        return colours.replace("y", "b"), {
            letter for letter, colour in zip(guess, colours, strict=True) if colour != "b"
        }

    return gist(shown) == gist(true)


def could_fit(lexicon: Lexicon, rules: Rules, history: History) -> bool:
    """Whether every board has a word that fits, allowing for such slips."""
    for board, row in enumerate(solved_at(history, rules)):
        clues = clues_of(history, board)
        if row and not all(agree(guess, shown, _feedback(guess, history[row - 1].guess)) for guess, shown in clues):
            return False
        if not (row or len(lexicon.dictionary.fitting(clues)) or len(_loosely_fitting(lexicon, clues))):
            return False
    return True


def repaired(lexicon: Lexicon, rules: Rules, history: History) -> History:
    """`history` with the colours that a correct game most likely would have shown."""
    grid = [list(row.colours) for row in history]
    for board in unsolved(history, rules):
        clues = clues_of(history, board)
        if all(len(set(guess)) == len(guess) for guess, _ in clues):
            continue
        words, weights = _loosely_fitting(lexicon, clues), dict[tuple[str, ...], float]()
        codes = np.stack([lexicon.dictionary.codes_for_guess(guess)[words] for guess, _ in clues], axis=1)
        kinds, kind_of = np.unique(codes, axis=0, return_inverse=True)
        for kind, weight in zip(
            kinds.tolist(), np.bincount(kind_of.ravel(), lexicon.weights[words] + 1e-9), strict=True
        ):
            colours = tuple(map(colours_of, kind))
            weights[colours] = weight * (1 if colours == tuple(shown for _, shown in clues) else _SLIP_CHANCE)
        rows = (row for row in grid if row[board])
        for row, likeliest in zip(rows, max(weights, key=weights.__getitem__, default=()), strict=False):
            row[board] = likeliest
    return tuple(Row(row.guess, tuple(colours)) for row, colours in zip(history, grid, strict=True))


def _loosely_fitting(lexicon: Lexicon, clues: Clues) -> Indices:
    words = np.arange(len(lexicon.dictionary.words))
    for guess, shown in clues:
        allowed = np.array([agree(guess, shown, colours_of(code)) for code in range(CODES)])
        words = words[allowed[lexicon.dictionary.codes_for_guess(guess)[words]]]
    return words
