"""`bench`, `openers`, `tree` and `letters`."""

import csv
import os
import random

import pytest
from rig import autordle, eventually, finish, leftovers, start

from autordle.bot.store import Store
from autordle.wordlists import load


@pytest.mark.parametrize(("flags", "optimum"), [([], 7920), (["--hard"], 8122)])
def test_best_plays_the_proven_optimum(flags, optimum):
    [result] = autordle("bench", "wordle", "--words", "classic", "--json", "--jobs", 1, *flags).json["results"]
    assert (result["strategy"], result["games"], result["total"], result["losses"]) == ("best", 2315, optimum, 0)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_sigterm_ends_the_workers():
    process = start("bench", "octordle", "--jobs", 2, "--strategy", "weighted")
    eventually(lambda: sum(left.memory_info().rss > 60e6 for left in leftovers()) == 3)
    process.terminate()
    run = finish(process)
    assert (run.code, run.err) == (143, "")
    eventually(lambda: not leftovers(), 3)


def test_strategies_meet_the_standard_sample_and_lost_games_run_on(home):
    flags = ["--strategy", "best,attempter", "--csv", home / "games.csv", "--plot", home / "plot.png"]
    run = autordle("bench", "quordle", "--sample", 60, "--words", "classic", "--json", *flags)
    best, attempter = run.json["results"]
    assert best["mean"] < attempter["mean"]
    assert (
        attempter["losses"] == sum(count for length, count in attempter["distribution"].items() if int(length) > 9) > 0
    )
    rng = random.Random(2022)
    standard = [" ".join(rng.sample(load("classic_answers"), 4)) for _ in range(60)]
    assert [row["answers"] for row in csv.DictReader((home / "games.csv").read_text().splitlines())] == standard * 2
    assert (home / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_puzzle_file_is_played_day_by_day(home):
    (home / "days.csv").write_text("number,word\n1600,crane\n1601,\n1602,kefir\n1603,moist\n")
    run = autordle("bench", "wordle", "--puzzles", home / "days.csv", "--when", "1600..1602")
    assert "2 games (1 row skipped)" in run.out


def test_stored_answers_are_played_as_a_file_of_them_would_be(home):
    answers = {1600: "crane", 1602: "kefir", 1603: "moist"}
    (home / "days.csv").write_text("".join(f"{number},{word}\n" for number, word in answers.items()))
    for number, word in answers.items():
        Store().save_wordle_answer(number, word)
    command = ["bench", "wordle", "--when", "1601..1603", "--strategy", "weighted", "--json"]
    stored, filed = autordle(*command).json, autordle(*command, "--puzzles", home / "days.csv").json
    assert (stored["skipped"], stored["results"][0]["games"]) == (1, 2)
    assert stored["results"][0]["worst"] == filed["results"][0]["worst"]


def test_openers():
    ranked = autordle("openers", "--strategy", "expected-size", "--words", "classic", "--top", 100, "--json").json
    assert len(ranked) == 100
    assert ranked[0] == {"word": "roate", "score": 60.4246}


def test_own_lists_are_ranked_searched_and_exported(home):
    (home / "answers").write_text("light might night sight")
    (home / "guesses").write_text("lemon fuzzy")
    lists = ["--answer-list", home / "answers", "--guess-list", home / "guesses"]
    assert autordle("openers", "--top", 1, "--json", *lists).json == [{"word": "lemon", "score": 2}]
    assert "LEMON: 8 guesses for 4 answers" in autordle("tree", "lemon", "--export", home / "tree.txt", *lists).out
    assert sorted((home / "tree.txt").read_text().split()) == [
        "lemon,light",
        "lemon,might",
        "lemon,night",
        "lemon,sight",
    ]


def test_letters():
    chances = autordle("letters", "--words", "classic", "--json").json
    assert chances["s"][0] == round(sum(word[0] == "s" for word in load("classic_answers")) / 2315, 5)
    assert "15.8%" in autordle("letters", "--words", "classic").out


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["bench", "wordle", "--strategy", "psychic"], "choose from best"),
        (["bench", "wordle", "--plot", "absent/plot.png"], "folder that exists"),
        (["bench", "wordle", "--when", "5"], "autordle sync"),
        (["bench", "quordle", "--mode", "rescue", "--when", "5", "--prefilled", "rows.csv"], "add --puzzles"),
        (["bench", "wordle", "--mode", "chill"], "no mode 'chill'"),
        (["tree", "qqqqq"], "not a legal guess"),
    ],
)
def test_bad_usage(arguments, phrase):
    autordle(*arguments).fails(2, phrase)


def test_openers_are_compared_by_name_and_the_table_comes_last():
    asked = ["bench", "wordle", "--strategy", "trish", "--sample", 4]
    both = [*asked, "--opener", "CRANE", "--opener", "stale,round", "--opener", "crane"]
    results = autordle(*both, "--json").json["results"]
    assert [(one["strategy"], one["opener"]) for one in results] == [("trish", "crane"), ("trish", "stale,round")]
    [alone] = autordle(*asked, "--opener", "stale,round", "--json").json["results"]
    assert (results[1]["worst"], results[0]["worst"][0]["guesses"][0]) == (alone["worst"], "crane")
    assert [line.split()[1] for line in autordle(*both).out.splitlines()[-2:]] == ["CRANE", "STALE,ROUND"]
    autordle(*both, "--opener", "qqqqq").fails(2, "'qqqqq' is not a legal guess")


def test_all_words_deals_rare_answers_too():
    asked = ["bench", "wordle", "--strategy", "trish", "--sample", 5, "--all-words"]
    [result] = autordle(*asked, "--json").json["results"]
    assert {game["answers"][0] for game in result["worst"]} - set(load("classic_answers"))
    autordle(*asked, "--when", "2022-03").fails(2, "--all-words", "choose one")
