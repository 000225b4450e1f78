from datetime import date

import pytest

from autordle.bot.inputs.dates import parse_days
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for

WORDLE, TODAY = rules_for("wordle"), date(2024, 3, 10)


@pytest.mark.parametrize(
    ("when", "days"),
    [("yesterday", [9]), ("987", [2]), ("#987..2024-03-04", [2, 3, 4]), ("9 March 2024..today", [9, 10])],
)
def test_when(when, days):
    assert parse_days(when, WORDLE, TODAY) == [date(2024, 3, day) for day in days]


@pytest.mark.parametrize(
    ("when", "first", "last"),
    [
        ("last week", "2024-02-26", "2024-03-03"),
        ("this week", "2024-03-04", "2024-03-10"),
        ("Last  Month", "2024-02-01", "2024-02-29"),
        ("last year", "2023-01-01", "2023-12-31"),
        ("year 2021", "2021-06-19", "2021-12-31"),
        ("year 2024", "2024-01-01", "2024-03-10"),
        ("March 2023", "2023-03-01", "2023-03-31"),
        ("sept 2022..2022-10", "2022-09-01", "2022-10-31"),
        ("year 2022..last month", "2022-01-01", "2024-02-29"),
    ],
)
def test_a_period(when, first, last):
    days = parse_days(when, WORDLE, TODAY)
    assert [str(days[0]), str(days[-1])] == [first, last]


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ("2024-03-11", "in the future"),
        ("9999999", "in the future"),
        ("2021-06-18", "before Wordle began"),
        ("20..10", "runs backwards"),
        ("01/02/2023", "ambiguous"),
        ("Marc 2023", "not a day"),
        ("last fortnight", "not a day"),
        ("year 2025", "in the future"),
        ("year 2020", "before Wordle began"),
        ("2023", 'Wordle #2023 is in the future; write "year 2023" for the year'),
        ("5..", "not a day"),
    ],
)
def test_a_bad_when(when, message):
    with pytest.raises(InputError, match=message):
        parse_days(when, WORDLE, TODAY)
