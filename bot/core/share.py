"""Writing a game's share text, in the form that its site uses."""

from itertools import zip_longest

from autordle.configs.rules import Rules
from autordle.solvers.loop import Game
from autordle.wordlists import WORD_LENGTH

TURNS = [f"{digit}\ufe0f\u20e3" for digit in range(1, 10)] + list("🔟🕚🕛🕐🕑🕒🕓")
"""The emoji that stand for turns 1 to 16."""


def share_text(
    game: Game, number: int | None, *, hard: bool = False, practice: bool = False, emoji: bool = True
) -> str:
    """Return the share text of a game. A `practice` game gets neither the day's title nor its number."""
    rules = game.rules
    # Wordle's absent letter is black. Quordle's is white, as there black fills the rows after a board was solved.
    squares = str.maketrans("gyb-", "Gy. " if not emoji else "🟩🟨⬛⬛" if rules.boards == 1 else "🟩🟨⬜⬛")
    grids, title = game.grids, _title(rules, number, practice, emoji)
    if rules.boards == 1:
        result = f"{len(game.history) if game.won else 'X'}/{rules.guesses}{'*' if hard else ''}"
        return "\n".join([f"{title} {result}", "", *(row.translate(squares) for row in grids[0])])
    marks, pairs = [_turn_mark(row, emoji) for row in game.solved_at], range(0, rules.boards, 2)
    lines = [title, *(("" if emoji else " ").join(marks[first : first + 2]) for first in pairs)]
    if not rules.share_grids:
        return "\n".join([*lines, f"Score: {site_score(game)}"])
    if rules.share_line and not practice:
        lines.append(rules.share_line)
    for first in pairs:
        rows = zip_longest(*grids[first : first + 2], fillvalue="-" * WORD_LENGTH)
        lines += ["", *(" ".join(pair).translate(squares).rstrip() for pair in rows)]
    return "\n".join(lines)


def _title(rules: Rules, number: int | None, practice: bool, emoji: bool) -> str:
    if practice or not rules.daily:
        return f"Practice {rules.title.removesuffix(' Practice')}"
    badge = rules.badge if emoji else ""
    numbered = rules.share_number.format(number) if number is not None else ""
    return " ".join(filter(None, [badge, rules.heading or rules.title, numbered]))


def site_score(game: Game) -> int:
    """Return the score that Octordle shows. In Rescue it is the boards solved plus, after a win, the unused guesses."""
    if not game.rules.prefilled:
        return game.score
    solved = sum(row is not None for row in game.solved_at)
    return solved + (game.rules.guesses - len(game.history) if game.won else 0)


def _turn_mark(row: int | None, emoji: bool) -> str:
    """Return the symbol for the row on which a board was solved, or for a missed board."""
    if emoji and (row is None or row <= len(TURNS)):
        return "🟥" if row is None else TURNS[row - 1]
    return str(row or "X")
