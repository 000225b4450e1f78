"""A user's own list of words: bare, in a table, in JSON or in source code."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

from autordle.bot.inputs.cells import entries_of, holds_words, kind_named, mostly
from autordle.bot.inputs.columns import Column, SheetOutline, labels
from autordle.bot.inputs.sums import Sums
from autordle.bot.inputs.tables import NumberedCells, Sheet, tables_in
from autordle.configs.errors import InputError
from autordle.wordlists import MOST_WORDS, is_word

_COMMENT = re.compile(r"#.*|//.*")
_ENTRY = re.compile(r"""[^\s,;|"'\[\]\u200b\u201c\u201d]+""")
_LIST_IN_CODE = re.compile(r"""(?:^\s*|(?:=|\bdefault|<-\s*c)[^\n"'=]{0,40})[\[({]\s*["']""")
_END_OF_LIST = re.compile(r"[\])}][ \t]*(?:;|\n+(?=[A-Za-z]))")
_STRING = re.compile(r"""(["'])([^\n"']*)\1""")
_SECOND_ENTRY = re.compile(r"[\w\"'\u201d][ \t]*[ \t,;|][ \t,;|\"'\u201c]*\w")
_DEFINITION = re.compile(r"\s*[a-z]{2,} *(?:[:=(]| [-\u2013\u2014] )", re.IGNORECASE)
_FIVE_LETTERS = re.compile(r"\b[A-Za-z]{5}\b")
_OPENING = 100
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
    lists, stray = [], ""
    for table in tables_in(path):
        entries, source = _entries(path, table)
        if (found := _sifted(path, entries))[0]:
            lists.append((table, source, *found))
        stray = stray or found[2]
    if not lists:
        instead = f", only entries such as {stray[:40]!r}" if stray else ""
        raise InputError(f"{path} holds no words of five letters{instead}", fix="put some in it, one a line")
    if len(lists) > 1:
        names = " and ".join(repr(table.name[:30]) for table, *_ in lists[:2])
        raise InputError(f"{path} has words under both {names}", fix="save the list that you mean as a file of its own")
    _, source, words, count, first = lists[0]
    noun = "words" if len(words) > 1 else "word"
    read = f"Read {len(words):,} {noun} from {source}{path}"
    others = "entry that is not a five-letter word" if count == 1 else "entries that are not five-letter words"
    example = f"the first is {first[:40]!r}" if count > 1 else repr(first[:40])
    if count:
        return sorted(words), [f"{read}, and left out {count:,} {others} ({example})."]
    return sorted(words), [f"{read}."] if source else []


def _sifted(path: Path, entries: Iterable[str | list[str]]) -> tuple[set[str], int, str]:
    """The words, how many entries were not words, and the first such entry.

    An entry that is a list of cells is a title, a heading or a sum, and so never a word.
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


def _entries(path: Path, table: Sheet) -> tuple[Iterable[str | list[str]], str]:
    """The entries, and words that say which columns they are from, if that was inferred."""
    text = _COMMENT.sub("", table.text).strip()
    is_one_line = "\n" not in text and all(is_word(entry[0]) for entry in _ENTRY.finditer(text.lower()))
    if text and (is_one_line or not (_SECOND_ENTRY.search(text) or re.search(r"[^\w\s,\"'\u201c\u201d-]", text))):
        heading = _HEADING.match(text)
        entries = _ENTRY.findall(text, heading.end() if heading else 0)
        is_named = entries[1:] and not is_word(entries[0].lower()) and kind_named(entries[0])
        if is_named or (entries[1:] and not is_one_line and not any(entry[0].isalpha() for entry in entries[1:])):
            del entries[0]  # A heading
        return chain([[heading[0]]] if heading else [], entries), ""
    if ("'" in text or '"' in text) and _LIST_IN_CODE.search(text):
        return _strings(path, text), ""
    outline = SheetOutline(table)
    columns = _columns(path, outline)
    if columns is None:
        inferred = "" if len(outline.sample) == 1 else "every column of "
        return _cells(path, outline, outline.columns, is_grid=True), inferred
    is_headed = all(kind_named(column.heading) == "answer" for column in columns)
    is_plain = is_headed or len(outline.columns) == 1 or (outline.is_bare and table.is_prose)
    return _cells(path, outline, columns), "" if is_plain else f"column {labels(columns)} of "


def _rows(path: Path, table: Sheet) -> tuple[Iterable[NumberedCells], list[str]]:
    """The rows to read, and the lines of a long text that are passed over unparsed, as they hold no word."""
    lines = table.text.split("\n")
    passed: list[str] = []
    if len(lines) > MOST_WORDS and table.split:
        kept = lines[:_OPENING]
        for line in filter(None, lines[_OPENING:]):
            (kept if _FIVE_LETTERS.search(line) else passed).append(line)
        lines, table = kept, replace(table, source=partial(table.split, "\n".join(kept)))
    if len(lines) > MOST_WORDS + _OPENING:
        raise InputError(f"{path} holds more than the limit of {MOST_WORDS:,} rows of words", fix="give a shorter list")
    return table.rows(), passed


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


def _cells(
    path: Path, outline: SheetOutline, columns: list[Column], is_grid: bool = False
) -> Iterator[str | list[str]]:
    places, sums = [column.place for column in columns], Sums(outline)
    rows, passed = _rows(path, outline.table)
    for row in rows:
        _, cells = row
        if not outline.is_data(row, columns[:1] if is_grid else columns) or row in sums:
            yield from [] if cells == outline.headings else [cells]
        elif (
            outline.is_bare and outline.table.is_prose and len(filled := list(filter(None, cells))) > 1
        ):  # More words, or a phrase
            yield from filled if all(map(holds_words, filled)) else [cells]
        elif is_grid:
            yield from (cell for cell in cells if cell and not cell[0].isdigit())
        elif held := [cells[place] for place in places if place < len(cells) and cells[place]]:
            for cell in held:
                yield from entries_of(cell) if not cell.isalpha() and holds_words(cell) else [cell]
        else:
            yield cells
    yield from passed


def _columns(path: Path, outline: SheetOutline) -> list[Column] | None:
    """The columns that hold the words, or `None` if the words run on across all of them."""
    worded = [one for one in outline.columns if mostly([cell.isalpha() or holds_words(cell) for cell in one.cells])]
    if named := [column for column in outline.named("answer") or outline.named("row") if column in worded]:
        return named
    cells = [cell for column in worded for cell in column.cells if len(cell) > 1] or [""]
    is_all_words = _share_of_words(cells) >= 0.9
    # Words run on only where the table holds nothing else, or where they are the boards of a game. A few columns may
    # as well be words and their tags.
    is_alone = all(one in worded or not one.cells for one in outline.columns)
    is_wide = outline.table.is_prose or len(worded) > 3
    is_boards = len(worded) in (4, 8) and len(outline.without_labels(worded)) == len(worded)
    is_single = all(cell.isalpha() or len(entries_of(cell)) < 2 for cell in cells)
    is_grid = is_all_words and is_single and ((is_alone and is_wide) or is_boards)
    is_grid = is_grid and not any(one.repeats for one in worded)
    if outline.table.is_prose and mostly(
        [_DEFINITION.match(line) for line in outline.table.text[:5000].splitlines() if line]
    ):
        return worded[:1]
    if len(worded) > 1 and not outline.headings and (is_grid or (len(outline.sample) == 1 and not cells[0].isupper())):
        return None
    if outline.is_bare:
        return outline.without_labels(worded)[:1]
    meant = outline.without_labels([one for one in worded if not one.is_not_the_answer] or worded)
    meant = [one for one in meant if not {*map(str.lower, one.cells)} <= {"true", "false"}] or meant
    # Words come before their meanings. They show it by all having five letters, or by being in capitals.
    if not outline.headings and meant[1:]:
        first, *others = (_share_of_words(one.cells) for one in meant)
        is_upper = ["".join(one.cells).isupper() for one in meant]
        is_phrase = outline.table.is_prose and not is_all_words
        if (first == 1 and (is_phrase or max(others) < 0.7)) or (is_upper[0] and not any(is_upper[1:])):
            return meant[:1]
    meant = [one for one in meant if one.words == 1] or meant
    if len(meant) > 1 and not any(map(holds_words, cells)):
        return []
    if len(meant) > 1:
        raise InputError(
            f"In {path}, the words could be in column {labels(meant, ' or ')}",
            fix="head each column that you mean `word`, or put one word on a line",
        )
    return meant


def _share_of_words(cells: list[str]) -> float:
    return sum(is_word(cell.lower()) for cell in cells) / len(cells)
