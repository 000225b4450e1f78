"""Each failure is one sentence and the right exit code, and leaves no process behind."""

import os
import signal
import socket

import pytest
from rig import FOUR, autordle, configure, eventually, finish, guesses_seen, leftovers, official, page, start

from autordle.bot.browser.processes import stop
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("short_games")
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or scripts")


def slow_game(server, *flags):
    process = start("play", "quordle", "--url", page(server, "quordle"), "--pace", 0.5, *flags)
    eventually(lambda: server.events)
    return process


def test_no_browser(home):
    configure(browser={"binary": str(home / "nothing")})
    run = autordle("play", "--local", "--json")
    assert run.code == 3
    assert [line["game"] for line in run.lines if "browser.binary" in line["error"]] == [
        "wordle",
        "quordle",
        "octordle",
    ]


@posix
def test_a_browser_that_will_not_start(home):
    (home / "chromium").write_text("#!/bin/sh\nexit 1\n")
    (home / "chromium").chmod(0o755)
    configure(browser={"binary": str(home / "chromium")})
    autordle("play", "wordle", "--local").fails(3, "did not start", "browser.binary")
    assert not leftovers()


@posix
def test_a_mismatched_driver(home):
    (home / "driver").write_text("#!/bin/sh\necho ChromeDriver 99.0.1\n")
    (home / "driver").chmod(0o755)
    configure(browser={"driver": str(home / "driver")})
    autordle("play", "wordle", "--local").fails(3, "version 99.0.1", "browser.driver")


@pytest.mark.usefixtures("no_kernels")
def test_a_profile_in_use(server, home):
    first = slow_game(server, "--profile", home / "p")
    autordle("play", "wordle", "--local", "--profile", home / "p").fails(3, "in use", "--profile")
    assert first.poll() is None
    first.terminate()
    finish(first)


def test_one_game_without_a_network_does_not_stop_the_next(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        configure(
            retries={"attempts": 1}, sites={"wordle": {"base": nowhere}, **official(server, "quordle", answers=FOUR)}
        )
        run = autordle("play", "wordle", "quordle", "--json")
    run.fails(3, "Could not reach", "--local")
    assert [line.get("won") for line in run.lines] == [None, True]


def test_a_board_that_never_appears(server):
    configure(timeouts={"board": 1})
    run = autordle("play", "wordle", "--url", server.url())
    assert run.code == 3
    assert "No board appeared within 1 s" in run.err


def test_colours_that_no_word_fits(site):
    site(rules_for("wordle"), ["fuzzq"])
    run = autordle("play", "wordle", "--opener", "fuzzy")
    assert run.code == 3
    assert "No known word fits" in run.err


def test_a_selector_that_is_not_css(server):
    configure(sites={"wordle": {"layouts": {"current": {"row": "[[["}}}})
    autordle("play", "wordle", "--url", page(server, "wordle")).fails(2, "'[[['", "config")


@pytest.mark.usefixtures("no_kernels")
def test_a_browser_closed_mid_game_does_not_stop_the_next_game(server):
    sites = official(server, "quordle", answers=FOUR) | official(server, "octordle")
    configure(sites=sites, retries={"attempts": 1})  # With more, a headless browser would be replaced.
    process = start("play", "octordle", "quordle", "--json", "--pace", 0.05)
    eventually(lambda: guesses_seen(server))
    stop([left for left in leftovers() if "--user-data-dir" in " ".join(left.cmdline())])
    run = finish(process)
    run.fails(3, "window was closed")
    assert [line.get("won") for line in run.lines] == [None, True]


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("moment", ["starting", "playing"])
def test_a_signal_leaves_no_process(server, number, moment):
    process = slow_game(server) if moment == "playing" else start("play", "--local")
    eventually(lambda: len(leftovers()) > 3)
    process.send_signal(number)
    run = finish(process)
    assert run.code == 128 + number
    assert "Traceback" not in run.err
    eventually(lambda: not leftovers(), 3)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["nerdle"], "choose from wordle"),
        (["wordle", "--answers", "crane"], "add --local"),
        (["quordle", "--local", "--answers", "crane"], "takes 4 answers"),
        (["wordle", "--local", "--answers", "crnae"], "not a legal guess"),
        (["quordle", "--local", "--hard"], "Only Wordle"),
        pytest.param(
            ["--local", "--profile", "~nobody-at-all/x"],
            "known user",
            marks=pytest.mark.skipif(os.name == "nt", reason="Windows gives any ~name a folder, known user or not"),
        ),
        (["--local", "--strategy", "psychic"], "weighted"),
        (["--local", "--config", "absent.yaml"], "Cannot read"),
        (["\x1b[2Jx"], "\\x1b"),
    ],
)
def test_bad_usage(arguments, phrase):
    autordle("play", *arguments).fails(2, phrase)


def test_verbose_shows_the_traceback():
    assert "Traceback" in autordle("play", "nerdle", "--verbose").err
