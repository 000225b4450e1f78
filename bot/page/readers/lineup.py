"""Matches grids to boards on a page that moves, shrinks or removes its solved boards."""

from collections.abc import Mapping, Sequence

from autordle.bot.page.look import Cell
from autordle.bot.vision.shades import Colour

BoardCells = list[list[Cell]]


def colours_in(grid: BoardCells, rows: int) -> list[Colour]:
    """Return the colours of the tiles in a grid's first `rows` rows."""
    return [colour for row in grid[:rows] for _, _, colour in row]


def match_grids_to_boards(
    grids: Sequence[BoardCells], played: Mapping[int, list[Colour]], rows: int, boards: int
) -> list[BoardCells]:
    """Return the grid of each board, in the boards' order, with an empty grid for a board that was not found.

    `played` maps each unsolved board to the colours of its first `rows` rows, by which its grid is recognised.
    """
    shown = dict(enumerate(colours_in(grid, rows) for grid in grids))
    places = {board: board for board, colours in played.items() if shown.get(board) == colours}
    for board in sorted(played.keys() - places.keys()):
        if same := [at for at, colours in shown.items() if colours == played[board] and at not in places.values()]:
            places[board] = same[0]
    if len(grids) == boards:  # No board has gone, so an unmatched board takes the grid in its own position if free.
        left = [at for at in shown if at not in places.values()]
        places |= {board: board for board in left if board not in places}
    return [grids[places[board]] if board in places else [] for board in range(boards)]
