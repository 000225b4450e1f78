"""A game as events, from what its boards show and what its player chooses."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import cache, partial
from itertools import takewhile

from autordle.bot.events import Chose, Listener, Opened, Turn
from autordle.bot.play.reasons import outlook_of
from autordle.solvers import Solver
from autordle.solvers.explain import explain
from autordle.solvers.history import History
from autordle.solvers.loop import Game, Player
from autordle.solvers.strategies import name_of


class TurnEvents:
    """Stands in for `player`, and tells of each choice and each new row. `solver` supplies the reasons."""

    def __init__(self, tell: Listener, solver: Solver, player: Player, *, is_advice: bool = False) -> None:
        self._tell, self._solver, self._player, self._is_advice = tell, solver, player, is_advice
        self._told: list[str] = []
        self._choice: Chose | None = None

    def begins(self, found: Game, day: date | None, number: int | None) -> None:
        self._told = found.guesses
        self._tell(Opened(found, day, number, **vars(outlook_of(self._solver, found.history))))

    def next_guess(self, history: History, *, refused: Collection[str]) -> str:
        solver, word = self._solver, self._player.next_guess(history, refused=refused)
        hard = solver.hard or getattr(self._player, "hard", False)  # A page may be in hard mode by itself.
        reason = cache(partial(explain, solver, history, word, frozenset(refused), hard=hard))
        strategy = name_of(solver.strategy)
        self._choice = Chose(word, strategy, lambda: reason().why, self._is_advice, lambda: reason().detail)
        self._tell(self._choice)
        return word

    def goes_on(self, game: Game) -> None:
        told = len([*takewhile(lambda pair: pair[0] == pair[1], zip(self._told, game.guesses, strict=False))])
        self._told = game.guesses
        for number, row in enumerate(game.history[told:], told + 1):
            so_far = Game(game.rules, game.history[:number])
            outlook = outlook_of(self._solver, so_far.history)
            turn = Turn(number, row.guess, row.colours, outlook.words_left, so_far, outlook.likeliest)
            self._tell(_explained(turn, self._choice))


def _explained(turn: Turn, choice: Chose | None) -> Turn:
    if choice is None or choice.guess != turn.guess:
        return turn
    return replace(turn, strategy=choice.strategy, why=lambda: choice.why, detail=lambda: choice.detail)
