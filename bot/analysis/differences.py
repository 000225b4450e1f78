"""Finding who was ahead on a day, the days on which scores differed most, and whether a lead is more than chance."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean
from typing import TypeVar

from autordle.solvers.bench import standard_error

CONFIDENCE = 0.95
"""Among players who are equally good, this share of comparisons finds no real difference."""
POWER = 0.8
"""The chance that `games_to_settle` games show a difference to be real, if its true size is the measured one."""
_WIDEST = 6
_Day = TypeVar("_Day")


@dataclass(frozen=True)
class Paired:
    """The difference between two players who played the same puzzles.

    The test is McNemar's, widened to gaps of any size. If the players are equally good, the sum of the gaps has a mean
    of zero, and the sum of their squares estimates its variance. The t test would take the variance about the measured
    mean instead, and so would accept the same gap in two games as proof. This test is the more cautious on few games,
    and agrees with the t test on many.
    """

    gaps: Sequence[int]
    """For each puzzle, one player's result less the other's. There must be at least one."""
    comparisons: int = 1
    """The number of differences that are judged together. They share the chance of a false call (Bonferroni)."""

    @property
    def mean(self) -> float:
        return fmean(self.gaps)

    @property
    def error(self) -> float | None:
        """The mean's standard error, or `None` after a single game."""
        return standard_error(self.gaps)

    @property
    def is_real(self) -> bool:
        """Whether the mean is further from zero than chance would take it."""
        return abs(sum(self.gaps)) > self._smallest_gap + self._margin * math.hypot(*self.gaps)

    @property
    def games_to_settle(self) -> int | None:
        """About how many games in all would show the difference to be real, rounded up to two significant digits.

        It is `None` if the difference is real already, or if a mean of zero or a single game gives nothing to go on.
        """
        if self.is_real or not self.mean or self.error is None:
            return None
        lead, games = abs(self.mean), len(self.gaps)
        spread = self._margin * math.hypot(*self.gaps) / math.sqrt(games)
        spread += NormalDist().inv_cdf(POWER) * self.error * math.sqrt(games)
        # The test passes once lead * n = smallest gap + spread * sqrt(n), which is a quadratic in sqrt(n).
        root = (spread + math.sqrt(spread**2 + 4 * lead * self._smallest_gap)) / (2 * lead)
        needed = math.ceil(root**2)
        unit: int = 10 ** max(0, len(str(needed)) - 2)
        return math.ceil(needed / unit) * unit

    @property
    def _margin(self) -> float:
        """The number of standard deviations that a real difference exceeds. It is 1.96 for a single comparison."""
        return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * self.comparisons))

    @property
    def _smallest_gap(self) -> int:
        """The continuity correction. A sum of a few whole numbers moves in steps, which the normal curve does not."""
        return min(map(abs, filter(None, self.gaps)), default=0)


def winners(turns: Mapping[str, int], limit: int) -> list[str]:
    """Return everyone who solved a puzzle in the fewest guesses. A score above `limit` is a loss."""
    fewest = min([limit, *turns.values()])
    return [name for name, count in turns.items() if count == fewest]


def leaders(turns: Mapping[str, int], limit: int) -> list[str]:
    """Return the `winners`, unless they beat nobody."""
    best = winners(turns, limit)
    return best if len(best) < len(turns) else []


def widest(days: Sequence[_Day], difference: Callable[[_Day], int]) -> tuple[list[_Day], list[_Day]]:
    """Return the few of the sorted `days` with the largest difference, and the others that tie with the last of them.

    Among equals, the latest comes first.
    """
    ordered = sorted(filter(difference, reversed(days)), key=difference, reverse=True)
    few = ordered[:_WIDEST]
    return few, [day for day in ordered[_WIDEST:] if difference(day) == difference(few[-1])]
