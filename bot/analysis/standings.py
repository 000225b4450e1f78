"""Comparing each player with the bot, on the days that both played. A loss counts as the limit plus one."""

import math
import statistics
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from autordle.bot.core.text import without_mentions
from autordle.configs.rules import Rules


class Score(NamedTuple):
    turns: int
    assisted: bool


Scores = dict[tuple[str, date], Score]
"""The scores in one mode, by player and day."""


class SharedDay(NamedTuple):
    """The guesses that a player and the bot took on one day."""

    day: date
    turns: int
    bot_turns: int


@dataclass(frozen=True)
class Standing:
    """One row of the standings: a player against the bot, in one mode."""

    player: str
    rules: Rules
    assisted: bool
    """The row holds the player's games with `assist`'s advice, which are kept apart from their others."""
    days: tuple[SharedDay, ...]

    @property
    def ahead(self) -> int:
        return sum(one.turns < one.bot_turns for one in self.days)

    @property
    def tied(self) -> int:
        return sum(one.turns == one.bot_turns for one in self.days)

    @property
    def behind(self) -> int:
        return sum(one.turns > one.bot_turns for one in self.days)

    @property
    def gap(self) -> float:
        """The player's mean guesses less the bot's."""
        return statistics.fmean(one.turns - one.bot_turns for one in self.days)

    @property
    def error(self) -> float | None:
        """The gap's standard error, or `None` if there is only one day."""
        if (count := len(self.days)) < 2:
            return None
        gap = self.gap
        return math.sqrt(sum((one.turns - one.bot_turns - gap) ** 2 for one in self.days) / (count - 1) / count)

    def as_json(self) -> dict[str, object]:
        counts = {"days": len(self.days), "ahead": self.ahead, "tied": self.tied, "behind": self.behind}
        figures = {"gap": round(self.gap, 4), "error": self.error and round(self.error, 4), "assisted": self.assisted}
        return {"player": self.player, "game": self.rules.game, "mode": self.rules.mode, **counts, **figures}


@dataclass(frozen=True)
class UnknownDays:
    """The days of one mode that somebody played, and for which the bot has no score because it lacks the answers."""

    rules: Rules
    days: tuple[date, ...]
    commands: tuple[str, ...]
    """The autordle commands that would get those answers, without the word "autordle"."""


@dataclass(frozen=True)
class Standings:
    rows: tuple[Standing, ...] = ()
    """The rows are grouped by mode, and in each mode the best player comes first."""
    unknown: Mapping[Rules, UnknownDays] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        """Whether nobody has a result in the requested modes and days."""
        return not (self.rows or self.unknown)

    def share_text(self) -> str:
        """Return a line for each mode, to paste into a chat. It mentions nobody, and gives no answer away."""
        by_mode: dict[Rules, list[str]] = {}
        for row in self.rows:
            name = without_mentions(row.player) + (" (assisted)" if row.assisted else "")
            by_mode.setdefault(row.rules, []).append(f"{name} {row.gap:+z.2f} ({row.ahead}-{row.tied}-{row.behind})")
        lines = [f"{rules.title}: {', '.join(parts)}" for rules, parts in by_mode.items()]
        return "\n".join(["Guesses more than the bot (days ahead-tied-behind)", *lines]) if lines else ""


def rank_players(rules: Rules, scores: Scores, bot_turns: Mapping[date, int]) -> list[Standing]:
    """Return one mode's rows, best first, with assisted games after the others. Days that the bot lacks are skipped."""
    shared: dict[tuple[str, bool], list[SharedDay]] = {}
    for (player, day), (turns, assisted) in scores.items():
        if day in bot_turns:
            shared.setdefault((player, assisted), []).append(SharedDay(day, turns, bot_turns[day]))
    rows = [Standing(player, rules, assisted, tuple(sorted(days))) for (player, assisted), days in shared.items()]
    return sorted(rows, key=lambda row: (row.assisted, row.gap, row.player))
