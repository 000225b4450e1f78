"""Decides which word each row of a screenshot holds, from its letters, the word list and the other rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

import numpy as np

from autordle.bot.vision.alphabet import CLOSE_BEHIND, FAR_BEHIND, UNSEEN, Likeness, likeliest_letter
from autordle.bot.vision.letter_rows import LetterRow
from autordle.solvers.colours import SOLVED, code_of, colours_of, feedback_codes, letters_of
from autordle.solvers.lexicon import Dictionary
from autordle.wordlists import WORD_LENGTH

_MAX_TRIED_WORDS = 200
"""With more possible words than this, too little of a row shows to try them against the colours."""


class Letters:
    """The letters of one row, averaged over the boards that show all five, or else over all that have the row."""

    def __init__(self, rows: Sequence[LetterRow]) -> None:
        self._likeness: list[Likeness | None] = []
        rows = [row for row in rows if row.letter_count == WORD_LENGTH] or rows
        for place in range(WORD_LENGTH):
            clear = [one for row in rows if (one := row.sure_likenesses[place]) is not None]
            self._likeness.append(np.mean(clear, axis=0) if clear else None)

    @property
    def text(self) -> str:
        """The likeliest letter of each tile, or `UNSEEN` where it is covered or is like no letter."""
        return "".join(map(likeliest_letter, self._likeness))

    def allow(self, word: str) -> bool:
        """Return whether a person who says that this is `word` could be right. It forgives more than `words` does."""
        return all(
            one is None or one.max() - one[ascii_lowercase.index(letter)] <= FAR_BEHIND
            for one, letter in zip(self._likeness, word, strict=True)
        )

    def words(self, dictionary: Dictionary) -> list[str]:
        """Return the listed words that these letters may spell, the likeliest first."""
        behind = np.array([np.zeros(26) if one is None else one.max() - one for one in self._likeness])
        costs = np.take_along_axis(behind, dictionary.letters.astype(np.intp), axis=1)
        possible = np.flatnonzero(costs.max(axis=0) <= CLOSE_BEHIND)
        return [dictionary.words[at] for at in possible[np.argsort(costs.sum(axis=0)[possible], kind="stable")]]


@dataclass(frozen=True)
class PicturedRow:
    """A row as it was read. Its guess and colours hold `UNSEEN` for whatever is neither shown nor settled."""

    guess: str
    colours: tuple[str | None, ...]
    """The colours on each board, or `None` where a board has no such row."""
    doubt: str = ""
    """Why the row must not be used until a person has given it, as the rest of a sentence that begins "Row 2"."""
    needs_colours: bool = False
    """The word alone would not settle the row, because a tile's colour is covered."""
    may_be_unplayed: bool = False
    """The game may have ended before this row, which a person can say by giving all the guesses."""

    @property
    def lacks_colours(self) -> bool:
        return any(UNSEEN in entry for entry in self.colours if entry)


def settled(rows: Sequence[PicturedRow], letters: Sequence[Letters | None], words: Dictionary) -> list[PicturedRow]:
    """Return the rows with each word and covered colour that is certain, and a doubt on each row that is not.

    `letters` has the letters of each row whose word is to be read, and `None` for a row whose word was given.
    """
    options = [[row.guess] if one is None else _options(one, words) for row, one in zip(rows, letters, strict=True)]
    rows = [replace(row, guess=own[0]) if len(own) == 1 else row for row, own in zip(rows, options, strict=True)]
    certain = [row for row, own in zip(rows, options, strict=True) if len(own) == 1]
    answers = [_possible_answers(certain, board, words) for board in range(len(rows[0].colours))]
    return [row if row.doubt else _settled_row(row, own, answers) for row, own in zip(rows, options, strict=True)]


def _options(letters: Letters, dictionary: Dictionary) -> list[str]:
    """Return the words that a row may hold, or none if its letters are most like a word that is not listed."""
    words = letters.words(dictionary)
    spells_one = words and all(seen in (UNSEEN, own) for seen, own in zip(letters.text, words[0], strict=True))
    return words if spells_one else []


def _possible_answers(rows: Sequence[PicturedRow], board: int, dictionary: Dictionary) -> list[str]:
    """Return the words that fit those of a board's rows whose colours all show. A winning word need not be listed."""
    clues = tuple((row.guess, entry) for row in rows if (entry := row.colours[board]) and UNSEEN not in entry)
    won = [guess for guess, colours in clues if colours == SOLVED]
    return won[:1] or [dictionary.words[at] for at in dictionary.fitting(clues)]


def _settled_row(row: PicturedRow, words: list[str], answers: list[list[str]]) -> PicturedRow:
    """Return the row with the one word and the colours that fit the boards' possible `answers`, or with a doubt."""
    if len(words) == 1 and not row.lacks_colours:
        return row
    if not words:
        return replace(row, doubt=f"reads {row.guess.upper()}, which is not in the word list")
    fitting = {}
    if len(words) <= _MAX_TRIED_WORDS:
        colourings = {word: [*map(_colourings, [word] * len(answers), row.colours, answers)] for word in words}
        fitting = {word: boards for word, boards in colourings.items() if all(boards)}
    if len(fitting) == 1:
        [(word, boards)] = fitting.items()
        if all(len(entries) == 1 for entries in boards):
            return PicturedRow(word, tuple(entries[0] for entries in boards))
        return replace(row, guess=word, doubt="has a tile whose colour is covered", needs_colours=True)
    if UNSEEN not in row.guess and not row.lacks_colours:
        return replace(row, doubt="could be " + " or ".join(map(str.upper, [*(fitting or words)][:4])))
    if row.guess == UNSEEN * WORD_LENGTH:
        return replace(row, doubt="is covered or cut off")
    return replace(row, doubt=f"has a covered or unclear tile, and reads {row.guess.upper()}")


def _colourings(word: str, seen: str | None, answers: list[str]) -> list[str | None]:
    """Return the colours that `word` would get from any of `answers`, and that agree with those that are `seen`."""
    if seen is None:
        return [None]
    codes = set(feedback_codes(letters_of([word]), letters_of(answers)).ravel().tolist()) if answers else set()
    if UNSEEN not in seen:
        return [seen] if code_of(seen) in codes else []
    return [one for one in map(colours_of, codes) if agrees(seen, one)]


def agrees(one: str, other: str) -> bool:
    """Return whether two rows of colours or letters are the same wherever both are seen."""
    return all(UNSEEN in pair or pair[0] == pair[1] for pair in zip(one, other, strict=True))
