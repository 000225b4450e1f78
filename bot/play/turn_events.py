"""Reporting a game as events: each word that its player chooses, and each row that its boards show."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import cache, partial
from itertools import takewhile

from autordle.bot.events import Chose, Listener, Opened, Turn
from autordle.solvers import ContradictionError, Solver
from autordle.solvers.advice import words_by_board
from autordle.solvers.explain import explain
from autordle.solvers.forecast import Forecast, forecast
from autordle.solvers.history import History
from autordle.solvers.loop import Game, Player
from autordle.solvers.position import vocabulary_of
from autordle.solvers.strategies import name_of

_LIKELIEST = 3


class TurnEvents:
    """Wraps a player, and reports each choice and each new row. `solver` supplies the reasons and word counts."""

    def __init__(self, tell: Listener, solver: Solver, player: Player, *, is_advice: bool = False) -> None:
        self._tell, self._solver, self._player, self._is_advice = tell, solver, player, is_advice
        self._reported: list[str] = []
        self._choice: Chose | None = None

    def start(self, found: Game, day: date | None, number: int | None) -> None:
        """Report that a game is about to be played, with the rows that it has already."""
        self._reported = found.guesses
        self._tell(Opened(found, day, number, *self._words_left(found.history)))

    def next_guess(self, history: History, *, refused: Collection[str]) -> str:
        solver, word = self._solver, self._player.next_guess(history, refused=refused)
        hard = solver.hard or getattr(self._player, "hard", False)  # A page may be in hard mode by itself.
        reason = cache(partial(explain, solver, history, word, frozenset(refused), hard=hard))
        strategy = name_of(solver.strategy)
        self._choice = Chose(word, strategy, lambda: reason().why, self._is_advice, lambda: reason().detail)
        self._tell(self._choice)
        return word

    def update(self, game: Game) -> None:
        """Report each row of `game` that has not been reported yet."""
        told = len([*takewhile(lambda pair: pair[0] == pair[1], zip(self._reported, game.guesses, strict=False))])
        self._reported = game.guesses
        for number, row in enumerate(game.history[told:], told + 1):
            so_far = Game(game.rules, game.history[:number])
            counts, likeliest = self._words_left(so_far.history)
            expected = partial(self._forecast, game.history[: number - 1], row.guess)
            turn = Turn(number, row.guess, row.colours, counts, so_far, likeliest, forecast=expected)
            self._tell(_with_reason(turn, self._choice))

    def _forecast(self, history: History, word: str) -> Forecast | None:
        try:
            return forecast(self._solver.position(history), word)
        except ContradictionError:
            return None

    def _words_left(self, history: History) -> tuple[list[int | None], list[list[tuple[str, float]]]]:
        """Return each board's number of likely words, and the likeliest few with their chances."""
        counts, lexicon = words_by_board(self._solver, history), self._solver.lexicon
        likeliest: list[list[tuple[str, float]]] = [[] for _ in counts]
        for board, count in enumerate(counts):
            if count and history:
                words = vocabulary_of(lexicon, history, board)
                pairs = zip(words.words[: min(count, _LIKELIEST)], words.chances, strict=False)
                likeliest[board] = [(lexicon.dictionary.words[word], round(float(chance), 4)) for word, chance in pairs]
        return counts, likeliest


def _with_reason(turn: Turn, choice: Chose | None) -> Turn:
    """Add the solver's reason to a turn, if the row holds the word that it chose."""
    if choice is None or choice.guess != turn.guess:
        return turn
    return replace(turn, strategy=choice.strategy, why=lambda: choice.why, detail=lambda: choice.detail)
