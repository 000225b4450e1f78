"""The best next guesses, with reasons that a person can weigh."""

from dataclasses import dataclass

import numpy as np

from autordle.solvers.history import History, clues_of, in_view, unsolved
from autordle.solvers.position import Position, vocabulary_of
from autordle.solvers.shortlist import shortlist
from autordle.solvers.solver import Solver


@dataclass(frozen=True)
class Reasons:
    word: str
    words_left: float
    """Expected, summed over the open boards."""
    information: float
    """In bits, summed over the open boards."""
    chance: float
    """That it solves some board."""


@dataclass(frozen=True)
class BoardAdvice:
    board: int
    words: int
    likeliest: list[tuple[str, float]]


@dataclass(frozen=True)
class Advice:
    guesses: list[Reasons]
    """The strategy's choice, then the best of the shortlist."""
    boards: list[BoardAdvice]


def reasons_for(word: str, position: Position) -> Reasons:
    codes, index = position.dictionary.codes_for_guess(word), position.dictionary.index.get(word)
    left = bits = 0.0
    all_miss = 1.0
    for board in position.likely:
        shares, sizes = np.bincount(codes[board.words], board.chances), np.bincount(codes[board.words])
        chance = float(board.chances[board.words == index].sum())
        left += float((shares * sizes).sum()) - chance
        bits -= float((shares * np.log2(shares, where=shares > 0, out=np.zeros_like(shares))).sum())
        all_miss *= 1 - chance
    return Reasons(word, round(left, 2), round(bits, 2) + 0.0, round(1 - all_miss, 4))


def advise(solver: Solver, history: History, count: int, refused: frozenset[str] = frozenset()) -> Advice:
    position, words = solver.position(history, refused), solver.lexicon.dictionary.words
    guesses = [solver.next_guess(history, refused=refused)]
    # Ranking every opener is slow, and `openers` does it better. Beside a known answer nothing else is worth a look.
    if history and count > 1 and position.known_answer is None:
        guesses += [words[word] for word in shortlist(position, count)]
    boards = [
        BoardAdvice(
            number + 1,
            len(board.likely),
            [
                (words[word], round(float(chance), 4))
                for word, chance in zip(board.words[:5], board.chances, strict=False)
            ],
        )
        for number, board in zip(unsolved(history, solver.rules), position.boards, strict=False)
    ]
    return Advice([reasons_for(word, position) for word in list(dict.fromkeys(guesses))[:count]], boards)


def words_left(solver: Solver, history: History) -> list[int]:
    """For each open board that can be seen, its likely words. Empty once all are solved."""
    return [len(board) for board in solver.position(history).likely] if unsolved(history, solver.rules) else []


def words_by_board(solver: Solver, history: History) -> list[int | None]:
    """The same for every board: `None` where it is hidden, and 0 where it is solved or no word fits."""
    still_open, seen = unsolved(history, solver.rules), in_view(history, solver.rules)
    counts: list[int | None] = [None if board in still_open else 0 for board in range(solver.rules.boards)]
    for board in seen:
        fits = len(solver.lexicon.dictionary.fitting(clues_of(history, board)))
        counts[board] = fits and len(vocabulary_of(solver.lexicon, history, board).likely)
    return counts
