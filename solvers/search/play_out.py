"""What the search on one board would go on to take after a guess, found by playing out every word."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from autordle.solvers.colours import SOLVED_CODE, Bytes, colours_of
from autordle.solvers.lexicon import Mask
from autordle.solvers.position import MOST_SCORED, NEGLIGIBLE, Position, Vocabulary
from autordle.solvers.search.exact import ALL, BUDGET, RUN_ON_GUESSES, ExactSearch, limit_for, searched_guesses
from autordle.solvers.shortlist import probes
from autordle.wordlists.weights import Weights

_FEW_WORDS = 150
"""Of likely words. On more, a narrower search is far quicker, and comes within about 0.03 of the real one."""
_WIDTH_ON_FEW, _WIDTH_ON_MANY = 16, 3
_HARD_WIDTH_ON_FEW, _HARD_WIDTH_ON_MANY = ALL, 40
"""In hard mode few guesses are legal, and the safest may not look promising."""
_FULL_BUDGET_FROM = 0.1
"""A position that is reached with this chance gets the real search's whole budget, and a rarer one a share of it.

At 0.25, one figure in 1,841 was off by 0.05. At 0.1, none was off by more than 0.023.
"""
_PROBES_ON_MANY = 1024
_SLIGHT = 1e-5
"""Words with less chance than this between them are not played out, and count as found one guess later."""
_SLIGHT_ON_MANY = 0.05
"""The same, as a share of the likeliest word's chance."""


def played_out(
    position: Position, board: Vocabulary, guesses: list[int], filled_to: int, *, thorough: bool = False
) -> list[Weights]:
    """For each of `guesses`, the chance that the game takes 0, 1, 2... more guesses, over the words of `board`.

    The same search takes over from each, so that none looks worse for having had less work.
    Like the real one, it sees the likely words, and rare ones up to `filled_to` words in all.
    """
    return list(map(_PlayOut(position, board, guesses, filled_to, thorough).spread, guesses))


class _PlayOut:
    def __init__(
        self, position: Position, board: Vocabulary, guesses: list[int], filled_to: int, thorough: bool
    ) -> None:
        self._position, self._board, self._filled_to = position, board, filled_to
        self._chances = dict(zip(board.words.tolist(), board.chances.tolist(), strict=True))
        self._has_few_words = few = len(board.likely) <= _FEW_WORDS
        wide = few or thorough or position.effort > 1
        if position.hard:
            self._width = _HARD_WIDTH_ON_FEW if few else _HARD_WIDTH_ON_MANY
        else:
            self._width = _WIDTH_ON_FEW if wide else _WIDTH_ON_MANY
        self._slight = _SLIGHT if few else _SLIGHT_ON_MANY * board.chances[0]
        self._searched = searched_guesses(position).copy()
        if not (wide or position.hard):
            self._searched[:] = False
            self._searched[probes(position, _PROBES_ON_MANY)] = True
        self._searched[guesses] = True
        # On many words each class gets a search of its own, as their tables together are far smaller.
        self._shared = self._search_of(board, self._searched) if few and len(board) <= MOST_SCORED else None
        self._ends = defaultdict[int, float](float)

    def spread(self, guess: int) -> Weights:
        board, dictionary = self._board, self._position.dictionary
        codes = dictionary.codes_for_guess(dictionary.words[guess])[board.words]
        self._ends.clear()
        for code, words in self._in_doubt(board.words.tolist(), codes, 1):
            search = self._shared or self._search_of(board.where(codes == code), self._searched_after(guess, code))
            self._follow(search, words[:MOST_SCORED], (guess,))
        spread: Weights = np.bincount(list(self._ends), list(self._ends.values())) / sum(self._ends.values())
        return spread

    def _searched_after(self, guess: int, code: int) -> Mask:
        if not self._position.hard:
            return self._searched
        dictionary = self._position.dictionary
        searched: Mask = self._searched & dictionary.hard_mode_allows(((dictionary.words[guess], colours_of(code)),))
        searched[guess] = True  # The search needs its letters.
        return searched

    def _search_of(self, words: Vocabulary, guesses: Mask) -> ExactSearch:
        position, left = self._position, max(self._position.left, RUN_ON_GUESSES)
        return ExactSearch(position.dictionary, words.first(MOST_SCORED), guesses, left, hard=position.hard)

    def _in_doubt(self, words: list[int], codes: Bytes, played: int) -> Iterator[tuple[int, list[int]]]:
        """The classes that need a search. The ends of the others are counted."""
        classes, chances, ends = defaultdict(list), self._chances, self._ends
        for word, code in zip(words, codes.tolist(), strict=True):
            classes[code].append(word)
        for code, part in classes.items():
            if len(part) == 1:
                ends[played + (code != SOLVED_CODE)] += chances[part[0]]
            elif (rest := sum(map(chances.__getitem__, part[1:]))) < self._slight or len(part) == 2:
                ends[played + 1] += chances[part[0]]
                ends[played + 2] += rest
            else:
                yield code, part

    def _follow(self, search: ExactSearch, words: list[int], played: tuple[int, ...]) -> None:
        guess, chances = words[0], self._chances
        if (left := self._position.left - len(played)) != 1:
            likely = [word for word in words[self._filled_to :] if chances[word] >= chances[guess] * NEGLIGIBLE]
            guess = self._choice(search, words[: self._filled_to] + likely, limit_for(left), played)
        for _, part in self._in_doubt(words, search.colours(guess, np.array(words)), len(played) + 1):
            self._follow(search, part, (*played, guess))

    def _choice(self, search: ExactSearch, words: list[int], left: int, played: tuple[int, ...]) -> int:
        """Return the guess that the real search would choose, as nearly as the work allows.

        The real search tries every guess if its budget allows. A narrower one can miss the only probe that is safe
        and gamble instead, which takes fewer guesses on average, so it is only the fallback.
        """
        solve = partial(search.solve, np.array(words), left, played=played if self._position.hard else ())
        verdict = None
        if self._has_few_words and self._width != ALL:
            share = min(1.0, sum(map(self._chances.__getitem__, words)) / _FULL_BUDGET_FROM)
            verdict = solve(ALL, budget=round(BUDGET * self._position.effort * share))
        verdict = verdict or solve(self._width)
        assert verdict
        return verdict.guess
