"""The one game loop: it plays anything that can show its boards and take a word."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from autordle.configs.rules import Rules
from autordle.solvers.colours import feedback
from autordle.solvers.history import History, clues_of, solved_at, unsolved


class Table(Protocol):
    """Where a game takes place: a page, a referee, or a person who enters colours."""

    def read(self) -> History:
        """The boards as they stand now."""

    def submit(self, word: str) -> bool:
        """Offer a guess; false if the word is refused. Only `read` says what was really played."""


class Player(Protocol):
    def next_guess(self, history: History, *, refused: Collection[str]) -> str: ...


@dataclass(frozen=True)
class Game:
    """The boards of a game, finished or not."""

    rules: Rules
    history: History

    @cached_property
    def solved_at(self) -> list[int | None]:
        return solved_at(self.history, self.rules)

    @property
    def guesses(self) -> list[str]:
        return [row.guess for row in self.history]

    @property
    def answers(self) -> list[str | None]:
        return [self.history[row - 1].guess if row else None for row in self.solved_at]

    @property
    def grids(self) -> tuple[tuple[str, ...], ...]:
        """The colours of each board's rows, as a share text shows them."""
        return tuple(tuple(colours for _, colours in clues_of(self.history, at)) for at in range(self.rules.boards))

    @property
    def won(self) -> bool:
        return not unsolved(self.history, self.rules) and len(self.history) <= self.rules.guesses

    @property
    def over(self) -> bool:
        return self.won or len(self.history) >= self.rules.guesses

    @property
    def score(self) -> int:
        """The sum of the solving turns, a miss counting the guess limit plus one."""
        miss = self.rules.guesses + 1
        return sum(min(row or miss, miss) for row in self.solved_at)

    def first_misfit(self, answers: Sequence[str | None]) -> int | None:
        """The first row, from 1, whose colours these answers would not give. An unknown answer fits any colours."""
        for turn, row in enumerate(self.history, 1):
            clues = ((word, clue) for board, word in enumerate(answers) for clue in clues_of((row,), board))
            if any(feedback(guess, word) != colours for word, (guess, colours) in clues if word):
                return turn
        return None


def play(
    rules: Rules,
    table: Table,
    player: Player,
    *,
    watch: Callable[[Game], None] | None = None,
    run_on: bool = False,
) -> Game:
    """Play to the end, reading the boards afresh each turn.

    `watch` is told whenever they change. With `run_on`, a lost game continues until it is solved.
    """
    refused: set[str] = set()
    shown = None
    while True:
        history = table.read()
        if watch and history != shown:
            watch(Game(rules, history))
        shown = history
        if not unsolved(history, rules) or (len(history) >= rules.guesses and not run_on):
            return Game(rules, history)
        word = player.next_guess(history, refused=refused)
        if not table.submit(word):
            refused.add(word)
