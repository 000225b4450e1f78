"""Which columns of a table hold the words, the date and the puzzle's number.

A column is taken when its heading is a known one, or when it is the only one that could be meant. Each search here
gives every column that could be meant, and its caller refuses the file if those are too many.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from autordle.bot.inputs.cells import cell_at, entries_of, holds_day, holds_words, kind_named, mostly, puzzle_number
from autordle.bot.inputs.dates import Order, names_a_month, number_in, readings, yearless
from autordle.bot.inputs.tables import MOST_COLUMNS, NumberedCells, Sheet
from autordle.configs.rules import Rules, games
from autordle.wordlists import is_legal

_SAMPLE, _HEADING_WITHIN = 500, 30
_HIGHEST_COUNT, _LONGEST_MONTH = 100, 31
_NOT_THE_ANSWER = re.compile(
    r"first|1st|second|2nd|open|start|previous|yesterday|^(my )?guess|^row|prefilled"
    r"|mode|source|player|editor|name|note",
    re.IGNORECASE,
)
_NAMES_DAYS = re.compile(r"(day|game|[a-z]+rdle|puzzle|#|number|no|id|index|days_since_launch|[ _.])+", re.IGNORECASE)
_NAMES_A_COUNT = re.compile(
    r"\bof\b|guess|tries|attempt|score|result|point|count|played$|won|wins|streak|rank|total", re.IGNORECASE
)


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

    @property
    def is_not_the_answer(self) -> bool:
        """Whether the heading says that these words are something else, such as openers or players."""
        return bool(_NOT_THE_ANSWER.search(self.heading))

    @property
    def is_played(self) -> bool:
        """Whether the heading names a word that was played, which is the answer only on a day that was won."""
        return bool(re.search("guess|last|final|try|attempt|\\bmy\\b", self.heading, re.IGNORECASE))

    @property
    def names_a_count(self) -> bool:
        return bool(_NAMES_A_COUNT.search(self.heading))

    @cached_property
    def numbers(self) -> list[int]:
        numbers = [puzzle_number(cell) for cell in self.cells]
        return [one for one in numbers if one is not None] if mostly([one is not None for one in numbers]) else []

    @property
    def counts_rows(self) -> bool:
        return self.numbers[:1] in ([0], [1]) and all(after == before + 1 for before, after in pairwise(self.numbers))

    def could_number_puzzles(self, rules: Rules, is_before_words: bool) -> bool:
        """Whether the numbers could be those of puzzles, and not scores or counts."""
        if self.cells[0].startswith("#") or self.cells[0][0].isalpha():  # As in "#5" and "Wordle 5"
            return True
        could_be_scores = mostly([1 <= one <= rules.guesses + 1 for one in self.numbers]) and self.numbers[0] != 0
        if could_be_scores or self.repeats or self.names_a_count:
            return False
        if _NAMES_DAYS.fullmatch(self.heading) and self.heading.lower() not in ("id", "index"):
            return True
        steps = [after - before for before, after in pairwise(self.numbers)]
        if mostly([abs(step) == 1 for step in steps]):
            return not (self.heading and self.counts_rows)
        is_in_place = is_before_words or all(0 <= step <= _LONGEST_MONTH for step in steps)
        return not self.heading and is_in_place and _HIGHEST_COUNT < max(self.numbers) < 10_000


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
        held = [column for column in self.columns if column.words in (1, wanted)]
        held = [column for column in held if kind == "row" or not column.is_not_the_answer]
        return held if sum(column.words for column in held) <= wanted else self.without_labels(held)

    def without_labels(self, columns: list[Column]) -> list[Column]:
        """The columns that vary and that most rows fill, unlike tags and notes; or all, if none does."""
        return [one for one in columns if not one.repeats and 2 * len(one.cells) > len(self.sample)] or columns

    def date_columns(self, rules: Rules) -> list[list[Column]]:
        """Each date that could be meant, as one column or as the columns that hold its parts."""
        parts = {column.heading.lower(): column for column in self.columns}
        if parts.keys() >= {"year", "month", "day"} and not self.named("date"):
            return [[parts["year"], parts["month"], parts["day"]]]
        dated = [
            column
            for column in self.columns
            if mostly([readings(cell) or yearless(cell) for cell in column.cells[:50]])
            # A count can look like a spreadsheet's serial number, and a score of 3/6 like a day in June.
            and (number_in(column.cells[0]) is None or re.search("^$|dat|day", column.heading, re.IGNORECASE))
            and (
                kind_named(column.heading)
                or not all(one[1:] == f"/{rules.guesses}" for one in column.cells if yearless(one))
                or any(map(readings, column.cells[:5]))
            )
        ]
        named = [column for column in dated if kind_named(column.heading) == "date"]
        whole = [column for column in dated if any(map(readings, column.cells[:5]))]
        dated = self.without_labels(named or whole or dated) or self.named("date")[:1]
        # Columns that give the same days are as good as one.
        distinct = {tuple(readings(cell).get(Order.MONTH) for cell in one.cells[:50]): one for one in reversed(dated)}
        return [self._with_year(column, rules) for column in reversed(distinct.values())]

    def _with_year(self, dates: Column, rules: Rules) -> list[Column]:
        """The dates, and the next column too where "March 2, 2024" had no quotes round it."""
        for after in self.columns[dates.place + 1 : dates.place + 2]:
            are_years = after.numbers and all(2021 <= number < 2100 for number in after.numbers)
            if are_years and any(map(yearless, dates.cells[:1])) and not self._agree([dates], after, rules):
                return [dates, after]
        return [dates]

    def number_columns(self, dates: list[Column], words: list[Column], rules: Rules) -> list[Column]:
        """Each column that could be meant as the puzzles' numbers."""
        if not rules.epoch:
            return []
        numeric = [column for column in self.columns if column.numbers and column not in dates]
        named = [column for column in self.named("number") if column.numbers or not (column.cells and dates)]
        if any(readings(date_in(cells, dates)) or yearless(date_in(cells, dates)) for cells in self.sample):
            # A column is kept even if it fits another mode's dates, or is headed as numbers and fits none, so that the
            # mismatch is reported.
            modes = [rules, *(other for other in games().get(rules.game, {}).values() if other.epoch)]
            agreeing = [column for mode in modes for column in numeric if self._agree(dates, column, mode)]
            return (agreeing or [column for column in named if not column.counts_rows])[:1]
        first = min((column.place for column in words), default=0)
        meant = named or [column for column in numeric if column.could_number_puzzles(rules, column.place < first)]
        return [column for column in meant if not column.counts_rows] or meant[:1]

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


def labels(columns: Sequence[Column], between: str = ", ") -> str:
    return between.join(column.label for column in columns[:8])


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
