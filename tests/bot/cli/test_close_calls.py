"""What `bench` and `report` say about the differences between strategies."""

import csv
import html
import os
import re
import statistics
from datetime import date, timedelta
from pathlib import Path

import pytest
from rig import autordle

from autordle.wordlists import load

STRATEGIES = """
import random

def first(history, boards):
    return min(word for board in boards for word, _ in board)

def last(history, boards):
    return max(word for board in boards for word, _ in board)

def slow(history, boards):
    return first(history, boards) if history else "fuzzy"

def lucky(history, boards, rng=random.Random(1)):
    return rng.choice([word for board in boards for word, _ in board])

twin = first
"""
FAMILY = ["light", "might", "night", "right", "sight"]
"""A wrong guess rules out only itself. So `first` takes 1 to 5 guesses, `last` 5 to 1, and `slow` 2 to 6."""
LISTS = ["--answer-list", "family.txt", "--guess-list", "guesses.txt"]


@pytest.fixture(autouse=True)
def files(home, monkeypatch):
    monkeypatch.chdir(home)
    Path("my.py").write_text(STRATEGIES)
    Path("family.txt").write_text(" ".join(FAMILY))
    Path("guesses.txt").write_text("fuzzy")


def own(*names):
    return ["--strategy", ",".join(f"my.py:{name}" for name in names), *LISTS]


def days(words):
    rows = (f"{date(2024, 1, 1) + timedelta(number)},{word}\n" for number, word in enumerate(words))
    Path("days.csv").write_text("".join(rows))
    return ["--puzzles", "days.csv"]


def differences(*arguments):
    return [result["difference"] for result in autordle("bench", *arguments, "--json").json["results"]]


def said(*arguments):
    return " ".join(autordle("bench", *arguments).out.split())


def test_a_worked_example():
    """The gaps are 4, 2 and 0. The spread is 1.96 * sqrt(20 / 3) + 0.8416 * 2, and 2 n = 2 + 6.744 sqrt(n) at 13.3."""
    first, second = differences("wordle", *own("first", "last"), *days(FAMILY[:3]))
    assert first is None
    assert second == {
        "baseline": "my.py:first",
        "measure": "guesses",
        "mean": 2,
        "standard_error": pytest.approx(2 / 3**0.5),
        "exact": False,
        "verdict": "too close to call",
        "games_to_settle": 14,
    }


def test_the_terminal_shows_the_worked_example():
    text = said("wordle", *own("first", "last"), *days(FAMILY[:3]))
    assert text.endswith("my.py:last +2.0000 1.1547 too close to call about 14")


@pytest.mark.parametrize(("objective", "column"), [("guesses", "length"), ("score", "score")])
def test_the_objective_is_what_is_compared(objective, column):
    asked = ["quordle", "-n", 8, "--strategy", "weighted,trish", "--objective", objective, "--csv", "games.csv"]
    _, difference = differences(*asked)
    results = [int(row[column]) for row in csv.DictReader(Path("games.csv").read_text().splitlines())]
    gaps = [trish - weighted for weighted, trish in zip(results[:8], results[8:], strict=True)]
    assert difference["measure"] == objective
    assert difference["mean"] == pytest.approx(statistics.fmean(gaps))
    assert difference["standard_error"] == pytest.approx(statistics.stdev(gaps) / 8**0.5)


@pytest.mark.parametrize(
    ("names", "games", "verdict"),
    [
        (["first", "slow"], 1, "too close to call"),
        (["first", "slow"], 2, "too close to call"),
        (["first", "slow"], 6, "worse"),
        (["slow", "first"], 6, "better"),
        (["first", "slow", "last", "twin"], 6, "too close to call"),
        (["first", "twin"], 6, "identical games"),
    ],
)
def test_the_verdict_on_a_sample(names, games, verdict):
    assert differences("wordle", *own(*names), "-n", games)[1]["verdict"] == verdict


def test_one_game_gives_no_error_and_no_estimate():
    assert said("wordle", *own("first", "slow"), "-n", 1).endswith("+1.0000 unknown too close to call unknown")


def test_a_level_result_with_spread_gives_no_estimate():
    text = said("wordle", *own("first", "last"), *days(FAMILY))
    assert text.endswith("+0.0000 1.4142 too close to call unknown")


@pytest.mark.parametrize(("name", "row"), [("slow", "+1.0000 exact worse"), ("last", "+0.0000 exact equal")])
def test_every_answer_gives_an_exact_difference(name, row):
    assert said("wordle", *own("first", name)).endswith(row)


@pytest.mark.parametrize("names", [["first", "lucky"], ["lucky", "first"]])
def test_a_strategy_that_picks_at_random_has_no_exact_difference(names):
    assert not differences("wordle", *own(*names))[1]["exact"]


def test_a_strategy_that_picks_at_random_is_named():
    assert "Random picks affect my.py:lucky:" in said("wordle", *own("first", "lucky"))


@pytest.mark.parametrize(("flags", "exact"), [([], False), (["--opener", "crane"], True)])
def test_a_seeded_opener_is_a_random_pick(flags, exact):
    Path("answers.txt").write_text(" ".join(load("classic_answers")[::60]))
    _, difference = differences("wordle", "--strategy", "trish,expected-size", "--answer-list", "answers.txt", *flags)
    assert difference["exact"] is exact


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["dordle", *own("first", "slow"), "-n", 2], "play more games with --sample"),
        (["wordle", *own("first", "slow"), "-n", 2], "drop --sample"),
        (["wordle", *own("first", "lucky")], "there are no more games"),
    ],
)
def test_the_advice_on_dealt_games(arguments, advice):
    assert advice in said(*arguments)


@pytest.mark.parametrize(("rows", "advice"), [(5, "add days"), (6, "play more games with --sample")])
def test_a_larger_sample_is_advised_only_if_there_are_days_for_it(rows, advice):
    assert advice in said("wordle", *own("first", "slow"), *days((FAMILY * 2)[:rows]), "-n", 2)


def test_a_clear_result_needs_no_advice():
    assert "settle" not in said("wordle", *own("first", "slow"), "-n", 6)


def test_one_entrant_is_compared_with_nothing():
    assert "Difference" not in said("wordle", *own("first"))


def test_each_of_all_the_strategies_has_one_line_in_80_columns():
    lines = autordle("bench", "wordle", "--strategy", "all", *LISTS, "-n", 3, env={"COLUMNS": "80"}).out.splitlines()
    assert lines[-10].split() == ["Strategy", "Difference", "Std.", "error", "Verdict", "Games", "to", "settle"]
    assert max(map(len, lines[-10:])) <= 80


@pytest.mark.skipif(os.name == "nt", reason="no such file names")
def test_a_name_stays_text_in_the_notes():
    Path("[bold]\x07.py").write_text(STRATEGIES)
    assert "against [bold]?.py:first on" in said("wordle", "--strategy", "[bold]\x07.py:first,my.py:last", *LISTS)


@pytest.mark.parametrize("objective", ["guesses", "score"])
def test_the_report_has_the_differences_of_bench(objective):
    Path("config.yaml").write_text(f"solver: {{objective: {objective}}}")
    asked = ["wordle", "--strategy", "weighted,trish", *days(FAMILY), "--config", "config.yaml"]
    [comparison] = autordle("report", *asked, "--output", "report.html", "--json").json["comparisons"]
    assert [result["difference"] for result in comparison["results"]] == differences(*asked)


@pytest.mark.parametrize(
    ("games", "sentence"),
    [
        (1, "+4.000 in guesses a game, too close to call."),
        (3, "+2.000 ± 1.155 in guesses a game, too close to call. About 14 puzzles in all would settle it."),
    ],
)
def test_the_page_of_the_report_gives_the_verdict(games, sentence):
    Path("a&amp;b.py").write_text(STRATEGIES)
    Path("config.yaml").write_text("solver: {answer_list: family.txt}")
    asked = ["--strategy", "my.py:first,a&amp;b.py:last", *days(FAMILY[:games]), "--config", "config.yaml"]
    autordle("report", "wordle", *asked, "--output", "report.html")
    [line] = re.findall('<p class="verdict">(.*?)</p>', Path("report.html").read_text("utf-8"), re.DOTALL)
    assert " ".join(html.unescape(re.sub("</?b>", "", line)).split()) == f"a&amp;b.py:last: {sentence}"
