"""Boards as coloured tiles or plain text, side by side as far as the width allows."""

from rich.text import Text

from autordle.solvers.history import unsolved
from autordle.solvers.loop import Game
from autordle.wordlists import WORD_LENGTH

STYLES = {"g": "bold white on green4", "y": "bold black on gold3", "b": "bold white on grey35"}
_GAP = 2


def tiles(guess: str, colours: str, *, plain: bool, size: int = 3) -> Text:
    """One row. In plain text a right letter is a capital, a misplaced one has `*`, an absent one is lower case."""
    row = Text()
    for letter, colour in zip(guess, colours, strict=True):
        if plain:
            row.append({"g": letter.upper(), "y": f"{letter}*", "b": letter}[colour].ljust(size))
        else:
            row.append(letter.upper().center(size), STYLES[colour])
    return row


def boards(game: Game, width: int, *, plain: bool, height: int | None = None) -> Text:
    """All boards. Given a `height` that wrapping would exceed, tiles shrink so that the boards stay in one band."""
    count, size = game.rules.boards, 2 if plain else 3
    across = _across(count, width, size)
    if height and across < count and (count // across) * (len(game.history) + 2) > height:
        if plain:
            return _compact_plain(game, width) or boards(game, width, plain=True)
        size = next((smaller for smaller in (2, 1) if _across(count, width, smaller) == count), size)
        across = _across(count, width, size)
    bands = [_band(game, range(first, min(first + across, count)), plain, size) for first in range(0, count, across)]
    return Text("\n\n").join(bands)


def _across(count: int, width: int, size: int) -> int:
    """How many boards go in a band: all, half or a quarter of them, so that the bands are even."""
    while count > 1 and count * (WORD_LENGTH * size + _GAP) - _GAP > width:
        count = (count + 1) // 2
    return count


def _band(game: Game, shown: range, plain: bool, size: int) -> Text:
    span = WORD_LENGTH * size
    lines = [[Text(_heading(game, board, span).ljust(span), "dim") for board in shown]] * (game.rules.boards > 1)
    for guess, colours in game.history:
        entries = [colours[board] for board in shown]
        if any(entries):
            lines.append(
                [tiles(guess, entry, plain=plain, size=size) if entry else Text(" " * span) for entry in entries]
            )
    return Text("\n").join(Text(" " * _GAP).join(line) for line in lines)


def _compact_plain(game: Game, width: int) -> Text | None:
    """Plain rows without padding, each board as wide as its longest, if that fits them all in one band."""
    columns = []
    for board in range(game.rules.boards):
        cells = [
            tiles(row.guess, row.colours[board] or "", plain=True, size=1).plain if row.colours[board] else ""
            for row in game.history
        ]
        cells.insert(0, _heading(game, board, WORD_LENGTH))
        span = max(WORD_LENGTH, *map(len, cells))
        columns.append([cell.ljust(span) for cell in cells])
    lines = [" ".join(line).rstrip() for line in zip(*columns, strict=True)]
    return Text("\n".join(lines)) if max(map(len, lines)) <= width else None


def _heading(game: Game, board: int, span: int) -> str:
    still_open = unsolved(game.history, game.rules)
    state = "solved" if board not in still_open else "hidden" if game.rules.sequence and board != still_open[0] else ""
    choices = [
        f"Board {board + 1} {state}",
        f"{board + 1} {state}",
        f"{board + 1} {'ok' if state == 'solved' else ''}",
    ]
    return next(choice.strip() for choice in choices if len(choice.strip()) <= span)
