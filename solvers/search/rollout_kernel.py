"""Playing games out to the end on several boards, under a quick greedy policy.

A game takes one guess a board, plus the misses: the guesses that solve nothing. So only misses are counted,
and each guess is charged its chance of missing, which has the same mean as the outcome and far less noise.

The policy weighs a guess's chance of missing against the doubt that it leaves. The other boards' answers must be
played anyway, so doubt between two words counts most where those answers would not tell them apart.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autordle.solvers.colours import Bytes
from autordle.solvers.search.compiled import byte, inner, kernel, whole

Int32s = NDArray[np.int32]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

SURE = 500.0
"""A chance of one, in the whole numbers that the policy counts doubt in. Half of it must fit a byte."""
MOST_COMPARED = 16
"""So many of a board's words stand for the whole of it, when the policy judges a guess."""
MOST_ASKED = 4
"""So many stand for its answer."""


class Boards(NamedTuple):
    """The words that each board allows. Word i is also guess i."""

    table: Bytes
    """Colours, by word and guess. The policy ignores any columns beyond those of `doubt`."""
    live: Int32s
    """By board, its words: likeliest first, and otherwise in no order, so that the first few are a fair sample."""
    sizes: Int32s
    shares: Floats
    """The chance of each live word."""
    stakes: Bytes
    """By guess; all zero between uses."""
    doubt: NDArray[np.uint16]
    """By guess."""


class Arena(NamedTuple):
    """A position to play out from."""

    boards: Boards
    weights: Floats
    members: Int32s
    """The vocabularies, end to end."""
    caution: Floats
    """By number of open boards: what a word left in lasting doubt costs, in misses."""
    passing: Floats
    """By number of open boards: the share of that for a doubt which another board's answer will settle."""
    miss_cost: Floats
    """By number of open boards."""
    loss_cost: float
    spare: int
    sequence: bool
    hits: Floats
    """By word; all zero between uses."""


@kernel
def add_doubt(boards: Boards, seen: int, board: int, size: int, asked: int, passing: float, scale: float) -> int:
    """Add to each guess's doubt the chance, times `scale`, that it leaves the answer behind an earlier word.

    Only the board's first `size` words count. Returns the work done, in roughly nanoseconds.
    """
    table, live, sizes, shares, stakes, doubt = boards
    count, work = len(doubt), 0
    for at in range(1, size):
        row, share = table[live[board, at]], shares[board, at] * scale
        for earlier in range(at):
            rival, lasting = table[live[board, earlier]], 1 - passing
            for other in range(seen):
                words = sizes[other] if sizes[other] < asked else asked
                if words and other != board and lasting * share > 0.2:
                    same = 0
                    for word in range(words):
                        same += row[live[other, word]] == rival[live[other, word]]
                    lasting *= same / words
                    work += 2 * words + 4
            stake = byte(share * (passing + lasting) + 0.5)
            if stake:
                work += count // 48 + 8
                for guess in range(count):
                    at_stake = stake if row[guess] == rival[guess] else byte(0)
                    stakes[guess] = at_stake if at_stake > stakes[guess] else stakes[guess]
        work += count // 24 + 8
        for guess in range(count):
            doubt[guess] += stakes[guess]
            stakes[guess] = 0
    return work


@inner
def _choose(arena: Arena, seen: int, unsolved: int, spare: int) -> tuple[int, float, int]:
    """The policy's guess when no answer is known, its chance of solving a board, and the work done."""
    _, live, sizes, shares, _, doubt = arena.boards
    weights, hits, passing, work = arena.weights, arena.hits, 1.0 * arena.passing[unsolved], len(doubt) // 8
    for guess in range(len(doubt)):
        doubt[guess] = 0
    for board in range(seen):
        size, total, compared = sizes[board], 0.0, 0.0
        for at in range(size):
            total += weights[live[board, at]]
        for at in range(size):
            shares[board, at] = weights[live[board, at]] / total
            hits[live[board, at]] += shares[board, at]
            compared += shares[board, at] if at < MOST_COMPARED else 0.0
        some = size if size < MOST_COMPARED else MOST_COMPARED
        work += 8 * size + add_doubt(arena.boards, seen, board, some, whole(MOST_ASKED), passing, SURE / compared)
    caution = arena.caution[unsolved] * (2 if spare == 1 else 1) / SURE
    best, least, chance = 0, 1e9, 0.0
    for board in range(seen):
        for at in range(sizes[board]):
            word = live[board, at]
            hit = 1.0 if hits[word] > 1 else hits[word]
            hits[word] = 0
            if hit and 1 - hit + caution * doubt[word] < least:
                best, least, chance = word, 1 - hit + caution * doubt[word], hit
    if spare:
        fewest = doubt[0]
        for guess in range(len(doubt)):
            fewest = doubt[guess] if doubt[guess] < fewest else fewest
        if 1 + caution * fewest < least:
            best, chance = 0, 0.0
            while doubt[best] != fewest:
                best += 1
    return best, chance, work


@kernel
def add_costs(
    arena: Arena, guesses: Int32s, chances: Floats, deals: Int32s, costs: Doubles, budget: int
) -> tuple[int, int]:
    """Add the cost of each guess on each deal to `costs[deal, guess]`.

    A deal holds, for each board, its answer and the span of its vocabulary in `members`.
    Returns how many deals the budget allowed, and the work done.
    """
    table, live, sizes, _, _, _ = arena.boards
    work = 0
    for deal in range(len(deals)):
        for index in range(len(guesses)):
            guess, chance = whole(guesses[index]), 1.0 * chances[index]
            unsolved, spare, first = len(sizes), arena.spare, True
            while unsolved:
                price = arena.miss_cost[unsolved] + (arena.loss_cost if spare == 0 else 0.0)
                costs[deal, index] += (1 - chance) * price
                known, seen = -1, whole(0)
                spare -= 1
                for board in range(len(sizes)):
                    answer, start, end = deals[deal, board, 0], deals[deal, board, 1], deals[deal, board, 2]
                    kept, size = live[board], 0
                    words = arena.members[start:end] if first else kept[: sizes[board]]
                    work += 3 * len(words) + 20
                    if answer == guess and len(words):
                        unsolved -= 1
                        spare += 1
                    elif len(words):
                        shown = table[answer, guess]
                        for word in words:
                            kept[np.uint32(size)] = word  # An unsigned index spares the test for a negative one.
                            size += table[np.uint32(word), guess] == shown
                        if not (arena.sequence and seen):
                            seen = board + 1
                            known = answer if size == 1 else known
                    sizes[board] = size
                guess, chance, first = known, 1.0, False
                if unsolved and known < 0:
                    guess, chance, thought = _choose(arena, seen, unsolved, spare)
                    work += thought
        if work > budget:
            return deal + 1, work
    return len(deals), work
