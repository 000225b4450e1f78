"""How kernels are compiled, and the one that both searches start from."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from autordle.solvers.colours import Bytes

Function = TypeVar("Function", bound=Callable[..., Any])
byte = np.uint8
whole = cast(Callable[[Any], int], np.int64)
"""Gives a literal or narrow number the usual type; otherwise Numba compiles the callee once more for it."""


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk.

    Kernels allocate nothing, so they run without Numba's reference counting, which would cost more than
    their work. The cache notices changes to a kernel's own file only, so kernels never call across files.
    """
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)(function))


def colour_table(guesses: Bytes, answers: Bytes) -> Bytes:
    """The same as `feedback_codes`, some twenty times as fast."""
    table = np.empty((answers.shape[1], guesses.shape[1]), np.uint8)
    _fill(np.ascontiguousarray(guesses), np.ascontiguousarray(answers), table)
    return table


@kernel
def _fill(guesses: Bytes, answers: Bytes, table: Bytes) -> None:
    # Straight-line byte arithmetic, which the compiler turns into 32 guesses an instruction.
    for answer in range(answers.shape[1]):
        wanted = answers[0, answer], answers[1, answer], answers[2, answer], answers[3, answer], answers[4, answer]
        row = table[answer]
        for guess in range(guesses.shape[1]):
            letters = guesses[0, guess], guesses[1, guess], guesses[2, guess], guesses[3, guess], guesses[4, guess]
            code = byte(0)
            for place in range(4, -1, -1):
                unmatched = claimed = byte(0)
                for other in range(5):
                    missed = letters[other] != wanted[other]
                    unmatched = byte(unmatched + ((letters[place] == wanted[other]) & missed))
                    claimed = byte(claimed + ((letters[place] == letters[other]) & missed & (other < place)))
                code = byte(code * 3 + (byte(unmatched > claimed) if letters[place] != wanted[place] else byte(2)))
            row[guess] = code
