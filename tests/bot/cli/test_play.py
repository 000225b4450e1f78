"""Whole games in a real browser."""

import pytest
from fault_matrix import LEAN
from rig import (
    ANSWERS,
    assert_true_boards,
    autordle,
    configure,
    eventually,
    finish,
    guesses_seen,
    leftovers,
    page,
    start,
)

from autordle.bot.browser.launch import OFFLINE_ARGUMENTS
from autordle.bot.practice.server import puzzle_for
from autordle.solvers.history import hard_mode_fault

OVERLAYS = {
    "wordle": {
        "cookies: Reject all",
        "terms: Continue",
        "welcome: Play",
        "advertisement: Continue to Wordle",
    },
    "quordle": {"cookies: Reject all"},
    "octordle": {"cookies: Reject all"},
}


def play(server, game, *flags, **query):
    return autordle("play", game, "--json", "--url", page(server, game, **query), *flags)


def obeys_hard_mode(line):
    clues = tuple(zip(line["guesses"], [row[0] for row in line["feedback"]], strict=True))
    return not any(hard_mode_fault(guess, clues[:row]) for row, guess in enumerate(line["guesses"]))


@pytest.mark.own_browser
def test_local_plays_all_three_at_real_speed_and_leaves_nothing(home):
    configure(browser={"arguments": [*OFFLINE_ARGUMENTS, LEAN]})  # an ordinary window, as a user has
    deals = [puzzle_for({"game": game, "mode": "daily", "date": "2026-01-01", "seed": "7"}) for game in ANSWERS]
    (home / "dealt.txt").write_text(" ".join(word for dealt in deals for word in dealt["answers"]))
    run = autordle("play", "--local", "--seed", 7, "--answer-list", home / "dealt.txt")
    assert run.code == 0, run.err
    for text in ("Practice Wordle", "/6", "🟩🟩🟩🟩🟩", "Practice Quordle", "Practice Octordle", "Score: "):
        assert text in run.out
    eventually(lambda: not leftovers(), 3)
    assert not list((home / "profiles").iterdir())


@pytest.mark.parametrize("game", ANSWERS)
@pytest.mark.usefixtures("short_games")
def test_a_game_is_won_through_every_overlay_and_past_a_refused_word(server, game):
    run = play(server, game, "--strategy", "weighted", speed=6, refuse="salet")
    assert run.code == 0, run.err
    assert_true_boards(run.json, ANSWERS[game])
    assert run.json["guesses"] == guesses_seen(server)
    assert "refused salet" in server.events
    assert "salet" not in run.json["guesses"]
    left = {event.removeprefix("left ") for event in server.events}
    assert OVERLAYS[game] <= left
    later = {"wordle": {"help"}, "quordle": {"help", "pop-up"}, "octordle": set()}[game]
    assert later <= {event.partition(":")[0] for event in left}


@pytest.mark.usefixtures("short_games")
def test_the_menu_is_passed_and_on_screen_keys_are_used_when_events_are_ignored(server):
    assert_true_boards(play(server, "quordle", menu="always", keys="screen").json, ANSWERS["quordle"])


@pytest.mark.parametrize(("flags", "query"), [(["--hard"], {}), ([], {"hard": "stored"}), ([], {"hard": "unstated"})])
def test_hard_mode_is_obeyed_however_it_was_set(server, flags, query):
    line = play(server, "wordle", *flags, answers="catch", **query).json
    assert line["won"]
    assert line["hard"]
    assert obeys_hard_mode(line)
    assert ("hard mode true" in server.events) == bool(flags)
    assert any(event.startswith("refused") for event in server.events) == (query.get("hard") == "unstated")


def test_another_accounts_hard_mode_is_not_this_games(server):
    line = play(server, "wordle", answers="catch", hard="elsewhere").json
    assert line["won"]
    assert not line["hard"]
    assert not [event for event in server.events if event.startswith("hard mode")]


@pytest.mark.usefixtures("no_kernels")
def test_a_half_played_game_is_resumed_and_a_finished_one_only_reported(server, home):
    game, answers = "wordle", "catch"
    command = [
        "play",
        game,
        "--json",
        "--url",
        page(server, game, answers=answers, speed=6),
        "--profile",
        home / "p",
    ]
    first = start(*command, "--pace", 0.1)
    eventually(lambda: guesses_seen(server))
    first.terminate()
    assert finish(first).code != 0
    resumed = autordle(*command).json
    assert_true_boards(resumed, answers)
    assert not resumed["already_finished"]
    assert guesses_seen(server) == resumed["guesses"]
    again = autordle(*command, "--hard").json
    assert (again["already_finished"], again["hard"]) == (True, False)
    assert again["feedback"] == resumed["feedback"]
    assert guesses_seen(server) == resumed["guesses"]


def test_a_lost_game_exits_1(server):
    run = play(server, "wordle", "--hard", "--strategy", "weighted", answers="zills")
    assert run.code == 1
    assert (run.json["won"], run.json["solved_at"], len(run.json["guesses"])) == (False, [None], 6)
