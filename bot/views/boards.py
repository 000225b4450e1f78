"""Drawing boards as coloured tiles or plain text, side by side as far as the screen allows."""

from collections.abc import Sequence
from string import ascii_lowercase

from rich.text import Text

from autordle.bot.views.cards import cards, closed_boards
from autordle.bot.views.layout import GAP, UNLIMITED, height_of, in_columns, room, side_by_side, tile
from autordle.bot.views.output import Output
from autordle.solvers.history import Row, clues_of, in_view, unsolved
from autordle.solvers.loop import Game
from autordle.wordlists import WORD_LENGTH

_NOTE_WIDTH = 9


def show_boards(output: Output, game: Game, lines_below: int) -> None:
    """Show the boards, small enough to stay on the screen with the `lines_below` that will follow them."""
    if game.history:
        output.show("", boards(game, output.console.width, plain=output.plain, height=room(output, lines_below)))


def boards(
    game: Game, width: int, *, plain: bool, height: int = UNLIMITED, notes: Sequence[Sequence[str]] = ()
) -> Text:
    """Draw the boards' rows if they fit `height`, and otherwise a card for each open board."""
    drawn = whole_boards(game, width, plain=plain, height=height, notes=notes)
    return cards(game, width, plain=plain, height=height, notes=notes) if drawn is None else drawn


def whole_boards(
    game: Game, width: int, *, plain: bool, height: int, notes: Sequence[Sequence[str]] = ()
) -> Text | None:
    """Draw every row of all boards, or else of the open ones under a list of the rest. Return `None` if neither fits.

    `notes` are lines to show beneath each board.
    """
    drawn = _largest(game, range(game.rules.boards), width, plain, height, notes)
    if drawn is None and (closed := closed_boards(game, width)) and (shown := in_view(game.history, game.rules)):
        drawn = _largest(game, shown, width, plain, height - height_of(closed, width), notes)
        return drawn and Text("\n").join([closed, drawn])
    return drawn


def one_board(game: Game, board: int, width: int, *, plain: bool, height: int) -> Text:
    """Draw one board under its heading, with its rows numbered and in as many columns as `height` calls for."""
    rows = [
        [Text(f"{number:2} ", "dim") + _row(row, board, 3, plain)]
        for number, row in enumerate(game.history, 1)
        if row.colours[board]
    ]
    drawn = in_columns(rows, width, height - 1) if rows else Text("It shows no rows yet.")
    return Text("\n").join([Text(_heading(game, board, width), "dim"), drawn])


def _largest(
    game: Game, shown: Sequence[int], width: int, plain: bool, height: int, notes: Sequence[Sequence[str]]
) -> Text | None:
    """Draw the `shown` boards in the largest tiles that fit `height`, and then with fewer notes, or return `None`."""
    longest = max(map(len, notes), default=0)
    # In a live game, leave room for the rows still to come. Otherwise the tiles would shrink as it goes on.
    coming = game.rules.guesses - len(game.history) if notes else 0
    choices = [(size, longest, coming) for size in (3, 2, 1)] + [(1, kept, 0) for kept in range(longest, 0, -1)]
    if plain and len(shown) < game.rules.boards:
        choices = choices[:2]  # The smallest plain tiles do not line up, so cards are easier to read.
    rows = sorted((len(clues_of(game.history, board)) for board in shown), reverse=True)
    for size, kept, spare in choices:
        # A live screen is drawn many times a second, so boards that cannot fit in any order are not drawn at all.
        most_across = max(1, (width + 1) // (max(WORD_LENGTH * size, _NOTE_WIDTH if kept else 0) + 1))
        if sum(tallest + kept + spare + 1 for tallest in rows[::most_across]) - 1 > height:
            continue
        columns = [_column(game, board, size, plain) for board in shown]
        if notes:
            for column, board in zip(columns, shown, strict=True):
                column += [Text(line.ljust(_NOTE_WIDTH), "dim") for line in [*notes[board], *[""] * longest][:kept]]
        gap = GAP if size > 1 else 1
        across = len(columns)
        while across > 1 and _width(columns, across, gap) > width:
            across = (across + 1) // 2  # Halving keeps the same number of boards in each band.
        bands = [side_by_side(columns[first : first + across], gap) for first in range(0, len(columns), across)]
        drawn = Text("\n\n").join(bands)
        if drawn.plain.count("\n") + spare * len(bands) < height:
            return drawn
    return None


def _width(columns: list[list[Text]], across: int, gap: int) -> int:
    """Return the width of the widest band, if each band holds `across` boards."""
    spans = [max(map(len, column), default=0) + gap for column in columns]
    return max(sum(spans[first : first + across]) for first in range(0, len(spans), across)) - gap


def _column(game: Game, board: int, size: int, plain: bool) -> list[Text]:
    """Draw one board as a list of lines."""
    span = WORD_LENGTH * size
    heading = [Text(_heading(game, board, span).ljust(span), "dim")] if game.rules.boards > 1 else []
    return heading + [_row(row, board, size, plain) for row in game.history]


def _row(row: Row, board: int, size: int, plain: bool) -> Text:
    pairs = zip(row.guess, row.colours[board] or "", strict=False)
    return Text().join(tile(letter, colour, size, plain) for letter, colour in pairs)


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
            bar.append(tile(letter, known, 1, plain))
        elif not all(by_board):
            bar.append(Text(letter if plain else letter.upper()))
    return Text("Possible letters: ") + Text(" ").join(bar)
