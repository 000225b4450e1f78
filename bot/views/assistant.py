"""`assist`: the person plays elsewhere and enters the colours, so the game loop treats them as its table."""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass

from autordle.bot.inputs.colours import colours_in, looks_like_colours, with_emoji
from autordle.bot.inputs.rows import guess_and_colours, with_row
from autordle.bot.inputs.share_text import titled
from autordle.bot.views.given_rows import OnText, are_guesses, pasted
from autordle.bot.views.hints import STEPS, WORD_STEP, HintPrompt, hint
from autordle.bot.views.output import Output
from autordle.bot.views.prompt import advice_notes, ask, show_advice, show_boards, show_candidates
from autordle.solvers import HistoryError, Solver
from autordle.solvers.advice import Advice, advise
from autordle.solvers.colours import SOLVED
from autordle.solvers.hints import Hints
from autordle.solvers.history import History, Row, clues_of, in_view, unsolved
from autordle.solvers.loop import Game
from autordle.wordlists import is_word

Keep = Callable[[Game, bool, bool], None]
"""Called with the game as it stands, whether it is in hard mode, and whether advice on it has just been shown."""


@dataclass(frozen=True)
class Wanted:
    """What the person wants to be shown each turn, without asking."""

    count: int
    lists_all: bool
    hints_only: bool
    step: int | None
    """With `hints_only`, the hint to show."""

    @property
    def names_a_word(self) -> bool:
        return not self.hints_only or self.step == WORD_STEP


class Adviser:
    """The solver as a player that shows its reasons. `past` holds the earlier answers that the solver was given."""

    def __init__(self, solver: Solver, output: Output, wanted: Wanted, keep: Keep, past: Collection[str]) -> None:
        self.solver, self.wanted, self._output, self._keep = solver, wanted, output, keep
        self._past = set(past) if solver.lexicon.name in ("wordle-past", "wordle-undated") else set()

    def next_guess(self, history: History, *, refused: Collection[str] = ()) -> str:
        self._keep(Game(self.solver.rules, history), self.solver.hard, False)
        hints = Hints(self.solver, history, refused)
        if not self.wanted.hints_only:
            self._advise(history, frozenset(refused))
        elif step := self.wanted.step:
            with self._output.busy("Thinking"):
                text, facts = hint(hints, step)
            self._output.data({"hint": step, "text": text, **facts})
            self._output.show(*text.splitlines())
        # What is shown on the empty board does not count: even one who has come to paste a finished game sees it.
        if history and (self.wanted.step or not self.wanted.hints_only):
            self.has_helped(history)
        with self._output.busy("Thinking"):
            return hints.word

    def has_helped(self, history: History) -> None:
        self._keep(Game(self.solver.rules, history), self.solver.hard, True)

    def _advise(self, history: History, refused: frozenset[str]) -> None:
        output = self._output
        with output.busy("Thinking"):
            advice = advise(self.solver, history, self.wanted.count, refused)
        output.data(self._as_json(advice))
        notes = advice_notes(advice, self._past_answers(advice), output.console.width, with_boards=bool(history))
        height = 3 + len(advice.guesses) + len(notes)
        # On a small screen the advice matters more: the person has the boards in front of them already.
        if not output.console.is_terminal or len(history) + height + 4 <= output.console.height:
            show_boards(output, Game(self.solver.rules, history), lines_below=height + 2)
        if self.wanted.lists_all:
            show_candidates(output, advice)
        show_advice(output, advice)
        output.show(*notes)

    def _past_answers(self, advice: Advice) -> list[str]:
        """Those that still fit: the suggested ones first, and then the likeliest."""
        suggested = {one.word for one in advice.guesses}
        fitting = (word for word, _ in advice.boards[0].candidates if word in self._past)
        return sorted(fitting, key=lambda word: word not in suggested)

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
            | ({"candidates": listed(board.candidates)} if self.wanted.lists_all else {})
            for board in advice.boards
        ]
        guesses = [asdict(one) | {"figure": figure} for one, figure in zip(advice.guesses, advice.figures, strict=True)]
        return {
            "guess": advice.guesses[0].word,
            "measure": advice.measure,
            "suggestions": guesses,
            "boards": boards,
            "everyday": advice.everyday and asdict(advice.everyday),
        }


class PersonsTable:
    def __init__(self, adviser: Adviser, output: Output, on_text: OnText) -> None:
        self._adviser, self._solver, self._output, self._on_text = adviser, adviser.solver, output, on_text
        self._states: list[History] = [()]
        """The history after each row, so that `undo` also closes any board that the row opened."""
        self._refused: set[str] = set()

    def introduce(self) -> None:
        rules = self._solver.rules
        example = "bybbg" if rules.boards == 1 or rules.sequence else "bybbg,gbbby,..."
        alone = " Colours alone go with the suggested word." if self._adviser.wanted.names_a_word else ""
        self._output.notify(
            f"Enter each guess and its colours, like this: crane {example}\n"
            f"g is green, y yellow, b black.{alone}\n"
            "You can also paste the site's share text, or type list (all words left), undo,\n"
            f"refused (the site rejects the word), hint N, help or quit.\n{STEPS}"
            + (f"\nBegin with the {rules.prefilled} rows that the site filled in." if rules.prefilled else "")
        )

    def read(self) -> History:
        return self._states[-1]

    def submit(self, word: str) -> bool:
        history, is_shown = self.read(), self._adviser.wanted.names_a_word
        hints = HintPrompt(Hints(self._solver, history, self._refused), self._output)
        while True:
            line = ask(self._output, f"Row {len(history) + 1} [{word}]: " if is_shown else f"Row {len(history) + 1}: ")
            try:
                if step := hints.answer(line):
                    is_shown = is_shown or step == WORD_STEP
                    self._adviser.has_helped(history)
                elif line == "refused":
                    if not is_shown:
                        raise HistoryError("No word has been suggested", fix="play another, and enter that")
                    self._solver.position(history, self._refused | {word})  # Fails if it was the last word to fit.
                    self._refused.add(word)
                    return False
                elif line == "help":
                    self.introduce()
                elif line == "list":
                    show_candidates(self._output, advise(self._solver, history, 1, frozenset(self._refused)))
                    if history:
                        self._adviser.has_helped(history)
                elif line != "undo":
                    entered = self._entered(history, word if is_shown else None, line)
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

    def _entered(self, history: History, suggested: str | None, line: str) -> History:
        solver, number = self._solver, len(history) + 1
        if titled(line) or (are_guesses(solver, line) and not is_word(line)):
            return pasted(solver, self._output, history, line, self._on_text)
        guess, colours = suggested, with_emoji(line)
        first, rest = guess_and_colours(line)
        # Mistyped colours for the first board must not be taken for a word.
        if not looks_like_colours(first[:3]) or first in solver.lexicon.dictionary.index:
            guess, colours = first, rest
        if not guess:
            raise HistoryError(f"Row {number} has no word", fix="type the one that you played, then its colours")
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
