"""Asking the person for a line, and showing them a game and advice."""

import sys
from collections.abc import Sequence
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


def show_advice(output: Output, advice: Advice) -> None:
    headings = ["Guess", "Words left", "Information", "Chance" if len(advice.boards) == 1 else "Solves any"]
    rows = [
        [one.word.upper(), f"{one.words_left:,.1f}", f"{one.information:.2f} bits", _percent(one.chance)]
        for one in advice.guesses
    ]
    if advice.measure and advice.measure != INFORMATION and set(advice.figures) != {None}:
        headings.insert(1, advice.measure.capitalize())
        for row, figure in zip(rows, advice.figures, strict=True):
            row.insert(1, "" if figure is None else f"{figure:,.2f}")
    output.show("", table(headings, rows))


def advice_notes(advice: Advice, past_answers: Sequence[str], width: int, *, with_boards: bool) -> list[str]:
    """The lines that go under the table."""
    ranked = f" The others are ranked by {advice.measure}." if advice.measure and advice.guesses[1:] else ""
    notes = [f"Play {advice.guesses[0].word.upper()}.{ranked}"]
    if plain := advice.everyday:
        notes.append(
            f"The best everyday word is {plain.word.upper()}, which should leave {plain.words_left:,.1f} words."
        )
    if with_boards:
        notes += [_likeliest(board, width, named=len(advice.boards) > 1 or board.board > 1) for board in advice.boards]
        if past_answers:
            words = [word.upper() for word in past_answers[:5]]
            notes.append(_fitted("Past answers count for less: ", words, len(past_answers), width))
    return notes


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


def _likeliest(board: BoardAdvice, width: int, *, named: bool) -> str:
    words = [f"{word.upper()} {_percent(chance)}" for word, chance in board.likeliest[: board.words]]
    return _fitted(f"Board {board.board}: " if named else "Likeliest: ", words, board.words, width)


def _fitted(start: str, words: list[str], total: int, width: int) -> str:
    """As many of `words` as fit on a line, and how many of `total` are left out."""
    while True:
        more = f" and {total - len(words):,} more" if total > len(words) else ""
        if len(line := f"{start}{', '.join(words)}{more}") <= width or len(words) == 1:
            return line
        words.pop()
