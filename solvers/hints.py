"""Help that stops short of the word: the chance of winning, where to work, and letters to test or to place."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from string import ascii_lowercase

import numpy as np

from autordle.solvers.colours import CODES
from autordle.solvers.history import History, clues_of, in_view
from autordle.solvers.position import Vocabulary
from autordle.solvers.solver import Solver

MOST_LETTERS = 3
SETTLED = 0.9
"""Once one word is this likely there is little left to test, so the hints reveal its letters instead."""
_ALPHABET_PARTS = ("abcdefghijklm", "nopqrstuvwxyz", "abcdef", "ghijklm", "nopqrs", "tuvwxyz")
"""The halves of the alphabet come first, and then its quarters."""


@dataclass(frozen=True)
class Reveal:
    """A fact about one position of the likely answer."""

    position: int
    """It is counted from 1."""
    letters: str
    """The letter in that position, or a run of the alphabet that holds it."""


@dataclass(frozen=True)
class Hints:
    """All of them lead towards the solver's next guess. Boards are counted from 1."""

    solver: Solver
    history: History
    refused: Collection[str] = ()

    @cached_property
    def word(self) -> str:
        return self.solver.next_guess(self.history, refused=self.refused)

    @cached_property
    def boards(self) -> dict[int, Vocabulary]:
        """The likely words of each open board that can be seen."""
        likely = self.solver.position(self.history, self.refused).likely
        return {board + 1: words for board, words in zip(in_view(self.history, self.solver.rules), likely, strict=True)}

    @property
    def chance_of_winning(self) -> float:
        from autordle.solvers.search.winning import chance_of_winning

        position = self.solver.position(self.history, self.refused)
        return chance_of_winning(position, position.dictionary.index[self.word])

    @cached_property
    def board(self) -> int:
        """The one that `word` does most for: the likeliest to be solved by it or by the guess after it."""
        codes = self.solver.lexicon.dictionary.codes_for_guess(self.word)

        def promise(board: int) -> float:
            words, surest = self.boards[board], np.zeros(CODES)
            np.maximum.at(surest, codes[words.words], words.chances)
            return round(float(surest.sum()) + self._chances(board).get(self.word, 0), 6)

        return max(self.boards, key=promise)

    @property
    def is_probe(self) -> bool:
        return self.word not in self._chances(self.board)

    @property
    def likely_answer(self) -> str | None:
        """The word that is almost sure to be the answer of `board`, if there is one."""
        word, chance = next(iter(self._chances(self.board).items()))
        return word if chance >= SETTLED else None

    @property
    def reveals(self) -> list[Reveal]:
        """The facts about `likely_answer` that the colours have not shown, in the order in which to give them.

        They are its letters from the left, stopping before they would spell it. The next letter is then only narrowed
        down, to a half of the alphabet and to a quarter.
        """
        word, clues = self.likely_answer, clues_of(self.history, self.board - 1)
        if not word or not (missing := [at for at in range(len(word)) if all(row[at] != "g" for _, row in clues)]):
            return []
        # A letter that was yellow would fill the last gap by itself, so it needs a second gap beside it.
        was_yellow = any((word[missing[-1]], "y") in zip(*clue, strict=True) for clue in clues)
        *named, vague = (missing[:-1] if was_yellow else missing) or missing
        narrowed = [Reveal(vague + 1, part) for part in _ALPHABET_PARTS if word[vague] in part]
        return [*(Reveal(at + 1, word[at]) for at in named), *narrowed]

    @property
    def letters(self) -> list[str]:
        """A few that some likely words of `board` have and others lack, in alphabetical order.

        Those of `word` are preferred, and then those that split the words most evenly.
        """
        if self.likely_answer:
            return []
        chances = self._chances(self.board)
        shares = {letter: sum(chances[word] for word in chances if letter in word) for letter in ascii_lowercase}
        in_doubt = [letter for letter, share in shares.items() if 0 < round(share, 9) < 1]
        in_doubt.sort(key=lambda letter: (letter not in self.word, abs(shares[letter] - 0.5)))
        choices = (some for count in range(MOST_LETTERS, 0, -1) for some in combinations(in_doubt, count))
        return next((sorted(some) for some in choices if not any(self._spell(some, one) for one in self.boards)), [])

    def _chances(self, board: int) -> dict[str, float]:
        return dict(self.boards[board].listed(self.solver.lexicon.dictionary))

    def _spell(self, letters: Collection[str], board: int) -> bool:
        """Whether `letters` complete the board's probable answer, and no other of its words."""
        tiles = (tile for clue in clues_of(self.history, board - 1) for tile in zip(*clue, strict=True))
        found, chances = {letter for letter, colour in tiles if colour != "b"}, self._chances(board)
        spelt = [word for word in chances if set(word) <= {*found, *letters}]
        return len(spelt) == 1 and chances[spelt[0]] >= 0.5 and not set(spelt[0]) <= found
