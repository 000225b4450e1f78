"""A game is filed under its own day and its own profile, or the run says why not."""

import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import fake
import pytest
import time_machine
from rig import FOUR, autordle, configure, guesses_seen, official, page

from autordle.bot import Bot
from autordle.bot.store.database import database_path
from autordle.configs.rules import games, rules_for

pytestmark = pytest.mark.usefixtures("quick_solver")
WORDLE, QUORDLE = rules_for("wordle"), rules_for("quordle")
DAY = date(2026, 1, 12)
ONE_DAY = timedelta(days=1)


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2026, 1, 12, 12).timestamp()) as traveller:
        yield traveller


def stored(*keys):
    return [tuple(game[key] for key in keys) for game in autordle("stats", "--all", "--json").json["games"]]


def streaks(*flags):
    return [entry["current_streak"] for entry in autordle("stats", "--json", *flags).json["stats"]]


@pytest.mark.parametrize("game", ["wordle", "octordle"])
@pytest.mark.parametrize("off_by", [-3, -1, 1, 900_000_000])
def test_another_days_page_is_loaded_again_and_then_refused(site, clock, game, off_by):
    number = rules_for(game).number_on(DAY)
    stale = site(rules_for(game), stated=[number + off_by])
    autordle("play", game).fails(3, f"#{number + off_by}, not #{number}")
    assert (stale.loads - (game == "octordle"), stale.guesses, stored("date")) == (2, [], [])


def test_a_page_that_is_right_the_second_time_is_played(site, clock):
    site(WORDLE, stated=[1665, 1668])
    line = autordle("play", "wordle", "--json").json
    assert (line["won"], stored("date", "number")) == (True, [("2026-01-12", 1668)])


def test_a_stale_page_in_a_real_browser(server):
    stale = {"daily": f"?speed=10&date={date.today() - 3 * ONE_DAY}"}
    configure(sites={"wordle": {"base": server.url("wordle"), "modes": stale}})
    autordle("play", "wordle").fails(3, f"not #{WORDLE.number_on(date.today())}")
    assert (guesses_seen(server), stored("date")) == ([], [])


@pytest.mark.parametrize(("number", "day"), [(1449, "2026-01-12"), (1450, "2026-01-13")])
@pytest.mark.parametrize("moment", ["loading", "playing"])
def test_a_quordle_that_passes_midnight_is_stored_once_under_its_own_day(site, clock, number, day, moment):
    quordle, midnight = site(QUORDLE, stated=[number]), datetime(2026, 1, 13, 0, 0, 5).timestamp()
    if moment == "loading":
        quordle.on_load = lambda: clock.move_to(midnight)
    outcome = Bot().play("quordle", on_turn=lambda _: clock.move_to(midnight))
    assert (str(outcome.day), stored("date", "number", "finished")) == (day, [(day, number, True)])
    again = autordle("play", "quordle")  # The page still shows that finished game.
    assert (again.code, stored("date"), streaks()) == (0 if number == 1450 else 3, [(day,)], [1])


def test_a_quordle_that_turns_out_to_be_yesterdays_is_followed_by_todays(site, clock):
    quordle = site(QUORDLE, stated=[1448, 1449])
    quordle.on_load = lambda: quordle.loads == 2 and (quordle.guesses.clear(), quordle.answers.reverse())
    assert autordle("play", "quordle", "--json").json["number"] == 1449
    assert stored("date", "won") == [("2026-01-11", True), ("2026-01-12", True)]


@pytest.mark.parametrize("game", ["wordle", "quordle"])
def test_an_earlier_days_finished_board_is_no_win_today(site, clock, game):
    site(rules_for(game), stated=["none"])
    assert autordle("play", game).code == 0
    clock.shift(ONE_DAY)
    autordle("play", game).fails(3, "of 2026-01-12, not the puzzle of 2026-01-13")
    assert (stored("date"), streaks()) == ([("2026-01-12",)], [1])


def test_a_repeated_wordle_answer_is_still_todays(site, clock):
    for _ in range(2):
        site(WORDLE, ["metal"], stated=["none"])
        assert autordle("play", "wordle", "--no-past").code == 0
        clock.shift(ONE_DAY)
    assert streaks() == [2]


@pytest.mark.parametrize(
    ("mode", "title"),
    [
        ("daily", "🙂 Daily Quordle 1449"),
        ("chill", "😎 Daily Chill 532"),
        ("extreme", "🥵 Daily Extreme 532"),
        ("sequence", "Daily Sequence Quordle 1449"),
        ("rescue", "Daily Rescue 63"),
        ("weekly", "Weekly Quordle Challenge 134"),
    ],
)
def test_each_of_quordles_titles_gives_its_number(mode, title):
    from autordle.bot.page.survey import survey

    rules, quordle = games()["quordle"][mode], fake.FakePage(QUORDLE)
    quordle.wall = f"Daily Word 7\n{title}\n"
    assert survey(quordle, configure().sites["quordle"], rules).number == rules.number_on(DAY) == int(title.split()[-1])


@pytest.fixture
def accounts(monkeypatch, clock):
    """Each profile has a page of its own, with the same puzzle."""
    pages = {}
    fake.install(monkeypatch, lambda profile: pages.setdefault(profile, fake.FakePage(QUORDLE, FOUR.split(","))))
    return pages


@pytest.mark.parametrize("other", [["--profile", "other"], ["--browser", "firefox"], ["--attach", "127.0.0.1:9"]])
def test_each_profile_plays_its_own_daily(accounts, home, monkeypatch, other):
    monkeypatch.chdir(home)
    lines = [autordle("play", "quordle", "--json", *flags).json for flags in ([], other, [], other)]
    assert [line["already_finished"] for line in lines] == [False, False, True, True]
    assert [page.loads for page in accounts.values()] == [1, 1]
    assert stored("profile", "player", "strategy") == [(name, "bot", "weighted") for name in accounts]


def test_a_profile_is_the_same_however_it_is_spelt_and_stats_can_show_it(accounts, home, clock, monkeypatch):
    monkeypatch.chdir(home)
    autordle("play", "quordle", "--profile", "other")
    assert autordle("play", "quordle", "--json", "--profile", home / "x/../other/").json["already_finished"]
    autordle("play", "quordle")
    own = list(accounts)[1]
    assert autordle("play", "quordle", "--json", "--profile", home / "profiles" / own).json["already_finished"]
    clock.shift(ONE_DAY)
    accounts.clear()
    autordle("play", "quordle")
    assert (streaks(), streaks("--profile", "other"), streaks("--profile", own)) == ([2], [1], [2])
    autordle("stats", "--profile", "otter").fails(2, "choose from", own)


def test_two_profiles_at_once_store_two_games(accounts, home):
    other = []

    def meanwhile(turn):
        if turn.number == 2:
            other.append(Bot(profile=home / "b", opener="crate").play("quordle"))

    first = Bot(profile=home / "a").play("quordle", on_turn=meanwhile)
    assert stored("guesses", "finished") == [(first.guesses, True), (other[0].guesses, True)]


def test_games_from_format_1_count_for_every_profile(site, home):
    with closing(sqlite3.connect(database_path())) as connection:
        connection.executescript((Path(__file__).parents[1] / "store" / "store_format_1.sql").read_text())
    unplayed = site(WORDLE)
    with time_machine.travel(datetime(2024, 3, 15, 12).timestamp()):
        for flags in ([], ["--profile", home / "other"]):
            assert autordle("play", "wordle", "--json", *flags).json["guesses"] == ["salet", "crane"]
            assert streaks(*flags) == [1]
    assert (unplayed.loads, stored("profile", "player", "strategy")) == (0, [(None, None, None)])


def test_a_game_is_stored_as_whoever_played_it(site):
    finished = site(WORDLE, ["metal"])
    finished.guesses = ["crane", "metal"]
    autordle("play", "wordle")
    autordle("game", "--answers", "metal", stdin="metal\n")
    autordle("game", "--answers", "metal", "--watch")
    assert stored("player", "strategy") == [("person", None), ("person", None), ("bot", "weighted")]


@pytest.mark.usefixtures("short_games")
def test_the_users_addresses_do_not_lead_the_practice_pages_astray():
    configure(sites={"quordle": {"modes": {"daily": "index.html?mode=daily"}}})
    line = autordle("replay", "quordle", "today", "--local", "--answers", FOUR, "--json").json
    assert [line["guesses"][row - 1] for row in line["solved_at"]] == FOUR.split(",")


def test_an_archive_address_must_name_the_day(server):
    configure(sites={"octordle": official(server, "octordle")["octordle"] | {"archive": {"daily": "daily"}}})
    autordle("replay", "octordle", "100").fails(2, "sites.octordle.archive.daily", "{number}")


def test_another_days_puzzle_at_an_address_of_ones_own_is_played_under_its_day(site, clock, server):
    site(WORDLE, stated=[1000])
    line = autordle("play", "wordle", "--url", page(server, "wordle"), "--json").json
    assert (line["date"], line["number"], line["won"]) == ("2024-03-15", 1000, True)


@pytest.mark.parametrize("given", [[], ["crane", "match", "batch", "watch"]], ids=["stored", "typed"])
def test_review_does_not_take_hard_mode_from_the_config(given, home):
    autordle("game", "--answers", "watch", stdin="crane\nmatch\nbatch\nwatch\n")
    (home / "answers").write_text("match batch watch latch patch hatch")
    given = [*given, "--answer-list", home / "answers"]
    normal, hard = (autordle("review", "wordle", *given, "--json", *flag).json for flag in ([], ["--hard"]))
    configure(solver={"hard": True})
    # Only the grades are compared, since the bot's score of the day does follow the config.
    assert autordle("review", "wordle", *given, "--json").json["guesses"] == normal["guesses"] != hard["guesses"]
