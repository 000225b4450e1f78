"""Every mode, in a real browser."""

import pytest
from rig import ANSWERS, EIGHT, assert_true_boards, autordle, configure, guesses_seen, official, page

from autordle.bot.practice.server import puzzle_for
from autordle.configs.rules import games
from autordle.solvers import Solver
from autordle.solvers.history import Row
from autordle.solvers.loop import play
from autordle.solvers.referee import Referee, puzzle_of

pytestmark = pytest.mark.usefixtures("quick_solver")


@pytest.mark.parametrize("game", ["quordle", "octordle"])
@pytest.mark.usefixtures("short_games")
def test_mode_all_plays_each_of_the_days_puzzles(game):
    run = autordle("play", game, "--mode", "all", "--local", "--answers", ANSWERS[game], "--json")
    modes = {mode: rules for mode, rules in games()[game].items() if mode != "practice"}
    assert [line["mode"] for line in run.lines] == list(modes), run.err
    for line in run.lines:
        rules = modes[line["mode"]]
        assert_true_boards(line, ANSWERS[game])
        expected = play(
            rules,
            Referee(rules, puzzle_of(rules, ANSWERS[game].split(","))),
            Solver(rules, strategy="weighted", answers=f"{EIGHT},metal".split(",")),
        )
        assert line["guesses"] == expected.guesses
        assert len(line["guesses"]) <= rules.guesses
        assert not set(line["guesses"][: modes[line["mode"]].prefilled]) & set(ANSWERS[game].split(","))


def test_practice_games_follow_one_another_and_never_count(server, home):
    configure(sites=official(server, "quordle", "octordle", seed=1))
    rounds = [
        {"game": game, "mode": "practice", "date": "2026-01-01", "seed": "1", "round": at}
        for game in ("quordle", "octordle")
        for at in "01"
    ]
    (home / "dealt.txt").write_text(" ".join(word for query in rounds for word in puzzle_for(query)["answers"]))
    run = autordle("play", "--count", 2, "--json", "--answer-list", home / "dealt.txt")
    assert [(line["game"], line["mode"]) for line in run.lines] == [("quordle", "practice")] * 2 + [
        ("octordle", "practice")
    ] * 2
    assert len({tuple(line["guesses"]) for line in run.lines}) == 4
    exported = autordle("stats", "--json", "--all").json
    assert (exported["stats"], [game["source"] for game in exported["games"]]) == ([], ["practice"] * 4)


@pytest.mark.parametrize(("early", "times"), [("counts", 1), ("ignored", 2)])
@pytest.mark.parametrize("boards", ["all", "one"])
@pytest.mark.parametrize("answers", ["plump,crane,vivid,fuzzy", "plump,fuzzy,vivid,crane"])
def test_an_answer_guessed_before_its_board_opened_is_treated_as_the_page_treats_it(
    site, early, times, boards, answers
):
    sequence = site(games()["quordle"]["sequence"], answers.split(","), [f"early {early}", f"boards {boards}"])
    run = autordle("play", "quordle", "--mode", "sequence", "--opener", "crane", "--json")
    assert run.json["won"], run.err
    assert run.json["guesses"] == guesses_seen(sequence)
    assert run.json["guesses"].count("crane") == times


@pytest.mark.usefixtures("short_games")
def test_sequence_boards_that_are_taken_away_in_a_real_browser(server):
    url = page(server, "quordle", "sequence", early="ignored", boards="one")
    run = autordle("play", "quordle", "--mode", "sequence", "--url", url, "--opener", "crane", "--json")
    assert run.json["won"], run.err
    assert run.json["guesses"] == guesses_seen(server)
    assert run.json["guesses"].count("crane") == 2


def test_the_solver_sees_only_the_open_sequence_board():
    solver = Solver("quordle", mode="sequence")
    position = solver.position((Row("crane", ("ggggg", "bbbbb", None, None)),))
    assert (len(position.boards), position.hidden, position.spare) == (1, 2, 6)
