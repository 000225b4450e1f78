"""`Bot`, as a program uses it."""

import json
import os
import re
import subprocess
import sys
import textwrap
from urllib.request import ProxyHandler, build_opener

import pytest
from rig import FOUR, SETTINGS, assert_true_boards, autordle, configure, finish, guesses_seen, page, start

from autordle.bot import Bot, BotError
from autordle.bot.browser.tab import Tab
from autordle.bot.core.keywords import BotKeywords, SolverKeywords
from autordle.bot.core.options import BrowserOptions, SolverOptions
from autordle.bot.events import Changed, Finished, Looked, Opened, Planned, Turn
from autordle.bot.play import planner, runner
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers import InputError, StrategyError
from autordle.wordlists import load

pytestmark = pytest.mark.usefixtures("quick_solver")


def test_a_run_is_a_stream_of_events_with_a_turn_for_each_row(site):
    quordle, events, turns = site(rules_for("quordle"), FOUR.split(","), ["person"], 1), [], []
    outcome = Bot(on_event=events.append).play("quordle", on_turn=turns.append)
    assert [turn.guess for turn in turns] == outcome.guesses == quordle.guesses
    assert [turn.number for turn in turns] == list(range(1, len(turns) + 1))
    assert (min(turns[0].words_left) > 0, turns[-1].words_left) == (True, [0] * 4)
    kinds = [type(event) for event in events if type(event) in (Planned, Opened, Turn, Finished)]
    assert kinds == [Planned, Opened, *[Turn] * len(turns), Finished]
    assert {Changed, Looked} < set(map(type, events))
    assert outcome.share.startswith("🙂 Daily Quordle")
    assert json.loads(json.dumps(outcome.as_json()))["won"]


def test_what_a_callback_raises_is_the_callers_and_the_row_is_saved(site):
    site(rules_for("wordle"))
    with pytest.raises(ZeroDivisionError):
        Bot().play("wordle", on_turn=lambda _: 1 / 0)
    assert [stored.outcome.guesses for stored in Store().games()] == [["salet"]]


def test_a_failure_is_raised_after_the_other_games(site):
    site(rules_for("quordle"))
    played = []
    with pytest.raises(BotError, match="cannot be read for sure"):
        played.extend(Bot(reader="visual").play_all(["octordle", "quordle"]))
    assert [outcome.won for outcome in played] == [True]


def test_a_month_is_replayed_from_a_mappings_settings(home):
    (home / "days.csv").write_text(
        "date,word\n2026-02-28,crane\n2026-03-01,moist\n2026-03-31,fuzzy\n2026-04-01,light\n"
    )
    with Bot(config={"solver": {"opener": "audio"}}) as mine:
        played = list(mine.replay("wordle", "2026-03", browser=False, puzzles=home / "days.csv", strategy="trish"))
    assert [(one.guesses[0], one.guesses[-1], one.strategy) for one in played] == [
        ("audio", "moist", "trish"),
        ("audio", "fuzzy", "trish"),
    ]


@pytest.mark.parametrize(
    ("call", "error", "phrase"),
    [
        (lambda: Bot(headles=True), TypeError, "choose from"),
        (lambda: Bot().play("wordle", headless=True), TypeError, "give it to Bot"),
        (lambda: Bot().play("wordle", headles=None), TypeError, "not an option"),
        (lambda: next(Bot().replay("wordle", 1, browser="firefox")), InputError, r"Bot\(browser='firefox'\)"),
        (lambda: next(Bot().replay("wordle", 1, count=2)), TypeError, "'count' is not an option"),
        (lambda: next(Bot().play_all(["quordle"], count=0)), InputError, "1 or more"),
        (lambda: Bot(config={"brwser": {}}), InputError, "brwser is not a known key"),
        (lambda: Bot().play(), InputError, "one game"),
        (lambda: Bot().play("quordle", hard=True), InputError, "Only Wordle"),
        (lambda: Bot(driver=object(), profile="p"), InputError, "drop it"),
        (lambda: next(Bot(driver=object()).replay("quordle", "yesterday")), InputError, "throwaway"),
    ],
)
def test_bad_arguments(call, error, phrase):
    with pytest.raises(error, match=phrase):
        call()


def test_the_typed_keywords_are_the_options():
    assert [*SolverKeywords.__annotations__] == [*SolverOptions.flags()]
    assert [*BotKeywords.__annotations__] == [*SolverOptions.flags(), *BrowserOptions.flags()]


def test_a_keyword_that_is_none_is_left_out(site):
    site(rules_for("wordle"), ["metal"])
    keywords = dict.fromkeys(["mode", "notify", "local", "url", "answers", "on_turn", *SolverOptions.flags()])
    outcome = Bot(**dict.fromkeys(BotKeywords.__annotations__)).play("wordle", **keywords)
    assert outcome.won
    assert outcome.game.rules == rules_for("wordle", "daily")


@pytest.mark.parametrize(
    ("of_bot", "of_call", "uses_past"),
    [(None, None, True), (False, None, False), (False, True, True), (True, False, False)],
)
def test_a_calls_past_overrides_the_bots(site, of_bot, of_call, uses_past):
    site(rules_for("wordle"), ["metal"])
    first_chances = []

    def notes_chances(history, candidates):
        first_chances.append(dict(candidates[0]))
        return "metal"

    Bot({"sync": {"auto": False}}, strategy=notes_chances, past=of_bot).play("wordle", past=of_call)
    used = min(set(load("classic_answers")) & set(load("past_answers")))
    unused = min(set(load("classic_answers")) - set(load("past_answers")))
    assert (first_chances[0][used] < first_chances[0][unused] / 2) == uses_past


@pytest.mark.usefixtures("short_games")
def test_a_borrowed_driver_is_played_in_and_left_as_it_was(server, chromium):
    with chromium.lent() as driver:
        before = driver.window_handles, driver.timeouts.page_load
        with Bot({"timeouts": {"load": 7}, "solver": SETTINGS["solver"]}, driver=driver) as borrower:
            assert_true_boards(borrower.play("quordle", url=page(server, "quordle")).as_json(), FOUR)
        assert (driver.window_handles, driver.timeouts.page_load) == before
        assert "quordle" in driver.current_url


@pytest.mark.usefixtures("short_games")
@pytest.mark.browser
def test_the_callers_logging_signals_and_environment_are_left_alone_and_so_is_no_browser():
    program = """
        import logging, os, signal, psutil

        def state():
            logs = [logging.getLogger(name) for name in ("", "autordle", "selenium", "urllib3.x")]
            handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
            return dict(os.environ), handlers, [(log.level, log.propagate, [*log.handlers]) for log in logs]

        signal.signal(signal.SIGTERM, print)
        before = state()
        from autordle.bot import Bot
        assert Bot().play("quordle", local=True, answers="plump crane vivid fuzzy").won
        assert state() == before
        assert not psutil.Process().children()
    """
    proxied = {**os.environ, "http_proxy": "http://127.0.0.1:9", "no_proxy": "", "NO_PROXY": ""}
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(program)], capture_output=True, text=True, env=proxied)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.usefixtures("short_games")
def test_keep_open_leaves_each_finished_game_in_its_tab_until_the_window_closes(chromium, a_window, monkeypatch):
    shown = []

    def closed_after_a_look(tab):
        for handle in tab.driver.window_handles:
            tab.driver.switch_to.window(handle)
            shown.append(tab.driver.find_element("css selector", ".result").text)
        return False

    monkeypatch.setattr(Tab, "is_open", closed_after_a_look)
    monkeypatch.setattr(runner, "_END_DIALOG_SECONDS", 0)
    monkeypatch.setattr(
        planner, "modes_to_play", lambda *_, **__: [rules_for("quordle"), rules_for("quordle", "chill")]
    )
    run = autordle("play", "--local", "--answers", FOUR, "--visible", "--keep-open", "--json", "--pace", 0)
    assert (run.code, "Close the browser window" in run.err) == (0, True)
    assert [re.findall(r"\b[A-Z]{5}\b", text)[:4] for text in shown] == [FOUR.upper().split(",")] * 2


@pytest.mark.usefixtures("short_games")
def test_serve_offers_pages_that_can_be_played():
    serving = start("serve", "--port", 0)
    try:
        url = serving.stdout.readline().split()[5]
        assert b"/quordle/" in build_opener(ProxyHandler({})).open(url).read()
        assert Bot().play("quordle", url=f"{url}quordle/?speed=10&answers={FOUR}#/classic").won
    finally:
        serving.terminate()
    assert finish(serving).err == ""


MINE = """
import sys
from helper import FIRST
from autordle.solvers.strategies.base import Greedy

def first(history, candidates):
    return next(board for board in candidates if board)[FIRST][0]

class Likeliest(Greedy):
    def rewards(self, position):
        return position.chance

def broken(history, candidates):
    return {}["oops"] if len(history) > 3 else first(history, candidates)

def leaves(history, candidates):
    sys.exit(0)

def illegal(history, candidates):
    return "qqqqq"

def stubborn(history, candidates):
    return "qajaq"

seven = 7
"""


@pytest.fixture
def mine(home, monkeypatch):
    folder = home / "my strategies"
    folder.mkdir()
    (folder / "mine.py").write_text(MINE)
    (folder / "helper.py").write_text("FIRST = 0")
    monkeypatch.chdir(folder)
    yield folder / "mine.py"
    sys.modules.pop("mine", None)


def test_own_strategies_are_measured_in_spawned_workers(mine):
    run = autordle("bench", "quordle", "-n", 30, "--jobs", 2, "--json", "--strategy", f"{mine}:first")
    alone = autordle("bench", "quordle", "-n", 30, "--json", "--strategy", "mine:first,mine.py:Likeliest,weighted")
    assert [result["strategy"] for result in alone.json["results"]] == ["mine:first", "mine.py:Likeliest", "weighted"]
    assert run.json["results"][0]["total"] == alone.json["results"][0]["total"] > alone.json["results"][2]["total"]


def test_an_own_strategy_serves_every_command(mine, site, server):
    wordle = site(rules_for("wordle"), ["metal"])
    assert (
        autordle("assist", "wordle", "salet:byyyy", "--words=classic", "--strategy=mine:first", "--json").json["guess"]
        == "elate"
    )
    assert (
        autordle("openers", "--top=1", "--words=classic", "--strategy=mine:Likeliest", "--json").json[0]["word"]
        == "aback"
    )
    assert (
        autordle("game", "--watch", "--words=classic", "--strategy=mine:first", "--json").json["guesses"][0] == "aback"
    )
    configure(solver={"strategy": f"{mine}:first"})
    assert autordle("play", "wordle", "--words=classic", "--json").json["guesses"] == guesses_seen(wordle)
    assert (wordle.guesses[0], Store().games()[-1].outcome.strategy) == ("aback", f"{mine}:first")


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("mine.py:broken", "raised KeyError('oops')"),
        ("mine.py:leaves", "raised SystemExit"),
        ("mine.py:illegal", "'qqqqq', which is not a legal guess"),
        ("mine.py:stubborn", "had not solved"),
        ("mine.py:seven", "neither a function nor a Strategy"),
        ("mine.py:absent", "is not in mine.py"),
        ("absent.py:first", "names no file"),
        ("absent:first", "No module named"),
    ],
)
def test_a_faulty_strategy_is_named(mine, name, phrase):
    autordle("bench", "quordle", "-n", 2, "--strategy", name).fails(2, name, phrase)


def test_a_strategy_that_fails_in_a_worker_is_named_too(mine):
    autordle("bench", "quordle", "-n", 2, "--jobs", 2, "--strategy", "mine:broken").fails(2, "mine:broken", "oops")


def test_a_function_that_fails_on_a_page_types_nothing(site):
    wordle = site(rules_for("wordle"))
    with pytest.raises(StrategyError, match="<lambda> returned None"):
        Bot(strategy=lambda history, candidates: None).play("wordle")
    assert (wordle.guesses, wordle.draft) == ([], "")
