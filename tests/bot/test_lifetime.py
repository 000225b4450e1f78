"""`Bot` owns what it opens."""

import sqlite3
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from rig import configure, leftovers

from autordle.bot import Bot
from autordle.bot.events import Notice
from autordle.bot.notify.outbox import Outbox
from autordle.bot.notify.services import Service
from autordle.bot.store import Store, database
from autordle.bot.store.database import database_path
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("short_games")


def replay(bot, number):
    return list(bot.replay("wordle", number, answers="metal", browser=False))


@pytest.mark.browser
@pytest.mark.parametrize("block", ["with Bot(on_event=hear) as bot:", "if bot := Bot(on_event=hear):"])
@pytest.mark.usefixtures("no_kernels")
def test_a_script_that_leaves_a_run_half_read_exits_and_leaves_no_browser(block):
    configure(notify={"urls": "json://127.0.0.1:9"})
    program = f"""
        import psutil
        from autordle.bot import Bot
        from autordle.bot.events import Notice
        def hear(event):
            if isinstance(event, Notice) and "not sent" in event.text:
                print("tried" if "could not be reached" in event.text else event.text)
        {block}
            games = bot.play_all(["quordle"], count=2, local=True, answers="plump crane vivid fuzzy")
            assert next(games).won
        print(bool(psutil.Process().children()))
    """
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(program)], capture_output=True, text=True, timeout=90)
    printed = "tried\nFalse\n" if "with" in block else "True\n"
    assert (done.returncode, done.stdout, done.stderr) == (0, printed, "")
    assert not leftovers()
    with Outbox(print).opened() as items:
        assert [(item.result, item.done) for item in items] == [("won", False)]


def test_leaving_the_block_sends_what_a_half_read_run_played_and_nothing_else(site, monkeypatch):
    site(rules_for("wordle"), ["metal"])
    sent, turns = [], []
    monkeypatch.setattr(Service, "send", lambda _, title, body, result: sent.append(body))
    with Bot({"notify": {"urls": "json://127.0.0.1:9", "detail": "grid"}, "solver": {"strategy": "weighted"}}) as bot:
        games = bot.play_all(["wordle", "quordle"], local=True, on_turn=turns.append)
        first = next(games)
        replay(bot, 5)
        assert not sent
    assert (sent, len(turns), list(games)) == ([first.share], len(first.guesses), [])


def test_calls_from_other_threads_store_their_games():
    events = []
    with Bot(on_event=events.append) as bot, ThreadPoolExecutor(3) as pool:
        replay(bot, 1)
        list(pool.map(lambda number: replay(bot, number), range(2, 8)))
    assert sorted(game.outcome.number for game in Store().games() if game.finished) == [*range(1, 8)]
    assert not [event for event in events if isinstance(event, Notice)]


@pytest.mark.parametrize("lock", ["EXCLUSIVE", "IMMEDIATE"], ids=["unreadable", "readable"])
def test_games_played_while_the_database_is_locked_are_stored_once_it_is_free(monkeypatch, lock):
    monkeypatch.setattr(database, "LOCK_TIMEOUT", 0)
    monkeypatch.setattr(database, "LOCK_TIMEOUT_AFTER_A_FAILURE", 0)
    events = []
    with Bot(on_event=events.append) as bot:
        replay(bot, 1)
        with closing(sqlite3.connect(database_path(), isolation_level=None)) as other:
            other.execute(f"BEGIN {lock}")
            replay(bot, 2)
        replay(bot, 3)
    assert [(game.outcome.number, game.finished) for game in Store().games()] == [(1, True), (2, True), (3, True)]
    failure, recovery = (event.text for event in events if isinstance(event, Notice))
    assert "locked" in failure
    assert "damaged" not in failure
    assert "used again" in recovery
