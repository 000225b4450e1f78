"""The page's states and remedies, on the fake."""

import os
import random
from collections import Counter

import fake
import pytest
from fault_matrix import verdict_on
from rig import EIGHT, assert_true_boards, autordle, configure, guesses_seen

from autordle.bot import Bot, PersonNeededError
from autordle.bot.events import Failed, Notice
from autordle.bot.page.driver import Address
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Typed
from autordle.bot.page.state import Covered, Loading, Ready, Revealing, Wall
from autordle.bot.page.watcher import Watcher
from autordle.bot.vision.palette import Unreadable
from autordle.configs.rules import rules_for
from autordle.solvers import Solver

pytestmark = pytest.mark.usefixtures("quick_solver")
WORDLE, QUORDLE = rules_for("wordle"), rules_for("quordle")
GAMES = int(os.environ.get("AUTORDLE_TEST_FAULT_GAMES", "24"))
HARD_SEEDS = (60, 99, 213)
"""Boards found as the time runs out, a reload in mid-search, and one that wipes a word which was not refused."""
URL = "http://127.0.0.1/"


@pytest.mark.parametrize("game", ["wordle", "quordle", "octordle"])
def test_seeded_games_survive_their_faults(site, game):
    verdicts = {}
    first = ["wordle", "quordle", "octordle"].index(game)
    for seed in [*range(first, GAMES, 3), *(seed for seed in HARD_SEEDS if seed % 3 == first)]:
        rng, events = random.Random(seed), []
        faults = [name for axis in fake.AXES if (name := rng.choice(axis))]
        page = site(rules_for(game), None, faults, seed)
        try:
            line = Bot(on_event=events.append).play(game, url=URL).as_json()
        except Exception as error:
            [failed] = [event for event in events if isinstance(event, Failed)]
            line = {"error": str(error), "evidence": failed.evidence}
        verdicts[seed, *faults] = verdict_on(game, line, page.events)
    print(dict(Counter(verdicts.values())))
    assert {case: verdict for case, verdict in verdicts.items() if verdict != "finished"} == {}


def test_a_reveal_behind_a_stray_tab_goes_on_once_that_is_closed(site):
    page = site(QUORDLE, None, ["thief", "slow"])
    assert Bot().play("quordle").guesses == guesses_seen(page)
    assert (page.stray, page.loads, "thief" in page._strike_at) == (False, 1, False)


def test_each_state_has_its_name_and_reading_changes_nothing():
    page = fake.FakePage(QUORDLE, ["plump", "crane", "vivid", "fuzzy"], ["slow"])
    driver = page.driver
    reader = Watcher(driver, Address(URL), configure().sites["quordle"], QUORDLE, configure(), bool, print)
    page.open(URL)
    page.wall = "Verify you are human"
    assert reader.state(Found(), Typed()) == Wall("bot_check")
    page.wall, page._appears = None, page.now() + 5
    driver.clock.sleep(0.3)
    assert reader.state(Found(), Typed()) == Loading()
    page.sleep(5)
    page.draft = "cr"
    assert reader.state(Found(), Typed()) == Ready((), "cr")
    page.dialogs.append(fake.Dialog("pop-up", known=True))
    assert reader.state(Found(), Typed()) == Covered("pop-up", Ready((), "cr"))
    page.dialogs.clear()
    page.draft = "crane"
    page.key("\n")
    page.sleep(2)
    assert reader.state(Found(), Typed()) == Revealing()
    visual, octordle = configure(reader="visual"), rules_for("octordle")
    wrong_game = Watcher(page.driver, Address(URL), visual.sites["octordle"], octordle, visual, bool, print)
    assert wrong_game.state(Found(), Typed()) == Unreadable(
        "the page shows 4 board(s) of 9 rows and Octordle has 8 of 13"
    )
    assert page.actions == 0


def test_enter_waits_for_typed_letters_and_an_unturned_tile_is_reloaded_once(site):
    page = site(WORDLE, ["metal"], ["popping", "stuck"])
    assert Bot().play("wordle").guesses == guesses_seen(page)
    assert ("hasty" in page.events, page.loads) == (False, 2)


def test_a_half_played_game_is_resumed_and_a_finished_one_only_reported(site):
    page = site(rules_for("octordle"), EIGHT.split(","))
    page.guesses, page.draft = ["salet", "crane"], "mo"
    resumed, again = (autordle("play", "octordle", "--url", URL, "--json").json for _ in range(2))
    assert_true_boards(resumed, EIGHT)
    assert (resumed["already_finished"], again["already_finished"]) == (False, True)
    assert (again["feedback"], resumed["guesses"]) == (resumed["feedback"], ["salet", "crane", *guesses_seen(page)])


def test_a_page_that_takes_no_keys_is_given_up_in_time(site):
    page = site(QUORDLE)
    page.key = lambda _: None
    autordle("play", "quordle").fails(3, "took no keys for 20 s")
    assert page.loads == 2
    assert 20 < page.now() < 50


def test_the_persons_time_is_not_counted_and_has_its_own_limit(site):
    page = site(QUORDLE, visible=True)
    page.wall = "Verify you are human"
    page.later(500, lambda: setattr(page, "wall", None))
    assert Bot().play("quordle", url=URL).won
    page, events = site(QUORDLE, visible=True), []
    page.wall = "Log in to continue"
    with pytest.raises(PersonNeededError, match="within 600 s"):
        Bot(on_event=events.append).play("quordle", url=URL)
    assert (page.actions, 600 < page.now() < 610) == (0, True)
    assert sum(isinstance(event, Notice) and "please sign in" in event.text for event in events) == 1


def refusing(count):
    """The first words that the solver would try on the second row against CATCH."""
    solver, refused = Solver(strategy="weighted"), []
    for _ in range(count):
        refused.append(solver.next_guess([("salet", ["bgbby"])], refused=refused))
    return refused


@pytest.mark.parametrize("reasons", [True, False], ids=["with a message", "in silence"])
def test_refused_words_do_not_pass_for_hard_mode(site, reasons):
    page = site(WORDLE, ["catch"], refuse=refusing(3), reasons=reasons)
    outcome = Bot().play("wordle", past=False)
    assert (outcome.won, outcome.hard, "*" in outcome.share) == (True, False, False)
    assert len({event for event in page.events if event.startswith("refused")}) >= (2 if reasons else 1)
    assert autordle("stats", "--json").json["games"][0]["hard"] is False


@pytest.mark.parametrize("reasons", [True, False], ids=["with a message", "in silence"])
def test_unstated_hard_mode_is_obeyed_and_claimed_only_if_the_page_says_so(site, reasons):
    page = site(WORDLE, ["catch"], hard=True, reasons=reasons)
    outcome = Bot().play("wordle")
    assert (outcome.won, outcome.hard) == (True, reasons)
    assert len({event for event in page.events if event.startswith("refused")}) == 1
