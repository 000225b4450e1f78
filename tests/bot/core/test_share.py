from datetime import date

import pytest
from rig import FOUR, autordle

from autordle.bot.core.share import share_text
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

pytestmark = pytest.mark.usefixtures("short_games")


def played(rules, answers, guesses):
    referee = Referee(rules, Puzzle(tuple(answers.split(","))))
    for word in guesses.split(","):
        referee.submit(word)
    return Game(rules, referee.read())


def test_quordles_squares():
    assert share_text(played(rules_for("quordle"), FOUR, FOUR), 1449).splitlines() == [
        "🙂 Daily Quordle 1449",
        "1️⃣2️⃣",
        "3️⃣4️⃣",
        "m-w.com/games/quordle/",
        "",
        "🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜",
        "⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩",
        "",
        "⬜⬜⬜⬜⬜ ⬜⬜🟨⬜⬜",
        "⬜⬜⬜⬜⬜ ⬜⬜⬜⬜⬜",
        "🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜",
        "⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩",
    ]


@pytest.mark.parametrize(
    ("game", "mode", "title"),
    [
        ("quordle", "chill", "😎 Daily Chill 532"),
        ("quordle", "extreme", "🥵 Daily Extreme 532"),
        ("quordle", "sequence", "Daily Sequence Quordle 1449"),
        ("quordle", "rescue", "Daily Rescue 63"),
        ("quordle", "weekly", "Weekly Quordle Challenge 134"),
        ("quordle", "practice", "Practice Quordle"),
        ("octordle", "daily", "Daily Octordle #1449"),
        ("wordle", "daily", "Wordle 1,668 X/6"),
    ],
)
def test_titles(game, mode, title):
    rules = rules_for(game, mode)
    assert share_text(Game(rules, ()), rules.number_on(date(2026, 1, 12))).splitlines()[0] == title


def test_share_prints_only_that_and_a_practice_page_is_marked(site):
    site(rules_for("wordle"), ["metal"])
    assert autordle("play", "wordle", "--local", "--share").out == "Practice Wordle 2/6\n\n⬛🟨🟨🟨🟨\n🟩🟩🟩🟩🟩\n"
    site(rules_for("wordle"))
    line = autordle("play", "wordle", "--json").json
    assert (line["share"][:7], line["strategy"], line["streak"]) == ("Wordle ", "weighted", 1)
    autordle("play", "--share", "--json").fails(2, "drop --share")
