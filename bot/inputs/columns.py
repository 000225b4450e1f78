"""Which columns of a table hold the words, the date and the puzzle's number.

The cells' contents decide. Headings are used only where the contents leave a doubt.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from autordle.bot.inputs.cells import cell_at, entries_of, holds_day, holds_words, kind_named, mostly, puzzle_number
from autordle.bot.inputs.dates import names_a_month, number_in, readings, yearless
from autordle.bot.inputs.tables import MOST_COLUMNS, NumberedCells, Sheet
from autordle.configs.rules import Rules, games
from autordle.wordlists import is_legal

_SAMPLE, _HEADING_WITHIN = 500, 30
_HIGHEST_SCORE, _LONGEST_MONTH = 20, 31
_NOT_THE_ANSWER = re.compile(r"guess|open|start|mode|source|player|editor|name|note|result", re.IGNORECASE)
_HINTS_AT_NUMBER = re.compile(r"day|rdle|#|puzzle|game|num|\b(no|nr)\b", re.IGNORECASE)
_HINTS_AT_COUNT = re.compile(r"\bof\b|guess|tries|score|count|played|won", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    cells: list[str]
    """The column's cells in the table's first rows, without the empty ones."""

    @property
    def label(self) -> str:
        return repr(self.heading[:30]) if self.heading else str(self.place + 1)

    @cached_property
    def words(self) -> int:
        """How many words a cell of this column usually holds."""
        counts = [len(entries_of(cell)) if holds_words(cell) else 0 for cell in self.cells]
        return Counter(filter(None, counts)).most_common(1)[0][0] if mostly(counts) else 0

    @property
    def repeats(self) -> bool:
        """Whether the column repeats a few labels, such as a mode or a player."""
        return len(self.cells) > 1 and len(set(self.cells)) <= max(1, min(len(self.cells) // 4, 12))

    @cached_property
    def numbers(self) -> list[int]:
        numbers = [puzzle_number(cell) for cell in self.cells]
        return [one for one in numbers if one is not None] if mostly([one is not None for one in numbers]) else []

    @property
    def scores(self) -> bool:
        return max(self.numbers) <= _HIGHEST_SCORE and len(set(self.numbers)) < len(self.numbers)

    @property
    def counts_rows(self) -> bool:
        return self.numbers[:1] in ([0], [1]) and all(after == before + 1 for before, after in pairwise(self.numbers))

    @property
    def counts_days(self) -> bool:
        steps = [abs(after - before) == 1 for before, after in pairwise(self.numbers)]
        return mostly(steps) and not self.counts_rows and max(self.numbers) > _HIGHEST_SCORE


class SheetOutline:
    """A table's headings and columns, as its first rows show them."""

    def __init__(self, table: Sheet) -> None:
        self.table = table
        opening = [(number, cells[:MOST_COLUMNS]) for number, cells in islice(table.rows(), _SAMPLE)]
        at = _heading_at([cells for _, cells in opening[:_HEADING_WITHIN]])
        self.headings = [] if at is None else opening[at][1]
        start = 0 if at is None else at + 1
        while at is None and start + 1 < len(opening) and _is_title(opening[start][1], opening[-1][1]):
            start += 1
        self._titles = [table.title, *(" ".join(filter(None, cells)) for _, cells in opening[:start])]
        self._above = {number for number, _ in opening[:start]}
        self.sample = [cells for _, cells in opening[start:] if not self._is_heading(cells)]
        alone = sum(sum(map(bool, cells)) == 1 for cells in self.sample)
        self.is_bare = not self.headings and 2 * alone > len(self.sample)
        """Whether the table has no headings and mostly one entry a line. A longer line is then a phrase."""
        width = max(map(len, self.sample), default=0)
        names = [] if table.is_prose and len(self.headings) > width > 0 else self.headings
        self.columns = [
            Column(
                place,
                names[place] if place < len(names) else "",
                [cell for cells in self.sample if (cell := cell_at(cells, place))],
            )
            for place in range(max(width, len(names)))
        ]

    @property
    def is_list(self) -> bool:
        """Whether the table is a plain list of words: one a line, all on one line, or wrapped.

        A single line of four or eight words is not a list, but the boards of one game.
        """
        if self.is_bare:
            return self.table.is_prose and bool(self.columns[0].words)
        width = len(self.columns)
        is_flowing = width > 8 or (len(self.sample) == 1 and width not in (4, 8))
        return is_flowing and not self.headings and all(all(map(holds_words, one.cells)) for one in self.columns)

    def is_data(self, row: NumberedCells, words: Sequence[Column] = (), days: Sequence[Column] = ()) -> bool:
        """Whether `row` is data, and not a title or the headings.

        A row above the headings counts as data if it has words in `words` and a day in `days`, or words and no other
        column.
        """
        number, cells = row
        if self._is_heading(cells) or number not in self._above:
            return not self._is_heading(cells)
        has_day = any(holds_day(cell_at(cells, column.place)) for column in days)
        has_words = bool(words) and all(holds_words(cell_at(cells, column.place)) for column in words)
        return has_words and len(cells) <= len(self.columns) and (has_day or len(self.columns) == len(words))

    def _is_heading(self, cells: list[str]) -> bool:
        """Whether these cells are the headings, which come again where files have been joined."""
        return cells[:MOST_COLUMNS] == self.headings

    def named(self, kind: str) -> list[Column]:
        """The columns whose headings name this kind, ordered by the numbers in those headings."""
        named = (column for column in self.columns if kind_named(column.heading) == kind)
        return sorted(named, key=lambda column: int(re.sub(r"\D", "", column.heading)[:4] or 0))

    def word_columns(self, kind: str, wanted: int) -> list[Column]:
        """The columns that together hold `wanted` words. If in doubt, every column that could be meant."""
        named = self.named(kind)
        if sum(column.words or 1 for column in named) != wanted or any(column.numbers for column in named):
            named = [column for column in named if column.words or not column.cells]
        if named:  # One heading may stand over every board's column.
            spanned = named + [column for column in self.columns if column.words and not column.heading]
            return spanned if len(named) == 1 and len(spanned) == wanted else named
        held = [
            column
            for column in self.columns
            if column.words in (1, wanted)
            and (kind == "row" or not (kind_named(column.heading) == "row" or _NOT_THE_ANSWER.search(column.heading)))
        ]
        choices = [
            [column for column in held if re.search("answer|solution", column.heading, re.IGNORECASE)],
            [column for column in held if re.search("word", column.heading, re.IGNORECASE)],
            held,
            [column for column in held if not column.repeats],
            [column for column in held if 2 * len(column.cells) > len(self.sample)],
        ]
        return next((choice for choice in choices if sum(column.words for column in choice) == wanted), held)

    def date_columns(self, rules: Rules) -> list[Column]:
        """The column of dates, or the columns that each hold a part of the date."""
        parts = {column.heading.lower(): column for column in self.columns}
        if parts.keys() >= {"year", "month", "day"} and not self.named("date"):
            return [parts["year"], parts["month"], parts["day"]]

        def rank(column: Column) -> tuple[bool, bool, int]:
            is_named = kind_named(column.heading) == "date"
            return is_named, any(map(readings, column.cells[:5])), len(set(column.cells))

        dated = [
            column
            for column in self.columns
            if mostly([readings(cell) or yearless(cell) for cell in column.cells[:50]])
            # A count of players can look like a spreadsheet's serial number.
            and (number_in(column.cells[0]) is None or re.search("^$|dat|day", column.heading, re.IGNORECASE))
        ]
        if not dated:
            return self.named("date")[:1]
        chosen = max(dated, key=rank)
        for after in self.columns[chosen.place + 1 : chosen.place + 2]:  # March 2, 2024 with no quotes round it
            are_years = after.numbers and all(2021 <= number < 2100 for number in after.numbers)
            if are_years and yearless(chosen.cells[0]) and not self._agree([chosen], after, rules):
                return [chosen, after]
        return [chosen]

    def number_column(self, dates: list[Column], rules: Rules) -> Column | None:
        if not rules.epoch:
            return None
        numeric = [column for column in self.columns if column.numbers and column not in dates]
        named = [column for column in self.named("number") if column.numbers or not (column.cells and dates)]
        if any(readings(date_in(cells, dates)) or yearless(date_in(cells, dates)) for cells in self.sample):
            # A column is kept even if it fits another mode's dates, or is headed as numbers and fits none, so that the
            # mismatch is reported.
            modes = [rules, *(other for other in games().get(rules.game, {}).values() if other.epoch)]
            agreeing = (column for mode in modes for column in numeric if self._agree(dates, column, mode))
            return next(agreeing, None) or next((column for column in named if not column.counts_rows), None)
        distinct = [column for column in numeric if not column.repeats or len(column.cells) < 4]
        hinted = [
            column
            for column in distinct
            if _HINTS_AT_NUMBER.search(column.heading) and not _HINTS_AT_COUNT.search(column.heading)
        ]
        counting = [column for column in distinct if column.counts_days]
        unheaded = [] if self.headings else [one for one in distinct if max(one.numbers) <= 100_000 and not one.scores]
        for choice in (named, hinted, counting, unheaded):
            if choice:
                return max(choice, key=lambda column: column.counts_days)
        return None

    def may_hold_days_of_a_month(self, column: Column, words: Sequence[Column]) -> bool:
        """Whether the column's numbers are all from 1 to 31, with a month or a year above or beside them."""
        if kind_named(column.heading) == "number" or not all(1 <= day <= _LONGEST_MONTH for day in column.numbers):
            return False
        others = [other for other in self.columns if other != column and other not in words]
        beside = [text for other in others for text in (other.heading, *other.cells[:1])]
        return self.table.title.isdigit() or any(map(names_a_month, [*self._titles, *beside]))

    def _agree(self, dates: list[Column], numbers: Column, rules: Rules) -> bool:
        pairs = ((date_in(cells, dates), puzzle_number(cell_at(cells, numbers.place))) for cells in self.sample[:50])
        return mostly([is_day_of(text, number, rules) for text, number in pairs if text and number is not None])


def date_in(cells: Sequence[str], dates: Sequence[Column]) -> str:
    return " ".join(cell_at(cells, column.place) for column in dates).strip()


def is_day_of(text: str, number: int, rules: Rules) -> bool:
    """Whether the date `text`, which may lack its year, can be a day of that puzzle."""
    if not (day := rules.day_of(number)):
        return False
    days = readings(text) or readings(f"{text}{'/' if text[0].isdigit() and text[-1].isdigit() else ' '}{day.year}")
    return day in map(rules.first_day, days.values())


def _heading_at(rows: list[list[str]]) -> int | None:
    """The index of the row of headings.

    That is the row that names most columns. Failing that, it is a row of unknown words just above the first day.
    """
    scores = [0] * len(rows)
    for at, cells in enumerate(rows):
        if any(map(holds_day, cells)):
            continue
        names = [cell for cell in cells if kind_named(cell)]
        # BOARD and WORDS are also answers, and "no" is also a value.
        plain = [name for name in names if not holds_words(name) and name.lower() != "no"]
        below = rows[at + 1] if at + 1 < len(rows) else []
        is_first = not any(holds_words(cell) for row in rows[:at] for cell in row)
        stands_out = any(name.lower() == "words" or (name.istitle() and "".join(below).islower()) for name in names)
        words = [cell for cell, under in zip(cells, below, strict=False) if holds_words(under)]
        fits = len(plain) > 1 or (names and len(cells) == len(below)) or (len(cells) == 1 and words == names != [])
        if _is_title(cells, rows[-1]) and not fits:
            continue
        if plain or (is_first and stands_out):
            scores[at] = 2 * len(names)
        elif is_first and below and len(cells) >= len(below) and any(map(holds_words, below)):
            is_wordless = all(cell and not is_legal(cell.lower()) for cell in words)
            is_named = any(re.search("word|answer|solution", cell, re.IGNORECASE) for cell in words)
            is_likely = is_named or any(map(holds_day, below)) or len(words) > 1
            scores[at] = is_wordless and is_likely and not any(cell[:1].isdigit() for cell in cells)
    return scores.index(max(scores)) if any(scores) else None


def _is_title(cells: list[str], data: list[str]) -> bool:
    """Whether a row is a phrase, and not shaped like the row `data`."""
    filled, shape = [cell for cell in cells if cell], [cell for cell in data if cell]
    if all(map(holds_words, filled)):
        return False
    if len(filled) == 1:
        return len(shape) > 1 and not holds_day(filled[0])
    is_alike = holds_day(filled[0]) or (any(map(kind_named, filled)) and len(filled) >= len(shape) > 1)
    is_alike |= len(shape) > 1 and any(map(holds_day, filled)) and any(map(holds_words, filled))
    return not is_alike and len(filled) != len(shape) and (len(shape) == 1 or any(map(holds_day, shape)))
