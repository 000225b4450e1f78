"""Finding who was ahead on a day, and the days on which scores differed most."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

_WIDEST = 6
_Day = TypeVar("_Day")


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
