"""Which grid is which board, on a page that moves its solved boards, shrinks them or takes them away."""

from collections.abc import Mapping, Sequence

from autordle.bot.page.look import Cell
from autordle.bot.vision.shades import Colour

BoardCells = list[list[Cell]]


def colours_in(grid: BoardCells, rows: int) -> list[Colour]:
    return [colour for row in grid[:rows] for _, _, colour in row]


def lined_up(
    grids: Sequence[BoardCells], played: Mapping[int, list[Colour]], rows: int, boards: int
) -> list[BoardCells]:
    """A grid for each board, empty if it has gone. An open board is known by the colours of its `played` rows."""
    shown = dict(enumerate(colours_in(grid, rows) for grid in grids))
    places = {board: board for board, colours in played.items() if shown.get(board) == colours}
    for board in sorted(played.keys() - places.keys()):
        if same := [at for at, colours in shown.items() if colours == played[board] and at not in places.values()]:
            places[board] = same[0]
    if len(grids) == boards:  # None has gone, so the others have only changed their looks.
        left = [at for at in shown if at not in places.values()]
        places |= {board: board for board in left if board not in places}
    return [grids[places[board]] if board in places else [] for board in range(boards)]
