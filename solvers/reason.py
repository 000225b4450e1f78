"""Why a strategy plays a word: a sentence, and the figures behind it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from autordle.solvers.history import in_view
from autordle.solvers.position import Position

_LEVEL = 0.005
"""A smaller lead would be shown as 0.00."""


@dataclass(frozen=True)
class BoardPart:
    board: int
    """Counted from 1."""
    words: int
    """How many are likely."""
    part: float
    """What the board adds to the total."""
    weight: float | None = None
    """Where boards count unequally, `part` is this times what the guess earns on the board."""


@dataclass(frozen=True)
class Detail:
    unit: str
    total: float | None = None
    """The figure by which the word was chosen. `None` if a search chose it, and the parts only describe it."""
    letters: tuple[float, ...] = ()
    """What each letter adds to the total, if the strategy scores letters."""
    boards: tuple[BoardPart, ...] = ()
    bonus: float = 0.0
    """For being a possible answer. With the boards' parts it makes the total."""
    runner_up: str | None = None
    margin: float | None = None
    """How far the runner-up is behind: in `unit`, or after a search in guesses or score."""


@dataclass(frozen=True)
class Reason:
    why: str
    detail: Detail | None = None

    def ahead_of(self, runner_up: str, margin: float, unit: str = "") -> "Reason":
        """The same reason, which also says what came second."""
        gap = " ".join(filter(None, [figure(margin), unit]))
        second = f"{runner_up.upper()} is " + (f"second, {gap} behind." if margin >= _LEVEL else "about as good.")
        detail = self.detail and replace(self.detail, runner_up=runner_up, margin=max(margin, 0.0))
        return Reason(f"{self.why} {second}", detail)


def board_parts(
    position: Position, parts: Iterable[float], weights: Sequence[float] | None = None
) -> tuple[BoardPart, ...]:
    """`parts` and `weights` have one figure for each board in view."""
    boards = zip(in_view(position.history, position.rules), position.likely, parts, strict=True)
    return tuple(
        BoardPart(number + 1, len(words), float(part), None if weights is None else float(weights[at]))
        for at, (number, words, part) in enumerate(boards)
    )


def largest(boards: Iterable[BoardPart]) -> BoardPart:
    return max(boards, key=lambda board: board.part)


def words_on(board: BoardPart, position: Position) -> str:
    """Such as "the 34 words on board 2"."""
    where = f"on board {board.board}" if position.rules.boards > 1 else "left"
    return f"the one word {where}" if board.words == 1 else f"the {board.words:,} words {where}"


def figure(value: float) -> str:
    """To about three digits."""
    places = 2 if abs(value) < 9.995 else 1 if abs(value) < 99.95 else 0
    return f"{round(value, places) + 0.0:.{places}f}"
