"""What the solver makes of a game, for those who watch: the words left on each board."""

from dataclasses import dataclass

from autordle.solvers import Solver
from autordle.solvers.advice import words_by_board
from autordle.solvers.history import History
from autordle.solvers.position import vocabulary_of

_LIKELIEST = 3


@dataclass(frozen=True)
class Outlook:
    words_left: list[int | None]
    """The likely words, by board: 0 if it is solved, `None` if it is hidden."""
    likeliest: list[list[tuple[str, float]]]
    """The first few of them, with their chances."""


def outlook_of(solver: Solver, history: History) -> Outlook:
    counts, dictionary = words_by_board(solver, history), solver.lexicon.dictionary
    likeliest: list[list[tuple[str, float]]] = [[] for _ in counts]
    for board, count in enumerate(counts):
        if count and history:
            words = vocabulary_of(solver.lexicon, history, board)
            pairs = zip(words.words[: min(count, _LIKELIEST)], words.chances, strict=False)
            likeliest[board] = [(dictionary.words[word], round(float(chance), 4)) for word, chance in pairs]
    return Outlook(counts, likeliest)
