"""The report's page. Figures and calendars are written out here; its script draws the games from the data."""

from calendar import Calendar
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined

from autordle.bot.analysis.report import Report
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Source
from autordle.bot.core.text import counted
from autordle.bot.store.stats import Series, winning_lengths
from autordle.bot.views.report_days import span, spans, widest
from autordle.bot.views.report_games import Cell, Games, tone_of
from autordle.bot.views.report_standings import standings_section
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers.bench import Trial, summary


@dataclass(frozen=True)
class _Round:
    """One puzzle, as each strategy played it."""

    place: int
    day: date | None
    cells: dict[str, Cell]
    leader: str | None
    difference: int


def page_of(report: Report, settings: SolverSettings) -> str:
    games = Games(settings)
    sections = [_contest(rules, report, number, games) for number, rules in enumerate(report.contests)]
    sections += [standings_section(report.standings)] if report.standings else []
    sections += [_series(series, report, number, games) for number, series in enumerate(report.series, len(sections))]
    environment = Environment(
        loader=PackageLoader("autordle.bot.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(grouped="{:,}".format, counted=counted, tone=tone_of, dated=lambda day: span([day]))
    return environment.get_template("report.html").render(sections=sections, games=games.entries, today=date.today())


def _series(series: Series, report: Report, section: int, games: Games) -> dict[str, object]:
    is_daily, counted_ids = series.source == Source.DAILY, {entry.id for entry in series.counted}
    cells: dict[date, Cell] = {}
    players: dict[str, None] = {}
    undated = []
    for entry in series.games:
        outcome = entry.outcome
        who = "a person" if outcome.player == "person" else outcome.strategy or "the bot"
        who += f" ({entry.profile})" if entry.profile else ""
        players[who] = None
        lexicon = games.lexicon(outcome.game.rules, report.known.before_game(entry))
        cell = games.add(outcome, report.known.of_game(entry), lexicon, who, (section, outcome.day))
        if not outcome.day:
            undated.append(cell)
        elif entry.id in counted_ids or outcome.day not in cells:
            cells[outcome.day] = cell
    last_day = report.last_days.get(series.rules, date.today())
    figures = series.figures(last_day)
    years: dict[int, list[tuple[date, list[date | None]]]] = {}
    for month in sorted({day.replace(day=1) for day in cells}, reverse=True):
        grid = [month.replace(day=day) if day else None for day in Calendar().itermonthdays(month.year, month.month)]
        years.setdefault(month.year, []).append((month, grid))
    return {
        "template": "series.html",
        "title": series.rules.title,
        "kind": series.kind,
        "span": span([*cells]),
        "players": [*players],
        "figures": figures,
        "streak": "Current streak" if is_daily and last_day >= series.rules.first_day(date.today()) else "Last streak",
        "bars": _bars(figures.distribution, figures.played - figures.won, series.rules),
        "years": years,
        "cells": cells,
        "games_on": Counter(entry.outcome.day for entry in series.games),
        "undated": undated,
    }


def _contest(rules: Rules, report: Report, section: int, games: Games) -> dict[str, object]:
    played = report.contests[rules]
    by_day = sorted(zip(*played.values(), strict=True), key=lambda trials: trials[0].puzzle.day or date.min)
    rounds = [
        _round(dict(zip(played, trials, strict=True)), report, section, place, games)
        for place, trials in enumerate(by_day)
    ]
    ahead = Counter(one.leader for one in rounds)
    months: dict[date | None, list[_Round]] = {}
    for one in rounds:
        months.setdefault(one.day and one.day.replace(day=1), []).append(one)
    entrants, most = [], 0
    for name, own in played.items():
        result = summary(name, own)
        wins = dict.fromkeys(winning_lengths(rules), 0) | result.distribution
        bars = _bars({length: count for length, count in wins.items() if length <= rules.guesses}, result.losses, rules)
        most = max(most, *(count for _, count, _ in bars))
        entrants.append({"summary": result, "ahead": ahead[name], "bars": bars})
    return {
        "template": "contest.html",
        "title": rules.title,
        "kind": "compared",
        "span": span([one.day for one in rounds]),
        "names": [*played],
        "days": len(rounds),
        "level": ahead[None],
        "entrants": entrants,
        "most": most,
        "months": [*months.items()][::-1],
        "widest": widest(rounds, lambda one: one.difference),
        # A mode whose days were all left out has no tab of its own to say so.
        "left_out": [
            (mode.title, len(days), spans(days, mode.days))
            for mode, days in report.left_out.items()
            if mode == rules or mode not in report.contests
        ],
    }


def _round(trials: Mapping[str, Trial], report: Report, section: int, place: int, games: Games) -> _Round:
    first = next(iter(trials.values()))
    rules, day, cells = first.game.rules, first.puzzle.day, {}
    number, lexicon = rules.number_on(day) if day else None, games.lexicon(rules, report.known.before(rules, day))
    lengths = {name: len(trial.game.history) for name, trial in trials.items()}
    for name, trial in trials.items():
        # The measure runs a lost game on; the page shows it as a site would have ended it.
        outcome = Outcome(replace(trial.game, history=trial.game.history[: rules.guesses]), day=day, number=number)
        cells[name] = games.add(outcome, trial.puzzle.answers, lexicon, name, (section, place), lengths[name])
    fewest = min(lengths.values())
    leaders = [name for name, trial in trials.items() if lengths[name] == fewest and trial.game.won]
    leader = leaders[0] if len(leaders) == 1 < len(trials) else None
    return _Round(place, day, cells, leader, max(lengths.values()) - fewest)


def _bars(wins: Mapping[int, int], losses: int, rules: Rules) -> list[tuple[str, int, str]]:
    return [*((str(length), wins[length], tone_of(length, rules)) for length in sorted(wins)), ("X", losses, "lost")]
