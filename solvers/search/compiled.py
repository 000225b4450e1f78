"""How kernels are compiled, and those that both searches start from."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from autordle.solvers.colours import Bytes
from autordle.solvers.search import progress

Function = TypeVar("Function", bound=Callable[..., Any])
byte = np.uint8
whole = cast(Callable[[Any], int], np.int64)
"""Gives a literal or narrow number the usual type; otherwise Numba compiles the callee once more for it."""

_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True, "no_rewrites": True}
"""Kernels allocate nothing, so they run without Numba's reference counting, which would cost more than their work.

The last two options spare the compiler steps that no kernel needs. For the same reason kernels avoid `min` and `max`,
which are compiled afresh for each pair of types, and most take only the arrays that they use.
"""
_JOBS = {
    __name__: "colours",
    "autordle.solvers.search.split_kernel": "scores",
    "autordle.solvers.search.exact_kernel": "search on one board",
    "autordle.solvers.search.rollout_kernel": "search on several boards",
}
_kernels = defaultdict[str, list[Any]](list)
"""By module."""


class _Progress(event.Listener):  # type: ignore[misc]
    """Numba calls this for what it compiles, and not for what it finds in its cache."""

    depth = 0

    def on_start(self, compiling: Any) -> None:
        self.depth += 1
        self._tell(compiling)

    def on_end(self, compiling: Any) -> None:
        self.depth -= 1
        self._tell(compiling)

    def _tell(self, compiling: Any) -> None:
        module = compiling.data["dispatcher"].py_func.__module__
        if not self.depth:
            progress.tell("")
        elif module in _JOBS:
            done = sum(bool(one.signatures) for one in _kernels[module])
            progress.tell(f"Compiling for the first run: {_JOBS[module]}, step {done + 1} of {len(_kernels[module])}")


event.register("numba:compile", _Progress())


def _compiled(function: Function, **options: bool) -> Function:
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    _kernels[function.__module__].append(dispatcher)
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk.

    The cache notices changes to a kernel's own file only, so kernels never call across files.
    """
    return _compiled(function, cache=True, nogil=True)


def inner(function: Function) -> Function:
    """A kernel for other kernels to call. It compiles sooner, and crashes if Python calls it."""
    return _compiled(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """A part of the kernels that call it."""
    return cast(Function, numba.njit(inline="always")(function))


def colour_table(guesses: Bytes, answers: Bytes) -> Bytes:
    """The same as `feedback_codes`, some twenty times as fast."""
    table = np.empty((answers.shape[1], guesses.shape[1]), np.uint8)
    _fill(np.ascontiguousarray(guesses), np.ascontiguousarray(answers), table)
    return table


@inlined
def _word(letters: Bytes, at: int) -> tuple[int, ...]:
    return letters[0, at], letters[1, at], letters[2, at], letters[3, at], letters[4, at]


@inlined
def _code(letters: tuple[int, ...], wanted: tuple[int, ...]) -> np.uint8:
    # Straight-line byte arithmetic, which the compiler turns into 32 words an instruction.
    code = byte(0)
    for place in range(4, -1, -1):
        unmatched = claimed = byte(0)
        for other in range(5):
            missed = letters[other] != wanted[other]
            unmatched = byte(unmatched + ((letters[place] == wanted[other]) & missed))
            claimed = byte(claimed + ((letters[place] == letters[other]) & missed & (other < place)))
        code = byte(code * 3 + (byte(unmatched > claimed) if letters[place] != wanted[place] else byte(2)))
    return code


@kernel
def _fill(guesses: Bytes, answers: Bytes, table: Bytes) -> None:
    for answer in range(answers.shape[1]):
        wanted, row = _word(answers, answer), table[answer]
        for guess in range(guesses.shape[1]):
            row[guess] = _code(_word(guesses, guess), wanted)
