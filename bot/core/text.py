"""Text from users and pages, made safe to show."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BREAKS = re.compile("[\t\n\u2028\u2029]")
_GUESS = re.compile(r"\b[A-Z]{5}\b|(?<=')[A-Za-z ?]{2,5}(?=')")


def harmless(text: str) -> str:
    """`text` without the characters that a terminal would obey."""
    return _CONTROLS.sub("?", text)


def on_one_line(text: str) -> str:
    """The same for a name or a cell, which must not start a line of its own either."""
    return _BREAKS.sub(" ", harmless(text))


def unpinging(name: str) -> str:
    """A name for a chat message. An unseen character breaks each mention, such as @everyone or <!channel>."""
    return re.sub("[@<]", "\\g<0>\u200b", on_one_line(name))


def without_guesses(failure: str) -> str:
    """A failure may quote a word, or part of one, and so give an answer away."""
    return _GUESS.sub("…", failure)


def counted(count: int, noun: str) -> str:
    """Such as "1 day" and "1,200 days"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
