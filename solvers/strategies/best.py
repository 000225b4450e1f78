"""`best`: exact search on one board, rollouts on several. Numba is imported only when there is something to search."""

from typing import NamedTuple

import numpy as np

from autordle.solvers import book
from autordle.solvers.lexicon import Indices
from autordle.solvers.position import MOST_SCORED, Position, Vocabulary
from autordle.solvers.shortlist import shortlist
from autordle.solvers.strategies.base import Strategy
from autordle.wordlists.weights import Weights

RARE_WORDS_UP_TO = 48
"""A vocabulary is filled up to this size with its rare words, so that exact search keeps a guess for them."""
SEARCHED_OPENER_UP_TO = 400
"""A user's list this short is searched from the first guess, as the book was not made for it."""
RANKING_GAMES = 1000
RANKING_TURNS = 32
"""A ranking may take the work of so many turns."""
FIGURE_GAMES = 4000
MOST_ERROR = 0.015
"""The largest standard error of a figure that is shown."""
MOST_MISSES = 1.0
"""Rollouts play worse than the search, by about a thirtieth of their later misses. With more, no figure is shown."""
LEAST_COVERED = 0.98
"""The share of a board's chance that the words played out must hold, for a figure to be shown."""


class Estimate(NamedTuple):
    to_go: float
    """The guesses (or score) to come, this one included. A lost game runs on until it is solved."""
    sure: bool
    """Whether that is within 0.05 of what `best` really takes. benchmarks/honest_figures.py checks it."""


class Best(Strategy):
    unit = "expected guesses (or score)"

    def opener(self, position: Position) -> str | None:
        return book.opener(position) if len(position.likely[0]) > SEARCHED_OPENER_UP_TO else None

    def choose(self, position: Position) -> int:
        reply = book.reply(position)
        return self.search(position) if reply is None else position.dictionary.index[reply]

    def search(self, position: Position) -> int:
        if len(position.boards) + position.hidden > 1:
            if position.known_answer is not None:
                return position.known_answer  # It has to be played some time, and tells most now.
            from autordle.solvers.search.rollouts import Rollouts

            return Rollouts(position).best()
        board = searched_words(position)
        if len(board) <= 2 or position.left == 1:
            return int(board.words[0])
        from autordle.solvers.search.exact import best_guess, limit_for

        return best_guess(position, board, limit_for(position.left))

    def rank(self, position: Position, count: int) -> list[tuple[int, float]]:
        guesses = shortlist(position, max(count + 20, 32)).tolist()
        if len(position.boards) + position.hidden == 1:
            scores = [estimate.to_go for estimate in self.estimates(position, guesses, thorough=True)]
        else:
            scores = self.costs(position, guesses, RANKING_TURNS)
        return [(guesses[at], scores[at]) for at in np.argsort(np.round(scores, 6), kind="stable")[:count]]

    def costs(self, position: Position, guesses: list[int], turns: float = 1) -> list[float]:
        """What `guesses` are compared by: the guesses (or score) still to come, with a charge for any risk of losing.

        On several boards they share the work of so many `turns` of play, and none gets more than one turn's.
        """
        from autordle.solvers.search.exact import played_out
        from autordle.solvers.search.rollouts import WORK, Rollouts

        if len(position.boards) + position.hidden == 1:
            spreads = played_out(position, position.boards[0].sampled(MOST_SCORED), guesses, RARE_WORDS_UP_TO)
            return [float(spread @ cost_of_taking(np.arange(len(spread)), position.left)) for spread in spreads]
        work = round(WORK * position.effort * min(turns, len(guesses)))
        costs = Rollouts(position, np.array(guesses)).costs(RANKING_GAMES * position.effort, work)
        return [_flawless(position) + float(cost) for cost in costs]

    def estimates(self, position: Position, guesses: list[int], *, thorough: bool = False) -> list[Estimate]:
        """What is to come if each of `guesses` is played and this strategy plays on, with no charge for losing."""
        from autordle.solvers.search.exact import played_out
        from autordle.solvers.search.rollouts import WORK, Rollouts

        if len(position.boards) + position.hidden == 1:
            board = position.boards[0].sampled(MOST_SCORED)
            covered = float(position.boards[0].chances[np.isin(position.boards[0].words, board.words)].sum())
            spreads = played_out(position, board, guesses, RARE_WORDS_UP_TO, thorough=thorough)
            return [Estimate(float(spread @ np.arange(len(spread))), covered >= LEAST_COVERED) for spread in spreads]
        rollouts = Rollouts(position, np.array(guesses))
        misses, errors = rollouts.misses(FIGURE_GAMES * position.effort, WORK * position.effort)
        # This guess's own chance of missing is known exactly.
        price = len(position.boards) + position.hidden if position.objective == "score" else 1
        later = misses - price * (1 - position.chance[guesses].clip(max=1))
        sure = (later <= MOST_MISSES) & (errors <= MOST_ERROR)
        return list(map(Estimate, (_flawless(position) + misses).tolist(), sure.tolist()))


def cost_of_taking(guesses: Indices, left: int) -> Weights:
    """On one board. A loss counts as one guess over the limit, and a charge."""
    from autordle.solvers.search.rollouts import LOSS_COST

    return np.where((guesses > left) & (left > 0), left + 1 + LOSS_COST, guesses)


def _flawless(position: Position) -> float:
    """What is to come if every guess solves a board."""
    boards = len(position.boards) + position.hidden
    return boards * (boards + 1) / 2 if position.objective == "score" else boards


def searched_words(position: Position) -> Vocabulary:
    board = position.boards[0]
    board = board.first(max(len(board.likely), RARE_WORDS_UP_TO))
    return board.where(position.allowed[board.words]).sampled(MOST_SCORED)
