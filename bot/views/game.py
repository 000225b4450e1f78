"""The game in the terminal: a person, or the solver, against the referee."""

import time
from collections.abc import Collection

from autordle.bot.views.boards import possible_letters
from autordle.bot.views.hints import STEPS, HintPrompt
from autordle.bot.views.next_guess import show_next_guess
from autordle.bot.views.output import Output
from autordle.bot.views.prompt import ask, show_boards
from autordle.solvers import HistoryError, Solver
from autordle.solvers.advice import words_left
from autordle.solvers.hints import Hints
from autordle.solvers.history import History, clues_of, hard_mode_fault
from autordle.solvers.loop import Game
from autordle.wordlists import is_word

_WATCH_SECONDS = 1.5


class Person:
    """A player at the keyboard. A guess that the rules refuse is explained, and costs no turn."""

    def __init__(self, solver: Solver, output: Output) -> None:
        self._solver, self._output = solver, output
        self.took_a_hint = False

    def introduce(self) -> None:
        rules, output = self._solver.rules, self._output
        words = "the word" if rules.boards == 1 else f"{rules.boards} words"
        output.show(f"{rules.title}: find {words} in {rules.guesses} guesses. Type a word, hint N or quit.", STEPS)
        if output.plain:
            output.show("Capitals are in place, letters with * belong elsewhere, the rest are absent.")

    def watch(self, game: Game) -> None:
        show_boards(self._output, game, lines_below=5)
        if not game.over:
            self._output.show("", possible_letters(game, plain=self._output.plain))

    def next_guess(self, history: History, *, refused: Collection[str]) -> str:
        solver, hints = self._solver, HintPrompt(Hints(self._solver, history), self._output)
        while True:
            word = ask(self._output, f"Guess {len(history) + 1} of {solver.rules.guesses}: ")
            try:
                if hints.answer(word):
                    self.took_a_hint = True
                    continue
            except HistoryError as error:
                self._output.fail(str(error))
                continue
            if word == "help":
                self.introduce()
            elif fault := word and self._fault(word, history):
                self._output.fail(f"Row {len(history) + 1}: {fault}.")
            elif word:
                return word

    def _fault(self, word: str, history: History) -> str | None:
        if not is_word(word):
            return f"{word[:20]!r} is not five letters; type a word, hint or quit"
        if word not in self._solver.lexicon.dictionary.index:
            return f"{word.upper()} is not in the word list; try another"
        fault = hard_mode_fault(word, clues_of(history, 0)) if self._solver.hard else None
        return fault and f"in hard mode {fault}; try another"


class Onlooker:
    """Shows the solver's game as it goes."""

    def __init__(self, solver: Solver, output: Output) -> None:
        self._solver, self._output = solver, output

    def watch(self, game: Game) -> None:
        output = self._output
        show_boards(output, game, lines_below=8)
        if not game.over:
            after = f"After {game.guesses[-1].upper()}: " if game.history else ""
            output.show(f"{after}{_counts(self._solver, game.history)}.")
            show_next_guess(output, self._solver, game.history)
            time.sleep(_WATCH_SECONDS if output.console.is_terminal and not output.as_json else 0)


def _counts(solver: Solver, history: History) -> str:
    counts = words_left(solver, history)
    if len(set(counts)) > 1:
        return f"{', '.join(f'{count}' for count in counts)} likely words left on the open boards"
    where = " on each open board" if len(counts) > 1 else ""
    return f"{counts[0]:,} likely {'word' if counts[0] == 1 else 'words'} left{where}"
