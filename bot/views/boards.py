"""Drawing boards as coloured tiles or plain text, side by side as far as the screen allows."""

from collections.abc import Sequence
from string import ascii_lowercase

from rich.text import Text

from autordle.bot.views.output import Output
from autordle.solvers.history import clues_of, in_view, unsolved
from autordle.solvers.loop import Game
from autordle.wordlists import WORD_LENGTH

_STYLES = {"g": "bold bright_white on green4", "y": "bold black on gold3", "b": "bold bright_white on grey35"}
_GAP = 2
_NOTE_WIDTH = 9


def _tile(letter: str, colour: str, size: int, plain: bool) -> Text:
    """Draw one tile. In plain text, green is a capital, yellow has `*` after it, and black is lower case."""
    if plain:
        return Text({"g": letter.upper(), "y": f"{letter}*", "b": letter}[colour].ljust(size))
    return Text(letter.upper().center(size), _STYLES[colour])


def show_boards(output: Output, game: Game, lines_below: int) -> None:
    """Show the boards, small enough to stay on the screen with the `lines_below` that will follow them."""
    if game.history:
        height = output.console.height - lines_below if output.console.is_terminal else 1000
        output.show("", boards(game, output.console.width, plain=output.plain, height=height))


def boards(game: Game, width: int, *, plain: bool, height: int = 1000, notes: Sequence[Sequence[str]] = ()) -> Text:
    """Draw all boards, in the largest tiles that fit `height`, or else in the smallest.

    `notes` are lines to show beneath each board. If room is short, they are cut down to one line, and then the boards'
    first rows are left out.
    """
    rows, longest = len(game.history), max(map(len, notes), default=0)
    # In a live game, leave room for the rows still to come. Otherwise the tiles would shrink as it goes on.
    coming = game.rules.guesses - rows if notes else 0
    choices = [(size, 0, longest, coming) for size in (3, 2, 1)]
    if notes:
        choices += [(1, 0, kept, 0) for kept in range(longest, 0, -1)] + [(1, skip, 1, 0) for skip in range(1, rows)]
    for size, skip, kept, spare in choices:
        columns = [_column(game, board, size, plain, skip) for board in range(game.rules.boards)]
        for column, lines in zip(columns, notes, strict=False):
            column += [Text(line.ljust(_NOTE_WIDTH), "dim") for line in [*lines, *[""] * longest][:kept]]
        gap = _GAP if size > 1 else 1
        across = len(columns)
        while across > 1 and _width(columns, across, gap) > width:
            across = (across + 1) // 2  # Halving keeps the same number of boards in each band.
        bands = [_band(columns[first : first + across], gap) for first in range(0, len(columns), across)]
        drawn = Text("\n\n").join(bands)
        if drawn.plain.count("\n") + spare * len(bands) < height:
            break
    return drawn


def _width(columns: list[list[Text]], across: int, gap: int) -> int:
    """Return the width of the widest band, if each band holds `across` boards."""
    spans = [max(map(len, column), default=0) + gap for column in columns]
    return max(sum(spans[first : first + across]) for first in range(0, len(spans), across)) - gap


def _column(game: Game, board: int, size: int, plain: bool, skip: int) -> list[Text]:
    """Draw one board as a list of lines, without its first `skip` rows."""
    span, lines = WORD_LENGTH * size, []
    if game.rules.boards > 1:
        lines.append(Text(_heading(game, board, span).ljust(span), "dim"))
    for guess, colours in game.history[skip:]:
        pairs = zip(guess, colours[board] or "", strict=False)
        lines.append(Text().join(_tile(letter, colour, size, plain) for letter, colour in pairs))
    return lines


def _band(columns: list[list[Text]], gap: int) -> Text:
    """Put several boards side by side."""
    spans = [max(map(len, column), default=0) + gap for column in columns]
    lines = []
    for cells in zip(*columns, strict=True):
        if any(cells):
            padded = [cell + " " * (span - len(cell)) for cell, span in zip(cells[:-1], spans, strict=False)]
            lines.append(Text().join([*padded, cells[-1]]))
    return Text("\n").join(lines)


def _heading(game: Game, board: int, span: int) -> str:
    """Return the longest heading for a board that fits its width, such as "Board 2 solved" or "2 ok"."""
    still_open, number = unsolved(game.history, game.rules), board + 1
    state = "solved" if board not in still_open else "hidden" if game.rules.sequence and board != still_open[0] else ""
    choices = [f"Board {number} {state}", f"{number} {state}", f"{number} {'ok' if state == 'solved' else ''}"]
    return next((choice.strip() for choice in choices if len(choice.strip()) <= span), str(number))


def possible_letters(game: Game, *, plain: bool) -> Text:
    """Draw the letters that may still be in an open board's word, and mark those that are known to be in one."""
    open_boards = in_view(game.history, game.rules)
    tiles = [
        [pair for clue in clues_of(game.history, board) for pair in zip(*clue, strict=True)] for board in open_boards
    ]
    bar = []
    for letter in ascii_lowercase:
        by_board = [{colour for other, colour in board if other == letter} for board in tiles]
        if known := next((colour for colour in "gy" if any(colour in seen for seen in by_board)), None):
            bar.append(_tile(letter, known, 1, plain))
        elif not all(by_board):
            bar.append(Text(letter if plain else letter.upper()))
    return Text("Possible letters: ") + Text(" ").join(bar)
