"""The dialogue of `assist`. The person plays elsewhere and enters the colours, so the prompt acts as the table."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from autordle.bot.analysis.hints import WORD_STEP, Hint
from autordle.bot.cli.interactive.prompt import HintPrompt, QuitError, ask
from autordle.bot.cli.interactive.rows import are_guesses, ask_for_share_text
from autordle.bot.core.slot import TakenDay
from autordle.bot.home import Home
from autordle.bot.home.advice import AdviceRequest, AdviceResult
from autordle.bot.inputs.colours import expand_emoji_names, looks_like_colours, parse_colours
from autordle.bot.inputs.rows import add_row, guess_and_colours
from autordle.bot.inputs.share_text import Share, game_in_title
from autordle.bot.views.advice import show_advice, show_candidates
from autordle.bot.views.days import puzzle_name
from autordle.bot.views.hints import STEPS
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

    def show_words_left(self) -> None:
        """List every word that still fits, on the turn that was shown last."""
        advice = self._ask_home(suggestions=1, hint=None).advice
        assert advice
        show_candidates(self._output, advice)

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
        while table.undoes_last_row():
            adviser.finish(play(solver.rules, table, adviser))


class _PromptTable:
    """A table for the game loop whose rows the person types. `solver` checks that some word fits each row."""

    def __init__(self, adviser: Adviser, solver: Solver, output: Output) -> None:
        self._adviser, self._solver, self._output = adviser, solver, output
        self._states: list[History] = [()]
        """The history after each row, so that `undo` also closes any board that the row opened."""
        self._refused: set[str] = set()

    def show_instructions(self) -> None:
        rules = self._solver.rules
        example = "bybbg" if rules.boards == 1 or rules.sequence else "bybbg,gbbby,..."
        alone = " Colours alone go with the suggested word." if self._adviser.names_a_word else ""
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
        """Prompt until the rows change, and return `True`. Return `False` if the site rejects the suggested `word`."""
        history, is_shown = self.read(), self._adviser.names_a_word
        hints = HintPrompt(self._adviser.hint, self._output)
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
                elif line == "list":
                    self._adviser.show_words_left()
                elif line != "undo":
                    entered = self._history_after(history, word if is_shown else None, line)
                    if unsolved(entered, self._solver.rules):
                        self._solver.position(entered, self._refused)  # Fails if no word fits.
                    self._states.append(entered)
                    return True
                elif history:
                    self._states.pop()
                    return True
                else:
                    self._output.fail("There is no row to undo.")
            except HistoryError as error:
                self._output.fail(str(error))

    def undoes_last_row(self) -> bool:
        """Offer to undo the row that ended the game, since it may have been mistyped. Return whether it was undone."""
        if ask(self._output, "Press Enter to leave, or type undo: ") != "undo":
            return False
        self._states.pop()
        return True

    def _history_after(self, history: History, suggested: str | None, line: str) -> History:
        """Return `history` with the row or share text that begins with `line`. Ask for whatever that line lacks."""
        solver, number = self._solver, len(history) + 1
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
        return self._with_opened_boards(add_row(solver, history, guess, colours))

    def _ask_colours(self, guess: str, number: int, board: int) -> str:
        where = f" on board {board + 1}" if self._solver.rules.boards > 1 else ""
        while (text := ask(self._output, f"Colours of {guess.upper()}{where}: ")) != "undo":
            try:
                return parse_colours(text, f"Row {number}, board {board + 1}")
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
