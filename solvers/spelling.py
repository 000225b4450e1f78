"""Spelling out an answer that is in none of our lists, such as a name, on a page that knows more words than we do."""

import math
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from heapq import nlargest
from string import ascii_lowercase

from autordle.solvers.colours import feedback
from autordle.solvers.history import Clues
from autordle.solvers.lexicon import Dictionary
from autordle.wordlists import WORD_LENGTH

_BEAM = 1500
_FEWEST_KNOWN_LETTERS = 3
"""With fewer, a board that no word fits has more likely been misread."""


def likeliest_spelling(dictionary: Dictionary, clues: Clues, refused: Collection[str] = ()) -> str | None:
    """The most word-like five letters that would have earned these colours."""
    return next((word for word in _spellings(dictionary, clues) if word not in refused), None)


@lru_cache(maxsize=32)
def _spellings(dictionary: Dictionary, clues: Clues) -> list[str]:
    counts, tiles = _letter_runs(dictionary), [[*zip(*clue, strict=True)] for clue in clues]
    held: Counter[str] = Counter()
    for row in tiles:
        held |= Counter(letter for letter, colour in row if colour != "b")
    if held.total() < _FEWEST_KNOWN_LETTERS:
        return []
    absent = {letter for row in tiles for letter, colour in row if colour == "b"} - held.keys()

    def naturalness(start: str, letter: str) -> float:
        before = f"^^{start}"[-2:]
        shares = (counts[before[skip:] + letter] / (counts[before[skip:]] + 5) for skip in range(3))
        return math.log(sum(share * weight for share, weight in zip(shares, (0.6, 0.3, 0.1), strict=True)) + 1e-6)

    beam = [(0.0, "")]
    for place in range(WORD_LENGTH):
        greens = {row[place][0] for row in tiles if row[place][1] == "g"}
        letters = greens or set(ascii_lowercase) - absent - {row[place][0] for row in tiles}
        longer = ((score + naturalness(start, letter), start + letter) for score, start in beam for letter in letters)
        beam = nlargest(_BEAM, (one for one in longer if (held - Counter(one[1])).total() < WORD_LENGTH - place))
    whole = sorted(((score + naturalness(word, "$"), word) for score, word in beam), reverse=True)
    return [word for _, word in whole if all(feedback(guess, word) == colours for guess, colours in clues)]


@lru_cache(maxsize=2)
def _letter_runs(dictionary: Dictionary) -> Counter[str]:
    """How often each run of up to three letters comes, with ^ before a word and $ after it."""
    marked = [f"^^{word}$" for word in dictionary.words]
    return Counter(word[at : at + size] for word in marked for size in range(4) for at in range(len(word) - size + 1))
