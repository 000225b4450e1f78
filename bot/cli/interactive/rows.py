"""Reading the rows that `assist` is given: typed, or as share text."""

import re
import sys
from collections.abc import Callable, Sequence
from itertools import groupby

from autordle.bot.cli.interactive.prompt import QuitError, ask
from autordle.bot.inputs import rows
from autordle.bot.inputs.share_text import (
    Share,
    count_turn_marks,
    game_in_title,
    parse_shares,
    squares_in,
)
from autordle.bot.views.output import Output
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers import HistoryError, Solver
from autordle.solvers.history import History
from autordle.wordlists import is_word

MAX_SHARE_CHARACTERS = 20_000

OnShare = Callable[[Share], None]
"""Is called with a share text once it has been read, since its title says which puzzle the rows are."""


def given_history(solver: Solver, output: Output, arguments: Sequence[str], on_share: OnShare) -> History:
    """Return the rows that the command line gives. Bare guesses get their colours from a share text."""
    words = [one for one in arguments if is_word(one.lower().strip(", ")) or are_guesses(solver, one)]
    others = [one for one in arguments if one not in words]
    if not (guesses := rows.parse_guesses(words, solver.rules)) or any(re.match(r"\w+[:=]", one) for one in others):
        if arguments and game_in_title(arguments[0]):
            return _history_of_text(solver, guesses, arguments, on_share)
        return rows.history_of_arguments(solver, arguments)
    if not others and sys.stdin.isatty():
        return ask_for_share_text(solver, output, (), " ".join(guesses), on_share)
    text = "\n".join(others) or sys.stdin.read(MAX_SHARE_CHARACTERS + 1)
    if len(text) > MAX_SHARE_CHARACTERS:
        raise InputError(
            f"The share text is longer than the limit of {MAX_SHARE_CHARACTERS:,} characters", fix="check it"
        )
    return _history_of_text(solver, guesses, text.splitlines(), on_share)


def _history_of_text(solver: Solver, guesses: list[str], lines: Sequence[str], on_share: OnShare) -> History:
    """Return the rows of a share text with its guesses, and pass the parsed share to `on_share`."""
    history, share = rows.history_of_text(solver, guesses, "\n".join(lines))
    if share:
        on_share(share)
    return history


def are_guesses(solver: Solver, line: str) -> bool:
    """Return whether a line holds one or more legal words, and nothing else."""
    words = line.lower().replace(",", " ").split()
    return bool(words) and all(word in solver.lexicon.dictionary.index for word in words)


def ask_for_share_text(solver: Solver, output: Output, history: History, line: str, on_share: OnShare) -> History:
    """Ask for the rest of a share text and its guesses, in either order. The words of `history` may be left out."""
    rules, played = solver.rules, [row.guess for row in history]
    words, lines = ([line], []) if are_guesses(solver, line) else ([], [line])
    output.notify("Paste the share text, then press Enter twice." if words else "Then type the guesses on one line.")
    while True:
        try:
            line = ask(output, "")
        except QuitError as error:
            if not isinstance(error.__cause__, EOFError):
                raise
            # The input has ended, so the person cannot try again. Raise an error that ends the run.
            try:
                return _history_of_paste(solver, played, words, lines, on_share)
            except HistoryError as fault:
                raise (InputError(fault.cause, fix=fault.fix) if fault.fix else InputError(str(fault))) from error
        if line == "undo":
            raise HistoryError("The share text was dropped.")
        (words if are_guesses(solver, line) else lines).append(line)
        shares = parse_shares("\n".join(lines))
        if line.startswith("score") and any(None in share.solved_at and not share.grids for share in shares):
            break  # No guesses could give the colours of a missed board, so they are not waited for.
        has_result = shares or any(map(squares_in, lines))
        if has_result and words and (line in words or (not line and _may_end(lines, rules))):
            break
    return _history_of_paste(solver, played, words, lines, on_share)


def _history_of_paste(
    solver: Solver, played: list[str], words: list[str], lines: list[str], on_share: OnShare
) -> History:
    """Return the rows of a pasted share text. The `played` words are put first if the typed ones leave them out."""
    guesses = rows.parse_guesses(words, solver.rules)
    return _history_of_text(solver, guesses if guesses[: len(played)] == played else played + guesses, lines, on_share)


def _may_end(lines: list[str], rules: Rules) -> bool:
    """Return whether an empty line ends the text. It may also come before a grid, or between two pairs of boards."""
    blocks = sum(has_squares for has_squares, _ in groupby(lines, lambda line: bool(squares_in(line))))
    return (
        blocks * 2 >= rules.boards
        or (not rules.share_grids and any(map(count_turn_marks, lines)))
        or lines[-2:] == ["", ""]
    )
