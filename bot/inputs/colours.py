"""Parses tile colours as people type or paste them: as letters, digits, emoji squares or the names of emoji."""

import re
from collections.abc import Sequence

from autordle.bot.core.share import TURNS
from autordle.bot.core.text import without_invisible
from autordle.solvers.errors import HistoryError
from autordle.solvers.history import History, Row
from autordle.wordlists import WORD_LENGTH, is_word

BoardColours = list[str]
"""The colours of one board's rows from the top, each as five letters from g, y and b."""

# The high-contrast set has orange for green and blue for yellow.
_COLOUR_OF_SYMBOL = {
    tile: colour for colour, tiles in {"g": "g2🟩🟧", "y": "y1🟨🟦", "b": "b0.-x_⬛⬜"}.items() for tile in tiles
}
_SPACE = re.compile(r"\s")
_BOARD_SEPARATOR = re.compile(r"[,;|/]")
# Phones turn typed dots and hyphens into these.
_ASCII_PUNCTUATION = str.maketrans({"\u2026": "...", "\u2014": "--", "\u2013": "-"})
SQUARES = "🟩🟧🟨🟦⬛⬜"
MISSED_MARK = "🟥"
"""The mark that a share text gives to a board that was not solved."""
TURN_MARKS = [without_invisible(mark) for mark in TURNS]
"""The emoji that a share text uses for turns 1, 2, 3 and so on, without their invisible characters."""
_SQUARES_TO_COLOURS = str.maketrans({square: _COLOUR_OF_SYMBOL[square] for square in SQUARES})
_COLOUR_NAMES = ["green", "orange", "yellow", "blue", "black", "white", "red", "purple", "brown"]
_TURN_NAMES = "one two three four five six seven eight nine keycap_ten clock11 clock12 clock1 clock2 clock3 clock4"
_EMOJI_BY_NAME = dict(zip(_TURN_NAMES.split(), TURNS, strict=True)) | {
    form.format(colour): square
    for colour, square in zip(_COLOUR_NAMES, f"{SQUARES}{MISSED_MARK}🟪🟫", strict=True)
    for form in ("{}_square", "large_{}_square", "{}_large_square")
}
_EMOJI_NAME = re.compile(f":({'|'.join(_EMOJI_BY_NAME)}):", re.IGNORECASE | re.ASCII)


def expand_emoji_names(text: str) -> str:
    """Replace the names that Slack and Discord write, such as `:large_green_square:` and `:four:`, with emoji."""
    return _EMOJI_NAME.sub(lambda name: _EMOJI_BY_NAME[name[1].lower()], text)


def colours_of_squares(squares: str) -> str:
    """Translate emoji squares into the letters g, y and b."""
    return squares.translate(_SQUARES_TO_COLOURS)


def _normalise(text: str) -> str:
    """Replace emoji names with emoji, remove invisible characters, and undo a phone's smart punctuation."""
    return without_invisible(expand_emoji_names(text)).translate(_ASCII_PUNCTUATION)


def parse_colours(text: str, place: str) -> str:
    """Parse one row of one board, and return its colours as five letters from g, y and b.

    Raise `HistoryError` unless the text is five colours. `place` names the row and board in that error.
    """
    tiles = _SPACE.sub("", _normalise(text).lower())
    if invalid := next((tile for tile in tiles if tile not in _COLOUR_OF_SYMBOL), None):
        raise HistoryError(
            f"{place}: {invalid!r} is not a colour", fix="use g, y and b (or 2, 1 and 0, or the squares)"
        )
    if len(tiles) != WORD_LENGTH:
        raise HistoryError(f"{place}: {text.strip()[:20]!r} has {len(tiles)} tiles", fix="give five")
    return "".join(_COLOUR_OF_SYMBOL[tile] for tile in tiles)


def looks_like_colours(text: str) -> bool:
    """Return whether the text holds nothing but colour symbols, spaces and separators between boards."""
    return all(tile in _COLOUR_OF_SYMBOL for tile in _SPACE.sub("", _BOARD_SEPARATOR.sub("", _normalise(text).lower())))


def split_by_board(text: str) -> list[str]:
    """Split a row's colours into one entry for each board.

    If the text has no separator such as a comma, it is split at spaces, or else after every five tiles.
    """
    if _BOARD_SEPARATOR.search(text):
        return [entry.strip() for entry in _BOARD_SEPARATOR.split(text)]
    text = _normalise(text)
    tiles, pieces = _SPACE.sub("", text), text.split()
    if len(pieces) > 1 and all(len(_SPACE.sub("", piece)) >= WORD_LENGTH - 1 for piece in pieces):
        return pieces
    if tiles and len(tiles) % WORD_LENGTH == 0:
        return [tiles[start : start + WORD_LENGTH] for start in range(0, len(tiles), WORD_LENGTH)]
    return [text]


def parse_row(guess: str, entries: list[str], number: int, boards: int, open_boards: list[int]) -> Row:
    """Build row `number` from a guess and its colours. Raise `HistoryError` if either is malformed.

    `entries` holds either one entry for each board in `open_boards`, or one for every board with the others left blank.
    """
    if not is_word(guess.lower()):
        raise HistoryError(f"Row {number}: {guess[:20]!r} is not a word of five letters", fix="check it")
    if len(entries) not in (boards, len(open_boards)):
        wanted = (
            f"board {open_boards[0] + 1}"
            if len(open_boards) == 1
            else f"the {len(open_boards)} open boards, with commas between"
        )
        raise HistoryError(
            f"Row {number}: there are colours for {len(entries)} board(s)", fix=f"give them for {wanted}"
        )
    by_board = dict(zip(open_boards if len(entries) == len(open_boards) else range(boards), entries, strict=True))
    colours = (
        parse_colours(by_board[board], f"Row {number}, board {board + 1}") if board in open_boards else None
        for board in range(boards)
    )
    return Row(guess.lower(), tuple(colours))


def history_of(guesses: Sequence[str], grids: Sequence[Sequence[str]]) -> History:
    """Combine the guesses and each board's colours into a history. A board has `None` after its last row."""
    return tuple(
        Row(guess, tuple(grid[at] if at < len(grid) else None for grid in grids)) for at, guess in enumerate(guesses)
    )
