"""Each player against the bot, on the days that both played."""

import math
import statistics
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from autordle.bot.analysis.bot_scores import BotScores
from autordle.bot.answers.known import day_of
from autordle.bot.core.slot import Source
from autordle.bot.core.text import without_mentions
from autordle.bot.store.journal import Journal
from autordle.bot.store.results import ME, ResultStore, turns_of
from autordle.configs.rules import Rules, games


class SharedDay(NamedTuple):
    """For both, a loss counts as the limit plus one."""

    day: date
    turns: int
    bot_turns: int


@dataclass(frozen=True)
class Standing:
    player: str
    rules: Rules
    assisted: bool
    """These are the player's games with `assist`'s advice, which are kept apart from the others."""
    days: list[SharedDay]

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
        """The gap's standard error, which one day does not have."""
        if (count := len(self.days)) < 2:
            return None
        gap = self.gap
        return math.sqrt(sum((one.turns - one.bot_turns - gap) ** 2 for one in self.days) / (count - 1) / count)

    def as_json(self) -> dict[str, object]:
        counts = {"days": len(self.days), "ahead": self.ahead, "tied": self.tied, "behind": self.behind}
        figures = {"gap": round(self.gap, 4), "error": self.error and round(self.error, 4), "assisted": self.assisted}
        return {"player": self.player, "game": self.rules.game, "mode": self.rules.mode, **counts, **figures}


@dataclass(frozen=True)
class Standings:
    rows: list[Standing]
    """By game and mode, and in each the best first."""
    unknown: dict[Rules, list[date]]
    """The days that somebody played, and for which the bot has no result."""


class _Score(NamedTuple):
    turns: int
    assisted: bool


PeoplesDays = dict[Rules, dict[tuple[str, date], _Score]]
"""For each mode, each player's score on each day."""


def peoples_days(
    journal: Journal,
    modes: Collection[Rules] | None = None,
    days: Callable[[Rules], Collection[date] | None] = lambda _: None,
) -> PeoplesDays:
    """Imported results, and the games that were told to `assist`. `modes` and `days` narrow them, unless `None`."""
    with closing(ResultStore()) as store:
        imported, me = store.results(), store.name_of(ME)
    played: PeoplesDays = {rules: {} for game in games().values() for rules in game.values() if rules.daily}
    for result in imported:
        played[result.rules][result.player, result.day] = _Score(result.turns, assisted=False)
    for rules, scores in played.items():
        told = journal.games(rules, Source.ASSIST) if modes is None or rules in modes else []
        for stored in told:
            if not (day := day_of(stored)):
                continue
            own = _Score(turns_of(rules, stored.outcome.game.solved_at), bool(stored.outcome.advised))
            key = me, rules.first_day(day)
            if stored.finished:
                scores.setdefault(key, own)
            # Advice counts even if the last rows were never told, and the result came by the chat.
            if key in scores and own.assisted and (not stored.finished or own.turns == scores[key].turns):
                scores[key] = scores[key]._replace(assisted=True)
    chosen: PeoplesDays = {}
    for rules, scores in played.items():
        if scores and (modes is None or rules in modes):
            wanted = days(rules)
            chosen[rules] = {key: score for key, score in scores.items() if wanted is None or key[1] in wanted}
    return {rules: scores for rules, scores in chosen.items() if scores}


def standings_of(played: Mapping[Rules, Mapping[tuple[str, date], _Score]], bot: BotScores) -> Standings:
    """`played` comes from `peoples_days`."""
    rows, unknown = [], {}
    for rules, scores in played.items():
        days = {day for _, day in scores}
        bot_turns = bot.on(rules, days)
        shared: dict[tuple[str, bool], list[SharedDay]] = {}
        for (player, day), (turns, assisted) in scores.items():
            if day in bot_turns:
                shared.setdefault((player, assisted), []).append(SharedDay(day, turns, bot_turns[day]))
        own = [Standing(player, rules, assisted, sorted(both)) for (player, assisted), both in shared.items()]
        rows += sorted(own, key=lambda row: (row.assisted, row.gap, row.player))
        if lacking := sorted(days - bot_turns.keys()):
            unknown[rules] = lacking
    return Standings(rows, unknown)


def share_of(standings: Standings) -> str:
    """A line for each game, to paste into a chat. It pings nobody, and gives nothing away."""
    lines: dict[Rules, list[str]] = {}
    for row in standings.rows:
        name = without_mentions(row.player) + (" (assisted)" if row.assisted else "")
        lines.setdefault(row.rules, []).append(f"{name} {row.gap:+z.2f} ({row.ahead}-{row.tied}-{row.behind})")
    heading = "Guesses more than the bot (days ahead-tied-behind)"
    return (
        "\n".join([heading, *(f"{rules.title}: {', '.join(parts)}" for rules, parts in lines.items())]) if lines else ""
    )
