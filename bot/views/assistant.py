"""`assist`: the person plays elsewhere and enters the colours, so the game loop treats them as its table."""

from collections.abc import Callable, Collection
from dataclasses import asdict

from autordle.bot.inputs.colours import colours_in, looks_like_colours, with_emoji
from autordle.bot.inputs.rows import guess_and_colours, with_row
from autordle.bot.inputs.share_text import titled
from autordle.bot.views.given_rows import OnText, are_guesses, pasted
from autordle.bot.views.output import Output
from autordle.bot.views.prompt import advice_height, ask, show_advice, show_boards, show_candidates
from autordle.solvers import HistoryError, Solver
from autordle.solvers.advice import Advice, advise
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import History, Row, clues_of, in_view, unsolved
from autordle.solvers.loop import Game
from autordle.solvers.strategies import name_of
from autordle.wordlists import is_word

Keep = Callable[[Game, bool, bool], None]
"""Called with the game as it stands, whether it is in hard mode, and whether advice on it has just been shown."""


class Adviser:
    """The solver as a player that shows its reasons."""

    def __init__(self, solver: Solver, output: Output, count: int, keep: Keep, *, lists_all: bool) -> None:
        self.solver, self._output, self._count, self._keep, self._lists_all = solver, output, count, keep, lists_all

    def next_guess(self, history: History, *, refused: Collection[str] = ()) -> str:
        output, game = self._output, Game(self.solver.rules, history)
        self._keep(game, self.solver.hard, False)
        with output.busy("Thinking"):
            advice = advise(self.solver, history, self._count, frozenset(refused))
        output.data(self._as_json(advice))
        # On a small screen the advice matters more: the person has the boards in front of them already.
        if not output.console.is_terminal or len(history) + advice_height(advice) + 4 <= output.console.height:
            show_boards(output, game, lines_below=advice_height(advice) + 2)
        if self._lists_all:
            show_candidates(output, advice)
        show_advice(output, advice, name_of(self.solver.strategy), with_boards=bool(history))
        self._keep(game, self.solver.hard, True)
        return advice.guesses[0].word

    def conclude(self, game: Game) -> None:
        self._keep(game, self.solver.hard, False)
        self._output.data({"guess": None, "won": game.won, "measure": None, "suggestions": [], "boards": []})
        show_boards(self._output, game, lines_below=3)
        self._output.show("", f"Solved in {len(game.history)}." if game.won else "There are no guesses left.")

    def _as_json(self, advice: Advice) -> dict[str, object]:
        def listed(words: list[tuple[str, float]]) -> list[dict[str, object]]:
            return [{"word": word, "chance": chance} for word, chance in words]

        boards = [
            {"board": board.board, "words": board.words, "likeliest": listed(board.likeliest)}
            | ({"candidates": listed(board.candidates)} if self._lists_all else {})
            for board in advice.boards
        ]
        guesses = [asdict(one) | {"figure": figure} for one, figure in zip(advice.guesses, advice.figures, strict=True)]
        return {"guess": advice.guesses[0].word, "measure": advice.measure, "suggestions": guesses, "boards": boards}


class PersonsTable:
    def __init__(self, solver: Solver, output: Output, on_text: OnText) -> None:
        self._solver, self._output, self._on_text = solver, output, on_text
        self._states: list[History] = [()]
        """The history after each row, so that `undo` also closes any board that the row opened."""
        self._refused: set[str] = set()

    def introduce(self) -> None:
        rules = self._solver.rules
        example = "bybbg" if rules.boards == 1 or rules.sequence else "bybbg,gbbby,..."
        self._output.notify(
            f"Enter each guess and its colours, like this: crane {example}\n"
            "g is green, y yellow, b black. Colours alone go with the suggested word.\n"
            "You can also paste the site's share text, or type list (all words left), undo,\n"
            "refused (the site rejects the word), help or quit."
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
                elif line == "list":
                    show_candidates(self._output, advise(self._solver, history, 1, frozenset(self._refused)))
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
        """Whether the person undoes the row that ended the game, since that row may have been mistyped too."""
        if ask(self._output, "Press Enter to leave, or type undo: ") != "undo":
            return False
        self._states.pop()
        return True

    def _entered(self, history: History, suggested: str, line: str) -> History:
        solver, number = self._solver, len(history) + 1
        if titled(line) or (are_guesses(solver, line) and not is_word(line)):
            return pasted(solver, self._output, history, line, self._on_text)
        guess, colours = suggested, with_emoji(line)
        first, rest = guess_and_colours(line)
        # Mistyped colours for the first board must not be taken for a word.
        if not looks_like_colours(first[:3]) or first in solver.lexicon.dictionary.index:
            guess, colours = first, rest
        if guess not in solver.lexicon.dictionary.index:
            question = f"Row {number}: {guess[:20].upper()!r} is not in the word list. Use it anyway? [y/N] "
            if not is_word(guess) or ask(self._output, question) not in ("y", "yes"):
                raise HistoryError(f"Row {number}: {guess[:20]!r} is not a known word", fix="enter the row again")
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
        raise HistoryError("That row was dropped", fix="enter it again")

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
