"""`best`: exact search on one board, rollouts on several. Numba is imported only when there is something to search."""

import numpy as np

from autordle.solvers import book
from autordle.solvers.position import Position, Vocabulary
from autordle.solvers.shortlist import shortlist
from autordle.solvers.strategies.base import Strategy

RARE_WORDS_UP_TO = 48
"""A vocabulary is filled up to this size with its rare words, so that exact search keeps a guess for them."""
RUN_ON_GUESSES = 8
"""The limit that a lost game is searched with."""
SEARCHED_OPENER_UP_TO = 400
"""A user's list this short is searched from the first guess, as the book was not made for it."""
RANKING_GAMES = 1000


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
        from autordle.solvers.search.exact import ExactSearch

        left = guesses_left(position)
        return ExactSearch(position.dictionary, board, position.allowed, left, hard=position.hard).best(left).guess

    def rank(self, position: Position, count: int) -> list[tuple[int, float]]:
        guesses = shortlist(position, max(count + 20, 32))
        costs = self.costs(position, guesses.tolist())
        return [(int(guesses[at]), costs[at]) for at in np.argsort(costs, kind="stable")[:count]]

    def costs(self, position: Position, guesses: list[int], games: int = RANKING_GAMES) -> list[float]:
        """The guesses (or score) still to come if each of `guesses` is played, with a charge for any risk of losing."""
        from autordle.solvers.search.exact import cost_of_guess
        from autordle.solvers.search.rollouts import Rollouts

        boards = len(position.boards) + position.hidden
        if boards == 1:
            return [
                cost_of_guess(position, searched_words(position), guess, guesses_left(position)) for guess in guesses
            ]
        flawless = boards * (boards + 1) / 2 if position.objective == "score" else boards
        return [flawless + float(cost) for cost in Rollouts(position, np.array(guesses)).costs(games)]


def searched_words(position: Position) -> Vocabulary:
    board = position.boards[0]
    board = board.first(max(len(board.likely), RARE_WORDS_UP_TO))
    return board.where(position.allowed[board.words])


def guesses_left(position: Position) -> int:
    return position.left if position.left > 0 else RUN_ON_GUESSES
