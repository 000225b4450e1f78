"""A game that is only a row of `games.yaml`: it has no site file, no practice page and no numbered puzzles."""

import random

import pytest
from rig import assert_true_boards, autordle, configure

from autordle.bot.inputs.share_text import scan
from autordle.configs.rules import Rules, games, rules_for
from autordle.solvers import Solver, book, feedback
from autordle.solvers.build_book import solvers
from autordle.solvers.referee import deal

pytestmark = pytest.mark.usefixtures("quick_solver")
SHAPES = {"dordle": (2, 7), "sedecordle": (16, 21), "duotrigordle": (32, 37)}


@pytest.fixture(params=[*SHAPES, "hexordle"])
def rules(request, monkeypatch):
    """Each shipped game of this kind, and one that has only just been given its row."""
    if request.param not in SHAPES:
        monkeypatch.setitem(games(), request.param, {"daily": Rules(request.param, "daily", 6, 11, "bank")})
    return rules_for(request.param)


def answers_for(rules):
    return deal(rules, random.Random(1)).answers


@pytest.mark.parametrize(("game", "shape"), SHAPES.items())
def test_the_boards_and_guesses(game, shape):
    assert (Solver(game).rules.boards, Solver(game).rules.guesses) == shape


def test_the_book_has_every_page_that_its_command_builds():
    assert {book.page_name(make().position(())) for make in solvers()} == book.pages().keys()


def test_it_is_played_benched_and_ranked(rules):
    assert autordle("game", rules.game, "--watch", "--seed", 1, "--json").json["won"]
    assert autordle("bench", rules.game, "--sample", 1, "--json").json["results"][0]["games"] == 1
    assert len(autordle("openers", rules.game, "--top", 2, "--json").json) == 2


def test_it_is_advised_and_reviewed(rules):
    answers = answers_for(rules)
    row = "salet:" + ",".join(feedback("salet", word) for word in answers)
    assert len(autordle("assist", rules.game, row, "--json").json["boards"]) == rules.boards
    review = autordle("review", rules.game, "salet", answers[0], "--answers", ",".join(answers), "--json").json
    assert [grade["guess"] for grade in review["guesses"]] == ["salet", answers[0]]


def test_without_an_address_play_says_what_to_do(rules):
    autordle("play", rules.game).fails(2, "No official page", "--url")
    autordle("play", rules.game, "--local").fails(2, "no practice page", f"autordle game {rules.game}")
    autordle("replay", rules.game, "yesterday").fails(2, "give them with --puzzles.")


def test_it_is_won_at_an_address(pages):
    answers = ",".join(answers_for(rules_for("dordle")))
    run = autordle("play", "dordle", "--url", f"{pages}clone.html?kinds=plain&answers={answers}", "--json")
    assert run.json["game"] == "dordle"
    assert_true_boards(run.json, answers)


def test_an_address_in_the_config_makes_it_a_daily(pages):
    configure(sites={"dordle": {"base": f"{pages}clone.html?kinds=plain&answers=crane,moist"}})
    assert autordle("play", "dordle", "--json").json["streak"] == 1


def test_an_address_in_the_config_keeps_the_rules_for_overlays():
    assert configure(sites={"dordle": {"base": "http://127.0.0.1:9/"}}).site("dordle").overlays == (
        configure().site("dordle").overlays
    )


def test_import_says_why_it_skips_a_result():
    assert "Dordle are not imported" in autordle("import", stdin="Dordle\n4️⃣5️⃣").err


def test_a_bare_play_keeps_to_the_three_official_games():
    assert configure().games == ["wordle", "quordle", "octordle"]


def test_its_sites_result_in_a_chat_is_counted_as_unread():
    assert scan("Daily Dordle 0123 1&2/7\n🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜\n⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩") == ([], 1)
