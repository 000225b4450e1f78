"""`review`: its grades, its sentences, and which game it takes."""

from datetime import date, timedelta

import pytest
from rig import FOUR, autordle

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

YESTERDAY = date.today() - timedelta(days=1)


def store(game, guesses, answers, source=Source.ASSIST, day=YESTERDAY, mode="daily"):
    rules = rules_for(game, mode)
    referee = Referee(rules, Puzzle(tuple(answers.split(","))))
    for word in guesses.split(","):
        referee.submit(word)
    player = "person" if source is Source.ASSIST else "bot"
    Store().save(Slot(rules, source, day), Outcome(Game(rules, referee.read()), day=day, player=player))


@pytest.fixture
def review(home):
    """The command, on a list so short that there is little to search."""
    (home / "few.txt").write_text(f"{FOUR},light,tight,wight,metal,moist")
    return lambda *arguments: autordle("review", *arguments, "--answer-list", home / "few.txt")


def test_a_fair_gamble_scores_well_and_an_impossible_word_does_not():
    run = autordle("review", "wordle", "crane", "moist", "fight", "might", "night", "tight", "--no-past", "--json")
    crane, _, fight, might, night, tight = run.json["guesses"]
    assert (might["skill"], night["skill"], might["possible"]) == (0, 0, False)
    assert tight["skill"] == pytest.approx(100 * tight["chance"] / tight["best_chance"], abs=1)
    assert tight["sentence"] == "Good: its chance was 36%, against LIGHT's 43%; it won, which was lucky."
    assert "could not be the answer" in might["sentence"]
    assert "very unlucky" in crane["sentence"]
    assert (fight["best"], fight["best_everyday"], tight["best_everyday"]) == ("thelf", "field", None)
    assert "THELF (or the everyday FIELD)" in fight["sentence"]


def test_given_guesses_are_graded():
    review = autordle("review", "wordle", "salet", "qajaq", "crown", "--words", "classic", "--json").json
    first, second, last = review["guesses"]
    assert (first["words_before"], first["words_after"], first["skill"], first["best"]) == (2315, 221, 100, "salet")
    assert first["luck"] < 0 < last["luck"]
    assert first["luck_percentile"] < 50 < last["luck_percentile"]
    assert second["skill"] < 40
    assert last["words_after"] == 0


@pytest.mark.parametrize("mode", ["daily", "sequence", "rescue"])
def test_the_stored_game_is_found_and_best_agrees_with_itself(mode):
    autordle("review", "quordle").fails(2, "play one first")
    played = autordle("game", "quordle", "--mode", mode, "--watch", "--answers", FOUR, "--json").json
    review = autordle("review", "quordle", "--mode", mode, "--json").json
    assert [grade["best"] for grade in review["guesses"]] == played["guesses"][rules_for("quordle", mode).prefilled :]
    assert review["skill"] == 100


def test_a_wasted_turn_scores_nothing_on_several_boards(review):
    grades = review("quordle", "plump,crane,plump,fuzzy", "--answers", FOUR, "--json").json["guesses"]
    assert [grade["skill"] for grade in grades[2:]] == [0, 100]


def test_of_a_days_games_the_persons_is_graded_and_the_other_named(review):
    store("wordle", "crane,light", "light")
    store("wordle", "moist,light", "light", Source.DAILY)
    run = review("wordle", "yesterday")
    assert f", {YESTERDAY}, played by you (assist): won in 2." in run.out
    assert "--id 2 (daily)" in run.err
    assert "played by the bot" in review("--id", 2).out


@pytest.mark.parametrize(("game", "mode"), [("wordle", "daily"), ("quordle", "daily"), ("quordle", "sequence")])
def test_an_unfinished_game_is_graded_as_far_as_it_went(review, game, mode):
    store(game, "moist,plump", "vivid" if game == "wordle" else FOUR, mode=mode)
    line = review(game, "--mode", mode, "--json").json
    assert (len(line["guesses"]), line["finished"], line["player"]) == (2, False, "person")
    assert line["date"] == str(YESTERDAY)
    assert "unfinished after 2" in review(game, "--mode", mode).out
    review(game, "crane", "--id", 1).fails(2, "lacks an answer")


@pytest.mark.parametrize(
    "which",
    [["yesterday"], [YESTERDAY], f"{YESTERDAY:%B %d, %Y}".split(), ["--id", 1], []],
    ids=["word", "date", "long date", "id", "by the guesses"],
)
def test_own_guesses_need_no_answers_where_a_stored_game_has_them(review, which):
    store("quordle", FOUR, FOUR, Source.DAILY)
    line = review("quordle", *which, "metal", FOUR, "--json").json
    assert (line["won"], line["date"], line["guesses"][0]["guess"]) == (True, str(YESTERDAY), "metal")


def test_today_is_the_day_whether_or_not_its_answer_is_stored(review):
    run = review("wordle", "today", "adieu", "story")
    assert "won in 2" in run.out
    assert "Taking 'today' for the day" in run.err
    assert "the last guess is taken for it" in run.err
    assert "Taking 'today' for your first guess" in review("wordle", "today", "crane", "--answers", "crane").err
    store("wordle", "light", "light", Source.DAILY, date.today())
    assert review("wordle", "today", "crane", "--json").json["practice"]
    assert not review("wordle", "today", "crane", "--spoil", "--json").json["won"]
    assert len(review("wordle", "--guesses", "today,crane", "--json").json["guesses"]) == 2


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["--id", 0], "No stored game has the id 0"),
        (["wordle", "crane", "--id", 1, "--answers", "crane"], "drop one"),
        (["wordle", "today", "--id", 1], "is not that of today"),
        (["wordle", "--answers", "crane"], "needs the guesses"),
        (["wordle", "100..101", "crane"], "several days"),
        (["quordle", "yesterday", "crane"], "with --answers"),
    ],
)
def test_nothing_given_is_ignored(review, arguments, phrase):
    store("wordle", "light", "light")
    review(*arguments).fails(2, phrase)
