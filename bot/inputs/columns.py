"""Works out which columns of a table hold the words, the date and the puzzle's number.

A column is chosen when its heading is a known one, or when it is the only candidate. Each search here returns every
candidate, and its caller refuses the file if there are too many.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from autordle.bot.inputs.cells import (
    cell_at,
    heading_kind,
    holds_words,
    is_date_or_number,
    mostly,
    puzzle_number,
    split_entries,
)
from autordle.bot.inputs.dates import DateOrder, is_yearless_date, mentions_month_or_year, parse_number, possible_dates
from autordle.bot.inputs.tables import MAX_COLUMNS, NumberedCells, Sheet
from autordle.configs.rules import Rules, games
from autordle.wordlists import is_legal

_SAMPLE_ROWS, _HEADING_SEARCH_ROWS = 500, 30
_MAX_LIKELY_COUNT, _MAX_DAYS_IN_MONTH = 100, 31
_NON_ANSWER_HEADING = re.compile(
    r"first|1st|second|2nd|open|start|previous|yesterday|^(my )?guess|^row|prefilled"
    r"|mode|source|player|editor|name|note",
    re.IGNORECASE,
)
_DAY_HEADING = re.compile(r"(day|game|[a-z]+rdle|puzzle|#|number|no|id|index|days_since_launch|[ _.])+", re.IGNORECASE)
_COUNT_HEADING = re.compile(
    r"\bof\b|guess|tries|attempt|score|result|point|count|played$|won|wins|streak|rank|total", re.IGNORECASE
)


@dataclass(frozen=True)
class Column:
    """One column of a table, with a sample of its cells from which its contents are inferred."""

    index: int
    heading: str
    cells: list[str]
    """The column's cells in the table's first rows, without the empty ones."""

    @property
    def label(self) -> str:
        """The column's name in messages: its quoted heading, or else its position counted from 1."""
        return repr(self.heading[:30]) if self.heading else str(self.index + 1)

    @cached_property
    def words_per_cell(self) -> int:
        """How many words a cell of this column usually holds, or 0 if most cells do not hold words."""
        counts = [len(split_entries(cell)) if holds_words(cell) else 0 for cell in self.cells]
        return Counter(filter(None, counts)).most_common(1)[0][0] if mostly(counts) else 0

    @property
    def is_repetitive(self) -> bool:
        """Whether the column repeats a few labels, such as a mode or a player."""
        return len(self.cells) > 1 and len(set(self.cells)) <= max(1, min(len(self.cells) // 4, 12))

    @property
    def has_non_answer_heading(self) -> bool:
        """Whether the heading says that these words are something else, such as openers or players."""
        return bool(_NON_ANSWER_HEADING.search(self.heading))

    @property
    def has_guess_heading(self) -> bool:
        """Whether the heading names a word that was played, which is the answer only on a day that was won."""
        return bool(re.search("guess|last|final|try|attempt|\\bmy\\b", self.heading, re.IGNORECASE))

    @property
    def has_count_heading(self) -> bool:
        """Whether the heading names a count or a score, such as "guesses" or "streak"."""
        return bool(_COUNT_HEADING.search(self.heading))

    @cached_property
    def numbers(self) -> list[int]:
        """The whole numbers in the sampled cells. The list is empty if most cells hold something else."""
        numbers = [puzzle_number(cell) for cell in self.cells]
        return [one for one in numbers if one is not None] if mostly([one is not None for one in numbers]) else []

    @property
    def is_row_counter(self) -> bool:
        """Whether the column's numbers go up by one from 0 or 1, like row numbers."""
        return self.numbers[:1] in ([0], [1]) and all(after == before + 1 for before, after in pairwise(self.numbers))

    def could_be_puzzle_numbers(self, rules: Rules, is_before_words: bool) -> bool:
        """Return whether the column's numbers could be those of puzzles, and not scores or counts.

        `is_before_words` says whether the column is to the left of the words, where a puzzle's number usually is.
        """
        if self.cells[0].startswith("#") or self.cells[0][0].isalpha():  # As in "#5" and "Wordle 5"
            return True
        could_be_scores = mostly([1 <= one <= rules.guesses + 1 for one in self.numbers]) and self.numbers[0] != 0
        if could_be_scores or self.is_repetitive or self.has_count_heading:
            return False
        if _DAY_HEADING.fullmatch(self.heading) and self.heading.lower() not in ("id", "index"):
            return True
        steps = [after - before for before, after in pairwise(self.numbers)]
        if mostly([abs(step) == 1 for step in steps]):
            return not (self.heading and self.is_row_counter)
        is_plausible = is_before_words or all(0 <= step <= _MAX_DAYS_IN_MONTH for step in steps)
        return not self.heading and is_plausible and _MAX_LIKELY_COUNT < max(self.numbers) < 10_000


class SheetLayout:
    """A table's headings and columns, inferred from a sample of its first rows."""

    def __init__(self, table: Sheet) -> None:
        self.table = table
        first_rows = [(number, cells[:MAX_COLUMNS]) for number, cells in islice(table.rows(), _SAMPLE_ROWS)]
        at = _find_heading_row([cells for _, cells in first_rows])
        self.headings = [] if at is None else first_rows[at][1]
        start = 0 if at is None else at + 1
        while at is None and start + 1 < len(first_rows) and _is_title(first_rows[start][1], first_rows[-1][1]):
            start += 1
        self._titles = [table.title, *(" ".join(filter(None, cells)) for _, cells in first_rows[:start])]
        self._preamble_rows = {number for number, _ in first_rows[:start]}
        self.sample = [cells for _, cells in first_rows[start:] if not self._is_heading(cells)]
        single_cell_rows = sum(sum(map(bool, cells)) == 1 for cells in self.sample)
        self.is_single_column = not self.headings and 2 * single_cell_rows > len(self.sample)
        """Whether the table has no headings and mostly one entry on each line. A longer line is then a phrase."""
        width = max(map(len, self.sample), default=0)
        names = [] if table.is_prose and len(self.headings) > width > 0 else self.headings
        self.columns = [
            Column(
                index,
                names[index] if index < len(names) else "",
                [cell for cells in self.sample if (cell := cell_at(cells, index))],
            )
            for index in range(max(width, len(names)))
        ]

    @property
    def is_word_list(self) -> bool:
        """Whether the table is a plain list of words: one on each line, all on one line, or wrapped.

        A single line of four or eight words is not a list, but the boards of one game.
        """
        if self.is_single_column:
            return self.table.is_prose and bool(self.columns[0].words_per_cell)
        width = len(self.columns)
        is_wrapped = width > 8 or (len(self.sample) == 1 and width not in (4, 8))
        return is_wrapped and not self.headings and all(all(map(holds_words, one.cells)) for one in self.columns)

    def is_data(self, row: NumberedCells, words: Sequence[Column] = (), days: Sequence[Column] = ()) -> bool:
        """Return whether `row` is data, and not a title or the headings.

        A row above the headings counts as data if it has words in the columns `words`, and either has a day in the
        columns `days` or the table has no other column.
        """
        number, cells = row
        if self._is_heading(cells) or number not in self._preamble_rows:
            return not self._is_heading(cells)
        has_day = any(is_date_or_number(cell_at(cells, column.index)) for column in days)
        has_words = bool(words) and all(holds_words(cell_at(cells, column.index)) for column in words)
        return has_words and len(cells) <= len(self.columns) and (has_day or len(self.columns) == len(words))

    def _is_heading(self, cells: list[str]) -> bool:
        """Return whether these cells are the headings, which are repeated where files have been concatenated."""
        return cells[:MAX_COLUMNS] == self.headings

    def columns_headed(self, kind: str) -> list[Column]:
        """Return the columns whose headings name this kind, ordered by the numbers in them, as in word1, word2."""
        named = (column for column in self.columns if heading_kind(column.heading) == kind)
        return sorted(named, key=lambda column: int(re.sub(r"\D", "", column.heading)[:4] or 0))

    def word_columns(self, kind: str, wanted: int) -> list[Column]:
        """Return the columns that together hold `wanted` words in each row, or every candidate if that is unclear.

        `kind` is "answer" for the answers, or "row" for pre-filled rows.
        """
        named = self.columns_headed(kind)
        if sum(column.words_per_cell or 1 for column in named) != wanted or any(column.numbers for column in named):
            named = [column for column in named if column.words_per_cell or not column.cells]
        if named:  # A single heading may span the columns of all the boards.
            spanned = named + [column for column in self.columns if column.words_per_cell and not column.heading]
            return spanned if len(named) == 1 and len(spanned) == wanted else named
        word_holders = [column for column in self.columns if column.words_per_cell in (1, wanted)]
        word_holders = [column for column in word_holders if kind == "row" or not column.has_non_answer_heading]
        return (
            word_holders
            if sum(column.words_per_cell for column in word_holders) <= wanted
            else self.without_tag_columns(word_holders)
        )

    def without_tag_columns(self, columns: list[Column]) -> list[Column]:
        """Drop the columns that look like tags or notes, being repetitive or mostly empty, unless all of them do."""
        return [one for one in columns if not one.is_repetitive and 2 * len(one.cells) > len(self.sample)] or columns

    def date_columns(self, rules: Rules) -> list[list[Column]]:
        """Return each candidate for the puzzle's date, as a list of one column or of those that hold its parts."""
        parts = {column.heading.lower(): column for column in self.columns}
        if parts.keys() >= {"year", "month", "day"} and not self.columns_headed("date"):
            return [[parts["year"], parts["month"], parts["day"]]]
        dated = [
            column
            for column in self.columns
            if mostly([possible_dates(cell) or is_yearless_date(cell) for cell in column.cells[:50]])
            # A count can look like a spreadsheet's serial number, and a score of 3/6 like a day in June.
            and (parse_number(column.cells[0]) is None or re.search("^$|dat|day", column.heading, re.IGNORECASE))
            and (
                heading_kind(column.heading)
                or not all(one[1:] == f"/{rules.guesses}" for one in column.cells if is_yearless_date(one))
                or any(map(possible_dates, column.cells[:5]))
            )
        ]
        named = [column for column in dated if heading_kind(column.heading) == "date"]
        whole = [column for column in dated if any(map(possible_dates, column.cells[:5]))]
        dated = self.without_tag_columns(named or whole or dated) or self.columns_headed("date")[:1]
        # Columns that give the same days count as one candidate.
        distinct = {
            tuple(possible_dates(cell).get(DateOrder.MONTH) for cell in one.cells[:50]): one for one in reversed(dated)
        }
        return [self._with_year_column(column, rules) for column in reversed(distinct.values())]

    def _with_year_column(self, dates: Column, rules: Rules) -> list[Column]:
        """Return the date column, followed by the next column if that holds its years.

        A date such as "March 2, 2024" is split over two columns when a CSV file has no quotes round it.
        """
        for after in self.columns[dates.index + 1 : dates.index + 2]:
            are_years = after.numbers and all(2021 <= number < 2100 for number in after.numbers)
            if (
                are_years
                and any(map(is_yearless_date, dates.cells[:1]))
                and not self._dates_match_numbers([dates], after, rules)
            ):
                return [dates, after]
        return [dates]

    def number_columns(self, dates: list[Column], words: list[Column], rules: Rules) -> list[Column]:
        """Return the candidates for the column of puzzle numbers, given the columns chosen for the dates and words."""
        if not rules.epoch:
            return []
        numeric = [column for column in self.columns if column.numbers and column not in dates]
        named = [column for column in self.columns_headed("number") if column.numbers or not (column.cells and dates)]
        if any(
            possible_dates(date_text(cells, dates)) or is_yearless_date(date_text(cells, dates))
            for cells in self.sample
        ):
            # A column is kept even if it fits another mode's dates, or is headed as numbers and fits none, so that the
            # mismatch is reported.
            modes = [rules, *(other for other in games().get(rules.game, {}).values() if other.epoch)]
            agreeing = [
                column for mode in modes for column in numeric if self._dates_match_numbers(dates, column, mode)
            ]
            return (agreeing or [column for column in named if not column.is_row_counter])[:1]
        first = min((column.index for column in words), default=0)
        candidates = named or [
            column for column in numeric if column.could_be_puzzle_numbers(rules, column.index < first)
        ]
        return [column for column in candidates if not column.is_row_counter] or candidates[:1]

    def may_hold_days_of_a_month(self, column: Column, words: Sequence[Column]) -> bool:
        """Return whether the column's numbers are all from 1 to 31, with a month or a year above or beside them."""
        if heading_kind(column.heading) == "number" or not all(
            1 <= day <= _MAX_DAYS_IN_MONTH for day in column.numbers
        ):
            return False
        others = [other for other in self.columns if other != column and other not in words]
        beside = [text for other in others for text in (other.heading, *other.cells[:1])]
        return self.table.title.isdigit() or any(map(mentions_month_or_year, [*self._titles, *beside]))

    def _dates_match_numbers(self, dates: list[Column], numbers: Column, rules: Rules) -> bool:
        """Return whether, in most sampled rows, the date is a day of the puzzle that has the row's number."""
        pairs = ((date_text(cells, dates), puzzle_number(cell_at(cells, numbers.index))) for cells in self.sample[:50])
        return mostly(
            [date_matches_number(text, number, rules) for text, number in pairs if text and number is not None]
        )


def column_labels(columns: Sequence[Column], separator: str = ", ") -> str:
    """Join the labels of the first eight columns, for a message."""
    return separator.join(column.label for column in columns[:8])


def date_text(cells: Sequence[str], dates: Sequence[Column]) -> str:
    """Return a row's date as text, joining its parts if they are in several columns."""
    return " ".join(cell_at(cells, column.index) for column in dates).strip()


def date_matches_number(text: str, number: int, rules: Rules) -> bool:
    """Return whether the date `text`, which may lack its year, can be a day of puzzle `number`."""
    if not (day := rules.day_of(number)):
        return False
    days = possible_dates(text) or possible_dates(
        f"{text}{'/' if text[0].isdigit() and text[-1].isdigit() else ' '}{day.year}"
    )
    return day in map(rules.first_day, days.values())


def _find_heading_row(sample: list[list[str]]) -> int | None:
    """Return the index of the row of headings, or `None` if the table has none.

    That is the row with the most known headings. Failing that, it is a row of unknown words just above the first row of
    data.
    """
    rows = sample[:_HEADING_SEARCH_ROWS]
    rows_with_words = {tuple(cells) for cells in sample if any(map(holds_words, cells))}
    uses = Counter(cell for cells in rows_with_words for cell in set(cells))
    scores = [0] * len(rows)
    for at, cells in enumerate(rows):
        if any(map(is_date_or_number, cells)):
            continue
        # Some known headings may be data: "answer" may tag several words, BOARD and WORDS are also answers, and "no" is
        # also a value.
        is_beside_word = tuple(cells) in rows_with_words
        known_names = [cell for cell in cells if heading_kind(cell) and not (is_beside_word and uses[cell] > 1)]
        sure_names = [name for name in known_names if not holds_words(name) and name.lower() != "no"]
        below = rows[at + 1] if at + 1 < len(rows) else []
        is_first = not any(holds_words(cell) for row in rows[:at] for cell in row)
        stands_out = any(
            name.lower() == "words" or (name.istitle() and "".join(below).islower()) for name in known_names
        )
        words = [cell for cell, under in zip(cells, below, strict=False) if holds_words(under)]
        is_shaped_like_headings = (
            len(sure_names) > 1
            or (known_names and len(cells) == len(below))
            or (len(cells) == 1 and words == known_names != [])
        )
        if _is_title(cells, rows[-1]) and not is_shaped_like_headings:
            continue
        if sure_names or (is_first and stands_out):
            scores[at] = 2 * len(known_names)
        elif is_first and below and len(cells) >= len(below) and any(map(holds_words, below)):
            has_no_legal_word = all(cell and not is_legal(cell.lower()) for cell in words)
            is_named = any(re.search("word|answer|solution", cell, re.IGNORECASE) for cell in words)
            is_likely = is_named or any(map(is_date_or_number, below)) or len(words) > 1
            scores[at] = has_no_legal_word and is_likely and not any(cell[:1].isdigit() for cell in cells)
    return scores.index(max(scores)) if any(scores) else None


def _is_title(cells: list[str], data_row: list[str]) -> bool:
    """Return whether a row is a title: a phrase that is not shaped like `data_row`."""
    filled, data_cells = [cell for cell in cells if cell], [cell for cell in data_row if cell]
    if all(map(holds_words, filled)):
        return False
    if len(filled) == 1:
        return len(data_cells) > 1 and not is_date_or_number(filled[0])
    is_alike = is_date_or_number(filled[0]) or (any(map(heading_kind, filled)) and len(filled) >= len(data_cells) > 1)
    is_alike |= len(data_cells) > 1 and any(map(is_date_or_number, filled)) and any(map(holds_words, filled))
    return (
        not is_alike
        and len(filled) != len(data_cells)
        and (len(data_cells) == 1 or any(map(is_date_or_number, data_cells)))
    )
