"""Asking the person for a line, and showing them a game and advice."""

import sys
from contextlib import suppress

from autordle.bot.views.boards import boards
from autordle.bot.views.charts import table
from autordle.bot.views.output import Output
from autordle.solvers.advice import INFORMATION, Advice, BoardAdvice
from autordle.solvers.loop import Game


class LeaveError(Exception):
    """The person quit, or their input ended."""


def ask(output: Output, prompt: str) -> str:
    """A line, trimmed and in lower case."""
    try:
        if sys.stdin.isatty() and output.console.is_terminal and not output.as_json:
            with suppress(ImportError):
                import readline  # noqa: F401  (gives input() its editing keys)
            line = input(prompt)
        else:
            output.errors.print(prompt, end="" if sys.stdin.isatty() or not prompt else "\n", soft_wrap=True)
            line = input()
    except EOFError as error:
        output.errors.print()
        raise LeaveError from error
    if (line := line.strip().lstrip("\ufeff").lower()) in ("q", "quit", "exit"):
        raise LeaveError
    return line


def show_boards(output: Output, game: Game, lines_below: int) -> None:
    """The boards, small enough to stay on the screen with what follows them."""
    if game.history:
        height = output.console.height - lines_below if output.console.is_terminal else 1000
        output.show("", boards(game, output.console.width, plain=output.plain, height=height))


def show_advice(output: Output, advice: Advice, strategy: str, *, with_boards: bool) -> None:
    headings = ["Guess", "Words left", "Information", "Chance" if len(advice.boards) == 1 else "Solves any"]
    rows = [
        [one.word.upper(), f"{one.words_left:,.1f}", f"{one.information:.2f} bits", _percent(one.chance)]
        for one in advice.guesses
    ]
    note = f"{advice.guesses[0].word.upper()} is the choice of {strategy}"
    if advice.measure and advice.measure != INFORMATION:
        headings.insert(1, advice.measure.capitalize())
        for row, figure in zip(rows, advice.figures, strict=True):
            row.insert(1, f"{figure:,.2f}")
        note += f", which ranks by {advice.measure}"
    elif advice.measure:
        if strategy == "best":
            note += ", from its opening book"
        note += "; the rest go by information"
    output.show("", table(headings, rows), f"{note}.")
    for board in advice.boards if with_boards else ():
        output.show(_likeliest(board, output.console.width, named=len(advice.boards) > 1 or board.board > 1))


def show_candidates(output: Output, advice: Advice) -> None:
    """Every word that fits each board: the likely ones with their chances, then the rare ones."""
    for board in advice.boards:
        likely = [f"{word.upper()} {_percent(chance):>4}" for word, chance in board.candidates[: board.words]]
        rare = [word for word, _ in board.candidates[board.words :]]
        for kind, cells in (("likely", likely), ("rare", rare)):
            if cells:
                across = max(1, (output.console.width + 2) // (len(cells[0]) + 2))
                lines = ("  ".join(cells[at : at + across]) for at in range(0, len(cells), across))
                output.show("", f"Board {board.board}, {len(cells):,} {kind}:", "\n".join(lines))


def _percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def advice_height(advice: Advice) -> int:
    return 4 + len(advice.guesses) + len(advice.boards)


def _likeliest(board: BoardAdvice, width: int, *, named: bool) -> str:
    start = f"Board {board.board}: " if named else ""
    words = [f"{word.upper()} {_percent(chance)}" for word, chance in board.likeliest[: board.words]]
    while True:
        more = f" and {board.words - len(words):,} more" if board.words > len(words) else ""
        if len(line := f"{start or 'Likeliest: '}{', '.join(words)}{more}") <= width or len(words) == 1:
            return line
        words.pop()
