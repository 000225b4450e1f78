from datetime import date

import pytest
from rig import FOUR, autordle, configure, official, page

from autordle.bot import Bot
from autordle.bot.practice.server import puzzle_for
from autordle.bot.store import Store

pytestmark = pytest.mark.usefixtures("quick_solver")


@pytest.fixture
def days(home):
    (home / "days.csv").write_text("number,word\n10,crane\n11,\n12,moist\n13,fuzzy\n")
    return home / "days.csv"


def answers_of(line):
    return tuple(line["guesses"][row - 1] for row in line["solved_at"])


def test_a_whole_file_is_replayed_and_summed_up(days):
    run = autordle("replay", "wordle", "--puzzles", days, "--no-browser")
    assert run.code == 0
    assert "Wordle #12: won" in run.out
    assert "3 won, 0 lost, 0 failed, 1 skipped" in run.out
    assert autordle("stats", "--json").json == {"stats": [], "games": []}


def test_an_interrupted_range_resumes_and_a_finished_one_starts_afresh(days):
    command = ["replay", "wordle", "10..13", "--puzzles", days, "--json", "--no-browser"]

    def interrupt(turn):
        if any(game.finished for game in Store().games()) and not turn.game.over:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(Bot().replay("wordle", "10..13", puzzles=days, browser=False, on_turn=interrupt))
    resumed = autordle(*command).lines
    assert [answers_of(line) for line in resumed] == [("crane",), ("moist",), ("fuzzy",)]
    assert (resumed[0]["already_finished"], resumed[-1]["already_finished"]) == (True, False)
    for _ in range(2):
        assert not any(line["already_finished"] for line in autordle(*command).lines)


@pytest.mark.parametrize("game", ["wordle", "quordle", "octordle"])
def test_the_site_shows_the_day_asked_for_and_its_answers_are_then_known(server, home, game):
    configure(sites=official(server, game))
    days = ["2023-05-01", "2023-05-02"][game != "wordle" :]
    dealt = [puzzle_for({"game": game, "mode": "daily", "date": day})["answers"] for day in days]
    (home / "dealt.txt").write_text(" ".join(word for answers in dealt for word in answers))
    run = autordle("replay", game, f"{days[0]}..{days[-1]}", "--site", "--json", "--answer-list", home / "dealt.txt")
    assert [answers_of(line) for line in run.lines] == dealt, run.err
    assert answers_of(autordle("replay", game, "2023-05-02", "--no-browser", "--json").json) == dealt[-1]
    assert bool(list((home / "profiles").iterdir())) == (game != "quordle")


def test_a_page_that_shows_another_puzzle_is_not_played(server):
    run = autordle("replay", "octordle", "100", "--url", page(server, "octordle", date="2026-01-01"))
    assert run.code == 3
    assert "not #100" in run.err
    assert not Store().games()


def test_the_subscription_wall_stops_the_range(server):
    run = autordle("replay", "wordle", "10..20", "--site", "--url", server.url("wordle", "{date}"), "--json")
    assert run.code == 4
    assert "autordle login" in run.json["error"]
    assert "--local" in run.json["error"]


@pytest.mark.usefixtures("short_games")
def test_rescue_takes_its_known_rows(home):
    (home / "rescue.csv").write_text(f"date,word1,word2,word3,word4,row1,row2\n2025-12-01,{FOUR},swear,skulk\n")
    line = autordle("replay", "quordle", "--mode", "rescue", "--puzzles", home / "rescue.csv", "--local", "--json").json
    assert (line["guesses"][:2], line["number"]) == (["swear", "skulk"], 21)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["wordle", f"{date.today().year + 1}-01-01"], "in the future"),
        (["quordle", "2021-01-01"], "before Quordle began"),
        (["wordle", "9..3"], "runs backwards"),
        (["quordle", "5", "--no-browser"], "No answers are known for Quordle of 2022-01-29"),
        (["wordle"], "No day was named"),
        (["wordle", "5", "--site", "--local"], "choose one"),
        (["quordle", "5", "--profile", "mine"], "throwaway"),
        (["quordle", "5", "--mode", "practice"], "no past days"),
    ],
)
def test_bad_usage(arguments, phrase):
    autordle("replay", *arguments).fails(2, phrase)


def test_a_row_whose_answer_is_no_word_is_skipped_and_one_that_is_a_month_is_played(home):
    (home / "days.txt").write_text("11 crane\n12 march\n13 zzzzz\n")
    run = autordle("replay", "wordle", "--no-browser", "--puzzles", home / "days.txt", "--json")
    assert [(line["number"], line["guesses"][-1]) for line in run.lines] == [(11, "crane"), (12, "march")]
    assert ("Skipping 1 row whose answer" in run.err, "1 skipped" in run.err) == (True, True)
    assert autordle("bench", "wordle", "--puzzles", home / "days.txt", "--json").json["skipped"] == 1
