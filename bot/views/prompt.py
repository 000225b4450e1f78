"""Asking the person for a line, and showing them a game and advice."""

import sys
from contextlib import suppress

from autordle.bot.views.boards import boards
from autordle.bot.views.charts import table
from autordle.bot.views.output import Output
from autordle.solvers.advice import Advice, BoardAdvice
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
            output.errors.print(prompt, end="" if sys.stdin.isatty() else "\n", soft_wrap=True)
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


def show_advice(output: Output, advice: Advice, *, with_boards: bool) -> None:
    rows = [
        (one.word.upper(), f"{one.words_left:,.1f}", f"{one.information:.2f} bits", _percent(one.chance))
        for one in advice.guesses
    ]
    output.show("", table(["Guess", "Words left", "Information", "Chance"], rows))
    for board in advice.boards if with_boards else ():
        output.show(_likeliest(board, output.console.width, named=len(advice.boards) > 1 or board.board > 1))


def _percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.01 else f"{chance:.0%}"


def advice_height(advice: Advice) -> int:
    return 3 + len(advice.guesses) + len(advice.boards)


def _likeliest(board: BoardAdvice, width: int, *, named: bool) -> str:
    start = f"Board {board.board}: " if named else ""
    words = [f"{word.upper()} {_percent(chance)}" for word, chance in board.likeliest[: board.words]]
    while True:
        more = f" and {board.words - len(words):,} more" if board.words > len(words) else ""
        if len(line := f"{start or 'Likeliest: '}{', '.join(words)}{more}") <= width or len(words) == 1:
            return line
        words.pop()
