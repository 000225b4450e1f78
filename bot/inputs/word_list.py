"""Reads a user's own list of words from plain text, a table, JSON or source code."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

from autordle.bot.inputs.cells import heading_kind, holds_words, mostly, split_entries
from autordle.bot.inputs.columns import Column, SheetLayout, column_labels
from autordle.bot.inputs.glossary import glossary_entries
from autordle.bot.inputs.summary_rows import SummaryRows
from autordle.bot.inputs.tables import NumberedCells, Sheet, read_tables
from autordle.configs.errors import InputError
from autordle.wordlists import MOST_WORDS, is_legal, is_word

_COMMENT = re.compile(r"#.*|//.*")
_ENTRY = re.compile(r"""[^\s,;|"'\[\]\u200b\u201c\u201d]+""")
_LIST_IN_CODE = re.compile(r"""(?:^\s*|(?:=|\bdefault|<-\s*c)[^\n"'=]{0,40})[\[({]\s*["']""")
_END_OF_LIST = re.compile(r"[\])}][ \t]*(?:;|\n+(?=[A-Za-z]))")
_STRING = re.compile(r"""(["'])([^\n"']*)\1""")
_SECOND_ENTRY = re.compile(r"[\w\"'\u201d][ \t]*[ \t,;|][ \t,;|\"'\u201c]*\w")
_FIVE_LETTERS = re.compile(r"\b[A-Za-z]{5}\b")
_OPENING_LINES, _MAX_NAMED_WORDS = 100, 10
_HEADING = re.compile(r"\s*words[ \t]*\n", re.IGNORECASE)


def read_words(path: Path, notify: Callable[[str], None] | None = None) -> list[str]:
    """Return the distinct five-letter words in a file, sorted.

    `notify` is told if entries were left out, a column was inferred or words are outside the dictionary. The file is
    read again, and its notice given again, only if it has changed. Raise `InputError` if it has no words or too many,
    or if it is unclear which list or column is meant.
    """
    # A pipe has no modification time or size to compare.
    version = (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None
    words, pending_notices = _read_cached(path, path.absolute(), version)
    while notify and pending_notices:
        notify(pending_notices.pop())
    return list(words)


@lru_cache(maxsize=32)
def _read_cached(path: Path, *_cache_key: object) -> tuple[list[str], list[str]]:
    """Return the file's sorted words, and a list of at most one notice for the user.

    `_cache_key` only makes the cache miss when the file changes. The caller empties the cached list of notices, so that
    each is given once.
    """
    lists, first_non_word = [], ""
    for table in read_tables(path):
        entries, source = _find_entries(path, table)
        if (found := _filter_words(path, entries))[0]:
            lists.append((table, source, *found))
        first_non_word = first_non_word or found[2]
    if not lists:
        instead = f", only entries such as {first_non_word[:40]!r}" if first_non_word else ""
        raise InputError(f"{path} holds no words of five letters{instead}", fix="put some in it, one a line")
    if len(lists) > 1:
        names = " and ".join(repr(table.name[:30]) for table, *_ in lists[:2])
        raise InputError(f"{path} has words under both {names}", fix="save the list that you mean as a file of its own")
    _, source, words, count, first = lists[0]
    noun = "words" if len(words) > 1 else "word"
    read = f"Read {len(words):,} {noun} from {source}{path}"
    others = "entry that is not a five-letter word" if count == 1 else "entries that are not five-letter words"
    example = f"the first is {first[:40]!r}" if count > 1 else repr(first[:40])
    sentences = []
    if count or source:
        sentences.append(f"{read}, and left out {count:,} {others} ({example})." if count else f"{read}.")
    if unknown := [word.upper() for word in words if not is_legal(word)]:
        sentences.append(_unknown_words_notice(path, unknown))
    return sorted(words), [" ".join(sentences)] if sentences else []


def _unknown_words_notice(path: Path, words: list[str]) -> str:
    """Return a sentence that names the words outside the dictionary, which may be headings or typing mistakes."""
    named, rest = ", ".join(words[:_MAX_NAMED_WORDS]), len(words) - _MAX_NAMED_WORDS
    more = f" and {rest:,} more" if rest > 0 else ""
    which = "which are" if words[1:] else "which is"
    return f"Using {named}{more} from {path}, {which} not in Wordle's dictionary; remove any heading or misspelt word."


def _filter_words(path: Path, entries: Iterable[str | list[str]]) -> tuple[list[str], int, str]:
    """Return the distinct words in the entries' order, how many entries were not words, and the first such entry.

    An entry that is a list of cells is a title, a heading or a total, and so is never a word.
    """
    words: dict[str, None] = {}
    count, first = 0, ""
    for entry in entries:
        if isinstance(entry, str) and is_word(entry.lower()):
            words[entry.lower()] = None
            if len(words) > MOST_WORDS:
                raise InputError(f"{path} holds more than the limit of {MOST_WORDS:,} words", fix="give a shorter list")
        else:
            count, first = count + 1, first or (entry if isinstance(entry, str) else " ".join(entry).strip())
    return list(words), count, first


def _find_entries(path: Path, table: Sheet) -> tuple[Iterable[str | list[str]], str]:
    """Return the table's entries, and a phrase for the notice, such as "column 2 of ", if their columns were inferred.

    The table is tried as source code, then as a glossary, then as a plain list, and then as columns.
    """
    text = _COMMENT.sub("", table.text).strip()
    if ("'" in text or '"' in text) and _LIST_IN_CODE.search(text):
        return _strings_in_code(path, text), ""
    if glossary := glossary_entries(path, table):
        return glossary
    is_one_line = "\n" not in text and all(is_word(entry[0]) for entry in _ENTRY.finditer(text.lower()))
    if text and (is_one_line or not (_SECOND_ENTRY.search(text) or re.search(r"[^\w\s,\"'\u201c\u201d-]", text))):
        heading = _HEADING.match(text)
        entries = _ENTRY.findall(text, heading.end() if heading else 0)
        is_named = entries[1:] and not is_word(entries[0].lower()) and heading_kind(entries[0])
        if is_named or (entries[1:] and not is_one_line and not any(entry[0].isalpha() for entry in entries[1:])):
            del entries[0]  # The first entry is a heading.
        return chain([[heading[0]]] if heading else [], entries), ""
    layout = SheetLayout(table)
    columns = _choose_columns(path, layout)
    if columns is None:
        inferred = "" if len(layout.sample) == 1 else "every column of "
        return _entries_in_columns(path, layout, layout.columns, is_grid=True), inferred
    is_headed = all(heading_kind(column.heading) == "answer" for column in columns)
    is_plain = is_headed or len(layout.columns) == 1 or (layout.is_single_column and table.is_prose)
    return _entries_in_columns(path, layout, columns), "" if is_plain else f"column {column_labels(columns)} of "


def _rows_to_parse(path: Path, table: Sheet) -> tuple[Iterable[NumberedCells], list[str]]:
    """Return the rows to parse, and the lines that are skipped unparsed. Raise `InputError` if too many rows remain.

    Lines are skipped only in a long text, and only if they hold no five-letter word.
    """
    lines = table.text.split("\n")
    skipped_lines: list[str] = []
    if len(lines) > MOST_WORDS and table.parse_text:
        kept = lines[:_OPENING_LINES]
        for line in filter(None, lines[_OPENING_LINES:]):
            (kept if _FIVE_LETTERS.search(line) else skipped_lines).append(line)
        lines, table = kept, replace(table, source=partial(table.parse_text, "\n".join(kept)))
    if len(lines) > MOST_WORDS + _OPENING_LINES:
        raise InputError(f"{path} holds more than the limit of {MOST_WORDS:,} rows of words", fix="give a shorter list")
    return table.rows(), skipped_lines


def _strings_in_code(path: Path, code: str) -> list[str]:
    """Return the strings of the one statement that holds a list of words, or all the code's strings if none does.

    Raise `InputError` if several statements hold lists of words.
    """
    statements = (part[found.start() :] for part in _END_OF_LIST.split(code) if (found := _LIST_IN_CODE.search(part)))
    lists = ([string[2] for string in _STRING.finditer(statement)] for statement in statements)
    word_lists = [strings for strings in lists if mostly([is_word(string.lower()) for string in strings])]
    if len(word_lists) > 1:
        raise InputError(
            f"{path} has {len(word_lists)} lists of words", fix="save the one that you mean as a file of its own"
        )
    return word_lists[0] if word_lists else [string[2] for string in _STRING.finditer(code)]


def _entries_in_columns(
    path: Path, layout: SheetLayout, columns: list[Column], is_grid: bool = False
) -> Iterator[str | list[str]]:
    """Yield the entries in the chosen columns, or in every cell if `is_grid`.

    A row that gives no entry, such as a title or a total, is yielded as its list of cells, to be reported as left out.
    """
    indices, summary_rows = [column.index for column in columns], SummaryRows(layout)
    rows, skipped_lines = _rows_to_parse(path, layout.table)
    for row in rows:
        _, cells = row
        if not layout.is_data(row, columns[:1] if is_grid else columns) or row in summary_rows:
            yield from [] if cells == layout.headings else [cells]
        elif layout.is_single_column and layout.table.is_prose and len(filled := list(filter(None, cells))) > 1:
            # A longer line in a one-column list is either several words or a phrase.
            yield from filled if all(map(holds_words, filled)) else [cells]
        elif is_grid:
            yield from (cell for cell in cells if cell and not cell[0].isdigit())
        elif chosen_cells := [cells[index] for index in indices if index < len(cells) and cells[index]]:
            for cell in chosen_cells:
                yield from split_entries(cell) if not cell.isalpha() and holds_words(cell) else [cell]
        else:
            yield cells
    yield from skipped_lines


def _choose_columns(path: Path, layout: SheetLayout) -> list[Column] | None:
    """Return the columns that hold the words, or `None` if the words fill all the columns as a grid.

    Raise `InputError` if several columns could be meant.
    """
    text_columns = [
        one for one in layout.columns if mostly([cell.isalpha() or holds_words(cell) for cell in one.cells])
    ]
    if named := [
        column for column in layout.columns_headed("answer") or layout.columns_headed("row") if column in text_columns
    ]:
        return named
    cells = [cell for column in text_columns for cell in column.cells if len(cell) > 1] or [""]
    is_all_words = _fraction_of_words(cells) >= 0.9
    # Read the table as a grid of words only if it is wide and holds nothing else, or if its columns are the boards of a
    # game. A table with few columns could just as well hold words and their tags.
    has_only_text = all(one in text_columns or not one.cells for one in layout.columns)
    is_wide = layout.table.is_prose or len(text_columns) > 3
    is_boards = len(text_columns) in (4, 8) and len(layout.without_tag_columns(text_columns)) == len(text_columns)
    has_one_word_per_cell = all(cell.isalpha() or len(split_entries(cell)) < 2 for cell in cells)
    is_grid = is_all_words and has_one_word_per_cell and ((has_only_text and is_wide) or is_boards)
    is_grid = is_grid and not any(one.is_repetitive for one in text_columns)
    if (
        len(text_columns) > 1
        and not layout.headings
        and (is_grid or (len(layout.sample) == 1 and not cells[0].isupper()))
    ):
        return None
    if layout.is_single_column:
        return layout.without_tag_columns(text_columns)[:1]
    candidates = layout.without_tag_columns(
        [one for one in text_columns if not one.has_non_answer_heading] or text_columns
    )
    candidates = [one for one in candidates if not {*map(str.lower, one.cells)} <= {"true", "false"}] or candidates
    # In a glossary the words come before their meanings. The first column is taken for the words if all its cells have
    # five letters, or if it alone is in capitals.
    if not layout.headings and candidates[1:]:
        first, *others = (_fraction_of_words(one.cells) for one in candidates)
        is_upper = ["".join(one.cells).isupper() for one in candidates]
        is_phrase = layout.table.is_prose and not is_all_words
        if (first == 1 and (is_phrase or max(others) < 0.7)) or (is_upper[0] and not any(is_upper[1:])):
            return candidates[:1]
    candidates = [one for one in candidates if one.words_per_cell == 1] or candidates
    if len(candidates) > 1 and not any(map(holds_words, cells)):
        return []
    if len(candidates) > 1:
        raise InputError(
            f"In {path}, the words could be in column {column_labels(candidates, ' or ')}",
            fix="head each column that you mean `word`, or put one word on a line",
        )
    return candidates


def _fraction_of_words(cells: list[str]) -> float:
    return sum(is_word(cell.lower()) for cell in cells) / len(cells)
