"""Ranking players who did not all play the same days."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

import numpy as np

RANKING_RULE = "Ranks go by mean guesses, adjusted for how hard each player's days were."

_WEEK = 7
_RIDGE = 1e-6
"""This tiny penalty on the days' difficulties makes them average zero, which gives the fit a single solution."""


def shared_days(players: Sequence[Mapping[date, int]]) -> set[date]:
    """Return the days that at least two of `players` played. Each player is given as their guesses by day."""
    return {day for day, count in Counter(day for turns in players for day in turns).items() if count > 1}


def adjusted_means(players: Sequence[Mapping[date, int]]) -> list[float | None]:
    """Estimate each player's mean over all the shared days, to two decimals. It is `None` if they shared no day.

    A score is taken to be the player's own level plus the day's difficulty, and both are fitted by least squares. So
    neither easy days nor weak opponents flatter anyone, and players who played every day get their plain means.
    """
    days = sorted(shared_days(players))
    turns = np.array([[player.get(day, 0) for day in days] for player in players], dtype=float)
    took_part = [bool(row.any()) for row in turns]
    turns = turns[took_part]
    played = np.sign(turns)
    # These are the normal equations for the levels, with each day's difficulty eliminated.
    weights = played / (played.sum(axis=0) + _RIDGE)
    matrix = np.diag(played.sum(axis=1)) - weights @ played.T
    levels = iter(np.linalg.solve(matrix, turns.sum(axis=1) - weights @ turns.sum(axis=0)).tolist())
    # The first rounding removes the fit's noise, which could send two equal means different ways in the second.
    return [round(round(next(levels), 4), 2) if has_level else None for has_level in took_part]


def days_needed(most: int) -> int:
    """Return how many shared days earn a rank, given the `most` that any player has.

    A week is needed. Until somebody has one, only those with the `most` are ranked, so that a new group has ranks and
    a few lucky days still do not come first.
    """
    return max(1, min(most, _WEEK))


def ranks(means: Mapping[str, float]) -> dict[str, int]:
    """Return each player's rank, with the lowest mean first. Equal means share a rank, as in 1, 1, 3."""
    ordered = sorted(means.values())
    return {player: ordered.index(mean) + 1 for player, mean in means.items()}
