"""The best next guesses, with reasons that a person can weigh."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from autordle.solvers import book
from autordle.solvers.errors import StrategyError
from autordle.solvers.history import History, clues_of, in_view, unsolved
from autordle.solvers.letters import promising
from autordle.solvers.position import Position, vocabulary_of
from autordle.solvers.shortlist import everyday_rivals, everyday_words
from autordle.solvers.solver import Solver
from autordle.solvers.strategies.base import Strategy
from autordle.solvers.strategies.best import Best, Estimate

INFORMATION = "information"
_LOOKED_AT = 100
"""Guesses beyond those asked for whose information is worked out."""
_EVERYDAY_RIVALS = 2
TIE = 0.02
"""Estimates this close cannot be told apart."""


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
    """How many are likely."""
    candidates: list[tuple[str, float]]
    """All that fit, likeliest first, each with its chance."""

    @property
    def likeliest(self) -> list[tuple[str, float]]:
        return self.candidates[:5]


@dataclass(frozen=True)
class Advice:
    guesses: list[Reasons]
    """The strategy's choice, then others in the order of `measure`."""
    boards: list[BoardAdvice]
    measure: str | None
    """The strategy's own, or `INFORMATION` where that made no part of the choice. `None` if nothing was ranked."""
    figures: list[float | None]
    """Each guess by that measure, or `None` where it cannot be vouched for."""
    everyday: Reasons | None = None
    """The best everyday word, where the strategy's choice is an obscure one."""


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
    position = solver.position(history, refused)
    boards = []
    for number, board in zip(unsolved(history, solver.rules), position.boards, strict=False):
        listed = replace(board, chances=board.chances.round(4)).listed(position.dictionary)
        boards.append(BoardAdvice(number + 1, len(board.likely), listed))
    choice, measure = solver.next_guess(history, refused=refused), None
    # Ranking every opener is slow, and `openers` does it better. Beside a known answer nothing else is worth a look.
    figures: dict[str, float | None] = {choice: None}
    everyday, words, chosen = None, position.dictionary.words, position.dictionary.index[choice]
    if history and count > 1 and position.known_answer is None:
        rivals = everyday_rivals(position, chosen, _EVERYDAY_RIVALS)
        measure, ranked = _ranked(solver.strategy, position, chosen, count, rivals)
        figures = {words[word]: None if figure is None else round(figure, 4) + 0.0 for word, figure in ranked[:count]}
        if rivals:
            everyday = words[next((word for word, _ in ranked if everyday_words(position.dictionary)[word]), rivals[0])]
    # A word's chance is taken from the boards' own lists, so that it is one figure wherever it is shown.
    chances = [dict(board.candidates) for board in boards]

    def reasons(word: str) -> Reasons:
        chance = 1 - math.prod(1 - one.get(word, 0) for one in chances)
        return replace(reasons_for(word, position), chance=round(chance, 4))

    return Advice(
        list(map(reasons, figures)), boards, measure, list(figures.values()), reasons(everyday) if everyday else None
    )


def _ranked(
    strategy: Strategy, position: Position, choice: int, count: int, rivals: list[int]
) -> tuple[str, Sequence[tuple[int, float | None]]]:
    """A measure, and the strategy's choice followed by the best other guesses, each with its figure."""
    if not isinstance(strategy, Best):
        with suppress(StrategyError):  # A function ranks nothing.
            ranked = strategy.rank(position, count + _LOOKED_AT if rivals else count)
            if ranked and ranked[0][0] == choice:
                return strategy.unit, ranked
    # The book spares the wait for the search, and holds no figures.
    if isinstance(strategy, Best) and book.reply(position) is None:
        guesses = list(dict.fromkeys([choice, *strategy.rivals(position, count)]))[:count]
        guesses += [word for word in rivals if word not in guesses]
        by_score = position.objective == "score" and len(position.boards) + position.hidden > 1
        return "score to go" if by_score else "guesses to go", _vouched(guesses, strategy.estimates(position, guesses))
    promised = promising(position, position.playable, count + _LOOKED_AT).tolist()
    guesses = list(dict.fromkeys([choice, *promised, *rivals]))
    first, *others = ((word, reasons_for(position.dictionary.words[word], position).information) for word in guesses)
    return INFORMATION, [first, *sorted(others, key=lambda pair: (-pair[1], -position.chance[pair[0]]))]


def _vouched(guesses: list[int], estimates: list[Estimate]) -> list[tuple[int, float | None]]:
    """The first guess, which is the choice, and then the others in order, with the figures that can be shown.

    A word that is quicker than the choice by more than a tie owes that to a risk of losing or to a rougher search.
    Its figure would recommend it, so it is left out. A tied word keeps its own figure, even one just below the first.
    """
    (choice, own), *others = zip(guesses, estimates, strict=True)
    others.sort(key=lambda pair: (pair[1].to_go < own.to_go - TIE, pair[1].to_go))
    return [
        (word, one.to_go if own.sure and one.sure and one.to_go >= own.to_go - TIE else None)
        for word, one in [(choice, own), *others]
    ]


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
