"""The report's standings tab: for each game a table, a chart for each player, and the days."""

import math
from datetime import date
from statistics import fmean

from autordle.bot.analysis.differences import widest
from autordle.bot.analysis.standings import Standing, Standings, Table, UnknownDays
from autordle.bot.core.spans import span, spans
from autordle.bot.views.standings import RANKING_KEY, unknown_days_text

_WINDOW = 14
"""A point on a chart is the mean of this many of the player's days."""


def standings_section(standings: Standings) -> dict[str, object]:
    """Return the values for the template of the standings tab."""
    return {
        "template": "standings.html",
        "tab": "standings",
        "title": "Standings",
        "kind": "with the bot",
        "span": span(sorted(day for table in standings.tables for day in table.days)),
        "key": " ".join(RANKING_KEY),
        "modes": [_mode_values(table, standings.unknown.get(table.rules)) for table in standings.tables],
        "window": _WINDOW,
    }


def _mode_values(table: Table, unknown: UnknownDays | None) -> dict[str, object]:
    """Return the template's values for one mode."""
    months: dict[date, list[tuple[int, date]]] = {}
    for place, day in enumerate(table.days):
        months.setdefault(day.replace(day=1), []).append((place, day))
    compared = [row for row in table.rows if row.days]
    shared = sorted(((row, one) for row in compared for one in row.days), key=lambda pair: pair[1].day)
    return {
        "rules": table.rules,
        "table": table,
        "compared": compared,
        "months": [*months.items()][::-1],
        "widest": widest(shared, lambda pair: abs(pair[1].turns - pair[1].bot_turns)),
        "chart": _chart(compared, shared[0][1].day, shared[-1][1].day) if compared else None,
        "left_out": unknown and (spans(unknown.days, table.rules.days), unknown_days_text(unknown)),
    }


def _chart(rows: list[Standing], first: date, last: date) -> dict[str, object]:
    """Return every player's line, on one scale of whole guesses. Points are in percent, from the chart's top left."""
    trends = [_trend(row) for row in rows]
    gaps = [gap for trend in trends for gap in trend.values()]
    low, high = min(-1, math.floor(min(gaps))), max(1, math.ceil(max(gaps)))
    length = (last - first).days

    def across(day: date) -> float:
        return round(100 * (day - first).days / length, 2) if length else 50

    def down(gap: float) -> float:
        return round(100 * (high - gap) / (high - low), 2)

    lines = [[f"{across(day)},{down(gap)}" for day, gap in trend.items()] for trend in trends]
    return {"low": low, "high": high, "zero": down(0), "lines": lines, "ends": (first, last)}


def _trend(row: Standing) -> dict[date, float]:
    """Return a player's moving average of the gap to the bot, for each of their days."""
    gaps = [one.turns - one.bot_turns for one in row.days]
    return {one.day: fmean(gaps[max(0, count - _WINDOW) : count]) for count, one in enumerate(row.days, 1)}
