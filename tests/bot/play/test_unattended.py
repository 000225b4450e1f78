"""Running every day with nobody there, and what happens when somebody is needed."""

import os
import random
import subprocess
import time

import pytest
from rig import (
    ANSWERS,
    assert_true_boards,
    autordle,
    configure,
    eventually,
    finish,
    guesses_seen,
    leftovers,
    official,
    page,
    start,
)

from autordle.bot import Bot
from autordle.bot.browser.discovery import installed_browser
from autordle.bot.browser.launch import command_line
from autordle.bot.browser.processes import stop_tree
from autordle.bot.events import Notice
from autordle.bot.store import Store
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("short_games")
KILLS = int(os.environ.get("AUTORDLE_TEST_KILLS", "1"))


@pytest.fixture
def users_browser(home):
    """A browser that the user started, and its debugging address."""
    config = configure()
    browser, profile = installed_browser(config.browser), home / "users"
    flags = [*command_line(browser, config, profile), "--headless=new", "--remote-debugging-port=0", "about:blank"]
    with subprocess.Popen([browser.binary, *flags], stderr=subprocess.DEVNULL) as process:
        port = profile / "DevToolsActivePort"
        process.address = "127.0.0.1:" + eventually(lambda: port.exists() and port.read_text().split())[0]
        yield process
        stop_tree(process.pid)


def test_a_failed_daily_is_tried_again_and_a_finished_one_is_not(server, home):
    sites = official(server, "quordle", answers=ANSWERS["quordle"])
    configure(sites=sites, browser={"binary": str(home / "absent")})
    assert autordle("play", "quordle").code == 3
    configure(sites=sites)
    first = autordle("play", "quordle", "--json").json
    configure(sites=sites, browser={"binary": str(home / "absent")})
    again = autordle("play", "quordle", "--json")
    assert (again.code, again.json["already_finished"], again.json["feedback"]) == (0, True, first["feedback"])


def test_a_lost_daily_keeps_its_exit_code(site):
    wordle = site(rules_for("wordle"), ["zills"])
    assert autordle("play", "wordle", "--hard", "--strategy", "weighted").code == 1
    run = autordle("play", "wordle")
    assert (run.code, "already finished" in run.out, len(guesses_seen(wordle))) == (1, True, 6)


def test_a_passing_network_failure_is_retried(server, monkeypatch):
    handler, failures = server.RequestHandlerClass, [503, 503]
    serve = handler.do_GET
    monkeypatch.setattr(
        handler,
        "do_GET",
        lambda self: self.send_error(failures.pop()) if failures and "quordle/" in self.path else serve(self),
    )
    run = autordle("play", "quordle", "--url", page(server, "quordle"))
    assert (run.code, run.err.count("trying again")) == (0, 2)


def test_a_page_whose_script_came_too_late_is_loaded_again(server, monkeypatch):
    configure(timeouts={"load": 4, "board": 4})
    handler, stalls = server.RequestHandlerClass, ["/pages/main.js"]
    serve = handler.do_GET

    def stall_once(self):
        if self.path in stalls:
            stalls.clear()
            self.path = "/stall"
        serve(self)

    monkeypatch.setattr(handler, "do_GET", stall_once)
    run = autordle("play", "quordle", "--url", page(server, "quordle"))
    assert (run.code, "did not load within 4 s; trying again" in run.err) == (0, True)


def test_two_runs_at_once_corrupt_nothing(home):
    (home / "days.csv").write_text("number,word\n" + "".join(f"{number},crane\n" for number in range(30)))
    command = ["replay", "wordle", "--puzzles", home / "days.csv", "--no-browser", "--strategy", "trish"]
    runs = [finish(process) for process in [start(*command, "--seed", seed) for seed in (1, 2)]]
    assert [run.code for run in runs] == [0, 0]
    assert [run.err.splitlines()[1:] for run in runs] == [["  Wordle: 30 without a browser."]] * 2
    assert [game.outcome.game.won for game in Store().games()] == [True] * 60


@pytest.mark.parametrize("seed", range(KILLS))
@pytest.mark.usefixtures("no_kernels")
def test_a_killed_run_loses_nothing_and_the_next_finishes_its_game(server, home, users_browser, seed):
    rng = random.Random(seed)
    game = list(ANSWERS)[(1 + seed) % 3]
    command = [
        "play",
        game,
        "--json",
        "--url",
        page(server, game, speed=4),
        "--profile",
        home / "p",
        "--opener",
        "fuzzy",
    ]
    first = start(*command, "--pace", 0.08)
    rows = (2 + seed) % 3  # With fewer than two rows played, nothing need have been saved.
    eventually(lambda: len(guesses_seen(server)) >= rows and list((home / "running").glob("*.json")))
    time.sleep(rng.random() * 0.4)
    first.kill()
    first.communicate()
    saved = [stored.outcome.game.guesses for stored in Store().games()]
    assert len(saved[0] if saved else []) >= len(guesses_seen(server)) - 1
    run = autordle(*command)
    assert "interrupted run" in run.err
    assert_true_boards(run.json, ANSWERS[game])
    assert run.json["guesses"] == guesses_seen(server)
    assert saved == [run.json["guesses"][: len(saved[0])]] if saved else rows < 2
    assert [stored.outcome.game.guesses for stored in Store().games()] == [run.json["guesses"]]
    assert users_browser.poll() is None
    stop_tree(users_browser.pid)
    eventually(lambda: not leftovers(), 3)


def test_another_programs_browser_on_the_profile_is_left_alone(home, users_browser):
    autordle("play", "wordle", "--local", "--profile", home / "users").fails(3, "in use by process")
    assert users_browser.poll() is None


def test_attach_plays_in_the_users_browser_and_leaves_it_open(server, users_browser):
    run = autordle("play", "quordle", "--attach", users_browser.address, "--url", page(server, "quordle"), "--json")
    assert_true_boards(run.json, ANSWERS["quordle"])
    assert users_browser.poll() is None
    stop_tree(users_browser.pid)
    autordle("play", "quordle", "--attach", users_browser.address, "--local").fails(3, "--remote-debugging-port")


@pytest.mark.parametrize(("wall", "fix"), [("check", "without --headless"), ("login", "autordle login")])
def test_a_wall_ends_a_headless_run(server, wall, fix):
    run = autordle("play", "quordle", "--url", page(server, "quordle", wall=wall))
    assert (run.code, fix in run.err, list(server.events)) == (4, True, [])


def test_a_visible_run_waits_for_the_person_and_carries_on(server, chromium, a_window):
    asked = []

    def person(event):
        if isinstance(event, Notice):
            asked.append(event.text)
            chromium.on_loan.execute_script("setTimeout(() => document.querySelector('#person').click(), 500)")

    assert Bot(headless=False, on_event=person).play("quordle", url=page(server, "quordle", wall="check")).won
    assert ["bot check" in message for message in asked] == [True]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a shell script")
def test_login_opens_the_profile_with_no_driver(home):
    (home / "chromium").write_text(f'#!/bin/sh\necho "$@" > {home}/arguments\n')
    (home / "chromium").chmod(0o755)
    configure(browser={"name": "chromium", "binary": str(home / "chromium")})
    assert autordle("login", env={"DISPLAY": ":99"}).code == 0
    arguments = (home / "arguments").read_text()
    assert f"--user-data-dir={home}/profiles/chromium " in arguments
    assert "wordle" in arguments
    assert "headless" not in arguments
    assert "remote-debugging" not in arguments


def test_doctor(home, server):
    proxy = {"https_proxy": server.url().replace("//", "//me:secret@"), "http_proxy": server.url()}
    run = autordle("doctor", "--json", env=proxy)
    checks = {"data folder", "stored games", "proxy", "config", "browser", "profile", "driver", "one guess"}
    assert (run.code, {finding["check"] for finding in run.json if finding["ok"]}) == (0, checks)
    assert "secret" not in run.out
    configure(browser={"driver": str(home / "absent")})
    run = autordle("doctor")
    assert (run.code, "FAIL  driver" in run.out, "browser.driver" in run.out) == (3, True, True)
