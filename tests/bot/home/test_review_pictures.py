"""`review --image` grades a pictured game as it does the same game told to `assist`."""

from contextlib import closing
from datetime import date, timedelta

import pytest
from drawn import screenshot, typed
from rig import FOUR, autordle, configure

from autordle.bot.store import Store
from autordle.configs.rules import rules_for

TODAY = date.today()
DAY = TODAY - timedelta(days=3)
NUMBER = rules_for("wordle").number_on(DAY)
WON, OPEN = ["salet", "crane", "metal"], ["salet", "crane"]
LOST = ["fjord", "squib", "nymph", "gawky", "vouch", "petal"]


@pytest.fixture(autouse=True)
def short_list(configured, home):
    (home / "few.txt").write_text(f"{FOUR},metal,petal,fetal,delta,light,moist")
    configure(solver={"answer_list": str(home / "few.txt")})


@pytest.fixture
def review(tmp_path):
    def run(guesses, *arguments, game="wordle", answers=None, stdin=""):
        screenshot(game, guesses, answers=answers).save(path := tmp_path / "shot.png")
        return autordle("review", game, *arguments, "--image", path, "--json", stdin=stdin)

    return run


def store_answer(day, word):
    with closing(Store()) as store:
        store.save_wordle_answer(rules_for("wordle").number_on(day), word)


@pytest.mark.parametrize(
    ("game", "guesses"), [("wordle", WON), ("wordle", OPEN), ("wordle", LOST), ("quordle", ["salet", "plump", "crane"])]
)
def test_the_grade_and_the_day_are_those_of_the_game_told_to_assist(review, game, guesses):
    run = review(guesses, game=game)
    assert typed(game, guesses) in run.err
    assert autordle("assist", game, *typed(game, guesses).split(), "--hint", "1").code == 0
    told = autordle("review", game, "--json").json
    for key in ("guesses", "skill", "won", "finished", "date", "assumed", "practice", "missed"):
        assert run.json[key] == told[key], key
    assert review(guesses, game=game).json["id"] == told["id"]


def test_a_stored_answer_is_shown_only_on_a_named_day(review):
    store_answer(TODAY, "delta")
    store_answer(DAY, "delta")
    guesses = ["squib", "vouch", "gawky", "whizz", "jumpy", "corny"]
    assert review(guesses, answers="delta").json["missed"] == [None]
    assert review(guesses, DAY, answers="delta").json["missed"] == ["delta"]


def test_a_game_that_is_not_its_days_is_practice(review):
    store_answer(DAY, "light")
    assert review(WON, DAY).json["practice"]


def test_a_named_day_attaches_the_guesses_to_its_imported_result(review):
    assert autordle("import", stdin=f"Wordle {NUMBER} 3/6").code == 0
    assert "Attached these guesses" in review(WON, DAY).err
    assert [row["guess"] for row in autordle("review", "wordle", DAY, "--json").json["guesses"]] == WON


def test_an_assumed_day_attaches_nothing(review):
    assert autordle("import", stdin=f"Wordle {rules_for('wordle').number_on(TODAY)} 3/6").code == 0
    assert "Attached" not in review(WON).err


def test_a_loss_without_a_grid_takes_its_colours_from_the_picture(review):
    assert autordle("import", stdin=f"Wordle {NUMBER} X/6").code == 0
    assert review(LOST, DAY).json["source"] == "import"


@pytest.mark.parametrize("share", ["4/6", "X/6", "3/6\n⬛⬛⬛⬛⬛\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"])
@pytest.mark.parametrize("guesses", [WON, OPEN])
def test_a_picture_of_another_game_is_not_attached(review, share, guesses):
    assert autordle("import", stdin=f"Wordle {NUMBER} {share}").code == 0
    review(guesses, DAY).fails(2, "does not show the result that was imported")


def test_answers_that_fit_name_the_missed_word(review):
    assert review(LOST, "--answers", "metal").json["missed"] == ["metal"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "phrase"),
    [
        (["--id", "1"], "", "--image and --id"),
        ([], f"Wordle {NUMBER} 3/6", "--image and a share text"),
        (["--answers", "light"], "", "--answers would not give"),
        ([f"{DAY}..{TODAY}"], "", "names several days"),
        (["salet", "crank", "metal"], "", "not those of the guesses"),
        (["--guesses", "salet,crane"], "", "3 row(s) and 2 guess(es)"),
    ],
)
def test_what_conflicts_with_the_picture_is_refused(review, arguments, stdin, phrase):
    review(WON, *arguments, stdin=stdin).fails(2, phrase)


def test_a_theme_needs_a_picture():
    autordle("review", "wordle", "--theme", "usual").fails(2, "--theme is for a picture")
