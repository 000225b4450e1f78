"""What the server stores of the user's games, and errors with their cause."""

import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta

import pytest
import time_machine
from rig import FOUR, autordle
from web_rig import arguments, bot_plays, data_in, png, rows_of, text_of

from autordle.bot.home import Home
from autordle.bot.home.entries import Entry
from autordle.bot.store import database
from autordle.configs.rules import games, rules_for
from autordle.solvers import feedback
from autordle.solvers.referee import puzzle_of
from autordle.wordlists import load

pytestmark = pytest.mark.usefixtures("short_games")

TODAY, YESTERDAY = date.today(), date.today() - timedelta(1)
NUMBER = rules_for("wordle").number_on(TODAY)
WON, BETTER = rows_of("wordle", "crane,moist,vivid"), rows_of("wordle", "crane,vivid")


def rows_in(reply):
    """The rows of each game that the server says it has stored."""
    return [game["rows"] for game in reply["own"]]


def status_of(page, **entry):
    return next(game["status"] for game in page.ask("/enter", **entry)["own"] if game["rows"] == entry["rows"])


def my_turns(*which):
    """The user's mean guesses in the standings, or `None` if they have no result."""
    run = autordle("versus", *which, "--json")
    return None if run.code else next((row["mean"] for row in run.json["standings"] if row["player"] == "me"), None)


def test_every_game_and_mode_gets_a_hint_and_keeps_its_rows(page):
    for rules in (rules for modes in games().values() for rules in modes.values()):
        answers = puzzle_of(rules, load("classic_answers")[100 : 100 + rules.boards]).answers
        guesses = ["salet", "corgi", "bumph", "winky", *answers[: min(2, rules.boards - 1)]]
        puzzle = {"game": rules.game, "mode": rules.mode}
        rows = rows_of(rules.game, ",".join(guesses), ",".join(answers), rules.mode)
        reply = page.ask("/enter", **puzzle, rows=rows, hint=4)
        assert "would play" in reply["html"], rules.title
        assert rows_in(data_in(page.get("/game", params=puzzle), "given")) == [rows], rules.title


def test_a_correction_replaces_the_game_and_a_removal_can_be_undone(page):
    page.ask("/enter", rows=WON)
    assert my_turns() == 3
    assert rows_in(page.ask("/enter", rows=BETTER, stored=WON)) == [BETTER]
    assert len(autordle("stats", "--all", "--json").json["games"]) == 1
    assert my_turns() == 2
    page.ask("/remove", stored=BETTER)
    assert my_turns() is None
    assert "No game is stored" in page.get("/history").text
    page.ask("/enter", rows=BETTER)
    assert my_turns() == 2


def test_a_removed_open_game_counts_again_when_it_is_played_on(page):
    page.ask("/enter", rows=WON[:1])
    page.ask("/remove", stored=WON[:1])
    assert rows_in(data_in(page.get("/game"), "given")) == []
    page.ask("/enter", rows=WON)
    assert my_turns() == 3


def test_a_removed_game_neither_blocks_its_first_rows_nor_displaces_a_later_game(page):
    page.ask("/enter", rows=WON)
    page.ask("/remove", stored=WON)
    assert rows_in(page.ask("/enter", rows=WON[:1])) == [WON[:1]]
    page.ask("/enter", rows=BETTER, stored=WON[:1])
    assert "Another result of yours counts" in status_of(page, rows=WON)
    assert my_turns() == 2
    assert len(autordle("stats", "--all", "--json").json["games"]) == 2


@pytest.mark.parametrize("kept", [0, 1, 2])
def test_taking_rows_off_a_finished_game_to_ask_for_help_costs_no_result(page, kept):
    page.ask("/enter", rows=WON)
    [game] = page.ask("/enter", rows=WON[:kept], stored=WON, advice=True)["own"]
    assert game["rows"] == WON
    assert not game["assisted"]


def test_a_game_that_has_changed_elsewhere_is_not_reported_as_removed(page):
    page.ask("/enter", rows=WON[:1])
    autordle("assist", "wordle", *arguments(WON))
    assert "changed or removed elsewhere" in page.post("/remove", json={"stored": WON[:1]}).json()["error"]
    assert my_turns() == 3


def test_a_mistyped_word_is_not_stored(page):
    assert "not in the word list" in page.post("/enter", json={"rows": rows_of("wordle", "crnae,vivid")}).text
    assert my_turns() is None


def test_hard_mode_starts_as_the_configs_and_can_be_corrected(page):
    assert not page.ask("/enter", rows=WON)["own"][0]["hard"]
    assert page.ask("/enter", rows=WON, hard=True)["own"][0]["hard"]
    with closing(Home({"solver": {"hard": True}})) as other:
        assert other.own_games(Entry(rules_for("wordle"), TODAY)).puzzle.hard
        assert not other.own_games(Entry(rules_for("quordle"), TODAY)).puzzle.hard


def test_with_no_daily_the_bots_game_is_played_in_memory(page):
    page.ask("/enter", rows=WON)
    own, bots = data_in(page.get("/"), "games")
    assert own["guesses"] == "crane moist vivid"
    assert bots["result"] == f"won in {autordle('review', 'wordle', '--json').json['bot_score']}"
    assert "Played offline" in page.get("/").text


@pytest.mark.parametrize("first", ["entered", "imported"])
def test_a_second_game_replaces_the_days_result_only_on_request(page, first):
    page.ask("/enter", rows=WON) if first == "entered" else autordle("import", stdin=f"Wordle {NUMBER} 3/6")
    assert "Another result of yours counts" in status_of(page, rows=BETTER)
    assert my_turns() == 3
    page.ask("/remove", stored=BETTER)
    assert my_turns() == 3
    page.ask("/enter", rows=BETTER)
    page.ask("/enter", rows=(third := rows_of("wordle", "vivid")))
    assert rows_in(page.ask("/prefer", stored=third)) == [third]
    assert my_turns() == 1


def test_games_of_the_same_colours_are_preferred_and_removed_one_by_one(page):
    mistyped, right = rows_of("wordle", "crane,vivid"), rows_of("wordle", "crate,vivid")
    for change, left in (("/prefer", right), ("/remove", mistyped)):
        for rows in (right, mistyped) if change == "/remove" else (mistyped, right):
            page.ask("/enter", rows=rows)
        assert rows_in(page.ask(change, stored=right)) == [left]
        assert my_turns() == 2


def test_a_game_of_another_puzzle_cannot_be_preferred(page):
    bot_plays("wordle", "salet,vivid")
    page.ask("/enter", rows=WON)
    page.ask("/enter", rows=(other := rows_of("wordle", "light", "light")))
    assert page.post("/prefer", json={"stored": other}).status_code == 400
    assert my_turns() == 3


def test_choosing_a_past_day_displaces_no_result(page):
    with time_machine.travel(datetime.now() - timedelta(1)):
        page.ask("/enter", rows=WON)
        page.ask("/enter", rows=BETTER)
    for rows in (BETTER, rows_of("wordle", "vivid")):
        assert "Another result" in status_of(page, rows=rows, day=str(YESTERDAY))
    assert my_turns() == 3


def test_advice_still_counts_after_a_tile_is_corrected(page):
    mistapped = [["crane", ["bbbyb"]]]
    page.ask("/enter", rows=mistapped, hint=1)
    page.ask("/enter", rows=WON[:1], stored=mistapped)
    assert "with advice" in status_of(page, rows=WON, stored=WON[:1])


def test_a_removed_game_that_is_told_again_row_by_row_is_the_same_unaided_game(page):
    page.ask("/enter", rows=WON)
    page.ask("/remove", stored=WON)
    for count in (1, 2, 3):
        autordle("assist", "wordle", *arguments(WON[:count]), "--hint", 1)
    assert "with advice" not in status_of(page, rows=WON)
    assert len(autordle("stats", "--all", "--json").json["games"]) == 1


def test_a_sequence_word_that_had_to_be_played_again_is_stored_as_entered(page):
    words, answers = ["fuzzy", "plump", "crane", "vivid", "fuzzy"], FOUR.split(",")
    rows = [[word, [feedback(word, one) * (one in words[at:]) for one in answers]] for at, word in enumerate(words)]
    assert rows_in(page.ask("/enter", game="quordle", mode="sequence", rows=rows)) == [rows]
    assert my_turns("quordle", "--mode", "sequence") == 5


def test_removing_a_game_takes_its_imported_twin_along(page):
    autordle("import", stdin=f"Wordle {NUMBER} 3/6")
    page.ask("/enter", rows=WON)
    page.ask("/remove", stored=WON)
    assert my_turns() is None


def test_a_game_is_stored_under_the_chosen_day_or_as_practice(page):
    bot_plays("wordle", "salet,light", "light")
    assert "not the puzzle of" in status_of(page, rows=WON)
    assert "Wordle, practice" in status_of(page, rows=rows_of("wordle", "light", "light"), practice=True)
    assert my_turns() is None
    assert f"#{NUMBER - 1}, {YESTERDAY}." in status_of(page, rows=WON, day=str(YESTERDAY))
    assert my_turns("yesterday") == 3
    assert my_turns("today") is None


def test_advice_marks_the_game_and_a_grade_does_not(page):
    page.ask("/enter", rows=WON)
    page.ask("/grade", rows=WON)
    assert "with advice" not in status_of(page, rows=WON, stored=WON)
    rows = rows_of("quordle", f"salet,{FOUR}")
    page.ask("/enter", game="quordle", rows=rows[:1], hint=1)
    assert "with advice" in status_of(page, game="quordle", rows=rows, stored=rows[:1])


def test_a_lost_game_is_told_the_word_that_it_missed(page):
    bot_plays("wordle", "salet,vivid")
    lost = rows_of("wordle", "stork,about,house,bench,joker,query")
    page.ask("/enter", rows=lost)
    assert "The missed word was VIVID" in page.ask("/grade", rows=lost)["html"]


@pytest.mark.parametrize(
    ("chosen", "pictured"),
    [("wordle", "wordle"), ("wordle", "quordle"), ("wordle", "octordle"), ("octordle", "wordle")],
)
def test_a_screenshot_says_which_game_it_is(page, chosen, pictured):
    reply = page.upload("/pictures", ("a.png", png(pictured, "salet,corgi")), game=chosen).json()
    assert reply["game"] == pictured
    assert [[row["word"], row["colours"]] for row in reply["rows"]] == rows_of(pictured, "salet,corgi")


def test_half_an_octordle_is_not_taken_for_a_quordle(page):
    reply = page.upload("/pictures", ("a.png", png("quordle", "salet,corgi")), game="octordle").json()
    assert "Only 4 of Octordle's 8 boards" in reply["error"]


def test_a_part_of_a_quordle_is_not_blamed_on_wordle(page):
    reply = page.upload("/pictures", ("a.png", png("quordle", "salet,corgi", "plump,crane"))).json()
    assert "Only 2 of Quordle's 4 boards" in reply["error"]


@pytest.mark.parametrize(
    ("entry", "phrase"),
    [
        ({"rows": [["crane", ["gbbbb"]], ["chalk", ["bbbbb"]]]}, "No word fits the colours of rows 1 and 2"),
        ({"rows": [["cr<b>", ["bbbbb"]]]}, "not a word of five letters"),
        ({"rows": [["crane", ["bb?bb"]]]}, "not a colour"),
        ({"rows": [["crane", ["bbbbb"] * 4]]}, "not those of Wordle"),
        ({"rows": [*BETTER, ["light", [""]]]}, "already solved"),
        ({"game": "dordle", "rows": [["crane", ["bbbbb", ""]]]}, "lacks the colours"),
        ({"rows": WON[:1] * 7}, "has 6 rows"),
        ({"rows": [["zzzzq", ["bbbbb"]]]}, "not in the word list"),
        ({"rows": []}, "no guess of yours"),
        ({"rows": "crane"}, "rows cannot be read"),
        ({"day": "9999-12-31"}, "has not come yet"),
        ({"day": "0001-01-01"}, "began on"),
        ({"mode": "chill"}, "no mode"),
    ],
)
def test_a_faulty_entry_gets_its_cause_as_text(page, entry, phrase):
    response = page.post("/grade", json=entry)
    assert response.status_code == 400
    assert phrase in text_of(response.json()["messages"])
    assert "<b>" not in response.json()["messages"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "LOCK_TIMEOUT", 0)
    monkeypatch.setattr(database, "LOCK_TIMEOUT_AFTER_A_FAILURE", 0)


@pytest.mark.usefixtures("impatient")
def test_a_busy_database_still_gives_hints_and_takes_the_game_later(page):
    page.ask("/enter", rows=WON[:1])
    with closing(sqlite3.connect(database.database_path(), isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for _ in range(2):
            reply = page.ask("/enter", rows=WON[:2], stored=WON[:1], hint=1)
            assert "likely" in reply["html"]
            assert "close the program that holds it" in reply["messages"]
            assert rows_in(reply) == []
        assert "close the program that holds it" in page.get("/").text
    reply = page.ask("/enter", rows=WON, stored=WON[:1])
    assert reply["messages"] == ""
    assert reply["own"][0]["assisted"]
    assert my_turns() == 3


def test_a_damaged_database_can_be_moved_away_while_the_page_is_served(page):
    page.ask("/enter", rows=WON[:1])
    database.database_path().write_bytes(b"not a database" * 1000)
    assert "is damaged" in page.ask("/enter", rows=WON)["messages"]
    database.database_path().unlink()
    assert rows_in(page.ask("/enter", rows=WON)) == [WON]
