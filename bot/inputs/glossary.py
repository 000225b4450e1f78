"""Reads the words of a glossary, whose lines each give a word and then its meaning, as in `1. crane - large, white`.

A meaning may hold any delimiter, so a glossary is read by whole lines and not by columns. A list of words with dashes
between them looks much the same, and is told apart here.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from autordle.bot.inputs.cells import holds_words, mostly
from autordle.bot.inputs.columns import SheetLayout
from autordle.bot.inputs.dates import DATE_WITH_MONTH_NAME
from autordle.bot.inputs.tables import IGNORED_LINE, Sheet
from autordle.configs.errors import InputError
from autordle.wordlists import is_word

_SAMPLE_LINES, _SAMPLE_CHARACTERS = 500, 1_000
_DASH = r"[-\u2010-\u2015\u2212]"
_DASHES = re.compile(rf"{_DASH}+")
_NUMBERING = r"[\W\d_]*+(?:(?:[A-Za-z]|[ivxIVX]+)[.)]\s)?[\W_]*+"
"""A pattern for what may come before a line's word: a number, a letter such as `a)`, a bullet or a quote."""
_LINE = re.compile(
    rf"""{_NUMBERING} (?P<word>[^\W\d_]++) [\s*_`"'\u2019\u201d,;]*+
    (?:(?:[a-z]{{1,4}}\.|/[^/]*/|\[[^]]*\])\s*+)?  # A part of speech or a pronunciation
    (?:(?P<mark>[:=(~\u2192]|{_DASH}+) (?P<meaning>.*))?""",
    re.VERBOSE,
)
_HYPHENATED = re.compile(rf"{_NUMBERING}[^\W\d_]++[-\u2010\u2011]\w")
_LIST = re.compile(r"\s*[a-z]{5}(?:, *[a-z]{5})+")
_NEXT_ENTRY = re.compile(rf"\)[,;] *[A-Za-z]{{5}}\b|[,;] *[A-Za-z]{{5}} *(?:[:=(]|{_DASH} )")
"""Matches where a meaning ends and another word of the list begins, on the same line."""
_DATED = re.compile(rf"\W*{DATE_WITH_MONTH_NAME}", re.IGNORECASE)
_PADDING = " \t\u00a0\"',;.\u201c\u201d"


def glossary_entries(path: Path, table: Sheet) -> tuple[Iterable[str], str] | None:
    """Return the entries of a glossary or a list with dashes, and a phrase for the notice, or `None` if it is neither.

    Raise `InputError` if it could be either.
    """
    sample = list(islice(_lines(table), _SAMPLE_LINES))
    # A hyphen with no space beside it is part of a word, as in "light-year", unless most lines have one.
    splits_at_hyphens = 2 * sum(bool(_HYPHENATED.match(line)) for line in sample) > len(sample)

    def parse(line: str) -> re.Match[str] | None:
        return _LINE.fullmatch(line) if splits_at_hyphens or not _HYPHENATED.match(line) else None

    parsed = [match for line in sample if (match := parse(line))]
    defined = [match for match in parsed if _has_meaning(match)]
    is_mostly_defined = 2 * len(defined) >= len(sample) > 0
    # Where only a few words have a meaning, a line such as "Notes: kept by hand" is not enough to make a glossary.
    is_partly_defined = 2 * len(parsed) >= len(sample) and any(not match["word"].istitle() for match in defined)
    if not (is_mostly_defined or is_partly_defined) or _has_headed_words(table):
        return None
    dashed = [
        _split_at_dashes(match["meaning"][:_SAMPLE_CHARACTERS]) for match in defined if _DASHES.match(match["mark"])
    ]
    are_words = [is_word(entry.lower()) for entries in dashed for entry in entries]
    if mostly([entries[1:] for entries in dashed]) and 2 * sum(are_words) > len(are_words):
        return chain.from_iterable(map(_split_at_dashes, _lines(table))), "every column of "
    are_pairs = len(dashed) == len(defined) and all(are_words)
    are_categories = all(match["word"].istitle() and _LIST.fullmatch(match["meaning"]) for match in defined)
    if are_pairs or are_categories or mostly([_NEXT_ENTRY.search(match["meaning"]) for match in defined]):
        example = defined[0][0].strip()[:40]
        raise InputError(
            f"In {path}, what follows the first word in {example!r} could be a word of the list or a meaning",
            fix="put one word on a line",
        )
    may_wrap = is_mostly_defined and not any(match[0][0].isspace() for match in defined)

    def entry(line: str) -> str:
        """Return the line's word, or the whole line if it is a heading, a phrase or the indented rest of a meaning."""
        if not (match := parse(line)) or _is_label(match):
            return line.strip()
        return line if may_wrap and line[0].isspace() and not match["mark"] else match["word"]

    return map(entry, _lines(table)), "column 1 of "


def _lines(table: Sheet) -> Iterator[str]:
    """Yield the lines that are not empty or comments. A spreadsheet may have split a line into cells at its commas."""
    if table.text:
        lines = (line[0].rstrip(_PADDING) for line in re.finditer(".+", table.text))
        return (line for line in lines if line and not IGNORED_LINE.match(line.lstrip(_PADDING)))
    return (", ".join(filter(None, cells)) for number, cells in table.rows() if number)


def _has_meaning(line: re.Match[str]) -> bool:
    """Return whether the line defines its first word, and does not just count it or label other words."""
    meaning = line["meaning"] or ""
    cannot_be_word = _is_label(line) or not is_word(line["word"].lower()) or _DATED.match(line[0])
    return any(map(str.isalpha, meaning)) and not (cannot_be_word and holds_words(meaning))


def _is_label(line: re.Match[str]) -> bool:
    """Return whether the line begins with WORDS as a heading. Other headings are left out for their length."""
    return line["word"] == "Words" or (line["word"].lower() == "words" and not line["meaning"])


def _has_headed_words(table: Sheet) -> bool:
    """Return whether a heading marks a column of words, in which case the dashes are in some other column."""
    return not table.is_prose and any(one.words_per_cell == 1 for one in SheetLayout(table).columns_headed("answer"))


def _split_at_dashes(text: str) -> list[str]:
    """Return the entries between the dashes, without any number or bullet before them."""
    pieces = (piece.lstrip("0123456789.)*\u2022").strip(_PADDING) for piece in _DASHES.split(text))
    return list(filter(None, pieces))
