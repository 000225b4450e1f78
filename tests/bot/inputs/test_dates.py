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
    ("when", "message"),
    [
        ("2024-03-11", "in the future"),
        ("9999999", "in the future"),
        ("2021-06-18", "before Wordle began"),
        ("20..10", "runs backwards"),
        ("01/02/2023", "ambiguous"),
        ("March 2023", "not a day"),
        ("5..", "not a day"),
    ],
)
def test_a_bad_when(when, message):
    with pytest.raises(InputError, match=message):
        parse_days(when, WORDLE, TODAY)
