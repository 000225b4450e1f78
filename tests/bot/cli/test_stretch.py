"""`replay` over several games and many days: the routes, the resuming and the summary."""

import json
import re
import shlex
import signal
import statistics
import threading
import webbrowser
from collections import Counter
from datetime import date, datetime

import fake
import pytest
import time_machine
from answer_service import word_on
from rig import FOUR, assert_true_boards, autordle, configure, finish, leftovers, official, start

from autordle.bot import Bot
from autordle.bot.browser.tab import Tab
from autordle.bot.cli.options import games_and_days
from autordle.bot.core.errors import PageError
from autordle.bot.events import Finished, Looked
from autordle.bot.play.session import Session
from autordle.bot.practice.server import puzzle_for
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers.referee import Puzzle

pytestmark = pytest.mark.usefixtures("quick_solver")
MARCH = [date(2026, 3, day) for day in range(1, 32)]


def dealt(game, day):
    return puzzle_for({"game": game, "mode": "daily", "date": str(day)})["answers"]


def make_known(game, days):
    Store().save_file_puzzles(rules_for(game), [Puzzle(dealt(game, day), day=day) for day in days])


def stored_days():
    return Counter((one.outcome.game.rules.game, one.outcome.day) for one in Store().games())


@pytest.fixture
def sites(monkeypatch):
    """Fake sites and practice pages that deal each day's puzzle. It lists the addresses that were opened."""
    opened = []

    def page(session, address, **_):
        opened.append(address)
        rules = rules_for(next(game for game in ("quordle", "octordle", "wordle") if game in address.url))
        named = re.search(r"date=([\d-]+)|/(\d+)\?archive", address.url)
        day = address.clock or (date.fromisoformat(named[1]) if named[1] else rules.day_of(int(named[2])))
        answers = [word_on(day)] if rules.boards == 1 else dealt(rules.game, day)
        return fake.FakePage(rules, answers, stated=[rules.number_on(day)]).driver

    monkeypatch.setattr("autordle.bot.play.session.Session.page", page)
    return opened


@pytest.mark.parametrize(
    ("words", "games", "when"),
    [
        (["last month"], (), "last month"),
        (["wordle", "Quordle", "last", "month"], ("wordle", "Quordle"), "last month"),
        (["year", "2025", "octordle"], ("octordle",), "year 2025"),
        (["wordle", "March", "4", "2026"], ("wordle",), "March 4 2026"),
        (["today"], (), "today"),
        (["last", "week..this", "week", "wordle"], ("wordle",), "last week..this week"),
        (["wordle", "next", "month"], ("wordle",), "next month"),
        (["wordel", "5..9"], ("wordel",), "5..9"),
        (["wordle"], ("wordle",), None),
    ],
)
def test_the_games_and_the_days_are_told_apart(words, games, when):
    assert games_and_days(words) == (games, when)


@pytest.mark.own_browser
def test_a_month_of_three_games_is_interrupted_and_resumes_and_each_day_is_stored_once(server, nyt):
    configure(sites=official(server, "quordle", "octordle", screens=None), sync={"url": nyt.url, "pause": 0})
    for game in ("quordle", "octordle"):
        make_known(game, MARCH[3:])
    process = start("replay", "2026-03", "--json")
    before = [json.loads(process.stdout.readline()) for _ in range(len(MARCH) + 1)]
    process.send_signal(signal.SIGINT)
    finish(process).fails(130, "of 93; the same command resumes")
    assert not leftovers()

    run = finish(start("replay", "2026-03", "--json"))
    assert run.code == 0, run.err
    everything = [(game, day) for game in ("wordle", "quordle", "octordle") for day in MARCH]
    assert [(line["game"], date.fromisoformat(line["date"])) for line in run.lines] == everything
    assert [line["guesses"] for line in run.lines[: len(before)]] == [line["guesses"] for line in before]
    assert all(line["already_finished"] for line in run.lines[: len(before)])
    assert not run.lines[-1]["already_finished"]
    for line in run.lines[len(MARCH) :]:
        assert_true_boards(line, ",".join(dealt(line["game"], line["date"])))
    assert nyt.asked == MARCH
    assert "Resuming after 3" in run.err
    assert "Octordle: 3 on the site and 28 without a browser." in run.err
    assert stored_days() == Counter(everything)

    assert autordle("replay", "2026-03", "--json").code == 0
    assert stored_days() == Counter(everything)


def test_the_days_on_a_site_share_a_tab_and_one_visit_to_its_front_page(server, monkeypatch):
    sites = official(server, "octordle", screens=None)
    sites["octordle"]["visit_base_first"] = True
    configure(sites=sites)
    opened, open_page = [], Tab.open

    def noting(tab, url):
        opened.append((tab.driver.current_window_handle, url))
        return open_page(tab, url)

    monkeypatch.setattr(Tab, "open", noting)
    assert autordle("replay", "octordle", "2026-03-01..2026-03-02").code == 0
    assert len({handle for handle, _ in opened}) == 1
    assert [url == sites["octordle"]["base"] for _, url in opened] == [True, False, False]


@pytest.mark.parametrize(
    ("when", "flags", "local", "on_the_site"),
    [
        ("2026-03-01..2026-03-07", [], 5, 2),
        ("2026-03-01..2026-03-08", [], 0, 2),
        ("2026-03-01..2026-03-08", ["--headless"], 0, 2),
        ("2026-03-01..2026-03-08", ["--visible"], 6, 2),
        ("2026-03-01..2026-03-08", ["--local"], 6, 0),
        ("2026-03-01..2026-03-08", ["--site"], 0, 8),
        ("2026-03-01..2026-03-03", ["--no-browser"], 0, 0),
    ],
)
def test_each_day_takes_its_route(sites, when, flags, local, on_the_site):
    make_known("quordle", MARCH[2:])
    assert autordle("replay", "quordle", when, *flags).code == 0
    assert sum(address.local for address in sites) == local
    assert sum(address.official for address in sites) == on_the_site


@pytest.mark.usefixtures("sites")
@pytest.mark.parametrize(("last", "keywords", "is_shown"), [(7, {}, True), (8, {}, False), (8, {"pace": 0.01}, True)])
def test_a_long_stretch_on_a_site_is_shown_only_on_request(last, keywords, is_shown):
    heard = set()
    bot = Bot(on_event=lambda event: heard.add(type(event)), **keywords)
    list(bot.replay("quordle", f"2026-03-01..2026-03-{last:02}"))
    assert (Looked in heard) == is_shown


@pytest.mark.usefixtures("sites")
def test_a_day_is_stored_once_for_each_solver_whatever_its_route():
    for arguments in (["2026-03-01..2026-03-03"], ["2026-03-02", "--no-browser"], ["2026-03-02..2026-03-04", "--site"]):
        assert autordle("replay", "octordle", *arguments).code == 0
    assert [one.source for one in Store().games()] == ["archive"] * 4
    assert autordle("replay", "octordle", "2026-03-02", "--opener", "round").code == 0
    assert stored_days()["octordle", MARCH[1]] == 2


@pytest.mark.usefixtures("sites")
def test_the_sites_game_takes_the_place_of_the_same_one_from_a_file():
    make_known("octordle", MARCH)
    for flag in ("--no-browser", "--site"):
        autordle("replay", "octordle", MARCH[0], flag)
    assert [one.source for one in Store().games()] == ["archive"]


def test_two_solvers_that_happen_to_play_alike_are_both_stored():
    make_known("quordle", MARCH)
    for seed in (1, 2):
        autordle("replay", "quordle", MARCH[0], "--no-browser", "--seed", seed)
    first, second = Store().games()
    assert first.outcome.guesses == second.outcome.guesses


def test_a_rescue_whose_rows_are_unknown_is_played_on_the_site_and_kept(site):
    rescue, answers = rules_for("quordle", "rescue"), tuple(FOUR.split(","))
    Store().save_file_puzzles(rescue, [Puzzle(answers, day=MARCH[0])])
    command = "replay", "quordle", MARCH[0], "--mode", "rescue", "--json"
    autordle(*command, "--no-browser")
    site(rescue, answers, stated=[rescue.number_on(MARCH[0])]).guesses.extend(["swear", "skulk"])
    assert autordle(*command).json["guesses"][:2] == ["swear", "skulk"]
    assert autordle(*command, "--no-browser").json["guesses"][:2] == ["swear", "skulk"]


@pytest.mark.usefixtures("sites")
def test_one_games_failures_do_not_count_against_the_next(monkeypatch):
    page, failing = Session.page, iter([False, True, True, True, False, False])

    def fails_at_times(*arguments, **keywords):
        if next(failing):
            raise PageError("The page broke", fix="try again")
        return page(*arguments, **keywords)

    monkeypatch.setattr(Session, "page", fails_at_times)
    run = autordle("replay", "quordle", "octordle", "2026-03-01..2026-03-03", "--json")
    assert ["error" in line for line in run.lines] == [False, True, True, True, False, False]


def test_a_week_of_site_days_and_known_days_starts_one_browser(server, monkeypatch):
    configure(sites=official(server, "quordle", screens=None))
    make_known("quordle", MARCH[1:2])
    starts, start_browser = [], Session._start
    monkeypatch.setattr(Session, "_start", lambda *arguments: starts.append(arguments[0]) or start_browser(*arguments))
    assert autordle("replay", "quordle", "2026-03-01..2026-03-03").code == 0
    assert starts.count(starts[0]) == 1  # The browser that the tests share has a session of its own.


def test_a_wordle_is_played_while_the_next_is_being_fetched(nyt):
    first_is_over, waited = threading.Event(), []
    nyt.before_reply = lambda day: waited.append(day == MARCH[0] or first_is_over.wait(30))
    bot = Bot(on_event=lambda event: isinstance(event, Finished) and first_is_over.set())
    played = list(bot.replay("wordle", "2026-03-01..2026-03-03", browser=False))
    assert [one.guesses[-1] for one in played] == [word_on(day) for day in MARCH[:3]]
    assert waited == [True] * 3


def test_a_day_with_a_bad_reply_is_skipped(nyt):
    nyt.gap = [MARCH[1]]
    run = autordle("replay", "wordle", "2026-03-01..2026-03-03", "--no-browser")
    assert run.code == 0
    assert "2 won, 0 lost, 0 failed, 1 skipped" in run.out
    autordle("replay", "wordle", MARCH[1], "--no-browser").fails(3, "No usable answer")


@pytest.mark.usefixtures("sites")
def test_one_games_failure_stops_no_other_and_is_reported_once():
    run = autordle("replay", "wordle", "quordle", "2026-03-01..2026-03-08", "--json")
    assert run.code == 3
    assert [line["game"] for line in run.lines] == ["wordle"] + ["quordle"] * 8
    assert "Could not get answers" in run.lines[0]["error"]
    assert "Stopping with 7 to go" in run.err


def test_the_summary_gives_each_games_figures_and_a_command_that_opens_them(home, monkeypatch):
    for game in ("quordle", "octordle"):
        make_known(game, MARCH)
    run = autordle("replay", "quordle", "octordle", "2026-03", "--json")
    lengths = {line["date"]: len(line["guesses"]) for line in run.lines if line["game"] == "quordle"}
    counts, most = Counter(lengths.values()), max(lengths.values())
    figures, spread, hardest = run.err.partition("\nQuordle: ")[2].splitlines()[:3]
    assert figures.startswith(f"31 games, 0 lost, a mean of {statistics.fmean(lengths.values()):.2f} guesses")
    assert f"{counts[most]} in {most}" in spread
    assert lengths[hardest.split()[1]] == most

    opened = []
    monkeypatch.chdir(home)
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    report = autordle(*shlex.split(run.err.split("`")[-2])[1:], "--json")
    assert report.json["games"] == 62
    assert opened == [(home / "autordle-report.html").resolve().as_uri()]


@time_machine.travel(datetime(2026, 3, 10, 12))
@pytest.mark.parametrize(("when", "last"), [("this month", 9), ("2026-03", 9), ("2026-03..today", 10)])
def test_todays_puzzle_is_replayed_only_if_it_is_named(when, last):
    make_known("quordle", MARCH[:10])
    run = autordle("replay", "quordle", when, "--json")
    assert run.lines[-1]["date"] == str(MARCH[last - 1])
    assert ("Leaving out the current Quordle" in run.err) == (last == 9)


@time_machine.travel(datetime(2026, 3, 10, 12))
def test_yesterday_does_not_give_away_this_weeks_puzzle():
    autordle("replay", "quordle", "yesterday", "--mode", "weekly").fails(2, "only the current Quordle Weekly")


@time_machine.travel(datetime(2027, 2, 1, 12))
def test_a_bare_year_is_a_puzzles_number_and_says_how_to_name_the_year(nyt):
    run = autordle("replay", "2025", "--no-browser", "--json")
    assert run.json["number"] == 2025
    assert 'write "year 2025" for the year' in run.err
    assert "Leaving out Quordle, as Quordle #2025 is in the future" in run.err


def test_a_range_may_begin_before_one_of_its_games_did(nyt):
    make_known("quordle", [date(2022, 1, 24)])
    run = autordle("replay", "wordle", "quordle", "2022-01-23..2022-01-24", "--no-browser", "--json")
    assert [(line["game"], line["number"]) for line in run.lines] == [("wordle", 218), ("wordle", 219), ("quordle", 0)]


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["wordel", "yesterday"], "There is no game 'wordel'"),
        (["yesterday", "--answers", FOUR], "--answers is for one game"),
        (["yesterday", "--url", "http://127.0.0.1:9/"], "--url is for one game"),
        (["--puzzles", "days.csv"], "--puzzles is for one game"),
        (["octordle", "yesterday", "--mode", "chill"], "No answers are known for Octordle Chill"),
    ],
)
def test_bad_usage(arguments, phrase):
    autordle("replay", *arguments).fails(2, phrase)
