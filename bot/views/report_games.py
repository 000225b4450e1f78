"""The games as the report's script reads them, and the buttons that open them."""

import re
from collections import Counter
from dataclasses import dataclass

from autordle.bot.analysis.words_left import opening_turns
from autordle.bot.core.stats import winning_lengths
from autordle.bot.home.report_games import ReportGame
from autordle.configs.rules import Rules

_TONES = 5


@dataclass(frozen=True)
class Cell:
    """A button that opens a game."""

    index: int
    mark: str
    tone: str
    label: str


class GameData:
    """Collects the data from which the report's script draws each game. A tab's games are added in order of day.

    A spoiler is folded away until the reader asks for it. With `withholds_spoilers`, its rows are not in the page.
    """

    def __init__(self, *, withholds_spoilers: bool = False) -> None:
        self._withholds_spoilers = withholds_spoilers
        self.entries: list[dict[str, object]] = []
        self._sizes: Counter[str] = Counter()

    def add(self, shown: ReportGame, who: str, tab: str, puzzle: str) -> Cell:
        """Add a game, and return its button. The games of one `tab` and `puzzle` open side by side.

        A game's address is made of those two names, so that it leads to the same game in a page that is written later.
        """
        group = f"{tab}/{puzzle}"
        self._sizes[group] += 1
        outcome, needed = shown.outcome, shown.needed
        game, day = outcome.game, outcome.day
        rules, length = game.rules, len(game.history)
        if game.won:
            mark, tone, result = str(length), tone_of(length, rules), f"won in {length}"
        elif needed:
            mark, tone, result = f"lost, needed {needed}", "lost", f"lost, needed {needed}"
        else:
            mark, tone, result = ("X", "lost", "lost") if game.over else ("…", "open", "unfinished")
        dated = f"{day:%A} {day.day} {day:%B %Y}" if day else "Undated"
        opens, is_withheld = opening_turns(game), shown.is_spoiler and self._withholds_spoilers
        boards = [
            {
                "answer": answer,
                "opens": opens[board],
                "solved": game.solved_at[board],
                "colours": " ".join([row.colours[board] or "" for row in game.history]).rstrip(),
                "left": [" ".join([str(total), *likeliest]) for total, likeliest in shown.words_left[board]],
            }
            for board, answer in enumerate(shown.answers)
        ]
        self.entries.append(
            {
                "tab": tab,
                "group": group,
                "address": f"{group}/{self._sizes[group]}",
                "spoiler": shown.is_spoiler,
                "withheld": is_withheld,
                "title": rules.title + (f" #{outcome.number}" if outcome.number is not None else ""),
                "day": dated,
                "who": who,
                "result": result + (", hard mode" if outcome.hard else ""),
                "tone": tone,
                "limit": rules.guesses,
                "prefilled": rules.prefilled,
                "size": size_of(rules),
                "guesses": "" if is_withheld else " ".join(game.guesses),
                "boards": [] if is_withheld else boards,
            }
        )
        return Cell(len(self.entries) - 1, mark, tone, f"{dated}: {result}")


def slug(title: str) -> str:
    """Return a title as a part of the page's address, such as "quordle-chill"."""
    return re.sub("[^a-z0-9]+", "-", title.lower())


def size_of(rules: Rules) -> str:
    """Return the word by which the style sheet chooses how to lay out a game's boards."""
    return "many" if rules.boards > 4 else "few" if rules.boards > 1 else "one"


def tone_of(length: int, rules: Rules) -> str:
    """Return the CSS class that colours a win: from `t0` for the quickest possible to `t5` for one on the last row."""
    lengths = winning_lengths(rules)
    return f"t{min(_TONES, max(0, round(_TONES * (length - lengths.start) / max(1, len(lengths) - 1))))}"
