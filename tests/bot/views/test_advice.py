"""The advice as a person reads it."""

import re

from rig import autordle

from autordle.bot.views.advice import advice_notes, show_suggestions
from autordle.bot.views.output import Output
from autordle.solvers.advice import Advice, BoardAdvice, Reasons
from autordle.wordlists import load

GELTS, STALE = Reasons("gelts", 3.5, 4.0, 0), Reasons("stale", 4.5, 3.0, 0.25)
BOARDS = [BoardAdvice(1, 2, [("slate", 0.75), ("stale", 0.25)])]


def test_a_figure_that_was_not_measured_is_blank(capsys):
    show_suggestions(Output(), Advice([GELTS, STALE], BOARDS, "guesses to go", [2.5, None]))
    assert [line.split() for line in capsys.readouterr().out.splitlines()[-2:]] == [
        ["GELTS", "2.50", "3.5", "4.00", "bits", "0%"],
        ["STALE", "4.5", "3.00", "bits", "25%"],
    ]
    show_suggestions(Output(), Advice([GELTS, STALE], BOARDS, "guesses to go", [None, None]))
    assert "to go" not in capsys.readouterr().out


def test_an_everyday_word_stands_beside_an_obscure_one():
    assert advice_notes(Advice([GELTS], BOARDS, None, [None], STALE), [], 80, with_boards=True) == [
        "Play GELTS.",
        "The best everyday word is STALE, which should leave 4.5 words.",
        "Likeliest: SLATE 75%, STALE 25%",
    ]


def test_past_answers_are_named_only_where_they_count_for_less():
    def named(*flags):
        out = autordle("assist", "wordle", "sight:bgggg", "--strategy=weighted", *flags).out
        return re.findall("[A-Z]{5}", out.partition("Past answers count for less: ")[2])

    assert "LIGHT" in (words := named())
    assert {word.lower() for word in words} <= set(load("past_answers"))
    assert named("--no-past") == named("--words=classic") == []
