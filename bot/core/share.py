"""Writing a game's share text, in the form that its site uses."""

from itertools import zip_longest

from autordle.configs.rules import Rules
from autordle.solvers.loop import Game
from autordle.wordlists import WORD_LENGTH

TURNS = [f"{digit}\ufe0f\u20e3" for digit in range(1, 10)] + list("🔟🕚🕛🕐🕑🕒🕓")
"""The emoji that stand for turns 1 to 16."""
_LONG_MARKS_A_LINE = 4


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
    marks, is_long = [_turn_mark(rules, row, emoji) for row in game.solved_at], has_long_marks(rules)
    across, gap = _LONG_MARKS_A_LINE if is_long else 2, " " if is_long or not emoji else ""
    lines = [title, *(gap.join(marks[first : first + across]) for first in range(0, rules.boards, across))]
    if not rules.share_grids:
        return "\n".join([*lines, f"Score: {site_score(game)}"])
    if rules.share_line and not practice:
        lines.append(rules.share_line)
    for first in range(0, rules.boards, 2):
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


def has_long_marks(rules: Rules) -> bool:
    """Return whether a game has more turns than there are emoji for, so that each turn is written as two digits."""
    return rules.guesses > len(TURNS)


def _turn_mark(rules: Rules, row: int | None, emoji: bool) -> str:
    """Return the symbol for the row on which a board was solved, or for a missed board."""
    if has_long_marks(rules):
        digits = f"{row:02}" if row else "XX"
        return "".join("🟥" if digit == "X" else f"{digit}\ufe0f\u20e3" for digit in digits) if emoji else digits
    return (TURNS[row - 1] if row else "🟥") if emoji else str(row or "X")
