"""Hints in words, and asking for them at a prompt.

Steps 1 to 3 use no word of five letters, not even "board" or "guess", since any such word may be the answer.
"""

import re
from collections.abc import Sequence

from autordle.bot.views.output import Output
from autordle.solvers import HistoryError
from autordle.solvers.advice import advise
from autordle.solvers.hints import Hints

WORD_STEP = 4
STEPS = "Hints: 1 what is left, 2 what to work on, 3 letters to test, 4 a word to play."

Hint = tuple[str, dict[str, object]]
"""A step's text, and the same facts for JSON."""


def hint(hints: Hints, step: int) -> Hint:
    return (_outlook, _where, _letters, _word)[step - 1](hints)


class HintPrompt:
    """Answers `hint N` for one turn. A bare `hint` gives step 1, and a second one the word."""

    def __init__(self, hints: Hints, output: Output) -> None:
        self._hints, self._output, self._asked_bare = hints, output, False

    def answer(self, line: str) -> int | None:
        """The step that was shown, or `None` if the line asks for no hint."""
        if not (asked := re.fullmatch(r"(?:hint|\?)(?![a-z])\s*(.*)", line)):
            return None
        if asked[1] not in ("", "1", "2", "3", "4"):
            raise HistoryError(f"There is no hint {asked[1][:20]!r}", fix="type hint 1, 2, 3 or 4")
        step = int(asked[1] or (WORD_STEP if self._asked_bare else 1))
        with self._output.busy("Thinking"):
            text, _ = hint(self._hints, step)
        self._output.notify(text)
        if not (asked[1] or self._asked_bare):
            self._asked_bare = True
            self._output.notify("Type hint 2 or hint 3 for a little more, or hint once more for a word to play.")
        return step


def _outlook(hints: Hints) -> Hint:
    counts, chance = [len(words) for words in hints.boards.values()], hints.chance_of_winning
    left = f"{counts[0]:,} likely {'answer' if counts[0] == 1 else 'answers'} left"
    if len(set(counts)) > 1:
        boards, each = _joined([*map(str, hints.boards)]), _joined([f"{count:,}" for count in counts])
        between = " " if len(counts) <= 4 else "\n"
        left = f"Boards {boards} have{between}{each} likely answers left"
    elif len(counts) > 1:
        left += " on each of the open boards"
    percent = "over 99%" if chance > 0.99 else "1% or less" if chance < 0.01 else f"{chance:.0%}"
    odds = f"With good play, the chance of winning is {percent}." if chance else "Too few guesses are left to win."
    return f"{left}.\n{odds}", {"open": list(hints.boards), "left": counts, "chance": round(chance, 2)}


def _where(hints: Hints) -> Hint:
    if len(hints.boards) == 1:
        where = "" if hints.solver.rules.boards == 1 else f"Of the boards, only number {hints.board} is open. "
    elif len(set(hints.boards.values())) == 1:
        where = "The open boards are all the same so far. "
    else:
        where = f"Of the boards, work on number {hints.board}. "
    how = "Test letters before you go for the answer." if hints.is_probe else "Try a word that fits the colours."
    return where + (how if hints.history else "Open with common letters."), {"work_on": hints.board}


def _letters(hints: Hints) -> Hint:
    letters = hints.letters
    if not letters:
        return "No letter to test this time: work it out from the colours so far.", {"letters": letters}
    named = _joined([letter.upper() for letter in letters])
    return f"Test the {'letters' if letters[1:] else 'letter'} {named}.", {"letters": letters}


def _word(hints: Hints) -> Hint:
    everyday = advise(hints.solver, hints.history, 2, frozenset(hints.refused)).everyday
    other = f" The best everyday word is {everyday.word.upper()}." if everyday else ""
    return f"The solver would play {hints.word.upper()}.{other}", {"guess": hints.word}


def _joined(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
