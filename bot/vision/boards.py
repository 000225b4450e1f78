"""Finds the boards of one game in a user's screenshot, each with its played rows, whole or partly covered."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from autordle.bot.vision.grid import Grid
from autordle.bot.vision.letter_rows import LetterRow, Stack, find_stacks
from autordle.bot.vision.marks import find_marks
from autordle.bot.vision.picture import Picture
from autordle.bot.vision.shades import Colour, distance, shade_of
from autordle.configs.rules import Rules
from autordle.wordlists import WORD_LENGTH

_MAX_STEP = 1.35
"""The next row may be this many times the usual spacing away, as Quordle draws the row that is being typed taller."""
_MIN_LETTERS = 3
"""Where there are several boards, a last row must show this many letters, or it may be a row of keys."""
_MAX_HIDDEN_ROWS = 3
"""Rows with more than this many hidden between them are not taken for one board."""


@dataclass(frozen=True)
class Board:
    """The rows of one board that have letters on them, from the top."""

    rows: tuple[LetterRow, ...]
    has_top: bool
    """The picture shows that no row is cut off or hidden above these."""
    is_counted: bool
    """The picture shows as many rows as a board has, played or empty, which leaves no room for one more."""
    is_open: bool
    """The board is neither solved nor full, so that another row could follow."""
    has_bottom: bool
    """The picture shows a row of empty tiles under these."""
    colour_below: Colour | None
    """The colour of the empty tiles under the last row, or `None` if they are cut off or covered."""


def find_boards(picture: Picture, rules: Rules) -> list[Board]:
    """Return the largest set of boards that show the same words from their first row on."""
    brightness = np.asarray(Image.fromarray(picture).convert("L"))
    marks = find_marks(brightness)
    stacks = find_stacks(picture, brightness, marks)
    if not stacks:
        return []

    def of_same_size(model: Stack) -> list[Stack]:
        return [stack for stack in stacks if abs(stack[0].pitch / model[0].pitch - 1) < 0.1]

    stacks = max(map(of_same_size, stacks), key=lambda group: (sum(map(len, group)), group[0][0].pitch))
    # A shape that is no letter may be part of a message, so such a row is looked at again once the layout is known.
    legible = ([row for row in stack if row.letter_count == WORD_LENGTH] for stack in stacks)
    stacks = [*filter(None, legible)] or stacks
    grid = Grid(picture, brightness, marks, stacks)
    boards = [
        _board_of(grid, rows, rules) for rows in _rows_by_board(grid, [row for stack in stacks for row in stack], rules)
    ]

    def boards_matching(model: Board) -> list[Board]:
        """Return the boards whose words are the first words of `model`."""
        shorter = (board for board in boards if len(board.rows) <= len(model.rows))
        return [board for board in shorter if all(map(LetterRow.has_same_word, board.rows, model.rows))]

    def rank(group: list[Board]) -> tuple[int, int]:
        # On a scrolled page, the boards that are cut off at the top may show more rows than the whole ones.
        whole = [one for one in group if one.has_top and rules.boards > 1]
        return sum(len(one.rows) for one in whole), sum(len(one.rows) for one in group)

    return max(map(boards_matching, boards), key=rank)


def _board_of(grid: Grid, rows: list[LetterRow], rules: Rules) -> Board:
    is_covered_below = False
    # Where the page scrolls, the keyboard stands right under a board, and its keys have the tiles' colours.
    while rules.boards > 1 and len(rows) > 1 and rows[-1].letter_count < _MIN_LETTERS:
        rows, is_covered_below = rows[:-1], True
    below = None if is_covered_below else grid.colour_below(rows[-1])
    is_open = len(rows) < rules.guesses and not _looks_solved(rows[-1])
    has_bottom = not is_covered_below and grid.empty_rows_below(rows[-1], 1)[0] > 0
    missing = rules.guesses - len(rows)
    is_counted = rules.boards == 1 and grid.empty_rows_below(rows[-1], missing)[0] == missing
    return Board(tuple(rows), is_counted or _has_top(grid, rows, rules), is_counted, is_open, has_bottom, below)


def _rows_by_board(grid: Grid, whole_rows: list[LetterRow], rules: Rules) -> Iterator[list[LetterRow]]:
    """Group the whole rows into boards, and add the covered rows that stand above, between and below them."""
    left = sorted(whole_rows, key=lambda row: row.y)
    taken: list[LetterRow] = []
    while left:
        rows = [first := left.pop(0)]
        earlier_y = max((row.y for row in taken if row.is_in_line_with(first)), default=-math.inf)
        while len(rows) < rules.guesses and rows[0].y - earlier_y > 1.7 * grid.spacing:
            if not (above := grid.row_above(rows[0])):
                break
            rows.insert(0, above)
        while len(rows) < rules.guesses and (below := _next_row(grid, rows, left, rules)):
            rows.append(below)
            left = [row for row in left if row is not below]
        taken += rows
        yield rows


def _next_row(grid: Grid, rows: list[LetterRow], left: list[LetterRow], rules: Rules) -> LetterRow | None:
    """Return the row that follows `rows` on their board: one of the whole rows that are `left`, or a covered one."""
    last, is_solved = rows[-1], _looks_solved(rows[-1])
    lane = [row for row in left if row.is_in_line_with(last) and row.y > last.y]
    whole = next(iter(lane), None)
    steps = (whole.y - last.y) / grid.spacing if whole else math.inf
    is_on_grid = steps < _MAX_HIDDEN_ROWS + 1.5 and abs(steps - round(steps)) < 0.12
    # With no empty row between two boards, the first guess shows where the lower one begins.
    repeats_first = whole and rules.boards > 1 and whole.has_same_word(rows[0])
    if steps < _MAX_STEP:
        # Only a row that is being typed stands further off, and no row follows that one.
        is_followed = len(lane) > 1 and lane[1].y - lane[0].y < _MAX_STEP * grid.spacing
        starts_a_board = (repeats_first and is_solved) if is_on_grid else (repeats_first or is_followed)
        return None if starts_a_board and rules.boards > 1 else whole
    if is_solved:
        return None
    hidden = replace(last, y=last.y + grid.spacing, tiles=(None,) * WORD_LENGTH)
    is_hidden = (is_on_grid and not repeats_first) or (
        rules.boards == 1 and last.letter_count > 0 and grid.lacks_row_below(last)
    )
    return grid.row_below(last, fills_only_played=rules.boards == 1) or (hidden if is_hidden else None)


def _looks_solved(row: LetterRow) -> bool:
    """Return whether the row is all in one strong colour."""
    colours = row.colours
    is_one_colour = len(colours) == WORD_LENGTH and all(distance(colours[0], other) < 0.06 for other in colours)
    return is_one_colour and not shade_of(colours[0]).is_dull


def _has_top(grid: Grid, rows: list[LetterRow], rules: Rules) -> bool:
    """Return whether the first of `rows` looks like the board's first, where its empty rows do not prove it."""
    missing = rules.guesses - len(rows)
    is_clear = grid.is_clear_above(rows[0])
    if rules.boards > 1:  # These games fade, join or leave out their empty rows, which therefore cannot be counted.
        return is_clear or (not missing and rows[0].letter_count > 1)
    empty, ends = grid.empty_rows_below(rows[-1], missing)
    # What hides a row may look like the page, so a board that ends too soon, or has room for one more, is not trusted.
    # A page may fade all of its empty rows, so having none counts only if the place of a row above is cut off.
    is_short = ends and (empty > 0 or rows[0].y < 1.5 * grid.spacing)
    return is_clear and not (is_short or grid.has_room_above(rows[0]) or grid.is_covered_above(rows[0]))
