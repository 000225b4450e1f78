"""With the default solver and words, the page gives the commands' figures and no spoiler."""

import re
from datetime import date, timedelta

import pytest
from rig import EIGHT, FOUR, autordle
from web_rig import ANSWERS, arguments, bot_plays, data_in, png, rows_of, text_of

from autordle.configs.rules import rules_for

TODAY = date.today()
NUMBER = rules_for("wordle").number_on(TODAY)
WON, BETTER = rows_of("wordle", "crane,moist,vivid"), rows_of("wordle", "crane,vivid")


@pytest.mark.parametrize(
    ("game", "guesses", "hard"),
    [
        ("wordle", "crane,moist,vivid", False),
        ("wordle", "livid,timid,vivid", True),
        ("quordle", f"salet,{FOUR}", False),
    ],
)
def test_the_page_and_review_give_the_same_figures(page, game, guesses, hard):
    bot_plays(game, f"salet,corgi,{ANSWERS[game]}")
    expected = autordle("review", game, "today", "--guesses", guesses, *["--hard"] * hard, "--json").json
    shared = autordle("review", game, "today", "--guesses", guesses, *["--hard"] * hard, "--share").out
    entry = {"game": game, "rows": rows_of(game, guesses), "hard": hard}
    page.ask("/enter", **entry)
    shown = text_of(page.ask("/grade", **entry)["html"])
    assert f"Skill {expected['skill']} Luck {expected['luck_percentile']} " in shown
    assert f"The bot {expected['bot_score']} " in shown
    assert text_of(shared) in shown
    for one in expected["guesses"]:
        figures = f"{one['skill']} {one['luck_percentile']} {one['words_after']:,} {one['words_expected']:,.1f}"
        assert f"{one['turn']} {one['guess'].upper()} {figures} {one['sentence']}" in shown
    assert autordle("review", game, "--json").json["guesses"] == expected["guesses"]


@pytest.mark.parametrize("game", ["wordle", "quordle"])
def test_the_page_and_assist_give_the_same_hints_and_advice(page, game):
    rows = rows_of(game, "salet,corgi")
    for step in range(1, 5):
        expected = autordle("assist", game, *arguments(rows), "--hint", step, "--json").json["text"]
        assert text_of(page.ask("/enter", game=game, rows=rows, hint=step)["html"]) == text_of(expected)
    shown = text_of(page.ask("/enter", game=game, rows=rows, advice=True)["html"])
    for one in autordle("assist", game, *arguments(rows), "--json").json["suggestions"]:
        assert re.search(rf"{one['word'].upper()} (\S+ )?{one['words_left']:,.1f} {one['information']:.2f} bits", shown)


def test_the_page_and_versus_give_the_same_standings(page):
    bot_plays("wordle", "salet,corgi,vivid")
    page.upload("/import", ("a", f"Wordle {NUMBER} 4/6\n\nWordle {NUMBER - 1} X/6"), name="Ann")
    page.ask("/enter", rows=BETTER)
    assert text_of(autordle("versus", "--share").out) in text_of(page.get("/standings").json()["html"])
    assert "2 You 1st of 2 3 The bot Streak 1 1 You 2 2 Ann 4" in text_of(page.get("/").text)


HIDDEN = {"vivid", "plump", "fuzzy", "geese", "mamma"}


def test_no_response_holds_todays_answer_until_the_user_has_finished(page):
    for game, answers in ANSWERS.items():
        bot_plays(game, f"salet,{answers}")
    autordle("import", "--as", "Ann", stdin=f"Wordle {NUMBER} 2/6")
    autordle("review", "wordle", TODAY, "stork", "vivid", "--as", "Ann")

    def given_away():
        for path in ("/", "/history", "/friends", "/standings", "/runs", "/doing", "/game", "/game?game=octordle"):
            assert page.get(path).ok
        words = set(re.findall("[a-z]+", " ".join(one.text for one in page.seen).lower()))
        page.seen.clear()
        return words & HIDDEN

    assert not given_away()
    # Each of these leaves few words, so that a list of the likeliest would hold the answer.
    for game, guesses in {"wordle": "livid,stork", "quordle": "clump,livid,dizzy"}.items():
        entry = {"game": game, "rows": rows_of(game, guesses)}
        for wanted in ({}, {"hint": 1}, {"hint": 2}, {"hint": 3}):
            page.ask("/enter", **entry, **wanted)
        page.ask("/grade", **entry)
        page.post("/grade", json=entry | {"day": str(TODAY + timedelta(1))})
    page.upload("/pictures", ("a.png", png("wordle", "livid")))
    another_days = rows_of("wordle", "stork,about,house,bench,joker,query", "light")
    page.ask("/enter", rows=another_days)
    page.ask("/grade", rows=another_days)
    assert not given_away()
    assert not any(game["boards"] for game in data_in(page.get("/history"), "games") if game["who"] != "a person")
    page.ask("/enter", rows=rows_of("wordle", "livid,stork,vivid"))
    assert given_away() == {"vivid"}
    assert [game["who"] for game in data_in(page.get("/"), "games")] == ["You", "The bot"]
    page.ask("/enter", game="octordle", rows=rows_of("octordle", EIGHT))
    assert given_away() == HIDDEN


def test_the_report_folds_away_the_users_open_game(home):
    bot_plays("wordle", "salet,vivid")
    autordle("assist", "wordle", *arguments(WON[:1]))
    autordle("report", "--all", "-o", home / "report.html")
    assert (home / "report.html").read_text("utf-8").count('"spoiler":true') == 2
