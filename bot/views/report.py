"""The report's page. Figures and calendars are rendered here, and the page's script draws the games from data."""

import webbrowser
from calendar import Calendar
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from autordle.bot.analysis.differences import CONFIDENCE, leaders, widest
from autordle.bot.core.slot import Source
from autordle.bot.core.spans import span, spans
from autordle.bot.core.stats import Series, winning_lengths
from autordle.bot.core.text import counted, listed
from autordle.bot.home.report import Comparison, Report
from autordle.bot.home.report_games import ReportGame
from autordle.bot.views.bench import result_json
from autordle.bot.views.exports import write_text
from autordle.bot.views.html import render
from autordle.bot.views.output import Output
from autordle.bot.views.report_games import Cell, GameData, slug, tone_of
from autordle.bot.views.report_standings import standings_section
from autordle.configs.rules import Rules


@dataclass(frozen=True)
class _Round:
    """One puzzle, as each strategy played it."""

    place: int
    day: date | None
    cells: dict[str, Cell]
    leaders: list[str]
    difference: int


def show_report(output: Output, report: Report, file: Path, *, opens: bool) -> None:
    """Write the report's page to `file`, and say what it holds. With `opens`, show it in the user's browser."""
    with output.busy("Writing the page"):
        write_text(file, _render_page(report))
    compared = [*map(_comparison_json, report.comparisons)]
    standings = [row.as_json() for row in report.standings.rows]
    output.data({"file": str(file), "games": len(report.games), "comparisons": compared, "standings": standings})
    parts = [counted(len(report.games), "stored game")] if report.games else []
    parts += [] if report.standings.is_empty else ["the standings"]
    parts += [f"a comparison of {', '.join(one.rounds[0])}" for one in report.comparisons[:1]]
    is_open = opens and webbrowser.open(file.resolve().as_uri())
    if opens and not is_open:
        output.notify("No browser was found to open the page in.")
    output.show(f"Wrote {listed(parts)} to {file}{'' if is_open else '; open it in a browser'}.")


def _comparison_json(comparison: Comparison) -> dict[str, object]:
    results = [result_json(one, comparison.differences.get(one.strategy)) for one in comparison.summaries]
    return {"game": comparison.rules.game, "mode": comparison.rules.mode, "results": results}


def _render_page(report: Report) -> str:
    games = GameData()
    return render("report.html", sections=sections_of(report, games), games=games.entries, today=date.today())


def sections_of(report: Report, games: GameData) -> list[dict[str, object]]:
    """Return the template's values for each tab of a report, and add its games to `games`."""
    sections = [_comparison_section(one, report, games) for one in report.comparisons]
    sections += [] if report.standings.is_empty else [standings_section(report.standings)]
    return sections + [_series_section(one, report, games) for one in report.series]


def _series_section(series: Series, report: Report, games: GameData) -> dict[str, object]:
    """Return the template's values for the tab of one series of stored games: its totals and its calendar."""
    is_daily, tab = series.source == Source.DAILY, slug(f"{series.rules.title} {series.kind}")
    # A day's cell shows the game that its streak counts, or else the first that was finished.
    shown = {entry.outcome.day: entry for entry in [*reversed(series.counted), *series.by_day.values()]}
    cells: dict[date, Cell] = {}
    players: dict[str, None] = {}
    undated = []
    for entry in series.games:
        outcome = entry.outcome
        who = "a person" if outcome.player == "person" else outcome.strategy or "the bot"
        who += f" ({entry.profile})" if entry.profile else ""
        players[who] = None
        cell = games.add(report.games[entry.id], who, tab, str(outcome.day or "undated"))
        if not outcome.day:
            undated.append(cell)
        elif shown.setdefault(outcome.day, entry) is entry:
            cells[outcome.day] = cell
    last_day = report.last_days.get(series.rules, date.today())
    figures = series.figures(last_day)
    years: dict[int, list[tuple[date, list[date | None]]]] = {}
    for month in sorted({day.replace(day=1) for day in cells}, reverse=True):
        grid = [month.replace(day=day) if day else None for day in Calendar().itermonthdays(month.year, month.month)]
        years.setdefault(month.year, []).append((month, grid))
    return {
        "template": "series.html",
        "tab": tab,
        "title": series.rules.title,
        "kind": series.kind,
        "span": span([*cells]),
        "players": [*players],
        "figures": figures,
        "has_streaks": bool(series.by_day),
        "streak": "Current streak" if is_daily and last_day >= series.rules.first_day(date.today()) else "Last streak",
        "bars": _bars(figures.distribution, figures.played - figures.won, series.rules),
        "years": years,
        "cells": cells,
        "games_on": Counter(entry.outcome.day for entry in series.games),
        "undated": undated,
    }


def _comparison_section(comparison: Comparison, report: Report, games: GameData) -> dict[str, object]:
    """Return the template's values for the tab that compares strategies in one mode."""
    rules, compared_modes = comparison.rules, [one.rules for one in report.comparisons]
    tab = slug(f"{rules.title} compared")
    rounds = [_round(played, rules, tab, place, games) for place, played in enumerate(comparison.rounds)]
    ahead = Counter(name for one in rounds for name in one.leaders)
    months: dict[date | None, list[_Round]] = {}
    for one in rounds:
        months.setdefault(one.day and one.day.replace(day=1), []).append(one)
    entrants, most = [], 0
    for result in comparison.summaries:
        wins = dict.fromkeys(winning_lengths(rules), 0) | result.distribution
        bars = _bars({length: count for length, count in wins.items() if length <= rules.guesses}, result.losses, rules)
        most = max(most, *(count for _, count, _ in bars))
        entrants.append({"summary": result, "ahead": ahead[result.strategy], "bars": bars})
    return {
        "template": "contest.html",
        "tab": tab,
        "title": rules.title,
        "kind": "compared",
        "span": span([one.day for one in rounds]),
        "names": [one.strategy for one in comparison.summaries],
        "days": len(rounds),
        "level": sum(not one.leaders for one in rounds),
        "entrants": entrants,
        "differences": comparison.differences,
        "confidence": f"{CONFIDENCE:.0%}",
        "most": most,
        "months": [*months.items()][::-1],
        "widest": widest(rounds, lambda one: one.difference),
        # A mode whose days were all left out has no tab of its own to say so.
        "left_out": [
            (mode.title, len(days), spans(days, mode.days))
            for mode, days in report.left_out.items()
            if mode == rules or mode not in compared_modes
        ],
    }


def _round(played: Mapping[str, ReportGame], rules: Rules, tab: str, place: int, games: GameData) -> _Round:
    """Add each strategy's game of one puzzle to `games`, and return how they compare."""
    day = next(iter(played.values())).outcome.day
    cells = {name: games.add(game, name, tab, str(day or place + 1)) for name, game in played.items()}
    lengths = {name: game.needed or 0 for name, game in played.items()}
    return _Round(place, day, cells, leaders(lengths, rules.guesses), max(lengths.values()) - min(lengths.values()))


def _bars(wins: Mapping[int, int], losses: int, rules: Rules) -> list[tuple[str, int, str]]:
    """Return the label, count and CSS class of each bar in a distribution of guesses."""
    return [*((str(length), wins[length], tone_of(length, rules)) for length in sorted(wins)), ("X", losses, "lost")]
