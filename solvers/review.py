"""Grading the guesses of a game. docs/terminal.md defines skill and luck."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from autordle.solvers.advice import reasons_for, words_left
from autordle.solvers.colours import CODES, code_of
from autordle.solvers.history import History, Row, in_view, only_boards, unsolved
from autordle.solvers.loop import Game
from autordle.solvers.position import Position, vocabulary_of
from autordle.solvers.solver import Solver
from autordle.solvers.strategies.best import Best


@dataclass(frozen=True)
class Grade:
    turn: int
    guess: str
    words_before: int
    words_after: int
    words_expected: float
    skill: int
    luck: float
    """Bits of information received, less those expected."""
    best: str
    guesses_lost: float
    """How many more guesses the game is expected to take than after `best`."""


def grades(solver: Solver, game: Game) -> Iterator[Grade]:
    """A grade for each guess but the pre-filled ones. `solver` must use the strategy `best`."""
    for turn in range(game.rules.prefilled, len(game.history)):
        before, row = _as_seen(game, turn), game.history[turn]
        position, best = solver.position(before), solver.next_guess(before)
        boards = in_view(before, game.rules)
        lost = 0.0
        if row.guess != best:
            index = position.dictionary.index
            ideal, played = Best().costs(position, [index[best], index[row.guess]])
            lost = max(0.0, played - ideal)
        reasons, after = reasons_for(row.guess, position), game.history[: turn + 1]
        still_open = [board for board in boards if board in unsolved(_as_seen(game, turn + 1), game.rules)]
        yield Grade(
            turn=turn + 1,
            guess=row.guess,
            words_before=sum(words_left(solver, before)),
            words_after=sum(len(vocabulary_of(solver.lexicon, after, board).likely) for board in still_open),
            words_expected=reasons.words_left,
            skill=round(100 * max(0.0, 1 - lost)),
            luck=round(_luck(position, row, boards), 2) + 0.0,
            best=best,
            guesses_lost=round(lost, 3),
        )


def _as_seen(game: Game, rows: int) -> History:
    """The first rows as the player saw them, without the Sequence boards that opened later."""
    history = game.history[:rows]
    if not game.rules.sequence:
        return history
    shown = next((board for board, row in enumerate(game.solved_at, 1) if not row or row > rows), game.rules.boards)
    return only_boards(history, shown)


def _luck(position: Position, row: Row, boards: list[int]) -> float:
    codes, luck = position.dictionary.codes_for_guess(row.guess), 0.0
    for board, vocabulary in zip(boards, position.boards, strict=True):
        shares = np.bincount(codes[vocabulary.words], vocabulary.chances, minlength=CODES)
        colours, possible = row.colours[board], shares[shares > 0]
        if colours and (share := shares[code_of(colours)]):
            luck += float((possible * np.log2(possible)).sum() - np.log2(share))
    return luck
