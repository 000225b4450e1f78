"""Asking the person for a line, and reading what any prompt takes: `hint N` and a board's number."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress

from autordle.bot.analysis.hints import WORD_STEP, Hint
from autordle.bot.views.hints import hint_text
from autordle.bot.views.output import Output
from autordle.configs.rules import Rules
from autordle.solvers import HistoryError


class QuitError(Exception):
    """The person quit, or their input ended."""


def ask(output: Output, prompt: str) -> str:
    """Read a line, and return it trimmed and in lower case. Raise `QuitError` on "quit" or at the end of the input."""
    try:
        if sys.stdin.isatty() and output.console.is_terminal and not output.as_json:
            with suppress(ImportError):
                import readline  # noqa: F401  (gives input() its editing keys)
            line = input(prompt)
        else:
            output.errors.print(prompt, end="" if sys.stdin.isatty() or not prompt else "\n", soft_wrap=True)
            line = input()
    except EOFError as error:
        output.errors.print()
        raise QuitError from error
    if (line := line.strip().lstrip("\ufeff").lower()) in ("q", "quit", "exit"):
        raise QuitError
    return line


def board_named(text: str, rules: Rules) -> int | None:
    """Return the board, from 0, whose number is `text`, or `None` if `text` is not a short number.

    A longer number is not taken for a board's, since colours can be typed as digits.
    """
    if not re.fullmatch(r"[0-9]{1,3}", text):
        return None
    if not 1 <= int(text) <= rules.boards:
        numbers = f"a number from 1 to {rules.boards}" if rules.boards > 1 else "1"
        raise HistoryError(f"{rules.title} has no board {text}", fix=f"type {numbers}")
    return int(text) - 1


class HintPrompt:
    """Answers `hint N` for one turn. A bare `hint` gives step 1, and a second bare `hint` gives the word."""

    def __init__(self, get_hint: Callable[[int], Hint], notify: Callable[[str], None]) -> None:
        self._get_hint, self._notify, self._asked_bare = get_hint, notify, False

    def answer(self, line: str) -> int | None:
        """Show the hint that `line` asks for and return its step, or return `None` if it asks for none."""
        if not (asked := re.fullmatch(r"(?:hint|\?)(?![a-z])\s*(.*)", line)):
            return None
        if asked[1] not in ("", "1", "2", "3", "4"):
            raise HistoryError(f"There is no hint {asked[1][:20]!r}", fix="type hint 1, 2, 3 or 4")
        step = int(asked[1] or (WORD_STEP if self._asked_bare else 1))
        text = hint_text(self._get_hint(step))
        if not (asked[1] or self._asked_bare):
            self._asked_bare = True
            text += "\nType hint 2 or hint 3 for a little more, or hint once more for a word to play."
        self._notify(text)
        return step
