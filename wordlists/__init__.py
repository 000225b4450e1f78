"""The shipped word lists. `build.py` makes them and `NOTICE.md` credits their sources."""

import re
from functools import cache
from importlib.resources import files
from itertools import dropwhile
from typing import Literal

ListName = Literal["classic_answers", "classic_guesses", "nyt_guesses", "plausible_answers", "past_answers", "indecent"]

WORD_LENGTH = 5
MOST_WORDS = 50_000
"""In a user's list. The largest public lists of five-letter words hold about 20,000."""
_WORD = re.compile(f"[a-z]{{{WORD_LENGTH}}}")


def is_word(text: object) -> bool:
    """Whether `text` is five lower-case letters, in a list or not."""
    return isinstance(text, str) and _WORD.fullmatch(text) is not None


def _lines(name: str) -> list[str]:
    """Return the lines of a shipped file, without the comments at its top."""
    text = files("autordle.wordlists").joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return list(dropwhile(lambda line: line.startswith("#"), text.splitlines()))


@cache
def load(name: ListName) -> tuple[str, ...]:
    """The words of one list, in alphabetical order."""
    return tuple(_lines(name))


@cache
def frequencies() -> dict[str, float]:
    """Each word's Zipf frequency: 3 is once in a million words, 6 once in a thousand. Unseen words are absent."""
    return {line[:WORD_LENGTH]: float(line[WORD_LENGTH:]) for line in _lines("frequencies")}


def is_legal(word: str) -> bool:
    """Whether NYT's Wordle takes it as a guess."""
    return word in _legal()


@cache
def _legal() -> frozenset[str]:
    return frozenset(load("nyt_guesses"))
