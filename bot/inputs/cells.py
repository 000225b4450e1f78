"""Recognises what one cell of a user's table holds: words, a date, a number, a known heading or no value."""

import re
from collections.abc import Sequence
from functools import lru_cache

from autordle.bot.inputs.dates import is_yearless_date, parse_number, possible_dates
from autordle.wordlists import is_word

_MISSING = {"", "?", "?????", "na", "n/a", "nan", "null", "none", "\\n", "\u2013", "\u2014"}
_MISSING |= {"#n/a", "#ref!", "#value!", "#name?", "#num!", "#null!", "#div/0!", "#error!"}  # A spreadsheet's errors
_MISSING |= {"-" * width for width in range(1, 20)} | {"#" * width for width in range(2, 20)}
_NUMBER_PREFIX = re.compile(r"^(?:[a-z]+rdle|day|puzzle|game|daily|\s)+", re.IGNORECASE)
_WORD_SEPARATOR = re.compile(r"""[\s,;|/'"\[\]]+""")
_HEADING_PATTERNS = {
    "date": re.compile(r"(print|puzzle|game|[a-z]+rdle)?date"),
    "number": re.compile(r"(puzzle|game|problem|[a-z]+rdle)?(number|num|no|nr|#)|puzzle"),
    "answer": re.compile(
        r"(the|today'?s|daily|correct|secret|winning|puzzle|[a-z]+rdle)*"
        r"((answer|solution|target)(word)?|word(oftheday)?|board)s?\d*"
    ),
    "row": re.compile(r"(row|prefilled)s?\d*"),
}


def cell_at(cells: Sequence[str], index: int) -> str:
    """Return the cell at `index`, or an empty string if the row is too short or the cell marks a missing value."""
    return cells[index] if index < len(cells) and not is_missing(cells[index]) else ""


def is_missing(cell: str) -> bool:
    """Return whether the cell is empty or marks a missing value, as `n/a`, a dash and `#REF!` do."""
    return cell.lower() in _MISSING


def split_entries(cell: str) -> list[str]:
    """Split a cell, which may hold the words of every board, into lower-case entries. Missing values are dropped."""
    return [entry for entry in _WORD_SEPARATOR.split(cell.lower()) if entry not in _MISSING]


def holds_words(cell: str) -> bool:
    """Return whether the cell holds one or more five-letter words and nothing else."""
    entries = split_entries(cell)
    return bool(entries) and all(map(is_word, entries))


def puzzle_number(cell: str) -> int | None:
    """Return the number in a cell such as `987`, `#987` or `Wordle 987`, or `None` if it holds none."""
    return parse_number(_NUMBER_PREFIX.sub("", cell))


@lru_cache(maxsize=4096)
def is_date_or_number(cell: str) -> bool:
    """Return whether the cell could identify a puzzle's day: as a puzzle number, or a date with or without its year."""
    return puzzle_number(cell) is not None or bool(possible_dates(cell) or is_yearless_date(cell))


def heading_kind(heading: str) -> str | None:
    """Return the kind of column that a heading names beyond doubt: "date", "number", "answer", "row" or `None`.

    A "row" column holds pre-filled rows, as in Rescue.
    """
    name = re.sub(r"[\s_.:-]", "", heading[:60].lower())
    return next((kind for kind, pattern in _HEADING_PATTERNS.items() if pattern.fullmatch(name)), None)


def parse_amount(cell: str) -> float | None:
    """Return the value of a cell such as `1,234`, `3.5`, `3,5` or `40%`, or `None` if it is not a number."""
    if re.fullmatch(r"\d{1,15}([.,]\d{1,2}|\.\d{4,20})? ?%?", cell):
        return float(cell.rstrip(" %").replace(",", "."))
    return float(cell) if re.fullmatch(r"\d{1,15}\.\d{3}", cell) else parse_number(cell)


def mostly(values: Sequence[object]) -> bool:
    """Return whether at least half of the values are true, and there is at least one."""
    return 0 < 2 * sum(map(bool, values)) >= len(values)
