"""The doubt that a guess leaves on several boards, once the other boards' answers have told what they can."""

import numpy as np

from autordle.solvers.colours import Bytes
from autordle.solvers.lexicon import Indices
from autordle.solvers.position import Position
from autordle.solvers.search.compiled import colour_table
from autordle.solvers.search.rollout_kernel import Boards, add_doubt
from autordle.wordlists.weights import Weights

_ASKED = 24
"""So many of a board's words stand for its answer."""
_LANES = 32
"""Guesses that a processor judges at once. Any left over go one by one, and take as long as all the rest."""


def boards_for(letters: Bytes, words: Indices, probes: Indices, count: int, longest: int) -> Boards:
    """Room for `count` boards that hold some of `words`. The guesses are the words, and then the probes."""
    guesses = np.concatenate([words, probes])
    letters = letters.take(np.resize(guesses, len(guesses) + -len(guesses) % _LANES), axis=1)
    return Boards(
        table=colour_table(letters, letters[:, : len(words)]),
        live=np.empty((count, longest + 1), np.int32),
        sizes=np.empty(count, np.int32),
        shares=np.empty((count, longest), np.float32),
        stakes=np.zeros(letters.shape[1], np.uint8),
        doubt=np.zeros(letters.shape[1], np.uint16),
    )


def lasting_doubt(position: Position, guesses: Indices) -> Weights:
    """For each guess, summed over the boards, the chance that the answer stays hidden behind a likelier word."""
    likely = position.likely
    words = np.unique(np.concatenate([board.words for board in likely]))
    boards = boards_for(position.dictionary.letters, words, guesses, len(likely), max(map(len, likely)))
    for number, board in enumerate(likely):
        boards.sizes[number] = len(board)
        boards.live[number, : len(board)] = np.searchsorted(words, board.words[board.scattered])
        boards.shares[number, : len(board)] = board.chances
    doubt = np.zeros(len(guesses))
    for number, board in enumerate(likely):
        if len(board) > 1:
            scale = min(250 / board.chances[1], 60_000.0)  # As fine as a stake's byte and a doubt's two allow.
            boards.doubt[:] = 0
            add_doubt(boards, len(likely), number, len(board), _ASKED, 0.0, scale)
            doubt += boards.doubt[len(words) :][: len(guesses)] / scale
    return doubt
