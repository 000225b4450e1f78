"""A game as events, from what its boards show and what its player chooses."""

from collections.abc import Collection
from datetime import date
from itertools import takewhile

from autordle.bot.events import Chose, Listener, Opened, Turn
from autordle.bot.play.reasons import outlook_of, why
from autordle.solvers import Solver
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
        self._choice = Chose(word, name_of(solver.strategy), why(solver, history, word), self._is_advice)
        self._tell(self._choice)
        return word

    def goes_on(self, game: Game) -> None:
        told = len([*takewhile(lambda pair: pair[0] == pair[1], zip(self._told, game.guesses, strict=False))])
        self._told, choice = game.guesses, self._choice
        for number, row in enumerate(game.history[told:], told + 1):
            so_far = Game(game.rules, game.history[:number])
            outlook = outlook_of(self._solver, so_far.history)
            reason = (choice.strategy, choice.why) if choice and choice.guess == row.guess else ("", "")
            self._tell(Turn(number, row.guess, row.colours, outlook.words_left, so_far, outlook.likeliest, *reason))
