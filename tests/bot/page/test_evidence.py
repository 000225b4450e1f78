"""A stored result rests on rows that were read from the game's own boards, whatever else the page shows."""

import os
import random
from collections import Counter
from contextlib import closing, suppress
from datetime import date

import fake
import pytest
from changing_site import CONGRATULATIONS, ChangingSite
from rig import FOUR, autordle, configure

from autordle.bot import Bot, BotError
from autordle.bot.page import routes
from autordle.bot.page.driver import Address
from autordle.bot.store import Store
from autordle.bot.store.database import database_path
from autordle.configs.loader import load_config
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("quick_solver")
GAMES = int(os.environ.get("AUTORDLE_TEST_CHANGED_GAMES", "36"))
HARD_SEEDS = (37, 990)
"""A busy machine on which the search must still get its turn, and another game whose first row is the same."""
NAMES = ["wordle", "quordle", "octordle"]
URL = "http://127.0.0.1/"


@pytest.fixture
def changing(monkeypatch):
    def make(game, answers=None, *faults, **keywords):
        site = ChangingSite(rules_for(game), answers and answers.split(","), faults, **keywords)
        fake.install(monkeypatch, lambda _: site)
        return site

    return make


def finished_games():
    """The guesses, the result and the player of each game that is stored as finished."""
    with closing(Store()) as store:
        return [(one.outcome.guesses, one.outcome.won, one.outcome.player) for one in store.games() if one.finished]


def true_games(site):
    """The same, as the site itself has it."""
    won = set(site.daily_answers) <= set(site.daily)
    return [(site.daily, won, site.last_row_by)] if won or len(site.daily) == site.rules.guesses else []


def change_at_random(site, rng):
    """Make a seeded mix of changes, and return their names."""

    def guess():
        return rng.choice([1, 1, 2, 3, "last"])

    def flip():
        return rng.random() < 0.5

    changes = {
        "vanish": lambda: site.vanish(guess(), rng.choice([2, 5, 25, 45, None]), rng.choice([CONGRATULATIONS, "Wait"])),
        "route": lambda: site.move_to_practice(guess(), rng.choice([0, 1, site.rules.boards]), shows_in_address=flip()),
        "sample": lambda: site.show_a_sample(rng.uniform(1, 25), in_official_markup=flip()),
        "sync": lambda: site.sync(guess(), keeps_rows=flip(), finishes=flip()),
        "dialog": lambda: site.ask(guess(), can_refuse=rng.random() < 0.8),
        "busy machine": lambda: setattr(site, "slowness", 10),
    }
    names = [name for name in changes if rng.random() < 0.4]
    for name in names:
        changes[name]()
    return names


@pytest.mark.parametrize("game", NAMES)
def test_no_stored_result_differs_from_the_sites_own(changing, game):
    wrong, runs_needed = {}, Counter()
    for seed in sorted(seed for seed in {*range(GAMES), *HARD_SEEDS} if NAMES[seed % len(NAMES)] == game):
        database_path().unlink(missing_ok=True)
        rng = random.Random(seed)
        site = changing(game, None, *rng.choice([[], [], ["renamed"]]), seed=seed)
        changes, runs = change_at_random(site, rng), 0
        # Each change is made once, so some later run must finish the game.
        while runs < 4 and not finished_games():
            runs += 1
            with suppress(BotError):
                Bot().play(game)
        runs_needed[runs] += 1
        if not true_games(site) or finished_games() != true_games(site):
            wrong[seed, *changes] = finished_games(), true_games(site)
    print(f"{game}: games by the runs that they needed: {dict(sorted(runs_needed.items()))}")
    assert not wrong, "\n".join(map(str, wrong.items()))


@pytest.mark.parametrize("faults", [[], ["renamed"]])
@pytest.mark.parametrize(("seconds", "loads"), [(5, 1), (None, 2)])
def test_praise_in_the_boards_place_proves_nothing(changing, seconds, loads, faults):
    site = changing("wordle", "metal", *faults)
    site.vanish(1, seconds)
    assert autordle("play", "wordle").code == 0
    assert finished_games() == [(site.daily, True, "bot")]
    assert site.daily[-1] == "metal"
    assert site.loads == loads


def test_an_unconfirmed_win_is_stored_unfinished_and_the_next_run_finds_that_it_was_the_bots(changing):
    site = changing("quordle", FOUR)
    site.vanish("last", outlasts_reloads=True)
    autordle("play", "quordle").fails(3, "The boards went away", "could not be confirmed")
    [game] = autordle("stats", "--all", "--json").json["games"]
    assert not game["finished"]
    assert game["guesses"] == site.daily[:-1]
    site._lasting_wall = None
    assert autordle("play", "quordle", "--json").json["already_finished"]
    assert finished_games() == [(site.daily, True, "bot")]


def test_a_game_that_the_person_finishes_after_a_failed_run_is_theirs(changing):
    site = changing("wordle", "metal")
    site.ask(1, can_refuse=False)
    autordle("play", "wordle").fails(4, "offers a choice", "dialog_words")
    site.daily.append("metal")
    assert autordle("play", "wordle").code == 0
    assert finished_games() == [(site.daily, True, "person")]


@pytest.mark.parametrize(
    ("place", "faults", "text", "counts"),
    [
        (["--url", URL], ["renamed"], "You won!", True),
        (["--url", URL], ["renamed"], "See you tomorrow", False),
        (["--url", URL], ["renamed"], "You lost. Congratulations on trying", False),
        (["--url", URL], [], "You won!", False),
        ([], ["renamed"], "You won!", False),
    ],
    ids=["unknown", "no praise", "a loss", "a known layout", "the official site"],
)
def test_a_card_counts_only_on_an_unknown_game_that_forgets_its_rows(changing, place, faults, text, counts):
    site = changing("wordle", "metal", *faults)
    site.forget_rows_on_load()
    # A known game is begun again after the reload, and its second card proves no more than its first.
    site.on_load = lambda: site.vanish("last", text=text)
    run = autordle("play", "wordle", *place)
    assert run.code == (0 if counts else 3), run.err
    assert [guesses[-1] for guesses, _, _ in finished_games()] == ["metal"] * counts


@pytest.mark.parametrize("shows_in_address", [True, False])
@pytest.mark.parametrize("rows", [0, 4])
def test_a_move_to_another_game_is_undone_and_reported(changing, rows, shows_in_address):
    site = changing("quordle", FOUR)
    site.move_to_practice(2, rows, shows_in_address=shows_in_address)
    run = autordle("play", "quordle")
    assert run.code == 0
    assert run.err.count("loading it again") == 1
    assert finished_games() == [(site.daily, True, "bot")]


def test_a_page_that_keeps_moving_to_another_mode_gets_no_guess(changing):
    site = changing("quordle", FOUR)
    site.on_load = lambda: setattr(site, "address", "https://example.org/#/classic")
    autordle("play", "quordle", "--mode", "practice").fails(3, "moved away from the address of Quordle Practice")
    assert site.daily == []
    assert site.loads == 2


@pytest.mark.parametrize(
    ("game", "mode", "asked", "current", "has_left"),
    [
        ("quordle", "daily", "#/classic", "#/classic?modal-open", False),
        ("quordle", "daily", "#/classic", "#/", False),
        ("quordle", "daily", "#/classic", "#/practice", True),
        ("quordle", "daily", "#/classic", "#/unlimited", True),
        ("quordle", "chill", "#/chill", "#/", True),
        ("octordle", "daily", "daily", "daily?utm_source=free#google_vignette", False),
        ("octordle", "daily", "daily", "daily-chill", True),
        ("octordle", "daily", "daily", "daily?mode=free", True),
        ("octordle", "daily", "daily/100?archive=1", "daily/100", False),
        ("octordle", "daily", "daily/100?archive=1", "daily", True),
        ("wordle", "daily", "index.html", "", False),
        ("quordle", "daily", "#/classic", "#practice", True),
        ("wordle", "daily", "index.html", "2024-03-15", True),
        ("wordle", "daily", "index.html", str(date.today()), False),
        ("wordle", "daily", "2024-03-15", "index.html", True),
    ],
)
def test_which_changes_of_address_are_another_game(game, mode, asked, current, has_left):
    site = load_config().sites[game]
    address = Address(site.base + asked, official=True)
    assert routes.has_left(address, site.base + current, site, rules_for(game, mode)) == has_left


@pytest.mark.parametrize("in_official_markup", [True, False])
@pytest.mark.parametrize("faults", [[], ["renamed"]])
def test_a_finished_sample_does_not_pass_for_a_game_that_loads_late(changing, faults, in_official_markup):
    site = changing("wordle", "metal", *faults)
    site.show_a_sample(25, in_official_markup=in_official_markup)
    assert autordle("play", "wordle").code == 0
    assert finished_games() == [(site.daily, True, "bot")]


def test_a_sample_is_never_believed_on_a_page_whose_load_timed_out(changing):
    configure(retries={"attempts": 1, "pause": 0, "network": 0})
    changing("wordle", "metal", "endless").show_a_sample(1000)
    autordle("play", "wordle").fails(3, "did not load")
    assert finished_games() == []


def test_a_sample_that_outlasts_the_wait_is_not_believed_against_the_rows_that_were_played(changing):
    site = changing("wordle", "metal", "renamed")
    site.vanish(2)
    site.on_load = lambda: site.loads > 1 and site.show_a_sample(1000)
    for _ in range(2):
        autordle("play", "wordle").fails(3, "does not fit this puzzle's earlier rows")
    assert finished_games() == []


def test_rows_that_arrive_after_the_empty_boards_are_waited_for_the_second_time(changing):
    site = changing("quordle", FOUR)
    saved = ["fuzzy", "moist"]

    def arrive():
        site.daily[:], site.draft, site._shown_at = saved, "", {}

    site.on_load = lambda: (site.daily.clear(), site.later(0.8, arrive))
    assert autordle("play", "quordle", "--json").json["guesses"][:2] == saved
    assert finished_games() == [(site.daily, True, "bot")]


def test_hard_mode_that_a_refusal_has_proven_outlasts_going_back(changing):
    site = changing("wordle", "catch", hard=True)
    site.vanish("last")
    assert autordle("play", "wordle", "--json").json["hard"]
    assert site.loads == 2


@pytest.mark.parametrize("keeps_rows", [True, False])
@pytest.mark.parametrize(("finishes", "player"), [(True, "person"), (False, "bot")])
def test_a_synced_game_belongs_to_whoever_typed_its_last_row(changing, keeps_rows, finishes, player):
    site = changing("wordle", "metal")
    site.sync(1, keeps_rows=keeps_rows, finishes=finishes)
    line = autordle("play", "wordle", "--json").json
    assert finished_games() == [(site.daily, True, player)]
    assert line["strategy"] == ("weighted" if player == "bot" else None)


@pytest.mark.parametrize(("loading_seconds", "latest"), [(0, 4), (40, 44), (1000, 95)])
def test_octordles_front_page_is_left_once_it_has_come_to_rest(site, loading_seconds, latest):
    octordle, opened_at = site(rules_for("octordle")), []

    def on_load():
        opened_at.append(octordle.now())
        octordle.wall = "Loading.." if len(opened_at) == 1 else None

    octordle.on_load = on_load
    octordle.later(loading_seconds + 0.5, lambda: setattr(octordle, "wall", None))
    assert autordle("play", "octordle").code == 0
    assert min(loading_seconds, 90) < opened_at[1] < latest
