"""The strategies, by name."""

from autordle.configs.errors import InputError
from autordle.solvers.strategies.base import Strategy
from autordle.solvers.strategies.best import Best
from autordle.solvers.strategies.expected_size import ExpectedSize, ExpectedSizeFast
from autordle.solvers.strategies.letters import Attempter, Patricia, Trish, Trisha
from autordle.solvers.strategies.weighted import Weighted

STRATEGIES: dict[str, Strategy] = {
    "best": Best(),
    "weighted": Weighted(),
    "expected-size": ExpectedSize(),
    "expected-size-fast": ExpectedSizeFast(),
    "attempter": Attempter(),
    "trish": Trish(),
    "trisha": Trisha(),
    "patricia": Patricia(),
}
DEFAULT_STRATEGY = "best"


def strategy_named(name: str) -> Strategy:
    if name not in STRATEGIES:
        raise InputError(f"There is no strategy {name!r}; choose from {', '.join(STRATEGIES)}.")
    return STRATEGIES[name]
