"""How many words a guess should leave. This is also how `best`, which follows no formula, explains itself."""

from dataclasses import dataclass

import numpy as np

from autordle.solvers.advice import reasons_for
from autordle.solvers.position import Position
from autordle.solvers.reason import BoardPart, Detail, Reason, board_parts, largest

_MOST_NAMED = 5
_WORTH_SAYING = 0.05
"""A smaller chance of solving a board is not why a word is played."""


@dataclass(frozen=True)
class Forecast:
    """What a guess should do to the board on which it should rule out most words."""

    board: int | None
    """The board is counted from 1. It is `None` for a first guess on several boards, since they are all alike."""
    words: int
    """The number of likely words before the guess."""
    expected: float
    """The number of them that should be left, on average. A solved board has none left."""

    @property
    def rounded(self) -> int:
        """The expected number as it is shown, which is at least 1."""
        return max(1, round(self.expected))


def forecast(position: Position, word: str) -> Forecast:
    """Return the forecast for any five letters, whoever chose them."""
    parts = _ruled_out(position, word)
    part = largest(parts)
    board = position.likely[parts.index(part)]
    chance = float(board.chances[board.words == position.dictionary.index.get(word)].sum())
    are_alike = len(parts) > 1 and not position.history
    return Forecast(None if are_alike else part.board, part.words, round(max(0.0, part.words - part.part - chance), 2))


def should_leave(position: Position, word: str) -> str:
    """Return the forecast as a phrase, such as "should leave about 14 of the 257 words on board 3"."""
    told = forecast(position, word)
    if told.words == 1:
        return "should tell nothing new"
    where = "" if position.rules.boards == 1 else f" on board {told.board}" if told.board else " on each board"
    return f"should leave about {told.rounded:,} of the {told.words:,} words{where}"


def searched_reason(position: Position, word: str) -> Reason:
    """Return the reason for a word that a search chose: the words that it tells apart, or how many it should leave."""
    chance = reasons_for(word, position).chance
    goal = "solve a board" if position.rules.boards > 1 else "win"
    chances = f"Its chance to {goal} is {min(chance, 0.99):.0%}."
    if position.left == 1:
        return Reason(f"This is the last guess. {chances}")
    parts = _ruled_out(position, word)
    part = largest(parts)
    words = position.likely[parts.index(part)].words
    if 1 < len(words) == len(set(position.dictionary.codes_for_guess(word)[words].tolist())) <= _MOST_NAMED:
        *others, last = sorted(position.dictionary.words[index].upper() for index in words)
        subject = f"board {part.board}" if position.rules.boards > 1 else "the answer"
        why = f"It tells whether {subject} is {', '.join(others)} or {last}."
    else:
        why = f"It {should_leave(position, word)}."
    return Reason(f"{why} {chances}" if chance >= _WORTH_SAYING else why, Detail("words ruled out", boards=parts))


def _ruled_out(position: Position, word: str) -> tuple[BoardPart, ...]:
    """Return how many of each board's likely words the guess should rule out."""
    codes = position.dictionary.codes_for_guess(word)
    sharing = [np.bincount(codes[board.words])[codes[board.words]] for board in position.likely]
    pairs = zip(position.likely, sharing, strict=True)
    return board_parts(position, [max(0.0, len(board) - float(board.chances @ sizes)) for board, sizes in pairs])
