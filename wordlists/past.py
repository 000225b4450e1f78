"""What Wordle's earlier answers say about the next one."""

from collections.abc import Mapping, Sequence

import numpy as np

from autordle.wordlists import load
from autordle.wordlists.weights import Weights, member

UNDATED_UNTIL = 1564
"""The shipped set holds the answers of #0 to #1563, so it may inform this puzzle and later ones only."""

# The next answer is a repeat, a new word from outside the classic list, or a new classic one. The shares of
# the first two follow the latest WINDOW answers, pulled toward these published rates by PRIOR_DAYS of evidence.
REPEAT_SHARE = 0.08
OUTSIDE_SHARE = 0.12
PRIOR_DAYS = 40
WINDOW = 120
RECENT_DAYS = 365
RECENT_FACTOR = 0.05
"""Repeats are nearly always old answers."""


def weights_after(past: Sequence[str], words: Sequence[str], weights: Weights) -> Weights:
    """`weights` for `words`, given the earlier answers, oldest first. No word drops to zero."""
    # The shipped set is alphabetical, so its order says nothing about what is recent.
    undated = UNDATED_UNTIL if tuple(past[:UNDATED_UNTIL]) == load("past_answers") else 0
    start = max(undated, len(past) - WINDOW)
    classic, seen = set(load("classic_answers")), set(past[:start])
    repeats = outside = 0
    for word in past[start:]:
        repeats += word in seen
        outside += word not in seen and word not in classic
        seen.add(word)
    days = len(past) - start + PRIOR_DAYS
    repeat_share = (repeats + REPEAT_SHARE * PRIOR_DAYS) / days
    outside_share = (outside + OUTSIDE_SHARE * PRIOR_DAYS) / days

    used, listed = member(words, past), member(words, load("classic_answers"))
    recent = member(words, past[max(undated, len(past) - RECENT_DAYS) :])
    # A word that was an answer once has shown that it can be one, whatever list it is on.
    result = np.where(used, np.where(recent, RECENT_FACTOR, 1.0), weights)
    fresh = ~used & listed
    unit = max(float(result[fresh].sum()), 1.0) / (1 - repeat_share - outside_share)
    for group, share, ceiling in ((used, repeat_share, 0.2), (~used & ~listed, outside_share, 5.0)):
        if group.any():
            result[group] *= min(share * unit / result[group].sum(), ceiling)
    return result


def answers_before(number: int, dated: Mapping[int, str]) -> list[str]:
    """All that was known before a puzzle, oldest first: `dated` answers by number, and the shipped set if it may be."""
    earlier = sorted(known for known in dated if 0 <= known < number)
    if number < UNDATED_UNTIL or earlier[:UNDATED_UNTIL] == list(range(UNDATED_UNTIL)):
        return [dated[known] for known in earlier]
    return [*load("past_answers"), *(dated[known] for known in earlier if known >= UNDATED_UNTIL)]
