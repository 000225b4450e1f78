"""Finds the tables in a JSON file: lists of words, rows or records, and maps whose keys are days or words."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from autordle.bot.inputs.cells import heading_kind, holds_words, is_date_or_number, mostly
from autordle.configs.errors import InputError

_Rows = Iterator[tuple[int, list[str]]]
_NamedTable = tuple[str, Callable[[], _Rows]]
_MAX_BOARDS, _MAX_KEYS, _MAX_CONTAINERS, _MAX_DEPTH = 8, 64, 100_000, 100
_PREAMBLE = re.compile(r"\A(?:\s*(?:```|//).*\n)*(?:[\w. ]{1,80}= *(?=[\[{]))?")
"""Matches what may come before the JSON: comments, a Markdown fence, or an assignment such as `const answers =`."""
# An object is read as a tuple of pairs, so that a repeated key loses nothing.
_loads = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str).decode


def find_json_tables(path: Path, text: str, limit: int) -> list[_NamedTable] | None:
    """Return the first `limit` tables in the text, or `None` if the text is not meant as JSON.

    Each table is its key and a function that returns its rows. Raise `InputError` if the JSON is invalid, too large or
    nested too deeply.
    """
    text = _PREAMBLE.sub(lambda preamble: "\n" * preamble[0].count("\n"), text).rstrip("`; \n")
    if not re.match(r"\s*[\[{]", text):
        return None
    if max(text.count("[") + text.count("{"), text.count(",") // 2) > _MAX_CONTAINERS:
        raise InputError(
            f"{path} holds more than the limit of {_MAX_CONTAINERS:,} lists and records, "
            f"or {2 * _MAX_CONTAINERS:,} values",
            fix="save only the table that you mean, as CSV",
        )
    too_deep = InputError(f"{path} is nested too deeply", fix="save it as a list of words or of records")
    # Newer versions of Python decode tens of thousands of levels without a `RecursionError`.
    if "[" * _MAX_DEPTH in re.sub(r"[^\[\]{}]+", "", text).replace("{", "["):
        raise too_deep
    if re.match(r"\s*\{.*\}\s*\n\{", text):  # JSON Lines, which has one record on each line
        text = "[" + re.sub(r"\}(?=\s*\n\{)", "},", text) + "]"
    try:
        return list(islice(_tables_in("", _loads(text)), limit))
    except json.JSONDecodeError as error:
        if not re.search(r'\{\s*"[^"]*"\s*:', text):
            return None  # The text is probably not meant as JSON. It may be a Python list with single quotes.
        raise InputError(
            f"{path}, line {error.lineno}: this is not valid JSON ({error.msg})", fix="correct it"
        ) from error
    except RecursionError as error:
        raise too_deep from error


def _tables_in(name: str, value: Any) -> Iterator[_NamedTable]:
    """Yield the tables in a decoded JSON value, searching inside any object that only wraps other tables."""
    if isinstance(value, list):
        yield name, partial(_list_rows, value)
    elif isinstance(value, tuple) and _is_map(value):
        yield name, partial(_map_rows, value)
    elif isinstance(value, tuple):
        records, is_dated = (
            _records_from_columns(value),
            any(heading_kind(key) in ("date", "number") for key, _ in value),
        )
        is_wrapper = not records and (not is_dated or any(_is_table(item) for _, item in value))
        inner = [found for key, item in value for found in _tables_in(key, item)] if is_wrapper else []
        yield from inner or [(name, partial(_list_rows, records or [value]))]


def _is_map(pairs: Any) -> bool:
    """Return whether an object is a table keyed by days or words, as opposed to one record or a wrapper of tables."""
    sample = pairs[:100]
    has_lists = any(isinstance(item, list) for _, item in sample)
    keyed = [is_date_or_number(key) or (key.isalpha() and not has_lists) for key, _ in sample]
    is_record = len(pairs) <= _MAX_KEYS and any(heading_kind(key) and not holds_words(key) for key, _ in pairs)
    return mostly(keyed) and not is_record and not any(_is_table(item) for _, item in sample)


def _is_table(value: Any) -> bool:
    """Return whether the value is a table of its own, and not just one puzzle's words or details."""
    if isinstance(value, list):
        return len(value) > _MAX_BOARDS or any(isinstance(item, list | tuple) for item in value)
    return isinstance(value, tuple) and mostly([is_date_or_number(key) for key, _ in value[:100]])


def _records_from_columns(pairs: Any) -> list[Any]:
    """Transpose an object of columns, such as `{"date": [...], "word": [...]}`, into a list of records.

    A column may also be an object keyed by an index, as pandas writes it. The list is empty unless there are several
    columns of equal length and one of them holds days.
    """
    keys, columns = [key for key, _ in pairs], [item for _, item in pairs]
    if not all(isinstance(column, list | tuple) and len(column) == len(columns[0]) for column in columns):
        return []
    cells = [column if isinstance(column, list) else [item for _, item in column] for column in columns]
    dated = any(isinstance(first, str) and is_date_or_number(first) for column in cells for first in column[:1])
    return [tuple(zip(keys, row, strict=True)) for row in zip(*cells, strict=True)] if dated and keys[1:] else []


def _map_rows(pairs: Any) -> _Rows:
    """Return the rows of an object that is keyed by days or words. Each key becomes the first cell of its row."""
    name = "day" if is_date_or_number(pairs[0][0]) else "key"
    return _list_rows([((name, key), *item) if isinstance(item, tuple) else [key, item] for key, item in pairs])


def _list_rows(items: list[Any]) -> _Rows:
    """Yield a list's items as numbered rows of cells. Row 0 holds the headings, if the items are records or strings."""
    seen = {key: None for item in items if isinstance(item, tuple) for key, _ in _flattened_fields(item)}
    if keys := list(islice(seen, _MAX_KEYS)):
        yield 0, keys
    elif items and isinstance(items[0], str):
        yield 0, ["word"]
    for number, item in enumerate(items, 1):
        if isinstance(item, tuple):
            item = list(map(dict(_flattened_fields(item)).get, keys))
        cells = [_cell_text(cell) for cell in item] if isinstance(item, list) else [_cell_text(item)]
        yield number, cells if any(cells) else ["null"]


def _flattened_fields(record: Any) -> Iterator[tuple[str, Any]]:
    """Yield a record's keys and values, flattening one level of nested objects into keys such as "puzzle date"."""
    for key, value in record:
        if isinstance(value, tuple):
            yield from ((f"{key} {inner}", item) for inner, item in value)
        else:
            yield key, value


def _cell_text(value: Any) -> str:
    """Return a JSON value as a cell's text. A list is joined with spaces, and an object, boolean or null is empty."""
    if isinstance(value, list):
        return " ".join(item if isinstance(item, str) else "?" for item in value)
    return value if isinstance(value, str) else ""
