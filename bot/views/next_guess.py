"""The solver's next guess and its reason, for `game --watch`."""

from rich.text import Text

from autordle.bot.events import Chose
from autordle.bot.play.breakdown import sums
from autordle.bot.play.scene import thought_of
from autordle.bot.views.output import Output
from autordle.solvers import Solver
from autordle.solvers.explain import explain
from autordle.solvers.history import History
from autordle.solvers.strategies import name_of


def show_next_guess(output: Output, solver: Solver, history: History) -> None:
    """The solver remembers its choice, so the game loop gets the same word without more work."""
    if output.is_reserved:
        return
    with output.busy("Thinking"):
        word = solver.next_guess(history)
        reason = explain(solver, history, word)
    thought = thought_of(Chose(word, name_of(solver.strategy), reason.why, detail=reason.detail))
    output.show(Text.assemble((thought.choice, "bold"), f". {thought.why}"))
    for line in sums(word, thought.detail):
        output.show(Text(line, "cyan"))
