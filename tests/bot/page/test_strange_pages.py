"""Pages that no layout describes, built in each of the ways that home-made games are."""

from dataclasses import replace
from unittest import mock

import pytest
from rig import FOUR, assert_true_boards, autordle, configure, guesses_seen
from selenium.common.exceptions import UnexpectedAlertPresentException

from autordle.bot import Bot
from autordle.bot.browser.tab import Tab
from autordle.bot.events import Looked, Notice
from autordle.bot.page.look import PageSummary
from autordle.bot.page.readers.lineup import match_grids_to_boards
from autordle.configs.rules import games, rules_for
from autordle.solvers import Solver
from autordle.solvers.book import EVERYDAY_OPENERS
from autordle.solvers.history import Row
from autordle.wordlists import load

pytestmark = pytest.mark.usefixtures("short_games")
WORDLE, URL = rules_for("wordle"), "http://127.0.0.1/"
SIXTEEN = ",".join(["metal", "light"] * 7 + ["crane", "geese"])


@pytest.mark.parametrize(
    ("kinds", "answers", "played", "way"),
    [
        ("inputs,big,alerting", "metal", "moist", "key events"),
        ("layer,warm,slow,undealt", "metal", "", "key events"),
        ("growing,reminding,washed", SIXTEEN, "", "key events"),
        ("box,growing", "metal", "", "the text box"),
        ("formless", "metal", "", "the text box"),
        ("previewing", "metal", "", "key events"),
        ("purple,sagging", "metal", "moist", "key events"),
        ("line,sorting,mislabelled", "metal,crane", "", "key events"),
        ("thinning", "metal,crane,light", "", "key events"),
        ("styled", "metal", "", "key events"),
    ],
)
def test_a_game_is_found_by_asking_and_won(pages, chromium, kinds, answers, played, way):
    configure(timeouts={"board": 60})  # Two searches, on a machine that runs other tests too.
    url, events = f"{pages}clone.html?kinds={kinds}&answers={answers}{played and '&played='}{played}", []
    with Bot(on_event=events.append) as bot:
        outcome = bot.play(url=url)
        game = chromium.on_loan.execute_script("return game")
    assert_true_boards(outcome.as_json(), answers)
    assert (game["guesses"], game["searched"]) == (outcome.guesses, "")
    assert outcome.guesses[0] == (played or "salet")
    assert set(outcome.guesses[1:]) == set(answers.split(","))
    assert (outcome.game.rules.guesses, outcome.game.rules.words) == (len(answers.split(",")) + 5, "unknown")
    facts = [event.text for event in events if isinstance(event, Notice)][-1]
    assert f"typed by {way}" in facts
    assert f"the {'pixels' if kinds == 'styled' else 'visual'} reader" in facts


@pytest.mark.parametrize(
    ("kinds", "game", "answers"),
    [
        ("samples", None, "metal"),
        ("layer,samples", "quordle", FOUR),
        ("sticky", "quordle", FOUR),
        ("floating", "wordle", "metal"),
        ("box,growing,samples", "quordle", FOUR),
        ("box,growing,samples,unquoted", "wordle", "metal"),
        ("box,samples,unquoted", None, "metal"),
        ("box,growing", None, FOUR),
    ],
)
def test_boards_are_where_letters_land(pages, chromium, kinds, game, answers):
    with Bot() as bot:
        outcome = bot.play(game, url=f"{pages}clone.html?kinds={kinds}&answers={answers}")
        guesses = chromium.on_loan.execute_script("return game.guesses")
    assert_true_boards(outcome.as_json(), answers)
    assert (outcome.won, outcome.guesses) == (True, guesses)
    assert outcome.game.rules.guesses == len(answers.split(",")) + 5


def test_a_sample_in_the_official_markup_is_not_the_layouts_board(pages):
    url = f"{pages}clone.html?kinds=official,samples&answers=metal"
    run = autordle("play", "wordle", "--url", url, "--reader", "layout", "--json")
    assert (run.json["guesses"], run.json["won"]) == (["salet", "metal"], True)


def test_a_finished_game_takes_no_letters_and_is_read_all_the_same(site):
    finished = site(WORDLE, ["metal"], ["renamed"])
    finished.guesses = ["crane", "metal"]
    assert autordle("play", "wordle", "--url", URL, "--json").json["guesses"] == ["crane", "metal"]


def test_a_finished_game_that_keeps_its_text_box_is_read_and_is_the_persons(pages):
    outcome = Bot().play("wordle", url=f"{pages}clone.html?kinds=box&answers=metal&played=crane,metal")
    assert outcome.guesses == ["crane", "metal"]
    assert outcome.player == "person"


def test_a_board_is_known_by_its_colours_wherever_it_stands():
    red, blue, dimmed = ([[("a", "", (shade, 0, 0))]] for shade in (1, 2, 3))
    played = {0: [(1, 0, 0)], 1: [(2, 0, 0)]}
    assert match_grids_to_boards([blue, red], played, 1, 2) == [red, blue]
    assert match_grids_to_boards([blue], played, 1, 2) == [[], blue]
    assert match_grids_to_boards([dimmed, blue], played, 1, 2) == [dimmed, blue]
    assert match_grids_to_boards([dimmed, red], {0: played[0], 1: played[0]}, 1, 2) == [dimmed, red]


@pytest.mark.parametrize("early", ["counts", "ignored"])
@pytest.mark.parametrize("named", [["quordle"], []])
def test_a_sequence_whose_hidden_boards_are_not_drawn(site, early, named):
    sequence = site(games()["quordle"]["sequence"], FOUR.split(","), ["renamed", "boards one", f"early {early}"])
    run = autordle("play", *named, "--mode", "sequence", "--url", URL, "--json")
    assert_true_boards(run.json, FOUR)
    assert (run.json["game"], run.json["guesses"]) == ("quordle", guesses_seen(sequence))


def test_a_win_stands_when_an_end_screen_takes_the_boards_away(site):
    vanishing = site(WORDLE, ["metal"], ["renamed"])

    def take_away(event):
        if isinstance(event, Looked) and bot._runner.table.watcher.history[-1:] == (("metal", ("ggggg",)),):
            vanishing.wall = "Well done"

    bot = Bot(on_event=take_away)
    assert bot.play(url=URL).won


def test_a_game_that_resets_at_once_is_no_win_and_is_not_played_on(site):
    resetting = site(WORDLE, ["metal"], ["renamed"])
    key = resetting.key
    resetting.key = lambda pressed: (key(pressed), resetting.over and resetting.guesses.clear())
    autordle("play", "--url", URL).fails(3, "new game straight after METAL")
    assert guesses_seen(resetting) == ["salet", "metal"]


def test_the_users_own_words_count_when_colours_are_read(site, home):
    site(WORDLE, ["zqjxk"], ["renamed"])
    (home / "mine").write_text("zqjxk zqjxv")
    assert autordle("play", "--url", URL, "--answer-list", home / "mine", "--opener", "zqjxv", "--json").json["won"]


def test_an_answer_outside_our_lists_is_spelt_out(site):
    class AllBut(frozenset):
        def __contains__(self, word):
            return not super().__contains__(word)

    larger = site(WORDLE, ["vinci"], ["renamed"])
    larger.guesses, larger.refuse = ["trace", "flick", "disco", "cinch"], AllBut({*load("classic_answers"), "vinci"})
    run = autordle("play", "--url", URL, "--json")
    assert (run.json["guesses"][-1], run.json["won"]) == ("vinci", True)


def test_a_game_that_refuses_english_is_named_within_a_minute(site):
    configure(solver={"strategy": "best"})
    spanish = site(WORDLE, ["perro"], ["renamed"], refuse=load("nyt_guesses"), reasons=False)
    spanish.language = "es"
    autordle("play", "--url", URL).fails(3, "is in another language", "'es'", "--answer-list")
    assert spanish.now() < 60


def test_so_is_one_whose_answer_is_not_english(site):
    polish = site(WORDLE, ["rzecz"], ["renamed"])
    polish.language = "pl"
    autordle("play", "--url", URL, "--opener", "crazy").fails(3, "is in another language", "'pl'")
    assert polish.now() < 60


def test_a_game_with_unknown_words_is_probed_with_everyday_ones():
    solver = Solver(replace(WORDLE, words="unknown"))
    assert solver.next_guess([], refused=EVERYDAY_OPENERS[:1]) == EVERYDAY_OPENERS[1]
    assert set(EVERYDAY_OPENERS) <= set(load("classic_answers"))
    # Every word that fits is reckoned with, and not only the classic ones.
    board = solver.position((Row("fills", ("bgggg",)),)).boards[0]
    assert len(board.likely) == len(board) > 10


def test_a_row_that_stays_garbled_is_reported_as_that_and_never_entered(site):
    garbling = site(WORDLE)
    key = garbling.key
    garbling.key = lambda pressed: key("x" if pressed == "l" else pressed)
    autordle("play", "wordle").fails(3, "garbled", "'SAX", "--pace")
    assert not [event for event in garbling.events if not event.startswith("left")]


@pytest.mark.parametrize(
    ("sights", "flags", "phrases"),
    [
        (PageSummary(canvas=True), [], ["canvas", "only clicks", "assist"]),
        (PageSummary(canvas=True), ["--reader", "visual"], ["canvas", "--reader pixels"]),
        (
            PageSummary(frames=["games.example.org"]),
            [],
            ["frame from games.example.org", "tried: key events, screenshots"],
        ),
    ],
)
def test_a_page_without_boards_is_described(site, sights, flags, phrases):
    blank = site(rules_for("quordle"))
    blank.wall, blank.page_summary = "Nothing here", lambda: sights
    autordle("play", "--url", URL, *flags).fails(3, *phrases)


def test_doctor_offers_the_facts_of_a_page_without_a_layout_and_types_nothing(site):
    renamed = site(rules_for("quordle"), None, ["renamed"])
    renamed.key = lambda _: pytest.fail("a key was pressed")
    run = autordle("doctor", "--site", "quordle", "--url", URL)
    assert (run.code, "for a bug report: 4 board(s) of 9 rows, the visual reader" in run.out) == (0, True)


def test_an_alert_in_the_middle_of_a_command_is_not_a_lost_browser():
    driver = mock.MagicMock()
    driver.execute_script.side_effect = [UnexpectedAlertPresentException("Not in word list"), 7]
    tab = Tab(driver)
    assert (tab.run(""), tab.run(""), driver.switch_to.alert.dismiss.call_count) == (None, 7, 1)
