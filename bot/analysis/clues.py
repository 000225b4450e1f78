"""What all the rows of one board say about its word, without any word list."""

from collections import Counter
from dataclasses import dataclass

from autordle.solvers.history import Clues
from autordle.wordlists import WORD_LENGTH


@dataclass(frozen=True)
class FoundLetter:
    """A letter that is in the word, and what is known of it in the places that are not green."""

    letter: str
    unplaced: int
    """The number of its copies that have been yellow and have no place yet."""
    not_at: tuple[int, ...]
    """The places, from 1, that are not green and cannot hold it."""
    may_have_more: bool
    """The word may have more copies than the green and the unplaced ones."""


@dataclass(frozen=True)
class Findings:
    """A word fits these exactly if it fits the rows, given that every other letter of the guesses is absent."""

    greens: tuple[str | None, ...]
    letters: tuple[FoundLetter, ...]


def findings_of(clues: Clues) -> Findings:
    """Sum up a board's rows. The letters that were found are in alphabetical order."""
    greens: list[str | None] = [None] * WORD_LENGTH
    least: Counter[str] = Counter()
    blacks: set[str] = set()
    for guess, colours in clues:
        tiles = list(zip(guess, colours, strict=True))
        greens = [letter if colour == "g" else green for green, (letter, colour) in zip(greens, tiles, strict=True)]
        least |= Counter(letter for letter, colour in tiles if colour != "b")
        blacks |= {letter for letter, colour in tiles if colour == "b"}
    gaps, letters = [place for place, green in enumerate(greens) if not green], []
    for letter, count in sorted(least.items()):
        not_at = tuple(place + 1 for place in gaps if any(guess[place] == letter for guess, _ in clues))
        unplaced = max(0, count - greens.count(letter))
        letters.append(FoundLetter(letter, unplaced, not_at, may_have_more=letter not in blacks))
    return Findings(tuple(greens), tuple(letters))
