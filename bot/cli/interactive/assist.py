"""The dialogue of `assist`. The person plays elsewhere and enters the colours, so the prompt acts as the table."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from autordle.bot.analysis.hints import WORD_STEP, Hint
from autordle.bot.cli.interactive.prompt import HintPrompt, QuitError, ask, board_named
from autordle.bot.cli.interactive.rows import are_guesses, ask_for_share_text
from autordle.bot.core.slot import TakenDay
from autordle.bot.home import Home
from autordle.bot.home.advice import AdviceRequest, AdviceResult
from autordle.bot.inputs.colours import expand_emoji_names, looks_like_colours, parse_colours
from autordle.bot.inputs.rows import (
    TypedRow,
    add_row,
    as_typed,
    guess_and_colours,
    history_of_typed,
    typed_row,
    with_entry,
)
from autordle.bot.inputs.share_text import Share, game_in_title
from autordle.bot.views.advice import show_advice, show_candidates
from autordle.bot.views.boards import one_board
from autordle.bot.views.days import puzzle_name
from autordle.bot.views.hints import STEPS
from autordle.bot.views.layout import room
from autordle.bot.views.output import Output
from autordle.solvers import HistoryError, Solver
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import History, Row, clues_of, in_view, unsolved
from autordle.solvers.loop import Game, play
from autordle.wordlists import is_word


class Adviser:
    """A player for the game loop that gets each guess from `Home`, and shows the advice that comes with it.

    `request` says what the person wants to see on every turn. Its game is replaced with the current one each time.
    """

    def __init__(self, home: Home, output: Output, request: AdviceRequest, *, lists_all: bool) -> None:
        self._home, self._output, self._request, self._lists_all = home, output, request, lists_all
        self.names_a_word = bool(request.suggestions) or request.hint == WORD_STEP
        """Whether each turn shows the suggested word without being asked."""
        self._taken: TakenDay | None = None

    @property
    def solver(self) -> Solver:
        return self._home.advice_solver(self._request)

    def use_share(self, share: Share) -> None:
        """Store the game as the puzzle that this share text names."""
        self._request = replace(self._request, share=share)

    def next_guess(self, history: History, *, refused: Collection[str] = ()) -> str:
        result = self.show(history, refused)
        assert result.guess
        return result.guess

    def finish(self, game: Game) -> None:
        self.show(game.history)

    def show(self, history: History, refused: Collection[str] = ()) -> AdviceResult:
        """Store the game, and show its end or the advice for its next guess."""
        self._request = replace(self._request, game=Game(self._request.game.rules, history), refused=frozenset(refused))
        result = self._ask_home()
        self._name_the_day(result.taken)
        show_advice(self._output, result, lists_all=self._lists_all)
        return result

    def hint(self, step: int) -> Hint:
        """Return a hint for the turn that was shown last."""
        hint = self._ask_home(suggestions=0, hint=step, was_asked_for=True).hint
        assert hint
        return hint

    def show_words_left(self, board: int | None) -> None:
        """List every word that still fits one board, or else each open board, on the turn that was shown last."""
        advice = self._ask_home(suggestions=1, hint=None).advice
        assert advice
        show_candidates(self._output, [one for one in advice.boards if board in (None, one.board - 1)])

    def _name_the_day(self, taken: TakenDay) -> None:
        """Say which day's puzzle the game is taken for, at its start and whenever that changes."""
        if taken != self._taken:
            self._output.show(f"{puzzle_name(self._request.game.rules, taken)}.")
        self._taken = taken

    def _ask_home(self, **changes: Any) -> AdviceResult:
        """Send the current request with `changes`, and remember how the game was stored."""
        result = self._home.advise(replace(self._request, **changes))
        self._request = replace(self._request, saved=result.saved)
        return result


def advise_at_prompt(adviser: Adviser, solver: Solver, output: Output) -> None:
    """Ask for one row after another, and advise after each, until the person quits or accepts the game's end."""
    table = _PromptTable(adviser, solver, output)
    table.show_instructions()
    with suppress(QuitError):
        adviser.finish(play(solver.rules, table, adviser))
        while table.changes_the_end():
            adviser.finish(play(solver.rules, table, adviser))


class _PromptTable:
    """A table for the game loop whose rows the person types. `solver` checks that some word fits each row."""

    def __init__(self, adviser: Adviser, solver: Solver, output: Output) -> None:
        self._adviser, self._solver, self._output = adviser, solver, output
        self._states: list[History] = [()]
        """The history after each row, so that `undo` also closes any board that the row opened."""
        self._refused: set[str] = set()
        self._draft: list[TypedRow] | None = None
        """After a row was refused, this holds all the rows for `fix` to mend, or is empty if that row cannot be."""

    def show_instructions(self) -> None:
        rules = self._solver.rules
        example = "bybbg" if rules.boards == 1 or rules.sequence else "bybbg,gbbby,..."
        alone = " Colours alone go with the suggested word." if self._adviser.names_a_word else ""
        by_board = (
            "Enter the guess alone to be asked for each board's colours in turn.\n"
            "Type 2 to see board 2, list 2 for its words, or fix 2 bybbg to correct it.\n"
        )
        self._output.notify(
            f"Enter each guess and its colours, like this: crane {example}\n"
            f"g is green, y yellow, b black.{alone}\n"
            f"{by_board if rules.boards > 1 else ''}"
            "You can also paste the site's share text, or type list (all words left), undo,\n"
            f"refused (the site rejects the word), hint N, help or quit.\n{STEPS}"
            + (f"\nBegin with the {rules.prefilled} rows that the site filled in." if rules.prefilled else "")
        )

    def read(self) -> History:
        return self._states[-1]

    def submit(self, word: str) -> bool:
        """Prompt until the rows change, and return `True`. Return `False` if the site rejects the suggested `word`."""
        history, is_shown = self.read(), self._adviser.names_a_word
        hints = HintPrompt(self._adviser.hint, self._output.notify)
        while True:
            line = ask(self._output, f"Row {len(history) + 1} [{word}]: " if is_shown else f"Row {len(history) + 1}: ")
            try:
                if step := hints.answer(line):
                    is_shown = is_shown or step == WORD_STEP
                elif line == "refused":
                    if not is_shown:
                        raise HistoryError("No word has been suggested", fix="play another, and enter that")
                    self._solver.position(history, self._refused | {word})  # Fails if it was the last word to fit.
                    self._refused.add(word)
                    return False
                elif line == "help":
                    self.show_instructions()
                elif self._shows_a_board(line):
                    continue
                elif line != "undo":
                    self._accept(self._fixed(line) or self._history_after(history, word if is_shown else None, line))
                    return True
                elif history:
                    self._undo()
                    return True
                else:
                    self._output.fail("There is no row to undo.")
            except HistoryError as error:
                self._fail(error)

    def changes_the_end(self) -> bool:
        """Offer to undo or fix the row that ended the game, as it may have been mistyped. Return whether it was."""
        while (line := ask(self._output, "Press Enter to leave, or type undo: ")) != "undo":
            try:
                if fixed := self._fixed(line):
                    self._accept(fixed)
                return bool(fixed)
            except HistoryError as error:
                self._fail(error)
        self._undo()
        return True

    def _accept(self, history: History) -> None:
        if unsolved(history, self._solver.rules):
            self._solver.position(history, self._refused)  # Fails if no word fits.
        self._states.append(history)
        self._draft = None

    def _undo(self) -> None:
        self._states.pop()
        self._draft = None

    def _fail(self, error: HistoryError) -> None:
        self._output.fail(str(error))
        if self._draft and self._solver.rules.boards > 1:
            self._output.notify(
                f"To mend row {len(self._draft)}, type fix BOARD COLOURS; for another, fix BOARD row N COLOURS."
            )

    def _shows_a_board(self, line: str) -> bool:
        """Answer `list`, `list N` or a board's number, and return whether the line was one of those."""
        output, game = self._output, Game(self._solver.rules, self.read())
        if line.split()[:1] == ["list"]:
            board = board_named(number := line.removeprefix("list").strip(), game.rules)
            if number and board not in in_view(game.history, game.rules):
                raise HistoryError(f"{number[:20]!r} is not an open board", fix="give the number of one, or list alone")
            self._adviser.show_words_left(board)
        elif (board := board_named(line, game.rules)) is not None:
            output.show(one_board(game, board, output.console.width, plain=output.plain, height=room(output, 1)))
        else:
            return False
        return True

    def _fixed(self, line: str) -> History | None:
        """Return the rows with the correction that a `fix` line makes, or `None` for any other line."""
        if line.split()[:1] != ["fix"]:
            return None
        rules, rows = self._solver.rules, self._draft or as_typed(self.read())
        parts = re.fullmatch(r"fix\s+(\S+)\s+(?:row\s*([0-9]{1,3})\s+)?(.+)", line)
        if not parts or (board := board_named(parts[1], rules)) is None:
            raise HistoryError("A fix needs a board and its colours", fix="write fix 1 bybbg, or fix 1 row 3 bybbg")
        if not rows:
            raise HistoryError("There is no row to fix", fix="enter one first")
        if rules.sequence and board not in in_view(self.read(), rules):
            raise HistoryError(f"Board {board + 1} is not the open one", fix="fix that one, or go back with undo")
        if self._draft == [] and not parts[2]:
            raise HistoryError(
                "What you last typed could not be kept as a row",
                fix=f"enter it again, or name an earlier row, as in fix {board + 1} row {len(rows)} bybbg",
            )
        number = int(parts[2] or len(rows))
        before, rows = rows, with_entry(rows, number, board, parts[3])
        # A refused row may need several fixes, and so does a board that was not solved after all.
        if self._draft or before[number - 1][1][board] == SOLVED:
            self._draft = rows
        history = history_of_typed(self._solver, rows)
        guess, entries = rows[number - 1]
        self._output.notify(f"Row {number}, {guess.upper()}, now has {entries[board]} on board {board + 1}.")
        return self._with_opened_boards(history)

    def _history_after(self, history: History, suggested: str | None, line: str) -> History:
        """Return `history` with the row or share text that begins with `line`. Ask for whatever that line lacks."""
        solver, number = self._solver, len(history) + 1
        self._draft = []
        if game_in_title(line) or (are_guesses(solver, line) and not is_word(line)):
            return ask_for_share_text(solver, self._output, history, line, self._adviser.use_share)
        guess, colours = suggested, expand_emoji_names(line)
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
        if row := typed_row(solver.rules, history, guess, colours):
            self._draft = [*as_typed(history), row]
        return self._with_opened_boards(add_row(solver, history, guess, colours))

    def _ask_colours(self, guess: str, number: int, board: int) -> str:
        where = f" on board {board + 1}" if self._solver.rules.boards > 1 else ""
        while (text := ask(self._output, f"Colours of {guess.upper()}{where}: ")) != "undo":
            try:
                if text.startswith("fix "):
                    raise HistoryError("This row is not complete", fix="enter its other boards, and then type that fix")
                return parse_colours(text, f"Row {number}, board {board + 1}")
            except HistoryError as error:
                self._output.fail(str(error))
        raise HistoryError("That row was dropped", fix="enter it again")

    def _with_opened_boards(self, history: History) -> History:
        """When a Sequence board opens, ask for its colours on the rows so far."""
        rules = self._solver.rules
        self._draft = []  # The rows have been checked, so there is nothing left to mend.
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
