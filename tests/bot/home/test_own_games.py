"""`review` on a person's own games: piped share texts, guesses attached to imported days, and whole periods."""

import os
import sys
from contextlib import closing
from datetime import date, timedelta

import pytest
from rig import FOUR, autordle

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import PlayerResult
from autordle.bot.core.share import share_text
from autordle.bot.core.slot import Slot, Source
from autordle.bot.inputs import piped
from autordle.bot.inputs.share_text import parse_shares
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

DAY, NEXT, THIRD = (date(2025, 3, 1) + timedelta(days=offset) for offset in range(3))
LOST = "crane,moist,fight,might,night,tight"

pytestmark = pytest.mark.usefixtures("quick_solver")


def game_of(guesses, answers, game="wordle"):
    referee = Referee(rules := rules_for(game), Puzzle(tuple(answers.split(","))))
    for word in guesses.split(","):
        referee.submit(word)
    return Game(rules, referee.read())


def shared(guesses, answers, day=DAY, game="wordle", grid=True):
    played = game_of(guesses, answers, game)
    text = share_text(played, played.rules.number_on(day))
    return text if grid else text.split("\n\n")[0]


def imported(*arguments, player="me", **keywords):
    [share] = parse_shares(shared(*arguments, **keywords))
    with closing(Store()) as store:
        store.add_results([PlayerResult(player, share.rules, share.day, share.solved_at, share.hard, share.grids)])


def stored(guesses, answers, source, day=DAY):
    game, player = game_of(guesses, answers), "person" if source is Source.ASSIST else "bot"
    with closing(Store()) as store:
        store.save(Slot(game.rules, source, day), Outcome(game, day=day, player=player))


def attached():
    with closing(Store()) as store:
        return [",".join(result.guesses) for result in store.results(rules_for("wordle"))]


@pytest.fixture
def review(home):
    (home / "few.txt").write_text(f"{FOUR},light,tight,wight,fight,might,night,metal,moist")
    return lambda *given, stdin="": autordle("review", *given, "--answer-list", home / "few.txt", stdin=stdin)


@pytest.mark.parametrize("day", [[], [DAY]])
def test_a_share_text_without_guesses_gives_nothing_away(review, day):
    stored("salet,light", "light", Source.DAILY)
    run = review("wordle", *day, stdin=shared("crane,moist,light", "light"))
    run.fails(2, "needs your guesses")
    assert (run.out, "light" in run.err.lower()) == ("", False)


def test_a_share_text_gives_the_day_and_the_bots_score(review):
    stored("salet,light", "light", Source.DAILY)
    text = shared("crane,moist,light", "light")
    line = review("wordle", "crane,moist,light", "--json", stdin=text).json
    assert (line["date"], line["won"], line["bot_score"], line["missed"]) == (str(DAY), True, 2, [])
    assert "The bot won in 2 that day." in review("wordle", "crane,moist,light", stdin=text).out


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["wordle", "moist,crane,light"], "do not give the shared grid's colours"),
        (["wordle", "crane,light"], "2 guess(es)"),
        (["wordle", "crane,moist,light", "--answers", "fight"], "going by --answers"),
        (["wordle", NEXT, "crane,moist,light"], f"that of {DAY}"),
        (["quordle", "crane"], "run `review wordle`"),
        (["wordle", "crane", "--id", 1], "drop one"),
    ],
)
def test_what_conflicts_with_a_share_text_is_named(review, arguments, phrase):
    review(*arguments, stdin=shared("crane,moist,light", "light")).fails(2, phrase)


def test_other_piped_text_is_not_ignored(review):
    review("wordle", stdin="hello").fails(2, "no share text")
    two = f"{shared('light', 'light')}\n\n{shared('metal', 'metal', NEXT)}"
    review("wordle", "metal", stdin=two).fails(2, "2 results")
    assert review("wordle", NEXT, "metal", "--json", stdin=two).json["date"] == str(NEXT)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot wait for a pipe")
def test_a_pipe_that_stays_open_and_empty_is_not_waited_for(monkeypatch):
    notices, (reading, writing) = [], os.pipe()
    monkeypatch.setattr(piped, "STDIN_TIMEOUT", 0.01)
    with os.fdopen(reading) as stream, os.fdopen(writing, "w"):
        monkeypatch.setattr(sys, "stdin", stream)
        assert piped.piped_shares(rules_for("wordle"), notices.append) == []
    assert "nothing came" in notices[0]


@pytest.mark.parametrize("grid", [True, False])
def test_a_won_quordle_needs_no_answers(review, grid):
    guesses = f"metal,{FOUR}"
    text = shared(guesses, FOUR, game="quordle", grid=grid)
    assert review("quordle", guesses, "--json", stdin=text).json["won"]
    imported(guesses, FOUR, game="quordle", grid=grid)
    assert review("quordle", DAY, guesses, "--json").json["won"]


def test_attached_guesses_count_from_then_on(review):
    stored("salet,light", "light", Source.DAILY)
    imported("crane,moist,light", "light")
    review("wordle", DAY).fails(2, "no words yet")
    review("wordle", DAY, "moist,crane,light").fails(2, "colours")
    review("wordle", DAY, "crane,moist,fight").fails(2, "Row 3", f"stored for {DAY}")
    assert attached() == [""]
    assert (
        f"Attached these guesses to your imported result for {DAY}." in review("wordle", DAY, "crane,moist,light").err
    )
    assert attached() == ["crane,moist,light"]
    assert "played by you (import): won in 3" in review("wordle", DAY).out


def test_another_players_games_are_kept_apart(review):
    stored("metal,light", "light", Source.ASSIST)
    imported("crane,moist,light", "light", player="Ann")
    review("wordle", DAY, "--as", "Bob").fails(2, "Ann")
    review("wordle", NEXT, "crane", "--as", "Ann").fails(2, "No result of Ann")
    assert "played by Ann (import)" in review("wordle", DAY, "crane,moist,light", "--as", "Ann").out
    openers = [review("wordle", "2025-03", "--json", *who).json["openers"] for who in ([], ["--as", "Ann"])]
    assert [[one["word"] for one in own] for own in openers] == [["metal"], ["crane"]]


def test_a_loss_has_a_turning_point_and_a_missed_word(review):
    imported(LOST, "light")
    run = review("wordle", DAY, LOST)
    assert "What was missed is not known" in run.out
    stored("light", "light", Source.DAILY)
    line = review("wordle", DAY, "--json").json
    costliest = max(line["guesses"], key=lambda mark: mark["guesses_lost"])
    assert (line["missed"], line["turning_point"]) == (["light"], costliest["turn"])
    assert "The missed word was LIGHT." in review("wordle", DAY).out


def test_a_loss_without_a_grid_waits_for_its_answer(review):
    imported(LOST, "light", grid=False)
    review("wordle", DAY, LOST).fails(2, "add --answers")
    assert "once that day's answers are stored" in review("wordle", DAY, LOST, "--answers", "light").err
    assert "whose answers are not stored" in review("wordle", "2025-03").err
    stored("light", "light", Source.DAILY)
    assert review("wordle", "2025-03", "--json").json["versus"] == {"days": 1, "mean": 7, "bot_mean": 1}


def test_a_period_has_the_persons_finished_games_and_counts_the_rest(review):
    stored("salet,light", "light", Source.DAILY)
    review("wordle", f"{DAY}..{THIRD}").fails(2, "No game of Wordle with your words")
    stored("fuzzy,fuzzy,fuzzy,light", "light", Source.ASSIST)
    stored("fuzzy", "metal", Source.ASSIST, THIRD + timedelta(days=1))
    imported("crane,metal", "metal", NEXT)
    imported("crane,moist", "moist", THIRD)
    review("wordle", NEXT, "crane,metal")
    line = review("wordle", "2025-03", "--json").json
    assert line["dates"] == [str(DAY), str(NEXT)]
    assert line["left_out"] == {"no_words": 1, "no_answers": 0, "unfinished": 1, "misfit": 0, "hidden": 0}
    for group in ("turns", "habits"):
        assert sum(one["per_game"] for one in line[group]) == pytest.approx(line["per_game"], abs=0.01)
    assert "The one change that would gain most" in review("wordle", f"{DAY}..{NEXT}").out.split("\n\n")[-1]
