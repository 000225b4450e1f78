"""`import`, `players` and `versus`."""

import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest
from rig import SETTINGS, autordle, configure

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.home import bot_scores
from autordle.bot.notify.services import Service
from autordle.bot.store import Store
from autordle.bot.store.database import database_path
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

pytestmark = pytest.mark.usefixtures("short_games")
WORDLE = rules_for("wordle")


def chat(*posts):
    return "".join(f"[22/12/2024, 07:41:03] {name}: {text}\n" for name, text in posts)


def imported(*posts):
    return autordle("import", "--json", stdin=chat(*posts))


def save(number, turns, source=Source.DAILY, **facts):
    referee, day = Referee(WORDLE, Puzzle(("metal",))), WORDLE.day_of(number)
    for guess in ["fuzzy"] * (turns - 1) + ["metal"] * (turns <= 6):
        referee.submit(guess)
    Store().save(Slot(WORDLE, source, day), Outcome(Game(WORDLE, referee.read()), day=day, **facts))


def standings(*arguments):
    keys = "player", "days", "ahead", "tied", "behind", "gap"
    return [tuple(row[key] for key in keys) for row in autordle("versus", *arguments, "--json").json["standings"]]


def test_a_first_result_stands_and_what_cannot_be_right_is_told():
    posts = [
        ("Ann", "Wordle 1,000 3/6"),
        ("Ann", "our secret"),
        ("Ann", "Wordle 1,000 2/6"),
        ("Bo", "Wordle 9,000 3/6"),
    ]
    first, again = imported(*posts), imported(*posts, ("Bo", "Wordle 1,000 X/6"))
    assert (first.json, again.json) == ({"added": 1, "known": 0, "skipped": 2}, {"added": 1, "known": 1, "skipped": 2})
    assert ("Ann's Wordle #1000: it differs" in first.err, "Bo's Wordle #9000" in first.err) == (True, True)
    with closing(sqlite3.connect(database_path())) as connection:
        assert "secret" not in "".join(connection.iterdump())
    save(1000, 4)
    assert standings() == [("Ann", 1, 1, 0, 0, -1), ("Bo", 1, 0, 0, 1, 3)]
    autordle("import", stdin="hello").fails(2, "no share text")


def test_names_are_merged_for_good_and_results_removed():
    autordle("import", stdin="Wordle 1,000 3/6")
    autordle("import", "--as", "Ann", stdin="Wordle 1,000 4/6\n\nWordle 1,001 4/6\n\nWordle 1,002 4/6")
    assert "1 puzzle with different" in autordle("players", "--merge", "me", "ann").err
    assert autordle("import", "--json", stdin="Wordle 1,001 4/6").json["known"] == 1
    assert autordle("players", "--json").json["players"] == [
        {"player": "Ann", "results": 3, "merged": ["me"], "overruled": 1, "removed": 0}
    ]
    assert autordle("players", "--remove", "Ann", "wordle", 1001, "--json").json["players"][0]["results"] == 2
    autordle("players", "--remove", "Bo").fails(2, "choose from Ann")
    assert autordle("players", "--remove", "me", "--json").json == {"players": []}


def test_the_bot_plays_a_days_answers_once_and_nothing_is_given_away(home, monkeypatch):
    imported(("Ann", "Wordle 1,000 3/6"), ("Ann", "Wordle 1,001 X/6"), ("Ann", "Wordle 1,002 2/6"))
    (home / "days.csv").write_text("number,word\n1000,metal\n1001,light\n")
    replayed = autordle("replay", "wordle", "--puzzles", home / "days.csv", "--no-browser", "--json").lines
    run = autordle("versus", "--puzzles", home / "days.csv")
    assert "The bot has no score for 1 day of Wordle.\nRun `autordle sync 2024-03-17`." in run.err
    assert not [word for line in replayed for word in line["guesses"] if word in (run.out + run.err).lower()]
    monkeypatch.setattr(bot_scores, "play", None)
    [row] = autordle("versus", "wordle", "1000..1001", "--json").json["standings"]
    assert (row["days"], row["gap"], row["error"]) == (2, (10 - sum(len(one["guesses"]) for one in replayed)) / 2, 2)


def test_advised_games_stand_apart_and_an_unaided_one_is_not_called_assisted():
    for number, advised in ((1000, True), (1001, False)):
        save(number, 3)
        if advised:
            Store().save_advice(Game(WORDLE, ()), WORDLE.day_of(number))
        save(number, 2, Source.ASSIST, player="person", advised=advised)
    save(1002, 3, player="person")
    autordle("import", stdin="Wordle 1,000 2/6\n\nWordle 1,002 3/6")
    rows = autordle("versus", "1000..1001", "--json").json["standings"]
    assert [(row["player"], row["days"], row["assisted"]) for row in rows] == [("me", 1, False), ("me", 1, True)]
    shown = autordle("stats", "--all").out
    assert ("(assisted): 1 played" in shown, "(unaided): 1 played" in shown) == (True, True)


def test_names_ping_nobody_in_the_share_or_the_morning_message(site, monkeypatch):
    today, sent = WORDLE.number_on(date.today()), []
    for name in ("@everyone", "<!channel>\x1b[2J"):
        autordle("import", "--as", name, stdin=f"Wordle {today} 3/6")
    monkeypatch.setattr(Service, "send", lambda _, title, body, result: sent.append(body))
    configure(notify={"urls": "json://127.0.0.1:9", "standings": True}, sync={"auto": False})
    site(WORDLE, ["metal"])
    autordle("play", "wordle")
    autordle("play", "wordle")
    shared = autordle("versus", "--share").out
    assert len(sent) == 1
    assert sent[0].endswith(shared.strip())
    assert "everyone: average 3.00 guesses, solved 1 of 1" in shared
    assert not [mark for mark in ("@everyone", "<!", "\x1b") if mark in shared]
    autordle("import", stdin=shared).fails(2, "no share text")


def test_a_fetch_that_fails_leaves_the_days_out():
    imported(("Ann", f"Wordle {WORDLE.number_on(date.today() - timedelta(days=1))} 3/6"))
    run = autordle("versus", "--json")
    assert (run.code, run.json["unknown"]) == (0, [{"game": "wordle", "mode": "daily", "days": 1}])
    assert "Could not get answers" in run.err


def test_a_file_is_for_the_daily_of_the_game_that_it_fits(home):
    (home / "four.csv").write_text("2026-02-18,metal,light,crane,story\n")
    imported(("Ann", "Daily Rescue 100\n4️⃣5️⃣\n6️⃣9️⃣"))
    autordle("versus", "--puzzles", home / "four.csv").fails(2, "add --mode rescue")
    assert "began from random rows" in autordle("versus", "--mode", "rescue", "--puzzles", home / "four.csv").err
    imported(("Ann", "Daily Quordle 1000\n4️⃣5️⃣\n6️⃣🟥"), ("Bo", "Wordle 1,000 3/6*"), ("Bo", "Wordle 1,001 3/6"))
    (home / "one.csv").write_text("number,word\n1000,metal\n1001,zzzzq\n")
    run = autordle("versus", "--puzzles", home / "one.csv", "--json")
    assert [(row["mode"], row["days"]) for row in run.json["standings"]] == [("daily", 1), ("daily", 0), ("rescue", 1)]
    assert ("2024-03-16, an answer is not in the word list" in run.err, "zzzzq" in run.err.lower()) == (True, False)


def test_odd_names_are_told_apart_and_can_be_typed():
    long = "x" * 99 + " y"
    names = "Ann", "ann", "A\u200bnn", "\u2060", long
    run = imported(*((name, "Wordle 1,000 3/6") for name in names))
    assert "ann and Ann count as two players" in run.err
    left = autordle("players", "--remove", long, "--json").json["players"]
    assert [row["player"] for row in left] == ["Ann", "No name", "ann"]


def test_a_merge_touches_nobody_else():
    imported(*((name, "Wordle 1,000 3/6") for name in ("Ann", "Annie", "Bo", "Cy")))
    autordle("players", "--merge", "Annie", "Ann")
    autordle("players", "--merge", "Annie", "Bo").fails(2, "Annie already counts as Ann")
    autordle("players", "--merge", "me", "Di")
    autordle("players", "--remove", "Cy")
    autordle("import", stdin="Wordle 1,001 3/6")
    assert [row["player"] for row in autordle("players", "--json").json["players"]] == ["Ann", "Bo", "Di"]


def test_a_name_stays_text_in_a_csv():
    imported(("=1+1", "Wordle 1,000 3/6"))
    save(1000, 4)
    assert autordle("versus", "--csv", "-").out.splitlines() == [
        "player,game,mode,days,ahead,tied,behind,gap,error,assisted,"
        "rank,played,wins,mean,adjusted,shared,firsts,won_latest",
        "'=1+1,wordle,daily,1,1,0,0,-1.0,,False,1,1,1,3.0,3.0,1,0,True",
    ]


def test_a_replay_is_offered_only_where_the_site_has_past_puzzles():
    marks = "5️⃣6️⃣\n7️⃣8️⃣\n9️⃣🔟\n🕚🕛"
    imported(*(("Ann", f"Daily {game} #1000\n{marks}") for game in ("Octordle", "Sequence Octordle")))
    told = autordle("versus").err
    assert "`autordle replay octordle 2024-10-20`" in told
    assert "`autordle versus octordle --mode sequence --puzzles FILE`." in told


def test_a_file_without_shares_is_named_among_others(home):
    (home / "talk.txt").write_text("hello")
    run = autordle("import", "-", home / "talk.txt", "--json", stdin="Wordle 1,000 3/6")
    assert (run.json["added"], run.err) == (1, f"There is no share text in {home / 'talk.txt'}.\n")


def test_a_group_with_no_bot_score_has_standings_that_fit_the_terminal():
    long = "Great-Aunt Wilhelmina " * 4
    imported(("Ann", "Daily Quordle 1000\n4️⃣5️⃣\n6️⃣🟥"), (long, "Daily Quordle 1000\n4️⃣5️⃣\n6️⃣7️⃣"))
    found = autordle("versus", "--json").json
    assert [(row["rank"], row["mean"], row["gap"]) for row in found["standings"]] == [(1, 7, None), (2, 10, None)]
    assert found["latest"] == [{"game": "quordle", "mode": "daily", "date": "2024-10-20", "winners": [long.strip()]}]
    run = autordle("versus", env={"COLUMNS": "80"})
    assert "2 Ann 1 0 0 10.00 10.00" in " ".join(run.out.split())
    assert max(map(len, (run.out + run.err).splitlines())) <= 80
    assert "Not compared with the bot: 20 October 2024." in autordle("versus", "--share").out


def test_a_command_that_shows_todays_words_comes_with_a_warning(home):
    imported(("Ann", f"Wordle {WORDLE.number_on(date.today())} 3/6"))
    autordle("report", "--output", home / "report.html")
    for text in (autordle("versus").err, autordle("stats").out, (home / "report.html").read_text("utf-8")):
        [line] = [line for line in text.splitlines() if "autordle play" in line]
        assert re.search("shows (the|its) words", line)


@pytest.mark.parametrize(
    ("days", "pause", "wait"),
    [(2, 1, None), (12, 0, "1 second"), (31, 1, "30 seconds"), (3, 90, "3 minutes"), (25, 300, "2 hours")],
)
def test_a_long_fetch_first_says_how_long_it_will_take(days, pause, wait):
    configure(sync={**SETTINGS["sync"], "pause": pause}, retries={"attempts": 1})
    imported(*(("Ann", f"Wordle {1000 + day} 3/6") for day in range(days)))
    first = autordle("versus").err.splitlines()[0]
    assert first.startswith(f"Fetching {days} past answers will take about {wait}." if wait else "Could not get")
