"""The strategies, by name."""

from autordle.configs.errors import InputError
from autordle.solvers.strategies.base import Strategy
from autordle.solvers.strategies.best import Best
from autordle.solvers.strategies.expected_size import ExpectedSize, ExpectedSizeFast
from autordle.solvers.strategies.letters import Attempter, Patricia, Trish, Trisha
from autordle.solvers.strategies.own import Chooser, Own, loaded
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


StrategyChoice = str | Strategy | type[Strategy] | Chooser
"""A built-in strategy's name, `FILE.py:NAME`, `MODULE:NAME`, a function or a `Strategy`."""


def strategy_named(name: StrategyChoice) -> Strategy:
    if not isinstance(name, str):
        return next((built_in for built_in in STRATEGIES.values() if built_in is name), None) or Own(name)
    if ":" in name:
        return loaded(name)
    if name.lower() not in STRATEGIES:
        raise InputError(
            f"There is no strategy {name!r}; choose from {', '.join(STRATEGIES)}, or name your own as FILE.py:NAME."
        )
    return STRATEGIES[name.lower()]


def name_of(strategy: Strategy) -> str:
    if isinstance(strategy, Own):
        return strategy.name
    return next((name for name, built_in in STRATEGIES.items() if built_in is strategy), type(strategy).__name__)
