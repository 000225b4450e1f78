"""Detects the rows of a table that hold totals or remarks, so that a label such as TOTAL is not read as a word."""

from collections import defaultdict
from functools import cached_property
from itertools import islice
from math import isclose

from autordle.bot.inputs.cells import cell_at, mostly, parse_amount
from autordle.bot.inputs.columns import SheetLayout
from autordle.bot.inputs.tables import MAX_COLUMNS, NumberedCells

_LABELS = {"total", "tally", "count", "games", "words", "score", "notes"}
_SPELLINGS = {spelt for label in _LABELS for spelt in (label, label.title(), label.upper())}
_MAX_SUMMED_ROWS = 15_000
"""Totals are looked for only in this many rows. Beyond them, the table is taken for a published list of words.

In such a list, TOTAL is a word like any other.
"""
_MAX_SCORE_LENGTH = 4
"""Text that is no longer than this, such as X or "fail", may stand for a number."""


class SummaryRows:
    """The rows of a table that are totals or remarks, and not data. Test a row with `row in summary_rows`."""

    def __init__(self, layout: SheetLayout) -> None:
        self._layout, self._is_prose = layout, layout.table.is_prose
        # Ignore a column that numbers the rows, or its 3 would be taken for the sum of 1 and 2. Only a later column
        # that ends at that 3 may really be a sum.
        columns = [one for one in layout.columns if not one.is_row_counter or (one.index and not one.numbers[3:])]
        self._numeric_indices = [
            one.index for one in columns if mostly([parse_amount(cell) is not None for cell in one.cells])
        ]

    def __contains__(self, row: NumberedCells) -> bool:
        """Return whether the row holds a total of other rows, or a remark where other rows have a number."""
        number, cells = row
        is_labelled = not _SPELLINGS.isdisjoint(cells) and _row_label(cells) in _LABELS
        is_phrase = self._is_prose and len(cells) > 2 and cells[0].isalpha()
        if not self._numeric_indices or not (is_labelled or is_phrase):
            return False
        if any(parse_amount(cell) is not None for cell in cells[:MAX_COLUMNS]):
            return is_labelled and number in self._sum_row_numbers
        remark = " ".join(cells[self._numeric_indices[0] :])
        return cells[0].isalpha() and bool(cell_at(cells, self._numeric_indices[0])) and len(remark) > _MAX_SCORE_LENGTH

    @cached_property
    def _sum_row_numbers(self) -> set[int]:
        """The numbers of the rows that have a label such as TOTAL and an amount that is a total.

        The amount may count the rows above it. It may also be the sum of the rows above, of the rows since the last
        total, or of all the other rows.
        """
        found: set[int] = set()
        labelled: list[tuple[int, int, float]] = []
        totals: defaultdict[int, float] = defaultdict(float)
        at_last_sum, row_count = totals.copy(), 0
        for number, cells in filter(self._layout.is_data, islice(self._layout.table.rows(), _MAX_SUMMED_ROWS)):
            amounts = {at: one for at in self._numeric_indices if at < len(cells) and (one := parse_amount(cells[at]))}
            if (label := _row_label(cells)) in _LABELS:
                labelled += [(number, at, one) for at, one in amounts.items()]
                for at, one in amounts.items() if row_count > 1 else ():
                    is_count = one == row_count and (label != "total" or not totals[at])
                    if is_count or _is_near(one, totals[at]) or (found and _is_near(one, totals[at] - at_last_sum[at])):
                        found.add(number)
            if number in found:
                at_last_sum = totals.copy()
            else:
                row_count += 1
                for at, one in amounts.items():
                    totals[at] += one
        return found | {number for number, at, one in labelled if row_count > 2 and _is_near(2 * one, totals[at])}


def _row_label(cells: list[str]) -> str:
    """Return the row's first cell that is neither empty nor an amount, in lower case."""
    for cell in cells:
        if cell.isalpha() or (cell and parse_amount(cell) is None):
            return cell.lower()
    return ""


def _is_near(one: float, other: float) -> bool:
    """Return whether two amounts are equal. If either has a fraction, allow 1% for rounding."""
    return one == other if one % 1 == other % 1 == 0 else isclose(one, other, rel_tol=0.01)
