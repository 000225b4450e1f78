"""Turns the encoded tiles of a look into a history and a draft."""

import re
from itertools import zip_longest

from autordle.bot.page.look import Look
from autordle.bot.page.state import Ready
from autordle.configs.rules import Rules
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import Clues, History, Row, unsolved
from autordle.wordlists import WORD_LENGTH, is_word

_BLANK = "  " * WORD_LENGTH
_REFUSAL = re.compile(
    r"not (in|a|an|found)\b|invalid|unknown word|word list|must (be|contain|use)|hard mode", re.IGNORECASE
)


def boards_of(look: Look, rules: Rules, known: History = ()) -> Ready | None:
    """Return the boards that a look shows, or `None` if some are missing or they are changing, as during a reveal.

    `known` is the history from the last reading.
    """
    if len(look.boards) != rules.boards or not (rules.sequence or all(look.boards)):
        return None
    lines = list(zip_longest(*look.boards, fillvalue=_BLANK))
    while lines and set(lines[-1]) == {_BLANK}:
        lines.pop()
    rows: list[Row] = []
    draft, maybe_played = "", False
    for number, line in enumerate(lines):
        words = {tiles[0::2].rstrip() for tiles in line} - {""}
        states = [tiles[1::2].strip() for tiles in line]
        last = number == len(lines) - 1
        if len(words) != 1 or (" " in (word := words.pop()) and not last):
            return None
        was_known = number < len(known) and known[number].guess == word
        if last and not set("".join(states)) & set("gyb"):
            maybe_played = is_word(word) and "p" in "".join(states)
            if not (maybe_played and (was_known or look.finished)):
                draft = word
                break
        row = _played_row(word, states, rows, rules)
        if row is None:
            return None
        rows.append(row)
    history = _with_sequence_gaps_filled(rows, look, known, rules) if rules.sequence else tuple(rows)
    message = look.message if _REFUSAL.search(look.message) else ""
    return Ready(history, draft, message, maybe_played and bool(draft))


def tiles_of(clues: Clues) -> list[str]:
    """Return a board's played rows in the encoding of `Look.boards`."""
    return ["".join(map("".join, zip(guess, colours, strict=True))) for guess, colours in clues]


def _played_row(word: str, states: list[str], earlier: list[Row], rules: Rules) -> Row | None:
    """Return the row for `word` from its tiles' states on each board, or `None` if it is not fully revealed."""
    colours: list[str | None] = []
    for board, state in enumerate(states):
        solved = any(row.colours[board] == SOLVED for row in earlier)
        shows_nothing = not state.strip("t") if rules.sequence else solved
        if shows_nothing:
            colours.append(None)
        elif is_word(word) and len(state) == WORD_LENGTH and "t" not in state:
            colours.append(state.replace("p", "b"))
        else:
            return None
    return Row(word, tuple(colours)) if any(colours) else None


def _with_sequence_gaps_filled(rows: list[Row], look: Look, known: History, rules: Rules) -> History:
    """Return the history of a Sequence game, with the solved boards that the page has removed restored from `known`.

    If the game is finished, the last board's colours are dropped after its last all-green row.
    """
    grid = [list(row.colours) for row in rows]
    first_shown = next((board for board, tiles in enumerate(look.boards) if tiles), 0)
    for board in range(first_shown):
        for colours, old in zip(grid, known, strict=False):
            colours[board] = old.colours[board]
    was_open = unsolved(known, rules)[:1]
    if was_open and was_open[0] < first_shown and len(rows) == len(known) + 1:
        grid[-1][was_open[0]] = SOLVED  # The board vanished after the only new guess, so that guess solved it.
    green = [number for number, colours in enumerate(grid) if colours[-1] == SOLVED]
    if look.finished and green:
        for colours in grid[green[-1] + 1 :]:
            colours[-1] = None
    return tuple(Row(row.guess, tuple(colours)) for row, colours in zip(rows, grid, strict=True))
