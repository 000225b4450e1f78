"""Reads a user's file as tables of cells, whether it is delimited text, prose, JSON or an Excel workbook.

Prose here means text with no consistent delimiter, whose lines are split at spaces and punctuation.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from autordle.bot.inputs.cells import heading_kind, holds_words, is_date_or_number, is_missing, mostly
from autordle.bot.inputs.dates import DATE_WITH_MONTH_NAME
from autordle.bot.inputs.json_tables import find_json_tables
from autordle.bot.inputs.workbook import MAX_COLUMNS as MAX_COLUMNS
from autordle.bot.inputs.workbook import read_workbook
from autordle.configs.errors import InputError
from autordle.configs.files import read_bytes, text_of

MAX_JSON_LISTS, MAX_LINES = 200, 500_000
_SAMPLE_CHARACTERS = 50_000
_MAX_QUOTED_LINES = 40
"""The most lines that a quoted cell may run over."""
_PADDING = " \t\n\u00a0\u200b'\"`*\u2018\u2019\u201c\u201d"
IGNORED_LINE = re.compile(r"# *[^\d\s]|//|sep=.?$|:?[-=]{3,}:?$")
"""Matches the start of a comment, of Excel's `sep=` hint, or of a Markdown rule."""
_PROSE_CELL = re.compile(
    rf"""\s\#\s*[^\d\s].*|\s//.*|({DATE_WITH_MONTH_NAME}|\#?\d{{1,3}}(?:,\d{{3}})+\b|[^\s,;|:=()\[\]"\u200b]+)""",
    re.IGNORECASE,
)
"""Captures one cell of a prose line, keeping `March 2, 2024` and `1,282` whole. It skips a trailing comment."""
_WORD_AND_COUNT = re.compile(r"[A-Za-z]+(?: \d{3,})?\s*")

NumberedCells = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


@dataclass(frozen=True)
class Sheet:
    """One table in a file: a workbook's sheet, a JSON list, or the whole of a text file."""

    name: str
    """The name of the sheet or JSON list, if the file has several."""
    unit: str
    """What messages call a row of this table, such as "line"."""
    source: Callable[[], Iterator[NumberedCells]]
    """Returns the raw rows afresh on each call."""
    text: str = ""
    """The whole text, if the file is plain text."""
    is_prose: bool = False
    """Whether spaces separate the cells, so that a heading of two words takes two cells."""
    title: str = ""
    """The name of the sheet or JSON list, even if the file has only one."""
    parse_text: Callable[[str], Iterator[NumberedCells]] | None = None
    """Splits any text into rows in the way that this table's text is split. Only plain text has it."""

    def rows(self) -> Iterator[NumberedCells]:
        """Yield the rows with their cells trimmed, leaving out empty rows and comments.

        The rows are parsed again on each call, since keeping them all would take too much memory.
        """
        for number, raw in self.source():
            cells = [cell.strip(_PADDING) for cell in raw]
            first = next(filter(None, cells), "")
            if first and (not IGNORED_LINE.match(first) or (is_missing(first) and any(map(holds_words, cells)))):
                yield number, cells

    def location(self, number: int) -> str:
        """Return where row `number` is, for a message, as in "line 3" or "row 3 of 'Sheet1'"."""
        return f"{self.unit} {number}" + (f" of {self.name[:40]!r}" if self.name else "")


def read_tables(path: Path) -> list[Sheet]:
    """Return the tables in a file, detecting its format from its content.

    Raise `InputError` if the file is unreadable, damaged or over a size limit.
    """
    return tables_in(path, read_bytes(path))


def tables_in(path: Path, data: bytes, delimiter: str | None = None) -> list[Sheet]:
    """Return the tables in `data`, which messages call by the name `path`. Give a text's `delimiter` if it is known."""
    named: list[tuple[str, Callable[[], Iterator[NumberedCells]]]]
    if data.startswith(b"PK\x03\x04"):
        unit, named = "row", [(title, rows.__iter__) for title, rows in read_workbook(path, data)]
    elif (lists := find_json_tables(path, text := text_of(path, data), MAX_JSON_LISTS + 1)) is not None:
        unit, named = "entry", lists
    elif text.count("\n") > MAX_LINES:
        raise _limit_error(path, f"{MAX_LINES:,} lines")
    else:
        return [_split_at(delimiter, text) if delimiter else _text_table(text)]
    if len(named) > MAX_JSON_LISTS:
        raise _limit_error(path, f"{MAX_JSON_LISTS} lists")
    return [Sheet(name if len(named) > 1 else "", unit, source, title=name) for name, source in named]


def _limit_error(path: Path, limit: str) -> InputError:
    return InputError(f"{path} holds more than the limit of {limit}", fix="save only the table that you mean, as CSV")


def _text_table(text: str) -> Sheet:
    """Return the text as a table, split at the delimiter that yields most words, days and headings, or as prose."""

    def first_rows(table: Sheet) -> list[list[str]]:
        return [cells[:MAX_COLUMNS] for _, cells in islice(table.rows(), 100)]

    def recognised_cells(table: Sheet) -> int:
        """Count the headings, words and days in those of the table's first rows that have several cells."""
        cells = (cell for row in first_rows(table) if len(row) > 1 for cell in row)
        return sum(bool(heading_kind(cell) or holds_words(cell) or is_date_or_number(cell)) for cell in cells)

    def rows_with_words(rows: list[list[str]]) -> int:
        return sum(any(cell.isalpha() or holds_words(cell) for cell in row) for row in rows)

    sample = text.lstrip()[:_SAMPLE_CHARACTERS]
    delimiter = max(",;\t|", key=lambda delimiter: recognised_cells(_split_at(delimiter, sample)))
    best, prose = _split_at(delimiter, sample), _split_at("", sample)
    rows = first_rows(best)
    if any(len(row) > 1 and any(map(heading_kind, row)) and not any(map(is_date_or_number, row)) for row in rows[:-1]):
        return _split_at(delimiter, text)
    is_split_wrongly = mostly([_day_and_word_share_a_cell(row) for row in rows])
    is_delimited = (
        recognised_cells(best)
        and 2 * rows_with_words(rows) > rows_with_words(first_rows(prose))
        and not is_split_wrongly
    )
    return _split_at(delimiter if is_delimited else "", text)


def _split_at(delimiter: str, text: str) -> Sheet:
    """Return the text as a table that is split at `delimiter`, or as prose if that is empty."""
    parse: Callable[[str], Iterator[NumberedCells]] = (
        partial(_delimited_rows, delimiter=delimiter) if delimiter else _prose_rows
    )
    return Sheet("", "line", partial(parse, text), text, is_prose=not delimiter, parse_text=parse)


def _day_and_word_share_a_cell(cells: list[str]) -> bool:
    """Return whether the first word shares its cell with the day, as in "Dec 1, 2025: PLUMP, CRANE, VIVID, FUZZY".

    That is a sign that the line was split at the wrong delimiter.
    """
    split = (_split_prose_line(cell)[:MAX_COLUMNS] for cell in cells)
    return any(map(is_date_or_number, next((pieces for pieces in split if any(map(holds_words, pieces))), [])))


def _split_prose_line(line: str) -> list[str]:
    """Split a line at spaces and punctuation, keeping dates and numbers whole and dropping a trailing comment."""
    if (plain := _WORD_AND_COUNT.fullmatch(line)) is not None:  # A fast path for the commonest line of a long list
        return plain[0].split()
    pieces = [piece.rstrip(".") for piece in _PROSE_CELL.findall(line.replace("\u00a0", " ")) if piece]
    if pieces and not any(map(holds_words, pieces)) and holds_words(pieces[-1].rpartition(" ")[2]):
        # The line has no other word, so split what looked like a date: MARCH is an answer as well as a month.
        pieces[-1:] = [part.rstrip(".") for part in pieces[-1].rsplit(maxsplit=1)]
    return pieces


def _prose_rows(text: str) -> Iterator[NumberedCells]:
    """Yield each line's number and cells, leaving out comments."""
    for number, line in enumerate(io.StringIO(text), 1):
        if not IGNORED_LINE.match(line.lstrip()):
            yield number, _split_prose_line(line)


def _has_day_and_word(cells: list[str]) -> bool:
    return any(map(is_date_or_number, cells)) and any(holds_words(cell.strip()) for cell in cells)


def _delimited_rows(text: str, delimiter: str) -> Iterator[NumberedCells]:
    """Yield the line number and cells of each row of delimited text.

    A quoted cell may span lines. A quote that is never closed, or that would swallow other rows of data, ends with its
    line.
    """
    read, stream = partial(csv.reader, delimiter=delimiter, skipinitialspace=True), io.StringIO(text)

    def parse_line(line: str) -> list[str]:
        return next(read([line])) if '"' in line and len(line) < csv.field_size_limit() else line.split(delimiter)

    number = 1
    while line := stream.readline():
        cells, line_count = parse_line(line), 1
        if '"' in line and cells[-1].endswith("\n"):
            start, below = stream.tell(), list(islice(stream, _MAX_QUOTED_LINES))
            with suppress(csv.Error):
                whole = next(reader := read([line, *below], strict=True))
                # A quoted note may come before its own row's day and word. Those are then on its last line, so that
                # line does not count as another row.
                inside = map(parse_line, below[: max(0, reader.line_num - 2 + _has_day_and_word(cells))])
                if not any(map(_has_day_and_word, inside)):
                    cells, line_count = whole, reader.line_num
            stream.seek(start + sum(map(len, below[: line_count - 1])))
        yield number, cells
        number += line_count
