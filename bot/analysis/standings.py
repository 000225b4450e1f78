"""Comparing players with each other and with the bot. A loss counts as the limit plus one."""

import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from autordle.bot.analysis.differences import Paired, winners
from autordle.bot.analysis.ranking import RANKING_RULE, adjusted_means, days_needed, ranks, shared_days
from autordle.bot.core.spans import latest_spans, span
from autordle.bot.core.text import counted, listed, ordinal, without_mentions
from autordle.bot.inputs.share_text import parse_shares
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
    """One row of the standings: a player's games in one mode."""

    player: str
    rules: Rules
    turns: Mapping[date, int]
    """The player's guesses on every day that they played."""
    days: tuple[SharedDay, ...]
    """The days that the bot played too, in order."""
    assisted: bool = False
    """The row holds the player's games with `assist`'s advice, which are compared only with the bot's."""
    shared: int = 0
    """The number of the player's days that another person or the bot played too."""
    adjusted: float | None = None
    """The mean that decides the rank, in which the difficulty of the player's days is allowed for."""
    rank: int | None = None
    """A row that is assisted, or has too few shared days, has no rank."""
    firsts: int = 0
    """The number of days on which the player was a winner among two or more people."""
    won_latest: bool = False

    @property
    def wins(self) -> int:
        """The number of puzzles that the player solved."""
        return sum(turns <= self.rules.guesses for turns in self.turns.values())

    @property
    def mean(self) -> float:
        return statistics.fmean(self.turns.values())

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
    def _paired(self) -> Paired:
        return Paired([one.turns - one.bot_turns for one in self.days])

    @property
    def gap(self) -> float | None:
        """The player's mean guesses less the bot's, or `None` if they have no day in common."""
        return self._paired.mean if self.days else None

    @property
    def error(self) -> float | None:
        """The gap's standard error, or `None` if there are fewer than two days."""
        return self._paired.error

    def as_json(self) -> dict[str, object]:
        gap, error = self.gap, self.error
        return {
            **{"player": self.player, "game": self.rules.game, "mode": self.rules.mode},
            **{"days": len(self.days), "ahead": self.ahead, "tied": self.tied, "behind": self.behind},
            **{"gap": gap and round(gap, 4), "error": error and round(error, 4), "assisted": self.assisted},
            **{"rank": self.rank, "played": len(self.turns), "wins": self.wins, "mean": round(self.mean, 4)},
            **{"adjusted": self.adjusted, "shared": self.shared, "firsts": self.firsts, "won_latest": self.won_latest},
        }


@dataclass(frozen=True)
class LatestDay:
    """The last day that anybody played without advice."""

    day: date
    winners: tuple[str, ...]
    """The people who took the fewest guesses. There are none if everybody lost."""
    turns: int
    bot_turns: int | None


@dataclass(frozen=True)
class Table:
    """The standings of one mode."""

    rules: Rules
    rows: tuple[Standing, ...]
    """The ranked players come first, best first, then those with too few shared days, then the assisted games."""
    bot_turns: Mapping[date, int]
    needed: int
    """The number of shared days that earns a rank."""
    latest: LatestDay | None

    @property
    def days(self) -> list[date]:
        """The days that anybody played, in order."""
        return sorted({day for row in self.rows for day in row.turns})

    @property
    def groups(self) -> dict[str, list[Standing]]:
        """The rows under headings that say why they have no rank. The heading of the ranked rows is empty."""
        groups: dict[str, list[Standing]] = {}
        needed = counted(self.needed, "shared day" if self.rules.days == 1 else "shared puzzle")
        for row in self.rows:
            reason = "took advice" if row.assisted else f"needs {needed}"
            groups.setdefault("" if row.rank else f"Not ranked ({reason})", []).append(row)
        return groups

    def latest_text(self, name: Callable[[str], str] = str) -> str:
        """Return a sentence that says who won the latest day, or "" if there is none. `name` spells each name."""
        if not (latest := self.latest):
            return ""
        result = f"{listed([*map(name, latest.winners)])} won in {latest.turns}" if latest.winners else "everybody lost"
        if latest.bot_turns:
            result += "; the bot " + ("lost" if latest.bot_turns > self.rules.guesses else f"took {latest.bot_turns}")
        return f"Latest, {span([latest.day])}: {result}."


@dataclass(frozen=True)
class UnknownDays:
    """The days of one mode that somebody played, and for which the bot has no score because it lacks the answers."""

    rules: Rules
    days: tuple[date, ...]
    command: str | None
    """The autordle command that would get the answers of the past ones, without the word "autordle"."""
    has_today: bool
    """One of the days is today's puzzle, whose answers the bot can only get by playing it."""


@dataclass(frozen=True)
class Standings:
    tables: tuple[Table, ...] = ()
    unknown: Mapping[Rules, UnknownDays] = field(default_factory=dict)

    @property
    def rows(self) -> tuple[Standing, ...]:
        return tuple(row for table in self.tables for row in table.rows)

    @property
    def is_empty(self) -> bool:
        """Whether nobody has a result in the requested modes and days."""
        return not self.tables

    def share_text(self) -> str:
        """Return a text to paste into a chat. It mentions nobody, gives no answer away, and holds no result."""
        text = self._share_text(without_mentions)
        # Names can spell out a result, alone or together, but not without punctuation or emoji.
        return self._share_text(lambda name: re.sub(r"[^\w ]", "?", name)) if parse_shares(text) else text

    def _share_text(self, name: Callable[[str], str]) -> str:
        parts = []
        for table in self.tables:
            lines = [f"{table.rules.title} standings, {span(table.days)}", table.latest_text(name)]
            for heading, rows in table.groups.items():
                lines += [heading and f"{heading}:", *(_share_line(row, name(row.player)) for row in rows)]
            if unknown := self.unknown.get(table.rules):
                lines.append(f"Not compared with the bot: {latest_spans(unknown.days, table.rules.days)}.")
            parts.append("\n".join(filter(None, lines)))
        return "\n\n".join([*parts, RANKING_RULE] if any(row.rank for row in self.rows) else parts)


def _share_line(row: Standing, name: str) -> str:
    """Return a player's line. Its rank is written as "1st", since chat programs renumber lines that start with "1."."""
    line = f"{name}: average {row.mean:.2f} guesses, solved {row.wins:,} of {len(row.turns):,}"
    beaten = f", beat the bot in {row.ahead:,}" if row.ahead else ""
    return (f"{ordinal(row.rank)} " if row.rank else "") + line + beaten


def table_of(rules: Rules, scores: Scores, bot_turns: Mapping[date, int]) -> Table:
    """Return one mode's standings. The bot has no rank, but its scores help to tell how hard each day was."""
    unaided: dict[str, dict[date, int]] = {}
    advised: dict[str, dict[date, int]] = {}
    by_day: dict[date, dict[str, int]] = {}
    for (player, day), (turns, assisted) in sorted(scores.items()):
        (advised if assisted else unaided).setdefault(player, {})[day] = turns
        if not assisted:
            by_day.setdefault(day, {})[player] = turns

    everyone = [*unaided.values(), bot_turns]
    in_common, adjusted = shared_days(everyone), dict(zip(unaided, adjusted_means(everyone), strict=False))
    shared = {player: len(in_common.intersection(played)) for player, played in unaided.items()}
    needed = days_needed(max(shared.values(), default=0))
    rank = ranks({player: mean for player, mean in adjusted.items() if mean is not None and shared[player] >= needed})
    firsts = Counter(player for turns in by_day.values() if len(turns) > 1 for player in winners(turns, rules.guesses))
    latest = None
    if last := max(by_day, default=None):
        best = tuple(winners(by_day[last], rules.guesses))
        latest = LatestDay(last, best, min(by_day[last].values()), bot_turns.get(last))

    def against_bot(played: Mapping[date, int]) -> tuple[SharedDay, ...]:
        return tuple(SharedDay(day, turns, bot_turns[day]) for day, turns in played.items() if day in bot_turns)

    rows = [
        Standing(
            player,
            rules,
            played,
            against_bot(played),
            shared=shared[player],
            adjusted=adjusted[player],
            rank=rank.get(player),
            firsts=firsts[player],
            won_latest=latest is not None and player in latest.winners,
        )
        for player, played in unaided.items()
    ]
    rows.sort(key=lambda row: (row.rank or math.inf, -row.shared))
    rows += [Standing(player, rules, played, against_bot(played), assisted=True) for player, played in advised.items()]
    return Table(rules, tuple(rows), bot_turns, needed, latest)
