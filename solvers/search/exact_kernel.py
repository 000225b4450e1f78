"""Branch and bound on one board.

A set's cost is the sum over its words of weight times guesses needed, plus LOSS for a word found too late.
Words are numbered heaviest first, and word i is also guess i, so the first word of any class is its heaviest.

The bound behind everything: after a guess, only one word of each class can be found with the next guess,
and the others take a third at least. It is exact when no class has more than two words.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from autordle.solvers.colours import CODES, Bytes
from autordle.solvers.search.compiled import byte, inner, kernel, whole

Ints = NDArray[np.int64]
Int32s = NDArray[np.int32]

LOSS = 1000
"""What losing costs, in guesses: more than any saving on an equally likely list can repay."""
UNREACHED = 1 << 60
GUESS_BITS = 20
FIELD_BITS = 5
_PAIRWISE_UP_TO = 100
"""Comparing all pairs of so few words beats counting their classes."""


class Work(NamedTuple):
    """A problem and the scratch space to solve it. Arrays with a first axis of depth hold one frame a level."""

    table: Bytes
    """Colours, by word and guess."""
    weights: Int32s
    hashes: Ints
    contents: Ints
    """For hard mode, by guess: a bit for each letter that it has, and another for each that it has twice."""
    places: Ints
    """For hard mode, by guess: a field for the letter in each place, and one for a letter that it has thrice."""
    memo: Ints
    """Rows of a set's hash, and twice a lower bound on its cost, plus one if that is exact."""
    budget: Ints
    """Work left, in roughly nanoseconds. Results mean nothing once it is negative."""
    chosen: Ints
    sets: Int32s
    classes: Ints
    """By depth and class: start, size, lower bound, and whether that is exact."""
    queues: Ints
    bounds: Ints
    marks: Ints
    """By colouring, and last a counter, so that the marks never need clearing."""
    ranks: Bytes
    counts: Bytes
    """By colouring."""
    late: Int32s
    crowding: Int32s


@inner
def _simple_bound(table: Bytes, weights: Int32s, marks: Ints, words: Int32s, left: int) -> tuple[int, bool, int]:
    """A lower bound from guessing only the set's own words; whether it is exact, and if so the guess."""
    total = 0
    for word in words:
        total += weights[word]
    heaviest = weights[words[0]]
    if left == 1:
        return total + (total - heaviest) * LOSS, True, words[0]
    if len(words) <= 2:
        return 2 * total - heaviest, True, words[0]
    third = 1 if left > 2 else LOSS
    best, exact, choice = 2 * total, False, words[0]  # Any other guess leaves every word for the second.
    for guess in words:
        bound = 2 * total - weights[guess]
        if bound > best or (exact and bound == best):
            break
        marks[CODES] += 2
        mark, tight = marks[CODES], True
        for word in words:
            code = table[word, guess]
            if marks[code] < mark:
                marks[code] = mark
            else:
                tight &= marks[code] == mark
                marks[code] = mark + 1
                bound += weights[word] * third
                if bound > best:
                    break
        if bound < best or (bound == best and not exact):
            best, exact, choice = bound, tight or left == 2, guess
    return best, exact, choice


@inner
def _slot(hashes: Ints, slots: int, words: Int32s, left: int, needs: int, fixed: int) -> tuple[int, int]:
    key = (left + 16 * fixed) * 0x2545F4914F6CDD1D + needs * 0x5851F42D4C957F2D
    for word in words:
        key += hashes[word]
    return (key >> 24) & (slots - 1), key


def hard_rule(contents: Ints, places: Ints, guess: int, word: int, needs: int, fixed: int) -> tuple[int, int]:
    """The letters that later guesses need, and the fields that they must share with the answer."""
    if len(contents):
        needs |= contents[guess] & contents[word]
        for field in range(6):
            bits = ((1 << FIELD_BITS) - 1) << (FIELD_BITS * field)
            if places[guess] & bits == places[word] & bits != 0:
                fixed |= bits
    return needs, fixed


_hard_rule = inner(hard_rule)


@inner
def _count_collisions(
    table: Bytes, weights: Int32s, words: Int32s, ranks: Bytes, late: Int32s, crowding: Int32s
) -> int:
    """For all guesses at once: the weight that is not first in its class, and a measure of how crowded those are.

    Returns the work done.
    """
    count = len(ranks)
    for guess in range(count):
        late[guess] = crowding[guess] = ranks[guess] = 0
    for position in range(1, len(words)):
        row, weight = table[words[position]], weights[words[position]]
        for earlier in range(0, position - 1, 2):
            one, two = table[words[earlier]], table[words[earlier + 1]]
            for guess in range(count):
                rank = byte(ranks[guess] + (row[guess] == one[guess]) + (row[guess] == two[guess]))
                ranks[guess] = rank if rank < 15 else byte(15)
        odd, last = byte(position % 2), table[words[position - 1]]
        for guess in range(count):
            rank = byte(ranks[guess] + (odd & byte(row[guess] == last[guess])))
            late[guess] += weight if rank else np.int32(0)
            crowding[guess] += np.int32(weight * np.int32(rank))
            ranks[guess] = 0
    return count * len(words) * (len(words) + 20) // 100


@inner
def _count_classes(table: Bytes, weights: Int32s, words: Int32s, counts: Bytes, late: Int32s, crowding: Int32s) -> int:
    """The same as `_count_collisions`, in a time that grows only in proportion to the words."""
    for guess in range(len(late)):
        for code in range(CODES):
            counts[code] = 0
        behind = crowd = 0
        for word in words:
            code = table[word, guess]
            rank = counts[code]
            counts[code] = rank + (rank < 15)
            behind += weights[word] * (rank > 0)
            crowd += weights[word] * rank
        late[guess], crowding[guess] = behind, crowd
    return len(late) * (len(words) + 20)


@inner
def _sift(heap: Ints, size: int, at: int) -> None:
    item = heap[at]
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size and heap[child + 1] < heap[child]:
            child += 1
        if heap[child] >= item:
            break
        heap[at], at = heap[child], child
    heap[at] = item


@inner
def _queue_guesses(work: Work, depth: int, words: Int32s, left: int, limit: int, needs: int, fixed: int) -> int:
    """Queue the allowed guesses whose bound is below `limit`, under keys that put the most promising first."""
    bounds, queue, late = work.bounds[depth], work.queues[depth], work.late
    total, third = 0, 1 if left > 2 else LOSS
    for word in words:
        total += work.weights[word]
    for guess in range(len(late)):
        bounds[guess] = 2 * total + late[guess] * third
    for word in words:
        bounds[word] -= work.weights[word]
    size = whole(0)
    for guess in range(len(late)):
        if bounds[guess] >= limit:
            continue
        if needs and (work.contents[guess] & needs != needs or (work.places[guess] ^ work.places[words[0]]) & fixed):
            continue
        if left > 2 and bounds[guess] == 2 * total and guess >= len(work.weights):
            limit = 2 * total  # Nothing that follows can beat a perfect probe.
        queue[size] = (8 * bounds[guess] + work.crowding[guess]) << GUESS_BITS | guess
        size += 1
    work.budget[0] -= 2 * len(late) + 4 * size
    return size


@inner
def _partition(table: Bytes, marks: Ints, words: Int32s, guess: int, classes: Ints, out: Int32s) -> int:
    """Lay the classes of three words or more in `out`, smallest first, and count them."""
    marks[CODES] += 2
    base, count = marks[CODES], 0
    for word in words:
        code = table[word, guess]
        marks[code] = (marks[code] if marks[code] > base else base) + 1
        if marks[code] == base + 3:
            classes[count, 2] = code
            count += 1
    for index in range(count):  # insertion sort, by size
        code = classes[index, 2]
        at = index
        while at and marks[classes[at - 1, 2]] > marks[code]:
            classes[at, 2] = classes[at - 1, 2]
            at -= 1
        classes[at, 2] = code
    start = 0
    for index in range(count):
        code = classes[index, 2]
        classes[index, 0], classes[index, 1] = start, marks[code] - base
        marks[code] = base + 3 + start  # From here on, where the class's next word goes.
        start += classes[index, 1]
    for word in words:
        code = table[word, guess]
        if marks[code] >= base + 3:
            out[marks[code] - base - 3] = word
            marks[code] += 1
    marks[CODES] += len(words) + 3
    return count


@inner
def _tighten(work: Work, depth: int, count: int, guess: int, left: int, slack: int, needs: int, fixed: int) -> int:
    """How much cheap and remembered bounds on the classes add to a guess's bound. Stops once `slack` is used."""
    classes, added = work.classes[depth], 0
    for index in range(count):
        part = work.sets[depth + 1][classes[index, 0] : classes[index, 0] + classes[index, 1]]
        bound, exact, _ = _simple_bound(work.table, work.weights, work.marks, part, left)
        work.budget[0] -= 8 * len(part) + 20
        if not exact:
            more_needs, more_fixed = _hard_rule(work.contents, work.places, guess, part[0], needs, fixed)
            slot, key = _slot(work.hashes, len(work.memo), part, left, more_needs, more_fixed)
            if work.memo[slot, 0] == key:
                bound, exact = work.memo[slot, 1] >> 1, work.memo[slot, 1] & 1 == 1
        classes[index, 2], classes[index, 3] = bound, exact
        added += bound + work.weights[part[0]]
        for word in part:
            added -= 2 * work.weights[word]
        if added >= slack:
            break
    return added


@kernel
def least_cost(work: Work, depth: int, words: Int32s, left: int, limit: int, width: int, needs: int, fixed: int) -> int:
    """The least cost of `words` with `left` guesses, trying `width` guesses a node; `limit` or more if that is so.

    The best guess goes to `work.chosen[depth]`.
    """
    table, weights, marks, budget = work.table, work.weights, work.marks, work.budget
    floor, exact, work.chosen[depth] = _simple_bound(table, weights, marks, words, left)
    budget[0] -= 8 * len(words) + 20
    if exact or floor >= limit:
        return floor
    if len(words) > _PAIRWISE_UP_TO:
        budget[0] -= _count_classes(table, weights, words, work.counts, work.late, work.crowding)
    else:
        budget[0] -= _count_collisions(table, weights, words, work.ranks, work.late, work.crowding)
    queue, bounds, classes, parts = work.queues[depth], work.bounds[depth], work.classes[depth], work.sets[depth + 1]
    size = _heap_below(queue, _queue_guesses(work, depth, words, left, limit, needs, fixed), bounds, limit)
    best, tried = limit, 0
    while size and tried < width and best > floor and budget[0] >= 0:
        guess = queue[0] & ((1 << GUESS_BITS) - 1)
        size -= 1
        queue[0] = queue[size]
        _sift(queue, size, whole(0))
        cost = bounds[guess]
        if cost >= best:
            if size % 64 == 0:  # Now and then, drop all that the best so far has ruled out.
                size = _heap_below(queue, size, bounds, best)
            continue
        count = whole(0)
        if left > 2:
            count = _partition(table, marks, words, guess, classes, parts)
            budget[0] -= 8 * len(words) + 30
        if count and classes[0, 1] == len(words):
            continue
        tried += 1
        cost += _tighten(work, depth, count, guess, left - 1, best - cost, needs, fixed)
        for index in range(count):
            if cost >= best:
                break
            if not classes[index, 3]:
                part = parts[classes[index, 0] : classes[index, 0] + classes[index, 1]]
                more_needs, more_fixed = _hard_rule(work.contents, work.places, guess, part[0], needs, fixed)
                cost -= classes[index, 2]
                cost += least_cost(work, depth + 1, part, left - 1, best - cost, width, more_needs, more_fixed)
        if cost < best:
            best, work.chosen[depth] = cost, guess
    slot, key = _slot(work.hashes, len(work.memo), words, left, needs, fixed)
    work.memo[slot, 0], work.memo[slot, 1] = key, 2 * best + (best < limit)
    return best


@inner
def _heap_below(queue: Ints, size: int, bounds: Ints, best: int) -> int:
    """Make a heap of the queued guesses whose bound is below `best`, and count them."""
    kept = whole(0)
    for at in range(size):
        if bounds[queue[at] & ((1 << GUESS_BITS) - 1)] < best:
            queue[kept] = queue[at]
            kept += 1
    for at in range(kept // 2 - 1, -1, -1):
        _sift(queue, kept, at)
    return kept
