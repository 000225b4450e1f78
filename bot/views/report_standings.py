"""The report's standings tab: for each game a table, a chart for each player, and the days."""

import math
from datetime import date
from statistics import fmean

from autordle.bot.analysis.standings import Standing, Standings, UnknownDays
from autordle.bot.views.report_days import span, spans, widest
from autordle.bot.views.standings import unknown_days_text
from autordle.configs.rules import Rules, games

_WINDOW = 14
"""A point on a chart is the mean of this many of the player's days."""


def standings_section(standings: Standings) -> dict[str, object]:
    """Return the values for the template of the standings tab."""
    modes = [
        _mode_values(rules, rows, standings.unknown.get(rules))
        for game in games().values()
        for rules in game.values()
        if (rows := [row for row in standings.rows if row.rules == rules]) or rules in standings.unknown
    ]
    days = sorted({one.day for row in standings.rows for one in row.days})
    heading = {"title": "Standings", "kind": "against the bot", "span": span(days)}
    return {"template": "standings.html", **heading, "modes": modes, "window": _WINDOW}


def _mode_values(rules: Rules, rows: list[Standing], unknown: UnknownDays | None) -> dict[str, object]:
    """Return the template's values for one mode."""
    bot = {one.day: one.bot_turns for row in rows for one in row.days}
    days, months = sorted(bot), dict[date, list[tuple[int, date]]]()
    for place, day in enumerate(days):
        months.setdefault(day.replace(day=1), []).append((place, day))
    shared = sorted(((row, one) for row in rows for one in row.days), key=lambda pair: pair[1].day)
    return {
        "rules": rules,
        "rows": rows,
        "bot": bot,
        "days": days,
        "turns": [{one.day: one.turns for one in row.days} for row in rows],
        "months": [*months.items()][::-1],
        "widest": widest(shared, lambda pair: abs(pair[1].turns - pair[1].bot_turns)),
        "chart": _chart(rows, days) if rows else None,
        "left_out": unknown and (len(unknown.days), spans(unknown.days, rules.days), unknown_days_text(unknown)),
    }


def _chart(rows: list[Standing], days: list[date]) -> dict[str, object]:
    """Return every player's line, on one scale of whole guesses. Points are in percent, from the chart's top left."""
    trends = [_trend(row) for row in rows]
    gaps = [gap for trend in trends for gap in trend.values()]
    low, high = min(-1, math.floor(min(gaps))), max(1, math.ceil(max(gaps)))
    length = (days[-1] - days[0]).days

    def across(day: date) -> float:
        return round(100 * (day - days[0]).days / length, 2) if length else 50

    def down(gap: float) -> float:
        return round(100 * (high - gap) / (high - low), 2)

    lines = [[f"{across(day)},{down(gap)}" for day, gap in trend.items()] for trend in trends]
    return {"low": low, "high": high, "zero": down(0), "lines": lines}


def _trend(row: Standing) -> dict[date, float]:
    """Return a player's moving average of the gap to the bot, for each of their days."""
    gaps = [one.turns - one.bot_turns for one in row.days]
    return {one.day: fmean(gaps[max(0, count - _WINDOW) : count]) for count, one in enumerate(row.days, 1)}
