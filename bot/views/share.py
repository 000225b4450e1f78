"""Each game's share text, in its site's form."""

from itertools import zip_longest

from autordle.solvers.history import clues_of
from autordle.solvers.loop import Game

_SQUARES = str.maketrans({"g": "🟩", "y": "🟨", "b": "⬛"})
_LETTERS = str.maketrans({"g": "G", "y": "y", "b": "."})
_TURNS = [f"{digit}\ufe0f\u20e3" for digit in range(1, 10)] + list("🔟🕚🕛🕐🕑🕒🕓")


def share_text(game: Game, number: int | None, *, hard: bool = False, emoji: bool = True) -> str:
    rules = game.rules
    squares = _SQUARES if emoji else _LETTERS
    grids = [
        [colours.translate(squares) for _, colours in clues_of(game.history, board)] for board in range(rules.boards)
    ]
    if rules.boards == 1:
        outcome = f"{len(game.history) if game.won else 'X'}/{rules.guesses}{'*' if hard else ''}"
        return "\n".join(
            [" ".join([rules.title, *([] if number is None else [f"{number:,}"]), outcome]), "", *grids[0]]
        )
    kind = {"daily": "Daily", "practice": "Practice", "weekly": "Weekly"}.get(rules.mode, f"Daily {rules.mode.title()}")
    sign = "#" if rules.game == "octordle" else ""
    lines = [f"{kind} {rules.game.title()}" + ("" if number is None else f" {sign}{number}")]
    marks = [_mark(row, emoji) for row in game.solved_at]
    lines += [("" if emoji else " ").join(marks[first : first + 2]) for first in range(0, rules.boards, 2)]
    if rules.game == "octordle":
        lines.append(f"Score: {site_score(game)}")
    else:
        blank = ("⬜" if emoji else " ") * 5
        for first in range(0, rules.boards, 2):
            lines += [
                "",
                *(" ".join(pair).rstrip() for pair in zip_longest(*grids[first : first + 2], fillvalue=blank)),
            ]
    return "\n".join(lines)


def site_score(game: Game) -> int:
    """Octordle's score. Rescue counts boards solved, plus unused guesses when all are."""
    if not game.rules.prefilled:
        return game.score
    solved = sum(row is not None for row in game.solved_at)
    return solved + (game.rules.guesses - len(game.history) if game.won else 0)


def _mark(row: int | None, emoji: bool) -> str:
    if emoji and (row is None or row <= len(_TURNS)):
        return "🟥" if row is None else _TURNS[row - 1]
    return str(row or "X")
