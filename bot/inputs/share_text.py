"""The text that a site offers for sharing, as people paste it."""

import re
from collections.abc import Iterable

from autordle.bot.inputs.colours import BoardColours, colours_in, with_squares
from autordle.bot.inputs.dates import number_in
from autordle.configs.rules import Rules, games
from autordle.solvers.colours import SOLVED
from autordle.solvers.errors import HistoryError
from autordle.wordlists import WORD_LENGTH

_SQUARES = re.compile("[🟩🟧🟨🟦⬛⬜]")
_FILLER = "⬛" * WORD_LENGTH


def no_colours() -> HistoryError:
    return HistoryError("Octordle's share text holds no colours", fix="give a screenshot with --image, or type them")


def titled(line: str) -> Rules | None:
    """The game whose share text begins with this line."""
    for rules in (rules for modes in games().values() for rules in modes.values()):
        heading = rules.heading or rules.title if rules.daily else f"Practice {rules.game}"
        number_follows = r"(?= +#?\d)" if rules.daily else ""
        if re.search(rf"\b{heading}\b{number_follows}", line, re.IGNORECASE):
            return rules
    return None


def numbered(title: str) -> tuple[int | None, bool]:
    """The puzzle's number in a title, and whether it has hard mode's star."""
    digits = re.search(r"(?<= )#?(\d{1,3}(?:[,. \u00a0\u202f]\d{3})|\d{1,7})(?![\d/])", title)
    return number_in(digits[1]) if digits else None, bool(re.search(r"/\d\\?\*", title))


def squares_in(line: str) -> str:
    return "".join(_SQUARES.findall(with_squares(line)))


def grids_in_text(lines: Iterable[str], rules: Rules, turns: int) -> list[BoardColours]:
    """Each board's rows so far, in a game of so many turns. Lines without squares are passed over."""
    abreast = min(rules.boards, 2)
    grids: list[BoardColours] = []
    height = 0
    for line in lines:
        _check_title(line, rules)
        if not (squares := squares_in(line)):
            continue
        # Chat programs drop the blank line between Quordle's pairs of boards.
        solved = all(grid[-1:] == [SOLVED] for grid in grids[-abreast:])
        if len(grids) < rules.boards and (solved or height == turns):
            grids, height = [*grids, *([] for _ in range(abreast))], 0
        height += 1
        if len(squares) != abreast * WORD_LENGTH:
            raise HistoryError(
                f"Row {height} of the share text has {len(squares)} squares "
                f"and {rules.title}'s has {abreast * WORD_LENGTH}",
                fix="paste it as the site gives it",
            )
        for grid, start in zip(grids[-abreast:], range(0, len(squares), WORD_LENGTH), strict=True):
            # With several boards, an absent letter is white. A black row is padding, for a board that shows nothing on
            # that turn.
            entry = squares[start : start + WORD_LENGTH]
            if not (abreast > 1 and entry == _FILLER and (SOLVED in grid or rules.sequence)):
                grid.append(colours_in(entry, f"Row {height}"))
    return grids


def _check_title(line: str, rules: Rules) -> None:
    named = titled(line)
    if named and named.game == "octordle":
        raise no_colours()
    if named and named != rules and (named.daily or named.game != rules.game):
        command = f"assist {named.game}" if named.mode == "daily" else f"assist {named.game} --mode {named.mode}"
        raise HistoryError(f"That is the share text of {named.title}, not of {rules.title}", fix=f"run `{command}`")


def is_whole(grids: list[BoardColours], rules: Rules, turns: int) -> bool:
    """Whether the grids reach the last turn, and every board that can be seen is there."""
    shown = [grid for grid in grids if grid]
    if not shown or max(map(len, shown)) < turns or any(len(grid) < turns and grid[-1] != SOLVED for grid in shown):
        return False
    return len(shown) >= rules.boards or (rules.sequence and (shown[-1][-1] != SOLVED or turns == rules.guesses))
