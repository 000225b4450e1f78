"""Formatting the figures behind a guess, for the terminal, a pipe and the panel."""

from autordle.solvers.reason import BoardPart, Detail, figure

_BAR = 4


def letter_sum(word: str, detail: Detail) -> str:
    """Return a sum such as "R 0.54 + A 0.50 + ... = 2.45 points", or "" if the strategy scores no letters."""
    return _sum(
        [f"{letter} {figure(part)}" for letter, part in zip(word.upper(), detail.letters, strict=False)], detail
    )


def board_sum(detail: Detail) -> str:
    """Return the guess's score as a sum over the boards, or "" if it has only one term."""
    terms = [f"{_product(board) or figure(board.part)} on board {board.board}" for board in detail.boards]
    terms += [f"{figure(detail.bonus)} as a possible answer"] if detail.bonus else []
    return _sum(terms, detail) if len(terms) > 1 else ""


def sums(word: str, detail: Detail | None) -> list[str]:
    """Return the sum by letter and the sum by board, where the strategy has them."""
    return [*filter(None, [letter_sum(word, detail), board_sum(detail)])] if detail else []


def caption(word: str, detail: Detail | None) -> str:
    """Return the line that goes above boards which have `board_notes` beneath them."""
    return (letter_sum(word, detail) or summary(detail)) if detail else ""


def summary(detail: Detail) -> str:
    """Return a line that says what the boards' bars measure, and their total."""
    if not detail.boards:
        return ""
    if detail.total is None:
        return f"Bars: {detail.unit}, on average"
    bonus = f" and {figure(detail.bonus)} as a possible answer" if detail.bonus else ""
    boards = f", {figure(detail.total - detail.bonus)} from the bars{bonus}" if bonus else ""
    return f"In all: {figure(detail.total)} {detail.unit}{boards}"


def board_notes(detail: Detail | None, number: int, *, plain: bool) -> list[str]:
    """Return the lines under a board: a bar for its part of the score, and weight times reward.

    Each line fits in nine characters.
    """
    board = next((board for board in detail.boards if board.board == number), None) if detail else None
    if not (detail and board):
        return []
    bar = ("#" if plain else "█") * round(_BAR * share_of_largest(board, detail))
    return [*filter(None, [f"{bar:{_BAR}} {figure(board.part)}", _product(board)])]


def share_of_largest(board: BoardPart, detail: Detail) -> float:
    """Return a board's part of the score as a fraction of the largest part, which is the length of its bar."""
    return max(board.part, 0) / max(1e-9, *(other.part for other in detail.boards))


def weight_of(board: BoardPart) -> str:
    """Return a board's weight as text, or "" if the strategy weights all boards equally."""
    if board.weight is None:
        return ""
    return f"{board.weight:.0f}" if board.weight.is_integer() else f"{board.weight:.2f}"


def _product(board: BoardPart) -> str:
    return f"{weight_of(board)}x{figure(board.part / board.weight)}" if board.weight else ""


def _sum(terms: list[str], detail: Detail) -> str:
    return f"{' + '.join(terms)} = {figure(detail.total)} {detail.unit}" if terms and detail.total is not None else ""
