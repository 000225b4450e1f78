"""The report's page. Figures and calendars are written out here; its script draws one game at a time from the data."""

from calendar import Calendar
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from itertools import accumulate

from jinja2 import Environment, PackageLoader, StrictUndefined

from autordle.bot.analysis.report import Report
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Source
from autordle.bot.play.solver_setup import solver_maker
from autordle.bot.store.stats import Series, winning_lengths
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers import ContradictionError
from autordle.solvers.bench import Trial, summary
from autordle.solvers.lexicon import Lexicon
from autordle.solvers.loop import Game
from autordle.solvers.position import vocabulary_of

_WORDS_NAMED = 4
_TONES = 5


@dataclass(frozen=True)
class _Cell:
    """A button that opens a game."""

    index: int
    mark: str
    tone: str
    label: str


class _Games:
    """The data for the script: one entry per game, those of a section side by side and in order of day."""

    def __init__(self, settings: SolverSettings, known: KnownAnswers) -> None:
        self.entries: list[dict[str, object]] = []
        self._maker, self.known = cache(partial(solver_maker, settings)), known

    def lexicon(self, rules: Rules, earlier: list[str]) -> Lexicon:
        """The words as they are weighed after those earlier answers."""
        return self._maker(rules)(past_answers=earlier).lexicon

    def add(
        self, outcome: Outcome, answers: Sequence[str | None], lexicon: Lexicon, who: str, section: int, group: object
    ) -> _Cell:
        """Games of one `group` are offered together, as they share a day."""
        game, day = outcome.game, outcome.day
        rules, length = game.rules, len(game.history)
        if game.won:
            mark, tone, result = str(length), _tone(length, rules), f"won in {length}"
        else:
            mark, tone, result = ("X", "lost", "lost") if game.over else ("…", "open", "unfinished")
        dated = f"{day:%A} {day.day} {day:%B %Y}" if day else "Undated"
        # A Sequence board opens once all before it are solved.
        solved = [turn or length + 1 for turn in game.solved_at]
        opens = [0, *accumulate(solved[:-1], max)] if rules.sequence else [0] * rules.boards
        boards = [
            {
                "answer": answer,
                "opens": opens[board],
                "solved": game.solved_at[board],
                "colours": " ".join(row.colours[board] or "" for row in game.history).rstrip(),
                "left": [
                    _words_left(lexicon, game, board, turn)
                    for turn in range(1, min(max(solved[board], opens[board]), length + 1))
                ],
            }
            for board, answer in enumerate(answers)
        ]
        self.entries.append(
            {
                "section": section,
                "group": f"{section} {group}",
                "title": rules.title + (f" #{outcome.number}" if outcome.number is not None else ""),
                "day": dated,
                "who": who,
                "result": result + (", hard mode" if outcome.hard else ""),
                "tone": tone,
                "limit": rules.guesses,
                "prefilled": rules.prefilled,
                "guesses": " ".join(game.guesses),
                "boards": boards,
            }
        )
        return _Cell(len(self.entries) - 1, mark, tone, f"{dated}: {result}")


def page_of(report: Report, settings: SolverSettings) -> str:
    games = _Games(settings, report.known)
    sections = [_contest(*contest, number, games) for number, contest in enumerate(report.contests.items())]
    sections += [_series(series, report, number, games) for number, series in enumerate(report.series, len(sections))]
    environment = Environment(
        loader=PackageLoader("autordle.bot.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["grouped"] = "{:,}".format
    return environment.get_template("report.html").render(sections=sections, games=games.entries, today=date.today())


def _series(series: Series, report: Report, section: int, games: _Games) -> dict[str, object]:
    is_daily, counted = series.source == Source.DAILY, {entry.id for entry in series.counted}
    cells: dict[date, _Cell] = {}
    players: dict[str, None] = {}
    undated = []
    for entry in series.games:
        outcome = entry.outcome
        who = "a person" if outcome.player == "person" else outcome.strategy or "the bot"
        who += f" ({entry.profile})" if entry.profile else ""
        players[who] = None
        lexicon = games.lexicon(outcome.game.rules, games.known.before_game(entry))
        cell = games.add(outcome, games.known.of_game(entry), lexicon, who, section, outcome.day)
        if not outcome.day:
            undated.append(cell)
        elif entry.id in counted or outcome.day not in cells:
            cells[outcome.day] = cell
    last_day = report.last_days.get(series.rules, date.today())
    figures = series.figures(last_day)
    years: dict[int, list[tuple[date, list[date | None]]]] = {}
    for month in sorted({day.replace(day=1) for day in cells}, reverse=True):
        grid = [month.replace(day=day) if day else None for day in Calendar().itermonthdays(month.year, month.month)]
        years.setdefault(month.year, []).append((month, grid))
    return {
        "is_contest": False,
        "title": series.rules.title,
        "kind": series.kind,
        "span": _span([*cells]),
        "players": [*players],
        "figures": figures,
        "streak": "Current streak" if is_daily and last_day >= series.rules.first_day(date.today()) else "Last streak",
        "bars": _bars(figures.distribution, figures.played - figures.won, series.rules),
        "years": years,
        "cells": cells,
        "undated": undated,
    }


def _contest(rules: Rules, played: Mapping[str, list[Trial]], section: int, games: _Games) -> dict[str, object]:
    months: dict[date | None, list[dict[str, object]]] = {}
    ahead: Counter[str] = Counter()
    rounds = sorted(zip(*played.values(), strict=True), key=lambda trials: trials[0].puzzle.day or date.min)
    for place, trials in enumerate(rounds):
        puzzle, cells = trials[0].puzzle, {}
        day, lengths = puzzle.day, [len(trial.game.history) for trial in trials]
        number, lexicon = rules.number_on(day) if day else None, games.lexicon(rules, games.known.before(rules, day))
        for name, trial in zip(played, trials, strict=True):
            # The measure runs a lost game on; the page shows it as a site would have ended it.
            game = replace(trial.game, history=trial.game.history[: rules.guesses])
            cells[name] = games.add(
                Outcome(game, day=day, number=number), puzzle.answers, lexicon, name, section, place
            )
        leaders = [name for name, length in zip(played, lengths, strict=True) if length == min(lengths)]
        leader = leaders[0] if len(leaders) == 1 < len(played) else None
        ahead[leader or ""] += 1
        label = f"{day:%a} {day.day}" if day else f"Game {place + 1}"
        months.setdefault(day and day.replace(day=1), []).append({"day": label, "cells": cells, "leader": leader})
    entrants, most = [], 0
    for name, own in played.items():
        result = summary(name, own)
        wins = dict.fromkeys(winning_lengths(rules), 0) | result.distribution
        bars = _bars({length: count for length, count in wins.items() if length <= rules.guesses}, result.losses, rules)
        most = max(most, *(count for _, count, _ in bars))
        entrants.append({"summary": result, "ahead": ahead[name], "bars": bars})
    return {
        "is_contest": True,
        "title": rules.title,
        "kind": "compared",
        "span": _span([trials[0].puzzle.day for trials in rounds]),
        "names": [*played],
        "days": len(rounds),
        "level": ahead[""],
        "entrants": entrants,
        "most": most,
        "months": [*months.items()][::-1],
    }


def _words_left(lexicon: Lexicon, game: Game, board: int, turn: int) -> str:
    """The number of likely ones, and the first few."""
    try:
        words = vocabulary_of(lexicon, game.history[:turn], board).likely.words
    except ContradictionError:
        return "0"
    return " ".join([str(len(words)), *(lexicon.dictionary.words[word] for word in words[:_WORDS_NAMED].tolist())])


def _tone(length: int, rules: Rules) -> str:
    """From `t0` for the quickest possible win to `t5` for one on the last row."""
    lengths = winning_lengths(rules)
    return f"t{min(_TONES, max(0, round(_TONES * (length - lengths.start) / max(1, len(lengths) - 1))))}"


def _bars(wins: Mapping[int, int], losses: int, rules: Rules) -> list[tuple[str, int, str]]:
    return [*((str(length), wins[length], _tone(length, rules)) for length in sorted(wins)), ("X", losses, "lost")]


def _span(days: Sequence[date | None]) -> str:
    """`days` are in order."""
    dated = [day for day in days if day]
    if not dated:
        return ""
    first, last = dated[0], dated[-1]
    start = f"{first.day} {first:%B}" if (first.year, first.month) != (last.year, last.month) else str(first.day)
    start += f" {first.year}" if first.year != last.year else ""
    end = f"{last.day} {last:%B %Y}"
    return end if first == last else f"{start} to {end}"
