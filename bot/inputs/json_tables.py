"""The tables in a JSON file: lists of words, rows or records, and maps whose keys are days or words."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from autordle.bot.inputs.cells import holds_day, holds_words, kind_named, mostly
from autordle.configs.errors import InputError

_Rows = Iterator[tuple[int, list[str]]]
_Named = tuple[str, Callable[[], _Rows]]
_MOST_BOARDS, _MOST_KEYS, _MOST_PARTS = 8, 64, 100_000
_WRAPPING = re.compile(r"\A(?:\s*(?:```|//).*\n)*(?:[\w. ]{1,80}= *(?=[\[{]))?")
"""Comments, a Markdown fence, or `const answers =`."""
# An object is read as a tuple of pairs, so that a repeated key loses nothing.
_loads = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str).decode


def lists_in(path: Path, text: str, most: int) -> list[_Named] | None:
    """The first `most` lists, each with its key, or `None` if the text is not meant as JSON."""
    text = _WRAPPING.sub(lambda wrapping: "\n" * wrapping[0].count("\n"), text).rstrip("`; \n")
    if not re.match(r"\s*[\[{]", text):
        return None
    if max(text.count("[") + text.count("{"), text.count(",") // 2) > _MOST_PARTS:
        raise InputError(
            f"{path} holds more than the limit of {_MOST_PARTS:,} lists and records, or {2 * _MOST_PARTS:,} values",
            fix="save only the table that you mean, as CSV",
        )
    if re.match(r"\s*\{.*\}\s*\n\{", text):  # A record a line
        text = "[" + re.sub(r"\}(?=\s*\n\{)", "},", text) + "]"
    try:
        return list(islice(_lists("", _loads(text)), most))
    except json.JSONDecodeError as error:
        if not re.search(r'\{\s*"[^"]*"\s*:', text):
            return None  # Such as a list in Python's quotes.
        raise InputError(
            f"{path}, line {error.lineno}: this is not valid JSON ({error.msg})", fix="correct it"
        ) from error
    except RecursionError as error:
        raise InputError(f"{path} is nested too deeply", fix="save it as a list of words or of records") from error


def _lists(name: str, value: Any) -> Iterator[_Named]:
    if isinstance(value, list):
        yield name, partial(_rows, value)
    elif isinstance(value, tuple) and _is_map(value):
        yield name, partial(_map_rows, value)
    elif isinstance(value, tuple):
        records, is_dated = _as_columns(value), any(kind_named(key) in ("date", "number") for key, _ in value)
        is_wrapper = not records and (not is_dated or any(_is_long(item) for _, item in value))
        inner = [found for key, item in value for found in _lists(key, item)] if is_wrapper else []
        yield from inner or [(name, partial(_rows, records or [value]))]


def _is_map(pairs: Any) -> bool:
    opening = pairs[:100]
    has_lists = any(isinstance(item, list) for _, item in opening)
    keyed = [holds_day(key) or (key.isalpha() and not has_lists) for key, _ in opening]
    is_record = len(pairs) <= _MOST_KEYS and any(kind_named(key) and not holds_words(key) for key, _ in pairs)
    return mostly(keyed) and not is_record and not any(_is_long(item) for _, item in opening)


def _is_long(value: Any) -> bool:
    """Whether the value is a table of its own, and not just one puzzle's words or details."""
    if isinstance(value, list):
        return len(value) > _MOST_BOARDS or any(isinstance(item, list | tuple) for item in value)
    return isinstance(value, tuple) and mostly([holds_day(key) for key, _ in value[:100]])


def _as_columns(pairs: Any) -> list[Any]:
    """The records of `{"date": [...], "word": [...]}`, or of the same with an index, as pandas writes it."""
    keys, columns = [key for key, _ in pairs], [item for _, item in pairs]
    if not all(isinstance(column, list | tuple) and len(column) == len(columns[0]) for column in columns):
        return []
    cells = [column if isinstance(column, list) else [item for _, item in column] for column in columns]
    dated = any(isinstance(first, str) and holds_day(first) for column in cells for first in column[:1])
    return [tuple(zip(keys, row, strict=True)) for row in zip(*cells, strict=True)] if dated and keys[1:] else []


def _map_rows(pairs: Any) -> _Rows:
    name = "day" if holds_day(pairs[0][0]) else "key"
    return _rows([((name, key), *item) if isinstance(item, tuple) else [key, item] for key, item in pairs])


def _rows(items: list[Any]) -> _Rows:
    """The items as numbered rows of cells. Row 0 holds the headings."""
    seen = {key: None for item in items if isinstance(item, tuple) for key, _ in _facts(item)}
    if keys := list(islice(seen, _MOST_KEYS)):
        yield 0, keys
    elif items and isinstance(items[0], str):
        yield 0, ["word"]
    for number, item in enumerate(items, 1):
        if isinstance(item, tuple):
            item = list(map(dict(_facts(item)).get, keys))
        cells = [_text(cell) for cell in item] if isinstance(item, list) else [_text(item)]
        yield number, cells if any(cells) else ["null"]


def _facts(record: Any) -> Iterator[tuple[str, Any]]:
    for key, value in record:
        if isinstance(value, tuple):
            yield from ((f"{key} {inner}", item) for inner, item in value)
        else:
            yield key, value


def _text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(item if isinstance(item, str) else "?" for item in value)
    return value if isinstance(value, str) else ""
