"""The colouring that a guess earns: a plain scorer, and a fast one that is tested against it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from autordle.configs.errors import InputError
from autordle.wordlists import WORD_LENGTH, is_word

Bytes = NDArray[np.uint8]

SOLVED = "g" * WORD_LENGTH
CODES = 3**WORD_LENGTH
"""A colouring is one byte: base 3, first tile lowest, with black 0, yellow 1 and green 2."""
SOLVED_CODE = CODES - 1


def feedback(guess: str, answer: str) -> str:
    """The colours of `guess`: g green, y yellow, b black.

    >>> feedback("gamma", "metal")
    'byybb'
    """
    guess, answer = checked_word(guess), checked_word(answer)
    unmatched = Counter(wanted for letter, wanted in zip(guess, answer, strict=True) if letter != wanted)
    colours = ""
    for letter, wanted in zip(guess, answer, strict=True):
        if letter == wanted:
            colours += "g"
        elif unmatched[letter] > 0:
            unmatched[letter] -= 1
            colours += "y"
        else:
            colours += "b"
    return colours


def checked_word(text: str) -> str:
    """`text` in lower case, if it is five letters."""
    if not (isinstance(text, str) and is_word(text.lower())):
        raise InputError(f"{text!r} is not a word of five letters from a to z.")
    return text.lower()


def code_of(colours: str) -> int:
    return int(colours[::-1].translate(str.maketrans("byg", "012")), 3)


def colours_of(code: int) -> str:
    return "".join("byg"[code // 3**place % 3] for place in range(WORD_LENGTH))


def letters_of(words: Sequence[str]) -> Bytes:
    """`letters[place, word]`, with a as 0."""
    flat = np.frombuffer("".join(words).encode("ascii"), np.uint8) - np.uint8(ord("a"))
    return np.ascontiguousarray(flat.reshape(-1, WORD_LENGTH).T)


def feedback_codes(guesses: Bytes, answers: Bytes) -> Bytes:
    """`codes[answer, guess]` for two sets of letters."""
    guess, answer = guesses[:, None, :], answers[:, :, None]
    codes = np.zeros((answers.shape[1], guesses.shape[1]), np.uint8)
    missed = guess != answer
    for place in range(WORD_LENGTH):
        # A tile is yellow if the answer has more unmatched copies of its letter than earlier tiles claim.
        spare = np.zeros(codes.shape, np.int8)
        for other in range(WORD_LENGTH):
            if other != place:
                spare += ((guess[place] == answer[other]) & missed[other]).view(np.int8)
            if other < place:
                spare -= ((guess[place] == guess[other]) & missed[other]).view(np.int8)
        digit = ((spare > 0) & missed[place]).view(np.uint8) + (~missed[place]).view(np.uint8) * np.uint8(2)
        codes += digit * np.uint8(3**place)
    return codes
