"""The two ways to play `game`: a person types the guesses, or watches the solver choose them."""

import time
from collections.abc import Collection

from autordle.bot.analysis.hints import Hint, hint_for
from autordle.bot.cli.interactive.prompt import HintPrompt, ask, board_named
from autordle.bot.events import Chose
from autordle.bot.views.game import PersonsScreen, show_choice, show_solvers_turn
from autordle.bot.views.output import Output
from autordle.solvers import HistoryError, Solver
from autordle.solvers.advice import words_left
from autordle.solvers.explain import explain
from autordle.solvers.hints import Hints
from autordle.solvers.history import History, clues_of, hard_mode_fault
from autordle.solvers.loop import Game
from autordle.solvers.strategies import name_of
from autordle.wordlists import is_word

_WATCH_SECONDS = 1.5


class KeyboardPlayer:
    """Asks the person for each guess. A guess that the rules refuse is explained, and costs no turn."""

    def __init__(self, solver: Solver, output: Output, screen: PersonsScreen) -> None:
        self._solver, self._output, self._screen = solver, output, screen
        self.took_a_hint = False

    def next_guess(self, history: History, *, refused: Collection[str]) -> str:
        rules, screen = self._solver.rules, self._screen
        hints = HintPrompt(lambda step: self._hint(history, step), screen.notify)
        while True:
            line = ask(self._output, f"Guess {len(history) + 1} of {rules.guesses}: ")
            try:
                if not line:
                    screen.restore()
                elif hints.answer(line):
                    self.took_a_hint = True
                elif line == "help":
                    screen.show_help()
                elif (board := board_named(line, rules)) is not None:
                    screen.show_board(board)
                elif reason := self._reason_to_refuse(line, history):
                    screen.fail(f"Row {len(history) + 1}: {reason}.")
                else:
                    return line
            except HistoryError as error:
                screen.fail(str(error))

    def _hint(self, history: History, step: int) -> Hint:
        with self._output.busy("Thinking"):
            return hint_for(Hints(self._solver, history), step)

    def _reason_to_refuse(self, word: str, history: History) -> str | None:
        if not is_word(word):
            return f"{word[:20]!r} is not five letters; type a word, hint or quit"
        if word not in self._solver.lexicon.dictionary.index:
            return f"{word.upper()} is not in the word list; try another"
        fault = hard_mode_fault(word, clues_of(history, 0)) if self._solver.hard else None
        return fault and f"in hard mode {fault}; try another"


def watch_solver(output: Output, solver: Solver, game: Game) -> None:
    """Show the game so far and the solver's next guess, and pause so that both can be read.

    The solver caches its choice, so the game loop then gets the same word without another search.
    """
    if output.is_reserved:
        return
    show_solvers_turn(output, game, words_left(solver, game.history))
    if not game.over:
        with output.busy("Thinking"):
            word = solver.next_guess(game.history)
            reason = explain(solver, game.history, word)
        show_choice(output, Chose(word, name_of(solver.strategy), reason.why, detail=reason.detail))
        time.sleep(_WATCH_SECONDS if output.console.is_terminal else 0)
