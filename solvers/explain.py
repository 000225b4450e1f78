"""Why a solver plays a word, by its strategy's own rule. Nothing here runs unless a reason is asked for."""

from collections.abc import Collection

from autordle.solvers.advice import INFORMATION, advise, reasons_for
from autordle.solvers.errors import ContradictionError
from autordle.solvers.forecast import searched_reason, should_leave
from autordle.solvers.history import History, in_view
from autordle.solvers.position import Position
from autordle.solvers.reason import Reason
from autordle.solvers.solver import Solver
from autordle.solvers.strategies.best import Best

_HOPELESS = 0.005
_COMPARED = 3
"""How many of `best`'s guesses are measured, to find the second."""


def explain(
    solver: Solver, history: History, word: str, refused: Collection[str] = (), *, hard: bool | None = None
) -> Reason:
    """The reason for `word`, which `solver.next_guess` gave for the same arguments."""
    try:
        position = solver.position(history, refused, hard)
    except ContradictionError:
        return Reason("No listed word fits the colours as shown, so this is the nearest spelling.")
    index, strategy = position.dictionary.index.get(word), solver.strategy
    if _is_opener(solver, position, word):
        return Reason(f"As an opener it {should_leave(position, word)}.")
    if index is not None and (own := strategy.reason_for(position, index)):
        return Reason(own) if isinstance(own, str) else own
    for number, board in zip(in_view(history, solver.rules), position.likely, strict=True):
        if len(board) == 1 and board.words[0] == index:
            where = f" on board {number + 1}" if solver.rules.boards > 1 else ""
            return Reason(f"It is the only likely word left{where}.")
    if isinstance(strategy, Best):
        return _with_second(searched_reason(position, word), solver, position, word)
    if (chance := reasons_for(word, position).chance) < _HOPELESS:
        return Reason(f"It is a probe, not a likely answer, and {should_leave(position, word)}.")
    goal = "solve a board" if solver.rules.boards > 1 else "win"
    return Reason(f"Its chance to {goal} is {chance:.0%}, and it {should_leave(position, word)}.")


def _is_opener(solver: Solver, position: Position, word: str) -> bool:
    played = {row.guess for row in position.history[solver.rules.prefilled :]}
    if word in solver.openers and played <= set(solver.openers):
        return True
    return not position.history and word == solver.strategy.opener(position)


def _with_second(reason: Reason, solver: Solver, position: Position, word: str) -> Reason:
    """The second comes from the advice, so it is named only where that has measured both guesses."""
    if position.hard != solver.hard or position.left == 1:
        return reason
    advice = advise(solver, position.history, _COMPARED, frozenset(position.refused))
    if advice.measure in (None, INFORMATION) or len(advice.guesses) < 2 or advice.guesses[0].word != word:
        return reason
    first, second = advice.figures[:2]
    if first is None or second is None:
        return reason
    unit = "points" if advice.measure == "score to go" else "guesses"
    return reason.ahead_of(advice.guesses[1].word, second - first, unit)
