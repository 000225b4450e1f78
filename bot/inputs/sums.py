"""The rows of a table that sum it up or remark on it, though they start with a word such as TOTAL."""

from collections import defaultdict
from functools import cached_property
from itertools import islice
from math import isclose

from autordle.bot.inputs.cells import amount_in, cell_at, mostly
from autordle.bot.inputs.columns import SheetOutline
from autordle.bot.inputs.tables import MOST_COLUMNS, NumberedCells

_LABELS = {"total", "tally", "count", "games", "words", "score", "notes"}
_SPELLINGS = {spelt for label in _LABELS for spelt in (label, label.title(), label.upper())}
_MOST_SUMMED = 15_000
"""Below this row, a table is taken for a published list, in which TOTAL is a word."""
_LONGEST_SCORE = 4
"""Text that is no longer than this, such as X or "fail", may stand for a number."""


class Sums:
    def __init__(self, outline: SheetOutline) -> None:
        self._outline, self._is_prose = outline, outline.table.is_prose
        # A first column of 1, 2, 3 numbers the rows, though 1 and 2 make 3.
        columns = [one for one in outline.columns if one.place or not one.counts_rows]
        self._numeric = [one.place for one in columns if mostly([amount_in(cell) is not None for cell in one.cells])]

    def __contains__(self, row: NumberedCells) -> bool:
        """Whether the row has a sum of other rows, or a remark where they have a number."""
        number, cells = row
        is_labelled = not _SPELLINGS.isdisjoint(cells) and _label(cells) in _LABELS
        is_phrase = self._is_prose and len(cells) > 2 and cells[0].isalpha()
        if not self._numeric or not (is_labelled or is_phrase):
            return False
        if any(amount_in(cell) is not None for cell in cells[:MOST_COLUMNS]):
            return is_labelled and number in self._sums
        remark = " ".join(cells[self._numeric[0] :])
        return cells[0].isalpha() and bool(cell_at(cells, self._numeric[0])) and len(remark) > _LONGEST_SCORE

    @cached_property
    def _sums(self) -> set[int]:
        """The labelled rows with a number that adds up the rows above, those since the last sum, or all the others."""
        found: set[int] = set()
        labelled: list[tuple[int, int, float]] = []
        above: defaultdict[int, float] = defaultdict(float)
        at_last_sum, rows = above.copy(), 0
        for number, cells in filter(self._outline.is_data, islice(self._outline.table.rows(), _MOST_SUMMED)):
            amounts = {at: one for at in self._numeric if at < len(cells) and (one := amount_in(cells[at]))}
            if (label := _label(cells)) in _LABELS:
                labelled += [(number, at, one) for at, one in amounts.items()]
                for at, one in amounts.items() if rows > 1 else ():
                    is_count = one == rows and (label != "total" or not above[at])
                    if is_count or _is_near(one, above[at]) or (found and _is_near(one, above[at] - at_last_sum[at])):
                        found.add(number)
            if number in found:
                at_last_sum = above.copy()
            else:
                rows += 1
                for at, one in amounts.items():
                    above[at] += one
        return found | {number for number, at, one in labelled if rows > 2 and _is_near(2 * one, above[at])}


def _label(cells: list[str]) -> str:
    """The row's first cell that is not an amount."""
    for cell in cells:
        if cell.isalpha() or (cell and amount_in(cell) is None):
            return cell.lower()
    return ""


def _is_near(one: float, other: float) -> bool:
    """Whether the amounts are equal, but for the rounding of fractions."""
    return one == other if one % 1 == other % 1 == 0 else isclose(one, other, rel_tol=0.01)
