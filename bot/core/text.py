"""Cleaning text that comes from users and pages, so that it is safe to compare, show and send."""

import re
from collections.abc import Sequence

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile("[\t\n\u2028\u2029]")
_GUESS = re.compile(r"\b[A-Z]{5}\b|(?<=')[A-Za-z ?]{2,5}(?=')")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069]")
_JOINERS = frozenset("\u200c\u200d\ufe0e\ufe0f")
"""The invisible characters that change how their neighbours are drawn, as in an emoji or a Persian name."""


def without_invisible(text: str, *, keep_joiners: bool = False) -> str:
    """Remove the invisible characters that phones and chat programs add, such as direction marks.

    Pass `keep_joiners` for a person's name, in which joiners are part of the spelling.
    """
    return _INVISIBLE.sub((lambda found: found[0] if found[0] in _JOINERS else "") if keep_joiners else "", text)


def harmless(text: str) -> str:
    """Replace each control character, which a terminal would obey, with a question mark."""
    return _CONTROLS.sub("?", text)


def on_one_line(text: str) -> str:
    """Make a name or a table's cell `harmless`, and replace its tabs and line breaks with spaces."""
    return _BREAKS.sub(" ", harmless(text))


def without_mentions(name: str) -> str:
    """Make a name safe for a chat message. A zero-width space breaks each mention, such as @everyone or <!channel>."""
    return re.sub("[@<]", "\\g<0>\u200b", on_one_line(name))


def without_guesses(failure: str) -> str:
    """Blank out the words and parts of words that an error message quotes, since they may give an answer away."""
    return _GUESS.sub("…", failure)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 day" or "1,200 days"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def ordinal(number: int) -> str:
    """Return a place, such as "1st" or "12th"."""
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def duration(seconds: float) -> str:
    """Name a length of time in the largest unit that it holds at least twice, such as "6 minutes"."""
    unit, length = next((one for one in [("hour", 3600), ("minute", 60)] if seconds >= 2 * one[1]), ("second", 1))
    return counted(max(1, round(seconds / length)), unit)


def listed(items: Sequence[str]) -> str:
    """Join one or more items as a sentence does, such as "A, B and C"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
