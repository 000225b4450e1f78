"""A user's own list of words: bare, in a table, in JSON or in source code."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from autordle.bot.inputs.cells import entries_of, holds_words, mostly
from autordle.bot.inputs.columns import Column, SheetOutline
from autordle.bot.inputs.tables import MOST_COLUMNS, Sheet, tables_in
from autordle.configs.errors import InputError
from autordle.wordlists import MOST_WORDS, is_word

_COMMENT = re.compile(r"#.*|//.*")
_ENTRY = re.compile(r"""[^\s,;|"'\[\]\u200b\u201c\u201d]+""")
_LIST_IN_CODE = re.compile(r"""(?:^\s*|(?:=|\bdefault|<-\s*c)[^\n"'=]{0,40})[\[({]\s*["']""")
_END_OF_LIST = re.compile(r"[\])}][ \t]*(?:;|\n+(?=[A-Za-z]))")
_STRING = re.compile(r"""(["'])([^\n"']*)\1""")
_HEADING = re.compile(r"\s*words[ \t]*\n", re.IGNORECASE)


def read_words(path: Path, notify: Callable[[str], None] | None = None) -> list[str]:
    """The distinct five-letter words in a file, sorted.

    The file is read again, and its notice given again, only if it has changed.
    """
    # A pipe has no time or size to compare.
    version = (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
    words, untold = _read(path, path.absolute(), version)
    while notify and untold:
        notify(untold.pop())
    return list(words)


@lru_cache(maxsize=32)
def _read(path: Path, *_identity: object) -> tuple[list[str], list[str]]:
    lists = [(table, *found) for table in tables_in(path) if (found := _sifted(path, _entries(path, table)))[0]]
    if not lists:
        raise InputError(f"{path} holds no words of five letters", fix="put some in it, one a line")
    if len(lists) > 1:
        names = " and ".join(repr(table.name[:30]) for table, *_ in lists[:2])
        raise InputError(f"{path} has words under both {names}", fix="save the list that you mean as a file of its own")
    _, words, count, first = lists[0]
    noun = "words" if len(words) > 1 else "word"
    read = f"Read {len(words):,} {noun} from {path}"
    others = "entry that is not a five-letter word" if count == 1 else "entries that are not five-letter words"
    example = f"the first is {first[:40]!r}" if count > 1 else repr(first[:40])
    return sorted(words), [f"{read}, and left out {count:,} {others} ({example})."] if count else []


def _sifted(path: Path, entries: Iterable[str | list[str]]) -> tuple[set[str], int, str]:
    """The words, how many entries were not words, and the first such entry.

    An entry that is a list of cells is a title or a heading, and so never a word.
    """
    words, count, first = set(), 0, ""
    for entry in entries:
        if isinstance(entry, str) and is_word(entry.lower()):
            words.add(entry.lower())
            if len(words) > MOST_WORDS:
                raise InputError(f"{path} holds more than the limit of {MOST_WORDS:,} words", fix="give a shorter list")
        else:
            count, first = count + 1, first or (entry if isinstance(entry, str) else " ".join(entry).strip())
    return words, count, first


def _entries(path: Path, table: Sheet) -> Iterator[str | list[str]]:
    text = _COMMENT.sub("", table.text)
    if _ENTRY.search(text) and all(is_word(entry[0].lower()) for entry in _ENTRY.finditer(text)):
        if heading := _HEADING.match(text):
            yield [heading[0]]
        yield from (entry[0] for entry in _ENTRY.finditer(text, heading.end() if heading else 0))
    elif _LIST_IN_CODE.search(text):
        yield from _strings(path, text)
    else:
        yield from _cells(SheetOutline(table))


def _strings(path: Path, code: str) -> list[str]:
    """The strings in source code, from the one statement that holds a list of words."""
    statements = (part[found.start() :] for part in _END_OF_LIST.split(code) if (found := _LIST_IN_CODE.search(part)))
    lists = ([string[2] for string in _STRING.finditer(statement)] for statement in statements)
    worded = [strings for strings in lists if mostly([is_word(string.lower()) for string in strings])]
    if len(worded) > 1:
        raise InputError(
            f"{path} has {len(worded)} lists of words", fix="save the one that you mean as a file of its own"
        )
    return worded[0] if worded else [string[2] for string in _STRING.finditer(code)]


def _cells(outline: SheetOutline) -> Iterator[str | list[str]]:
    columns = _columns(outline)
    places, width = {column.place for column in columns}, len(outline.columns)
    is_flowing = len(places) == width >= MOST_COLUMNS and not outline.headings
    for number, cells in outline.table.rows():
        filled = list(filter(None, cells))
        if not outline.is_data((number, cells), columns):
            yield from [cells] if number else []  # Row 0 holds JSON's keys, which do not count as entries.
        elif outline.is_bare and len(filled) > 1:  # More words, or a phrase
            yield from filled if all(map(holds_words, filled)) else [cells]
        elif is_flowing:
            yield from filled
        elif held := [cells[place] for place in sorted(places) if place < len(cells) and cells[place]]:
            for cell in held:
                yield from entries_of(cell) if not cell.isalpha() and holds_words(cell) else [cell]
        else:
            yield cells


def _columns(outline: SheetOutline) -> list[Column]:
    """The columns that hold the words, and not ranks, counts, labels or definitions."""
    worded = [
        column for column in outline.columns if mostly([cell.isalpha() or holds_words(cell) for cell in column.cells])
    ]
    if outline.headings:
        for name in ("^(word|answer|solution)s?[ _]?\\d*$", "answer|solution", "word"):
            if named := [column for column in worded if re.search(name, column.heading, re.IGNORECASE)]:
                return named
    rows = len(outline.sample)
    varied = [one for one in worded if not one.repeats and not {*map(str.lower, one.cells)} <= {"true", "false"}]
    # A column that few rows reach holds notes, unless lines of words just differ in length.
    is_ragged = not (outline.headings or outline.is_bare) and (outline.table.is_prose or len(outline.columns) > 2)
    kept = [
        column
        for column in varied or worded
        if 2 * len(column.cells) >= rows or (is_ragged and all(map(holds_words, column.cells)))
    ] or worded
    # A dictionary has its words in capitals, and then their meanings.
    return [column for column in kept if "".join(column.cells).isupper() or not "".join(kept[0].cells).isupper()]
