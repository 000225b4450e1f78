"""Following one game from look to look, so that no other game's rows are taken for its own."""

from autordle.bot.core.errors import PageError
from autordle.configs.rules import Rules
from autordle.solvers.colours import SOLVED, feedback
from autordle.solvers.history import History, Row, clues_of, unsolved


class GameLostError(PageError):
    """The page no longer shows the game that was being played. Opening its address again may bring it back.

    Args:
        rows: the game's rows as they were last read.
        won_on_card: those rows and a winning one, if a results card stands in the boards' place and claims that.
        rows_came_after: the seconds after loading by which other rows had appeared on the same route, if they did.
    """

    def __init__(
        self, cause: str, *, fix: str, rows: History, won_on_card: History | None = None, rows_came_after: float = 0
    ) -> None:
        super().__init__(cause, fix=fix)
        self.rows, self.won_on_card, self.rows_came_after = rows, won_on_card, rows_came_after


def extends(history: History, known: History, *, compare_colours: bool) -> bool:
    """Return whether `history` begins with the `known` rows. A board that is blank in a row contradicts nothing."""
    return len(history) >= len(known) and all(
        new.guess == old.guess and not (compare_colours and _colours_differ(new, old))
        for new, old in zip(history, known, strict=False)
    )


def _colours_differ(one: Row, other: Row) -> bool:
    return any(a and b and a != b for a, b in zip(one.colours, other.colours, strict=True))


def won_by(word: str, history: History, rules: Rules) -> History | None:
    """Return `history` with `word` as its winning row, or `None` if the colours so far rule that out."""
    open_boards = unsolved(history, rules)
    if len(open_boards) != 1 or any(feedback(guess, word) != seen for guess, seen in clues_of(history, open_boards[0])):
        return None
    return (*history, Row(word, tuple(SOLVED if board in open_boards else None for board in range(rules.boards))))
