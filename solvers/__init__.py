"""Pure logic: colours, candidates, strategies, search, the referee and the game loop."""

from autordle.configs.errors import InputError
from autordle.solvers.colours import feedback
from autordle.solvers.errors import ContradictionError, HistoryError, StrategyError
from autordle.solvers.solver import Solver

__all__ = ["ContradictionError", "HistoryError", "InputError", "Solver", "StrategyError", "feedback"]
