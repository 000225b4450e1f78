"""`assist`: the person plays elsewhere and enters the colours, so here they are the table."""

import re
from collections.abc import Collection
from dataclasses import asdict

from autordle.bot.inputs.colours import colours_in, entries_in, looks_like_colours, row_of
from autordle.bot.views.output import Output
from autordle.bot.views.prompt import advice_height, ask, show_advice, show_boards
from autordle.solvers import ContradictionError, HistoryError, Solver, feedback
from autordle.solvers.advice import advise
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import History, Row, clues_of, in_view, unsolved
from autordle.solvers.loop import Game
from autordle.wordlists import is_word


class Adviser:
    """The solver as a player that shows its reasons."""

    def __init__(self, solver: Solver, output: Output, count: int) -> None:
        self._solver, self._output, self._count = solver, output, count

    def next_guess(self, history: History, *, refused: Collection[str] = ()) -> str:
        output, rules = self._output, self._solver.rules
        with output.busy("Thinking"):
            advice = advise(self._solver, history, self._count, frozenset(refused))
        boards = [
            {**asdict(board), "likeliest": [{"word": word, "chance": chance} for word, chance in board.likeliest]}
            for board in advice.boards
        ]
        guess = advice.guesses[0].word
        output.data({"guess": guess, "suggestions": [asdict(reasons) for reasons in advice.guesses], "boards": boards})
        game = Game(rules, history)
        # On a small screen the advice matters more: the person has the boards in front of them already.
        if not output.console.is_terminal or len(history) + advice_height(advice) + 4 <= output.console.height:
            show_boards(output, game, lines_below=advice_height(advice) + 2)
        show_advice(output, advice, with_boards=bool(history))
        return guess

    def conclude(self, game: Game) -> None:
        self._output.data({"guess": None, "won": game.won, "suggestions": [], "boards": []})
        show_boards(self._output, game, lines_below=3)
        self._output.show("", f"Solved in {len(game.history)}." if game.won else "There are no guesses left.")


def with_row(solver: Solver, history: History, guess: str, colours: str) -> History:
    """`history` and one more row, if it is well formed and some word fits every board."""
    rules, number, entries = solver.rules, len(history) + 1, entries_in(colours)
    showing = unsolved(history, rules)
    if not showing:
        raise HistoryError(f"Row {number}: every board is already solved; leave that row out.")
    if rules.sequence:
        given = [board for board, entry in enumerate(entries) if entry and board in showing]
        showing = given if len(entries) == rules.boards and given else showing[:1]
    history = (*history, row_of(guess, entries, number, rules.boards, showing))
    for board in showing:
        # A winning word need not be in our lists, but it must fit the rows above it.
        if history[-1].colours[board] != SOLVED:
            solver.candidates(history, board)
        for earlier, row in enumerate(history, 1) if history[-1].colours[board] == SOLVED else ():
            if row.colours[board] not in (None, feedback(row.guess, guess)):
                raise ContradictionError(board + 1, [earlier, number])
    return history


def history_from(solver: Solver, arguments: list[str]) -> History:
    """The rows of arguments such as `salet:bybbg`."""
    history: History = ()
    for number, argument in enumerate(arguments, 1):
        guess, *colours = re.split("[:=]", argument, maxsplit=1)
        if not colours:
            raise HistoryError(f"Row {number}: {argument[:20]!r} has no colours; write it like salet:bybbg.")
        history = with_row(solver, history, guess.strip(), colours[0])
    return history


class PersonsTable:
    def __init__(self, solver: Solver, output: Output) -> None:
        self._solver, self._output = solver, output
        self._states: list[History] = [()]
        """The history after each row, so that `undo` also closes any board that the row opened."""
        self._refused: set[str] = set()

    def introduce(self) -> None:
        rules = self._solver.rules
        example = "bybbg" if rules.boards == 1 or rules.sequence else "bybbg,gbbby,..."
        self._output.notify(
            f"Enter each guess and its colours, like this: crane {example}\n"
            "g is green, y yellow, b black. Colours alone go with the suggested word.\n"
            "You can also type undo, refused (the site rejects the word), help or quit."
            + (f"\nBegin with the {rules.prefilled} rows that the site filled in." if rules.prefilled else "")
        )

    def read(self) -> History:
        return self._states[-1]

    def submit(self, word: str) -> bool:
        history = self.read()
        while True:
            line = ask(self._output, f"Row {len(history) + 1} [{word}]: ")
            try:
                if line == "refused":
                    self._solver.position(history, self._refused | {word})  # Fails if it was the last word to fit.
                    self._refused.add(word)
                    return False
                if line == "help":
                    self.introduce()
                elif line != "undo":
                    entered = self._entered(history, word, line)
                    if unsolved(entered, self._solver.rules):
                        self._solver.position(entered, self._refused)
                    self._states.append(entered)
                    return True
                elif history:
                    self._states.pop()
                    return True
                else:
                    self._output.fail("There is no row to undo.")
            except HistoryError as error:
                self._output.fail(str(error))

    def takes_back_the_end(self) -> bool:
        """The row that ended the game may have been a slip too."""
        if ask(self._output, "Press Enter to leave, or type undo: ") != "undo":
            return False
        self._states.pop()
        return True

    def _entered(self, history: History, suggested: str, line: str) -> History:
        solver, number = self._solver, len(history) + 1
        guess, colours = suggested, line
        first, *rest = re.split(r"\s*[\s:=]\s*", line, maxsplit=1)
        # A slip in the first board's colours should not be taken for a word.
        if not looks_like_colours(first[:3]) or first in solver.lexicon.dictionary.index:
            guess, colours = first, "".join(rest)
        if guess not in solver.lexicon.dictionary.index:
            question = f"Row {number}: {guess[:20].upper()!r} is not in the word list. Use it anyway? [y/N] "
            if not is_word(guess) or ask(self._output, question) not in ("y", "yes"):
                raise HistoryError(f"Row {number}: {guess[:20]!r} is not a known word; enter the row again.")
        if not colours:
            showing = in_view(history, solver.rules)
            colours = ",".join(self._ask_colours(guess, number, board) for board in showing)
        return self._with_opened_boards(with_row(solver, history, guess, colours))

    def _ask_colours(self, guess: str, number: int, board: int) -> str:
        where = f" on board {board + 1}" if self._solver.rules.boards > 1 else ""
        while (text := ask(self._output, f"Colours of {guess.upper()}{where}: ")) != "undo":
            try:
                return colours_in(text, f"Row {number}, board {board + 1}")
            except HistoryError as error:
                self._output.fail(str(error))
        raise HistoryError("That row was dropped; enter it again.")

    def _with_opened_boards(self, history: History) -> History:
        """When a Sequence board opens, ask for its colours on the rows so far."""
        rules = self._solver.rules
        while rules.sequence and (boards := unsolved(history, rules)) and not clues_of(history, boards[0]):
            if len(history) >= rules.guesses:
                break
            board, rows, solved = boards[0], [], False
            for number, (guess, colours) in enumerate(history, 1):
                entry = None if solved else self._ask_colours(guess, number, board)
                if entry == SOLVED:
                    solved = ask(self._output, "Does the site count that board as solved? [Y/n] ") not in ("n", "no")
                rows.append(Row(guess, (*colours[:board], entry, *colours[board + 1 :])))
            try:
                self._solver.candidates(rows, board)
                history = tuple(rows)
            except HistoryError as error:
                self._output.fail(str(error))
        return history
