"""Locates the boards in a screenshot, from the places where typed letters appeared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

import numpy as np
from numpy.typing import NDArray

from autordle.bot.vision.glyphs import is_same_letter
from autordle.bot.vision.picture import (
    EDGE_THRESHOLD,
    INK_THRESHOLD,
    Lane,
    Picture,
    TileRow,
    difference,
    find_tile_rows,
    runs,
)
from autordle.bot.vision.shades import Colour, distance
from autordle.wordlists import WORD_LENGTH

PROBE_LENGTH = 3
"""The number of letters that are typed to locate the boards."""
_MIN_MARK_SIZE = 5
"""A mark, which is a patch of changed pixels, is ignored if it is narrower or shorter than this."""
_MAX_MARKS = 400
"""If two screenshots differ by more marks than this, no letters are looked for among them."""
_SAME_COLOUR_DISTANCE = 0.03
"""Colours nearer than this in Oklab count as the same colour."""

_Box = tuple[int, int, int, int]
"""The left, top, right and bottom edges of a rectangle, in pixels."""


@dataclass(frozen=True)
class Place:
    """The position of a row, or of the board that starts with that row."""

    lane: Lane
    top: int


@dataclass(frozen=True)
class FoundBoards:
    """The boards of a page, as they look while the active row is empty."""

    places: tuple[Place, ...]
    """The position of each board, in reading order."""
    played: tuple[TileRow, ...]
    """The rows that have been played already, as one of the unsolved boards shows them."""
    rows: int
    """The number of rows on a board, or 0 if rows appear one at a time."""
    placeholder: bool
    """Whether an empty active row shows something in its first tile, such as the number of guesses left."""
    active: Place
    """The position of the active row on the board that `played` comes from."""


def find_typed_rows(one: Picture, other: Picture) -> list[Place]:
    """Return the positions of the rows that start with three letters in both pictures, but not the same letters."""
    if one.shape != other.shape:
        return []
    marks = sorted(_marks(difference(one, other) > INK_THRESHOLD))
    found: list[Place] = []
    lanes: dict[Lane, list[list[TileRow]]] = {}
    for x, y, pitch in _evenly_spaced_triples(marks) if len(marks) <= _MAX_MARKS else ():
        lane = next((lane for lane in lanes if abs(lane.x - x) < 2 and abs(lane.pitch - pitch) < 1.5), None)
        if (lane := lane or _measure_lane(one, x, y, pitch)) is None:
            continue
        if lane not in lanes:
            lanes[lane] = [find_tile_rows(one, lane), find_tile_rows(other, lane)]
        rows = [row for rows in lanes[lane] for row in rows if row.top < y < row.bottom and _holds_probe(row)]
        if len(rows) == 2:
            found.append(Place(lane, rows[0].top))
    return found


def measure_boards(erased: Picture, typed: Sequence[Place]) -> FoundBoards | None:
    """Return the boards whose active rows are at `typed`, together with any solved boards.

    `erased` is a screenshot taken after the typed letters were erased. Return `None` if a row is missing or still has
    letters, or if the boards differ in their number of played rows.
    """
    lanes = {place.lane: find_tile_rows(erased, place.lane) for place in typed}
    boards = []
    for place in typed:
        rows = lanes[place.lane]
        at = first = index_at(rows, place)
        if at is None or first is None or any(tile.inked for tile in rows[at].tiles[1:]):
            return None
        while rows[first].joined and rows[first - 1].full:
            first -= 1
        starts = (index_at(rows, other) or 0 for other in typed if other.lane == place.lane)
        empty_rows = _count_empty_rows(
            rows[at : min((start for start in starts if start > at), default=None)], place.lane
        )
        boards.append((Place(place.lane, rows[first].top), rows[first:at], rows[at], empty_rows))
    if len({len(played) for _, played, _, _ in boards}) != 1:
        return None
    _, played, active, _ = boards[0]
    empty_rows = min(board[3] for board in boards)
    places = [board[0] for board in boards]
    if played:
        places += other_boards(erased, places, played[0])
    mark = active.tiles[0]
    return FoundBoards(
        _in_reading_order(places),
        tuple(played),
        len(played) + 1 + empty_rows if empty_rows else 0,
        mark.inked and not mark.thin,
        typed[0],
    )


def other_boards(picture: Picture, places: Sequence[Place], first: TileRow) -> list[Place]:
    """Return the boards, apart from those at `places`, whose first row has the same word as `first`.

    These are solved boards, or Sequence boards that have just begun to show their rows.
    """

    def same_word(row: TileRow) -> bool:
        return row.full and all(
            is_same_letter(one.glyph, other.glyph) for one, other in zip(row.tiles, first.tiles, strict=True)
        )

    model = places[0].lane
    lanes, span = list(dict.fromkeys(place.lane for place in places)), (WORD_LENGTH - 0.5) * model.pitch
    band = picture[max(0, first.top - 6) : first.bottom + 6]
    for x in np.arange(model.width / 2, picture.shape[1] - span + model.pitch / 2, model.pitch / 8).tolist():
        if all(abs(x - lane.x) > span for lane in lanes):
            for row in filter(same_word, find_tile_rows(band, replace(model, x=x))):
                lanes.append(replace(model, x=x + _middle_of_ink(row) - _middle_of_ink(first)))
    found = []
    for lane in lanes:
        rows = find_tile_rows(picture, lane)
        taken = {index_at(rows, place) for place in places if place.lane == lane}
        starts = (at for at in range(len(rows)) if at not in taken and _begins_a_board(rows, at))
        found += [Place(lane, rows[at].top) for at in starts if same_word(rows[at])]
    return list(_in_reading_order(found))


def board_at(rows: Sequence[TileRow], place: Place, played: Sequence[Sequence[Colour]]) -> list[TileRow]:
    """Return the unbroken run of rows that starts at a board's first row, or an empty list if it is not found.

    The board must begin with the `played` colours. If the page has moved it from `place`, the nearest match is taken.
    """
    stayed = index_at(rows, place)
    starts = [at for at in range(len(rows)) if at == stayed or _begins_a_board(rows, at)]
    for at in sorted(starts, key=lambda at: abs(rows[at].top - place.top)):
        board = [rows[at], *takewhile(lambda row: row.joined, rows[at + 1 :])]
        if len(board) < len(played) or not (played or at == stayed or (len(board) > 2 and board[2].blank)):
            continue
        if all(row.full and _same_colours(row.colours, colours) for row, colours in zip(board, played, strict=False)):
            return board
    return []


def faded_board_at(rows: Sequence[TileRow], place: Place, played: Sequence[Sequence[Colour]]) -> list[TileRow]:
    """Return the rows of a board that the page dimmed when its latest row solved it, with their colours restored.

    The original colours are worked out from `played`, which holds those of the earlier rows. Return an empty list if
    the board at `place` does not look like that.
    """
    at = index_at(rows, place)
    board = [] if at is None else rows[at : at + len(played) + 1]
    if len(board) <= len(played) or not all(row.full for row in board):
        return []
    pairs = {pair for row, old in zip(board, played, strict=False) for pair in zip(row.colours, old, strict=True)}
    before, last = dict(pairs), set(board[-1].colours)
    one_to_one = len(pairs) == len(before) == len(set(before.values()))
    if not one_to_one or before.keys() & before.values() or len(last) > 1 or not last <= before.keys():
        return []
    return [replace(row, tiles=tuple(replace(tile, colour=before[tile.colour]) for tile in row.tiles)) for row in board]


def index_at(rows: Sequence[TileRow], place: Place) -> int | None:
    """Return the index of the row that is at the height of `place`, if there is one."""
    return next((at for at, row in enumerate(rows) if abs(row.top - place.top) < place.lane.pitch / 4), None)


def _begins_a_board(rows: Sequence[TileRow], at: int) -> bool:
    """Return whether row `at` starts a board: no row is directly above it, or it has letters under a blank row."""
    return not rows[at].joined or (rows[at - 1].blank and not rows[at].blank)


def _count_empty_rows(rows: Sequence[TileRow], lane: Lane) -> int:
    """Return how many empty rows follow the first row on its board. A wider gap than usual starts another board."""
    gaps = [
        row.top - above.bottom for above, row in takewhile(lambda two: two[1].joined and two[1].blank, pairwise(rows))
    ]
    return len([*takewhile(lambda gap: gap <= max(gaps[:2]) + max(2, lane.pitch / 12), gaps)])


def _same_colours(colours: Sequence[Colour], others: Sequence[Colour]) -> bool:
    return all(distance(one, other) < _SAME_COLOUR_DISTANCE for one, other in zip(colours, others, strict=True))


def _marks(changed: NDArray[np.bool_], left: int = 0, top: int = 0) -> Iterator[_Box]:
    """Yield the box around each patch of changed pixels, by splitting recursively along empty lines and columns."""
    bands, columns = (_joined_runs(np.asarray(changed.any(axis=axis))) for axis in (1, 0))
    if len(bands) > 1:
        for start, stop in bands:
            yield from _marks(changed[start:stop], left, top + start)
    elif len(columns) > 1:
        for start, stop in columns:
            yield from _marks(changed[:, start:stop], left + start, top)
    elif bands and columns:
        yield left + columns[0][0], top + bands[0][0], left + columns[0][1], top + bands[0][1]


def _joined_runs(marked: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Return the runs of true values, after joining those up to two pixels apart and dropping the short ones."""
    stretches: list[tuple[int, int]] = []
    for start, stop in runs(marked):
        near = stretches and start - stretches[-1][1] <= 2
        stretches.append((stretches.pop()[0] if near else start, stop))
    return [(start, stop) for start, stop in stretches if stop - start >= _MIN_MARK_SIZE]


def _evenly_spaced_triples(marks: Sequence[_Box]) -> Iterator[tuple[float, int, float]]:
    """Find each three marks of one size, evenly spaced in a line. Yield the first one's x and y, and the pitch."""
    for at, (left, top, right, bottom) in enumerate(marks):
        level = [
            (box[0] + box[2] - 1) / 2
            for box in marks[at:]
            if max(abs(box[1] - top), abs(box[3] - bottom), abs(box[2] - box[0] - right + left)) <= 2
        ]
        if len(level) >= PROBE_LENGTH:
            first, second, third = level[:PROBE_LENGTH]
            if abs(first + third - 2 * second) <= 3 and second - first < 8 * (right - left):
                yield first, (top + bottom) // 2, (third - first) / 2


def _measure_lane(picture: Picture, x: float, y: int, pitch: float) -> Lane | None:
    """Return the lane whose first tile is centred at `x` and `y`, or `None` if no row of tiles fits there.

    The width is measured on the row's last tile, which is empty.
    """
    last, half = round(x + (WORD_LENGTH - 1) * pitch), round(pitch / 2)
    if not half <= last < picture.shape[1]:
        return None
    line = picture[y, last - half : last + half + 1]
    start, stop = next(run for run in runs(difference(line, line[half]) <= EDGE_THRESHOLD) if run[0] <= half < run[1])
    return Lane(x, pitch, min(stop - start, pitch)) if stop - start > pitch / 2 else None


def _holds_probe(row: TileRow) -> bool:
    return all(tile.inked for tile in row.tiles[:PROBE_LENGTH]) and not row.tiles[-1].inked


def _middle_of_ink(row: TileRow) -> float:
    """Return the mean horizontal position of a row's letters within their tiles."""
    return float(
        np.mean([np.nonzero(t.contrast > INK_THRESHOLD)[1].mean() for t in row.tiles if t.contrast is not None])
    )


def _in_reading_order(places: Sequence[Place]) -> tuple[Place, ...]:
    def level(place: Place) -> int:
        return min(other.top for other in places if abs(other.top - place.top) < 2 * place.lane.pitch)

    return tuple(sorted(places, key=lambda place: (level(place), place.lane.x)))
