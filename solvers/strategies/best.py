"""`best`: exact search on one board, rollouts on several. Numba is imported only when there is something to search."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from autordle.solvers import book
from autordle.solvers.lexicon import Indices
from autordle.solvers.position import MOST_SCORED, Position, Vocabulary
from autordle.solvers.shortlist import everyday_rivals, shortlist
from autordle.solvers.strategies.base import Strategy
from autordle.wordlists.weights import Weights

if TYPE_CHECKING:
    from autordle.solvers.search.rollouts import Contest

RARE_WORDS_UP_TO = 48
"""A vocabulary is filled up to this size with its rare words, so that exact search keeps a guess for them."""
SEARCHED_OPENER_UP_TO = 400
"""A user's list this short is searched from the first guess, as the book was not made for it."""
GAMES_A_TURN = 1000
"""The most that a guess is played out on, for each turn's work that it is given."""
RANKING_TURNS = 96
"""A ranking may take the work of so many turns."""
FIGURE_GAMES = 4000
MOST_ERROR = 0.015
"""The largest standard error of a figure that is shown."""
MOST_MISSES = 1.0
"""Rollouts play worse than the search, by about a thirtieth of their later misses. With more, no figure is shown."""
LEAST_COVERED = 0.98
"""The share of a board's chance that the words played out must hold, for a figure to be shown."""
COMPARED_WORDS = 600
"""To compare guesses, a vocabulary is filled up to this size. More rare words would add the same to each."""
MOST_PLAYED_OUT = 15_000
MEASURED_WORDS, MEASURED_HARD_WORDS = 28_000, 12_000
"""On one board, the first guess gets a figure, and more do until so many words have been played out."""
LAST_BOARD_RIVALS = 3
"""So many everyday words are compared with an obscure guess on the last board of several."""
LEVEL = 1e-4
"""On the last board, costs this close are a tie. They differ only in how soon the rarest words are found."""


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
        """The guess that the search finds or, in a game of several boards, an everyday word that is as good."""
        if reply := book.reply(position):
            return position.dictionary.index[reply]
        if position.rules.boards == 1 or position.known_answer is not None:
            return self.search(position)
        if len(position.boards) + position.hidden > 1:
            return _contest(position).choice
        return self._everyday_equal(position, self.search(position))

    def _everyday_equal(self, position: Position, guess: int) -> int:
        """Return an everyday word that ties with `guess` on the last board, or else `guess`."""
        has_few_words = len(position.likely[0]) <= RARE_WORDS_UP_TO  # On more, ties are rare and slow to find.
        if not (has_few_words and (rivals := everyday_rivals(position, guess, LAST_BOARD_RIVALS))):
            return guess
        own, *costs = self.costs(position, [guess, *rivals])
        # A word that costs less is no tie: it takes a risk of losing, which the search charges more for.
        return next((word for word, cost in zip(rivals, costs, strict=True) if abs(cost - own) <= LEVEL), guess)

    def search(self, position: Position) -> int:
        """The guess that comes out best, whether or not people know it."""
        if len(position.boards) + position.hidden > 1:
            if position.known_answer is not None:
                return position.known_answer  # It has to be played some time, and tells most now.
            return _contest(position).ranking[0]
        board = searched_words(position)
        if len(board) <= 2 or position.left == 1:
            return int(board.words[0])
        from autordle.solvers.search.exact import best_guess, limit_for

        return best_guess(position, board, limit_for(position.left))

    def rivals(self, position: Position, count: int) -> list[int]:
        """The guesses that come closest to the choice, which may be among them."""
        several = len(position.boards) + position.hidden > 1
        ranking = _contest(position).ranking if several else []
        return list(dict.fromkeys(ranking + shortlist(position, count).tolist()))

    def rank(self, position: Position, count: int) -> list[tuple[int, float]]:
        guesses = shortlist(position, max(count + 20, 32)).tolist()
        opener = position.dictionary.index.get(book.opener(position))
        guesses += [] if position.history or opener in (None, *guesses) else [opener]
        if len(position.boards) + position.hidden == 1:
            scores = [estimate.to_go for estimate in self.estimates(position, guesses, thorough=True)]
        else:
            scores = self.costs(position, guesses, RANKING_TURNS)
        return [(guesses[at], scores[at]) for at in np.argsort(np.round(scores, 6), kind="stable")[:count]]

    def costs(self, position: Position, guesses: list[int], turns: float = 1) -> list[float]:
        """What `guesses` are compared by: the guesses (or score) still to come, with a charge for any risk of losing.

        On several boards they share the work of so many `turns` of play.
        """
        from autordle.solvers.search.play_out import played_out
        from autordle.solvers.search.rollouts import WORK, Rollouts

        if len(position.boards) + position.hidden == 1:
            spreads = played_out(position, _filled(position.boards[0], COMPARED_WORDS), guesses, RARE_WORDS_UP_TO)
            return [float(spread @ cost_of_taking(np.arange(len(spread)), position.left)) for spread in spreads]
        games = GAMES_A_TURN * position.effort * math.ceil(turns / len(guesses))
        costs = Rollouts(position, np.array(guesses)).costs(games, round(WORK * position.effort * turns))
        return [_flawless(position) + float(cost) for cost in costs]

    def estimates(self, position: Position, guesses: list[int], *, thorough: bool = False) -> list[Estimate]:
        """What is to come if each of `guesses` is played and this strategy plays on, with no charge for losing."""
        from autordle.solvers.search.play_out import played_out
        from autordle.solvers.search.rollouts import WORK, Rollouts

        if len(position.boards) + position.hidden == 1:
            board = words_played_out(position)
            covered = float(position.boards[0].chances[np.isin(position.boards[0].words, board.words)].sum())
            room = (MEASURED_HARD_WORDS if position.hard else MEASURED_WORDS) * position.effort
            count = len(guesses) if thorough else max(1, room // len(board))
            spreads = played_out(position, board, guesses[:count], RARE_WORDS_UP_TO, thorough=thorough)
            measured = [Estimate(float(one @ np.arange(len(one))), covered >= LEAST_COVERED) for one in spreads]
            return measured + [Estimate(math.inf, sure=False)] * (len(guesses) - count)
        rollouts = Rollouts(position, np.array(guesses))
        misses, errors = rollouts.misses(FIGURE_GAMES * position.effort, WORK * position.effort)
        # This guess's own chance of missing is known exactly.
        price = len(position.boards) + position.hidden if position.objective == "score" else 1
        later = misses - price * (1 - position.chance[guesses].clip(max=1))
        sure = (later <= MOST_MISSES) & (errors <= MOST_ERROR)
        return list(map(Estimate, (_flawless(position) + misses).tolist(), sure.tolist()))


@lru_cache(maxsize=1)
def _contest(position: Position) -> "Contest":
    from autordle.solvers.search.rollouts import Rollouts

    return Rollouts(position).contest()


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


def words_played_out(position: Position) -> Vocabulary:
    """Rare words hold little of the chance, but the care that the search takes of them costs about 0.04 guesses."""
    return _filled(position.boards[0], MOST_PLAYED_OUT)


def _filled(board: Vocabulary, size: int) -> Vocabulary:
    """The likely words and rare ones up to `size` in all; or a sample, where the likely ones are too many."""
    likely = len(board.likely)
    return board.sampled(MOST_SCORED if likely > MOST_SCORED else max(likely, size))
