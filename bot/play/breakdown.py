"""Formatting the figures behind a guess, for the terminal, a pipe and the panel."""

import math

from autordle.solvers.reason import BoardPart, Detail, figure, largest

_BAR = 4
_LEAST_SHOWN = 0.005
"""A smaller figure would be shown as 0.00."""


def letter_sum(word: str, detail: Detail) -> str:
    """Return a sum such as "R 0.54 + A 0.50 + ... = 2.45 points", or "" if the strategy scores no letters."""
    return _sum(
        [f"{letter} {figure(part)}" for letter, part in zip(word.upper(), detail.letters, strict=False)], detail
    )


def board_sum(detail: Detail, longest: int | None = None) -> str:
    """Return the guess's score as a sum over the boards, or "" if it has only one term.

    If the sum would have more than `longest` characters, its smallest terms are added up into one.
    """
    by_size = sorted(detail.boards, key=lambda board: -board.part)
    for kept in [len(by_size), *range(len(by_size) - 2, 0, -1)]:
        rest = by_size[kept:]
        terms = [
            f"{_product(one) or figure(one.part)} on board {one.board}" for one in detail.boards if one not in rest
        ]
        terms += [f"{figure(sum(one.part for one in rest))} on {len(rest)} other boards"] if rest else []
        terms += [f"{figure(detail.bonus)} as a possible answer"] if detail.bonus else []
        line = _sum(terms, detail) if len(terms) > 1 else ""
        if longest is None or len(line) <= longest:
            break
    return line


def sums(word: str, detail: Detail | None, longest: int | None = None) -> list[str]:
    """Return the sum by letter and the sum by board, where the strategy has them. `longest` is as in `board_sum`."""
    return [*filter(None, [letter_sum(word, detail), board_sum(detail, longest)])] if detail else []


def caption(word: str, detail: Detail | None) -> str:
    """Return the line that goes above boards which have `board_notes` beneath them."""
    return (letter_sum(word, detail) or summary(detail)) if detail else ""


def summary(detail: Detail) -> str:
    """Return a line that says what the boards' bars measure, and their total."""
    if detail.total is None:
        return f"Bars: {detail.unit}, on average" if bars_of(detail) else ""
    if not detail.boards:
        return ""
    bonus = f", with {figure(detail.bonus)} as a possible answer" if detail.bonus >= _LEAST_SHOWN else ""
    return f"In all: {figure(detail.total)} {detail.unit}{bonus}"


def bars_of(detail: Detail | None) -> list[tuple[BoardPart, float]]:
    """Return the boards that get a bar, each with its part of the score as a fraction of the largest part.

    A board that adds nothing gets no bar. Nor does a lone board, whose bar would always be full.
    """
    boards = detail.boards if detail and len(detail.boards) > 1 else ()
    return [(board, board.part / largest(boards).part) for board in boards if board.part >= _LEAST_SHOWN]


def board_notes(detail: Detail | None, number: int, *, plain: bool) -> list[str]:
    """Return the lines under a board: a bar for its part of the score, and weight times reward.

    Each line fits in nine characters.
    """
    for board, size in bars_of(detail):
        if board.board == number:
            bar = ("#" if plain else "█") * math.ceil(_BAR * size)
            return [*filter(None, [f"{bar:{_BAR}} {figure(board.part)}", _product(board)])]
    return []


def weight_of(board: BoardPart) -> str:
    """Return a board's weight as text, or "" if the strategy weights all boards equally."""
    if board.weight is None:
        return ""
    return f"{board.weight:.0f}" if board.weight.is_integer() else f"{board.weight:.2f}"


def _product(board: BoardPart) -> str:
    return f"{weight_of(board)}x{figure(board.part / board.weight)}" if board.weight else ""


def _sum(terms: list[str], detail: Detail) -> str:
    return f"{' + '.join(terms)} = {figure(detail.total)} {detail.unit}" if terms and detail.total is not None else ""
