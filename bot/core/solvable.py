"""Checking that a solver could guess a puzzle's answers."""

from collections.abc import Callable, Sequence

from autordle.configs.errors import InputError
from autordle.solvers import Solver
from autordle.solvers.referee import Puzzle, puzzle_of


def legal_in(solver: Solver) -> Callable[[str], bool]:
    """Return a test of whether a word is one of the solver's legal guesses."""
    return solver.lexicon.dictionary.index.__contains__


def solvable_puzzle(solver: Solver, answers: Sequence[str]) -> Puzzle:
    """Return the puzzle with these answers, or raise `InputError` if the solver could not guess one of them."""
    puzzle = puzzle_of(solver.rules, answers)
    check_answers([puzzle], legal_in(solver))
    return puzzle


def check_answers(puzzles: Sequence[Puzzle], is_legal: Callable[[str], bool]) -> None:
    """Raise `InputError` if an answer is not a legal guess, since its puzzle could never be solved."""
    for word in (word for puzzle in puzzles for word in puzzle.answers):
        if not is_legal(word):
            raise InputError(f"The answer {word!r} is not a legal guess", fix="check it, or add it with --answer-list")
