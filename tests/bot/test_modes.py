"""Every mode, in a real browser."""

import pytest
from rig import ANSWERS, assert_true_boards, autordle, configure, guesses_seen, official, page

from autordle.configs.rules import games
from autordle.solvers import Solver
from autordle.solvers.history import Row
from autordle.solvers.loop import play
from autordle.solvers.referee import Referee, puzzle_of

pytestmark = pytest.mark.usefixtures("quick_solver")


@pytest.mark.parametrize("game", ["quordle", "octordle"])
def test_mode_all_plays_each_of_the_days_puzzles(game):
    run = autordle("play", game, "--mode", "all", "--local", "--answers", ANSWERS[game], "--json")
    modes = {mode: rules for mode, rules in games()[game].items() if mode != "practice"}
    assert [line["mode"] for line in run.lines] == list(modes), run.err
    for line in run.lines:
        rules = modes[line["mode"]]
        assert_true_boards(line, ANSWERS[game])
        expected = play(
            rules, Referee(rules, puzzle_of(rules, ANSWERS[game].split(","))), Solver(rules, strategy="weighted")
        )
        assert line["guesses"] == expected.guesses
        assert len(line["guesses"]) <= rules.guesses
        assert not set(line["guesses"][: modes[line["mode"]].prefilled]) & set(ANSWERS[game].split(","))


def test_practice_games_follow_one_another_and_never_count(server):
    configure(sites=official(server, "quordle", "octordle"))
    run = autordle("play", "--count", 2, "--json")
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
    server, early, times, boards, answers
):
    url = page(server, "quordle", "sequence", early=early, boards=boards, answers=answers)
    run = autordle("play", "quordle", "--mode", "sequence", "--url", url, "--opener", "crane", "--json")
    assert run.json["won"], run.err
    assert run.json["guesses"] == guesses_seen(server)
    assert run.json["guesses"].count("crane") == times


def test_the_solver_sees_only_the_open_sequence_board():
    solver = Solver("quordle", mode="sequence")
    position = solver.position((Row("crane", ("ggggg", "bbbbb", None, None)),))
    assert (len(position.boards), position.hidden, position.spare) == (1, 2, 6)
