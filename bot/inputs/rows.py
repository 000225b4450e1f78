"""A person's rows, checked against the rules and the words: typed, pasted as share text, or read from a picture."""

import re
from collections.abc import Sequence

from autordle.bot.inputs.colours import BoardColours, entries_in, history_of, row_of, with_squares
from autordle.bot.inputs.share_text import grids_in_text, is_whole
from autordle.configs.rules import Rules
from autordle.solvers import ContradictionError, HistoryError, Solver, feedback
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import History, clues_of, unsolved
from autordle.wordlists import is_word


def guess_and_colours(text: str) -> tuple[str, str]:
    """The two parts of `salet:bybbg`, `salet bybbg` or `salet⬛🟨⬛⬛🟩`. Either may be empty."""
    guess, *colours = re.split(r"\s*[\s:=]\s*|(?<=[a-zA-Z])(?=[⬛⬜🟦-🟩])", with_squares(text).strip(), maxsplit=1)
    return guess, "".join(colours)


def with_row(solver: Solver, history: History, guess: str, colours: str) -> History:
    """`history` and one more row, if it is well formed and some word fits every board."""
    rules, number, entries = solver.rules, len(history) + 1, entries_in(colours)
    showing = unsolved(history, rules)
    if not showing:
        raise HistoryError(f"Row {number}: every board is already solved", fix="leave that row out")
    if number > rules.guesses:
        raise HistoryError(
            f"Row {number}: {rules.title} has {rules.guesses} rows", fix="leave that one out, or check --mode"
        )
    if rules.sequence:
        given = [board for board, entry in enumerate(entries) if entry and board in showing]
        showing = given if len(entries) == rules.boards and given else showing[:1]
    history = (*history, row_of(guess, entries, number, rules.boards, showing))
    for board in showing:
        _check_board(solver, history, board)
    return history


def _check_board(solver: Solver, history: History, board: int) -> None:
    winning = next((number for number, row in enumerate(history, 1) if row.colours[board] == SOLVED), None)
    if winning is None:
        solver.candidates(history, board)
        return
    # A winning word need not be in our lists, but it must fit the other rows.
    for number, row in enumerate(history, 1):
        if row.colours[board] not in (None, feedback(row.guess, history[winning - 1].guess)):
            raise ContradictionError(board + 1, sorted([number, winning]))


def history_from(solver: Solver, arguments: Sequence[str]) -> History:
    """The rows of arguments such as `salet:bybbg`."""
    history: History = ()
    for number, argument in enumerate(arguments, 1):
        guess, colours = guess_and_colours(argument)
        if not colours:
            raise HistoryError(f"Row {number}: {argument[:20]!r} has no colours", fix="write it like salet:bybbg")
        history = with_row(solver, history, guess, colours)
    return history


def guesses_in(arguments: Sequence[str], rules: Rules) -> list[str]:
    """Bare words, with spaces or commas between."""
    guesses = " ".join(arguments).lower().replace(",", " ").split()
    for number, guess in enumerate(guesses, 1):
        if not is_word(guess):
            raise HistoryError(
                f"Row {number}: {guess[:20]!r} is not a word of five letters", fix="give the guesses alone"
            )
    if len(guesses) > rules.guesses:
        raise HistoryError(
            f"{len(guesses)} guesses were given and {rules.title} has {rules.guesses}", fix="check --mode"
        )
    return guesses


def history_of_grids(solver: Solver, guesses: Sequence[str], grids: list[BoardColours]) -> History:
    """The rows of whole boards, if some word fits each."""
    history = history_of(guesses, grids + [[]] * (solver.rules.boards - len(grids)))
    for board in range(len(grids)):
        _check_board(solver, history, board)
    return history


def history_of_text(solver: Solver, guesses: Sequence[str], lines: Sequence[str]) -> History:
    """The rows of a share text."""
    rules, turns = solver.rules, len(guesses)
    grids = grids_in_text(lines, rules, turns)
    if not guesses:
        raise HistoryError("A share text holds no letters", fix="give the guesses too, as words")
    if not grids:
        raise HistoryError(
            f"Row 1: {guesses[0]!r} has no colours",
            fix="write it like salet:bybbg, pipe in the share text, or give --image",
        )
    if not is_whole(grids, rules, turns) or max(map(len, grids)) > turns:
        natural = grids_in_text(lines, rules, rules.guesses)
        raise HistoryError(
            f"The share text has {max(map(len, natural))} row(s) on {len(natural)} of {rules.boards} board(s), "
            f"and {turns} guess(es) were given",
            fix="give all of it, and every guess in order",
        )
    return history_of_grids(solver, guesses, grids)


def leaves_words(solver: Solver, history: History) -> bool:
    """Whether a legal word fits each board of `history`, however many it has."""
    return all(len(solver.lexicon.dictionary.fitting(clues_of(history, at))) for at in range(len(history[0].colours)))
