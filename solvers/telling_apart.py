"""Which words or letters a guess tells apart. It is how `best`, which follows no formula, explains itself."""

import numpy as np

from autordle.solvers.advice import reasons_for
from autordle.solvers.colours import SOLVED_CODE, colours_of
from autordle.solvers.position import Position, Vocabulary
from autordle.solvers.reason import BoardPart, Detail, Reason, board_parts, words_on

_MOST_NAMED = 5
_WORTH_SAYING = 0.05
"""A smaller chance of solving a board is not why a word is played."""


def telling_apart(position: Position, word: str) -> Reason:
    codes = position.dictionary.codes_for_guess(word)
    colourings = [codes[board.words].tolist() for board in position.likely]
    parts = board_parts(position, map(_ruled_out, position.likely, colourings))
    chance = reasons_for(word, position).chance
    goal = "solve a board" if position.rules.boards > 1 else "win"
    chances = f"Its chance to {goal} is {min(chance, 0.99):.0%}."
    if position.left == 1:
        return Reason(f"This is the last guess. {chances}")
    # A board whose words can be named says more than a larger one that can only be counted.
    part, board, colours = max(
        zip(parts, position.likely, colourings, strict=True), key=lambda one: (_can_be_named(one[2]), one[0].part)
    )
    why = _words(position, word, part, board) if _can_be_named(colours) else _letters(position, word, part, colours)
    return Reason(f"{why} {chances}" if chance >= _WORTH_SAYING else why, Detail("words ruled out", boards=parts))


def _ruled_out(board: Vocabulary, colours: list[int]) -> float:
    """How many of the board's words the guess should rule out."""
    return max(0.0, len(board) - float(board.chances @ np.bincount(colours)[colours]))


def _can_be_named(colours: list[int]) -> bool:
    return 1 < len(colours) == len(set(colours)) <= _MOST_NAMED


def _words(position: Position, word: str, part: BoardPart, board: Vocabulary) -> str:
    subject = f"Board {part.board}" if position.rules.boards > 1 else "The answer"
    names = _listed(sorted(position.dictionary.words[index].upper() for index in board.words), "or")
    return f"{subject} is likely {names}; {word.upper()} tells them apart."


def _letters(position: Position, word: str, part: BoardPart, colours: list[int]) -> str:
    groups = [colours_of(code) for code in set(colours)]
    if len(groups) == 1:
        return f"It tells nothing new about {words_on(part, position)}."
    tested = [letter.upper() for letter, *shown in zip(word, *groups, strict=True) if len(set(shown)) > 1]
    letters = list(dict.fromkeys(tested))
    most = max(colours.count(code) for code in set(colours) - {SOLVED_CODE})
    sizes = f"{len(groups)} groups of at most {most:,}"
    return f"Testing {_listed(letters, 'and')} splits {words_on(part, position)} into {sizes}."


def _listed(names: list[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
