"""A streak counts consecutive days, once each, in every kind of game."""

from datetime import date, timedelta

import pytest

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source
from autordle.bot.core.stats import series_of
from autordle.configs.rules import rules_for
from autordle.solvers.history import Row
from autordle.solvers.loop import Game

WORDLE, MONDAY = rules_for("wordle"), date(2025, 3, 3)


def streaks(source, days, lost=(), rules=WORDLE):
    """Return the current and best streaks. `lost` holds the places in `days` of the games that were lost."""
    stored = []
    for at, offset in enumerate(days):
        row = Row("crane", ("bbbbb" if at in lost else "ggggg",) * rules.boards)
        game = Game(rules, (row,) * (rules.guesses if at in lost else 1))
        outcome = Outcome(game, day=None if offset is None else MONDAY + timedelta(offset))
        stored.append(StoredGame(at, source, outcome, True, None, "", (), None))
    [series] = series_of(stored)
    figures = series.figures(MONDAY + timedelta(max(offset or 0 for offset in days)))
    return figures.current_streak, figures.best_streak


@pytest.mark.parametrize("source", [Source.DAILY, Source.REPLAY, Source.ARCHIVE, Source.ASSIST])
@pytest.mark.parametrize(
    ("days", "lost", "expected"),
    [
        ([0, 1, 2, 4, 5], [], (2, 3)),
        ([0, 1, 0, 1, 1], [], (2, 2)),
        ([2, 0, 1], [], (3, 3)),
        ([0, 1, 2, 1], [1], (1, 1)),
        ([0, 1, 2, 1], [3], (3, 3)),
        ([0, 1, 2], [2], (0, 2)),
    ],
)
def test_a_streak_counts_each_days_first_game(source, days, lost, expected):
    assert streaks(source, days, lost) == expected


def test_a_weekly_streak_counts_weeks():
    assert streaks(Source.REPLAY, [0, 3, 7, 21], rules=rules_for("quordle", "weekly")) == (1, 2)


@pytest.mark.parametrize(("source", "day"), [(Source.PRACTICE, 0), (Source.TERMINAL, None)])
def test_a_series_with_no_days_counts_wins_in_a_row(source, day):
    assert streaks(source, [day] * 4, lost=[2]) == (1, 2)


def test_undated_games_add_nothing_to_a_streak_of_days():
    assert streaks(Source.REPLAY, [None, None, 0, 1]) == (2, 2)
