"""A game's words: which may be guessed, how likely each is as an answer, and the colours between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.colours import Bytes, checked_word, code_of, feedback_codes, letters_of
from autordle.solvers.history import Clues
from autordle.wordlists import MOST_WORDS, load
from autordle.wordlists.weights import Weights, answer_weights, member

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Dictionary:
    """Words in alphabetical order, known by their index, with the colours between them cached."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = tuple(sorted(words))
        self.letters = letters_of(self.words)
        self.codes_for_guess = lru_cache(maxsize=256)(self._codes_for_guess)
        self.fitting = lru_cache(maxsize=1024)(self._fitting)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def copies(self) -> Indices:
        """`copies[place, word]`: how many times that place's letter has come earlier in the word."""
        return np.array([(self.letters[:place] == letters).sum(axis=0) for place, letters in enumerate(self.letters)])

    def _codes_for_guess(self, guess: str) -> Bytes:
        """The colours that `guess`, listed or not, earns against every word."""
        return feedback_codes(letters_of([guess]), self.letters)[:, 0]

    def _fitting(self, clues: Clues) -> Indices:
        """The words that would have earned these colours."""
        if not clues:
            return np.arange(len(self.words))
        (guess, colours), *later = clues
        words = np.flatnonzero(self.codes_for_guess(guess) == code_of(colours))
        for guess, colours in later:
            words = words[self.codes_for_guess(guess)[words] == code_of(colours)]
        return words

    def hard_mode_allows(self, clues: Clues) -> Mask:
        allowed = np.ones(len(self.words), bool)
        for guess, colours in clues:
            letters = letters_of([guess])[:, 0]
            revealed = [letter for letter, colour in zip(letters, colours, strict=True) if colour != "b"]
            for place, colour in enumerate(colours):
                if colour == "g":
                    allowed &= self.letters[place] == letters[place]
            for letter in set(revealed):
                allowed &= (self.letters == letter).sum(axis=0) >= revealed.count(letter)
        return allowed


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A dictionary as one game uses it."""

    name: str
    dictionary: Dictionary
    weights: Weights
    """Zero marks a word that is an answer only once no other word fits."""
    probes: Mask
    """The words that the game is known to accept. Others are played only as likely answers."""
    decent: Mask
    """All but the slurs and obscenities that are on no list of answers. Those are no probes, and weigh nothing."""


@lru_cache(maxsize=8)
def _dictionary(words: Sequence[str]) -> Dictionary:
    return Dictionary(words)


@lru_cache(maxsize=32)
def lexicon_for(
    rules: Rules,
    words: str | None = None,
    answers: tuple[str, ...] | None = None,
    guesses: tuple[str, ...] | None = None,
) -> Lexicon:
    """The game's own weighted list, the classic one, or either with a user's answers or guesses in its place."""
    if words not in (None, "default", "classic"):
        raise InputError(f"There is no word list {words!r}; choose from default, classic.")
    if answers == () or guesses == ():
        raise InputError("A list of answers or guesses is empty; give at least one word.")
    if (most := max(len(set(answers or ())), len(set(guesses or ())))) > MOST_WORDS:
        raise InputError(f"A word list has {most:,} words, and the limit is {MOST_WORDS:,}; give a shorter one.")
    classic = words == "classic"
    name = "custom" if answers or guesses else "classic" if classic else rules.words
    answers = answers and tuple(map(checked_word, answers))
    legal = tuple(map(checked_word, guesses)) if guesses else load("classic_guesses" if classic else "nyt_guesses")
    dictionary = _dictionary(tuple(sorted({*legal, *(answers or ())})) if name == "custom" else legal)
    if answers or classic:
        weights = member(dictionary.words, answers or load("classic_answers")).astype(float)
    else:
        weights = answer_weights(dictionary.words, rules.words)
    # Quordle's and Octordle's known lists lack the words that NYT added.
    accepted = legal if guesses or rules.game == "wordle" else load("classic_guesses")
    if (
        rules.words in ("unknown", "everyday") and not guesses
    ):  # Its dictionary may be small, and each refusal takes seconds.
        accepted = load("classic_answers")
    decent = ~member(dictionary.words, load("indecent")) | member(dictionary.words, answers or ())
    return Lexicon(
        name, dictionary, weights * decent, member(dictionary.words, [*accepted, *(answers or ())]) & decent, decent
    )
