"""The strategies, by name."""

from autordle.configs.errors import InputError
from autordle.solvers.strategies.base import Strategy
from autordle.solvers.strategies.weighted import Weighted

STRATEGIES: dict[str, Strategy] = {
    "weighted": Weighted(),
}
DEFAULT_STRATEGY = "weighted"


def strategy_named(name: str) -> Strategy:
    if name not in STRATEGIES:
        raise InputError(f"There is no strategy {name!r}; choose from {', '.join(STRATEGIES)}.")
    return STRATEGIES[name]
