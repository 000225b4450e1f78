"""What was released keeps working. Never edit a file in `released/` to make a test pass.

The files named `released_*` belong to release 1410e7e, and the others to f5b0398. That release itself wrote the
database, the outbox and the crontab line, and its `stats --all` gave `games_stats.json` and `games.csv`.
"""

import csv
import hashlib
import json
import os
import shlex
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import time_machine
import typer
from rig import autordle, configure

from autordle.bot.cli.app import make_app

RELEASED = Path(__file__).with_name("released")


def released(name):
    return (RELEASED / name).read_text(encoding="utf-8")


RELEASED_FLAGS = released("released_flags.txt").splitlines()
JSON_KEYS = json.loads(released("json_keys.json"))


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.messages.append((self.path, message["message"]))
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def webhook():
    with HTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.messages, server.url = [], f"json://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def old_games(home, quick_solver):
    """The released database, on the day of its last game."""
    with closing(sqlite3.connect(home / "games.sqlite3")) as connection:
        connection.executescript(released("games.sql"))
    with time_machine.travel(datetime(2026, 3, 12, 18).astimezone()):
        yield


def leaves(value, path=""):
    """Each plain value or empty container in some JSON, by its path, such as `/games/0/won`."""
    if not (value and isinstance(value, dict | list)):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {place: leaf for key, part in parts for place, leaf in leaves(part, f"{path}/{key}").items()}


def key_paths(value):
    """The keys in some JSON, such as `games/won`. Places in lists, and keys that are numbers, are left out."""
    if isinstance(value, list):
        return {path for part in value for path in key_paths(part)}
    named = {key: part for key, part in value.items() if not key.isdigit()} if isinstance(value, dict) else {}
    return {*named, *(f"{key}/{path}" for key, part in named.items() for path in key_paths(part))}


@pytest.mark.usefixtures("short_games")
@pytest.mark.browser
def test_a_program_for_the_first_release_still_runs(home):
    program = RELEASED / "released_program.py"
    done = subprocess.run([sys.executable, program], cwd=home, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_released_flag_is_still_there():
    commands = typer.main.get_command(make_app()).commands
    for name, *flags in map(str.split, RELEASED_FLAGS):
        assert set(flags) <= {flag for one in commands[name].params for flag in (*one.opts, *one.secondary_opts)}, name


@pytest.mark.usefixtures("short_games")
def test_a_program_that_uses_bot_still_runs(home, server):
    command = [sys.executable, RELEASED / "bot_program.py", server.url().rstrip("/")]
    done = subprocess.run(command, cwd=home, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    [version] = done.stdout.splitlines()  # `Bot` itself prints nothing.
    assert version.startswith("autordle ")


@pytest.mark.parametrize("line", released("commands.txt").splitlines(), ids=lambda line: line.partition(":")[0])
def test_every_command_takes_its_released_flags_and_arguments(line):
    """A flag that ends in `=` takes a value. An argument is written as in a usage line, and its name may change."""
    names, words = map(str.split, line.split(":"))
    command = typer.main.get_command(make_app())
    for name in names[1:]:
        command = command.commands[name]
    options = [one for one in command.params if one.param_type_name == "option"]
    flags = {flag if one.is_flag else f"{flag}=" for one in options for flag in (*one.opts, *one.secondary_opts)}
    assert {word for word in words if word.startswith("-")} <= flags
    assert not [one.name for one in options if one.required]

    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for word in (word for word in words if not word.startswith("-")):
        argument = arguments.pop(0)
        assert argument.nargs == (-1 if "..." in word else 1), word
        assert not (argument.required and word.startswith("[")), word
    assert not [one.name for one in arguments if one.required]


@pytest.mark.usefixtures("old_games", "short_games")
@pytest.mark.parametrize("command", JSON_KEYS)
def test_json_has_its_released_keys(command, home, monkeypatch, webhook):
    configure(notify={"urls": [webhook.url]})
    monkeypatch.chdir(home)
    run = autordle(*command.split())
    assert run.code == 0, run.err
    assert set(JSON_KEYS[command].split()) <= key_paths(run.lines)


@pytest.mark.skipif(sys.platform == "win32", reason="cron's command needs a POSIX shell")
@pytest.mark.usefixtures("short_games")
def test_an_installed_schedule_entry_wins_and_delivers(home, server, webhook):
    site = {"base": server.url("wordle"), "modes": {"daily": "index.html?speed=10&answers=metal"}}
    configure(sites={"wordle": site}, notify={"urls": [webhook.url]}, sync={"auto": False})
    entry = released("crontab.txt").format(python=shlex.quote(sys.executable), home=shlex.quote(str(home)))
    command = entry.split(maxsplit=5)[-1]
    kept = ("PATH", "TZ", "NUMBA_CACHE_DIR")  # Without the last, it would compile its kernels again.
    bare = {name: os.environ[name] for name in kept if name in os.environ} | {"HOME": str(home)}
    done = subprocess.run(["/bin/sh", "-c", command], env=bare, cwd=home, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), [log.read_text() for log in home.glob("logs/*.log")]
    [game] = autordle("stats", "--json").json["games"]
    assert (game["source"], game["won"], game["hard"], game["strategy"]) == ("daily", True, True, "weighted")
    [(_, message)] = webhook.messages
    assert game["share"] in message
    assert "metal" not in message.lower()
    no_scheduler = {"PATH": "", "HOME": str(home), "XDG_CONFIG_HOME": str(home)}
    status = autordle("schedule", "status", "--json", env=no_scheduler).json
    assert {"installed", "scheduler", "at", "play", "next_run", "problem"} <= status.keys()
    assert {"started", "play", "exit", "log", "error"} <= status["last_run"].keys()
    assert {"game", "mode", "won", "turns", "error"} <= status["last_run"]["games"][0].keys()


@pytest.mark.usefixtures("old_games")
def test_the_released_database_opens_whole():
    then, run = json.loads(released("games_stats.json")), autordle("stats", "--all", "--json")
    assert (run.code, run.err) == (0, "")
    for game in then["games"]:
        if game["source"] == "replay":
            del game["share"]  # It was headed "Practice", where it now has its day's title.
    expected, now = leaves(then), leaves(run.json)
    assert {path: now.get(path, "missing") for path in expected} == expected
    assert [len(run.json[key]) for key in then] == [len(then[key]) for key in then]


@pytest.mark.usefixtures("old_games")
def test_the_released_database_exports_the_same_rows():
    then = list(csv.reader(released("games.csv").splitlines()))
    now = csv.reader(autordle("stats", "--all", "--csv", "-").out.splitlines())
    assert [row[: len(then[0])] for row in now] == then


@pytest.mark.usefixtures("old_games")
def test_a_released_unfinished_replay_is_completed_from_the_synced_answers():
    before = autordle("stats", "--all", "--json").json["games"]
    run = autordle("replay", "wordle", "2026-03-01..2026-03-03", "--no-browser", "--json")
    assert (run.code, [line["guesses"][-1] for line in run.lines]) == (0, ["moist", "world", "geese"])
    after = autordle("stats", "--all", "--json").json["games"]
    assert [game for game in before if game["finished"] and game not in after] == []


@pytest.mark.usefixtures("old_games")
def test_the_released_outbox_sends_each_address_only_what_it_lacks(home, webhook):
    """Three Wordles reached both addresses, the Rescue only the first, and the Sequence neither."""
    outbox, urls = released("outbox.json"), [f"{webhook.url}/first", f"{webhook.url}/second"]
    *_, rescue, sequence = items = json.loads(outbox)["items"]
    [first] = rescue["sent_to"]
    [second] = set(items[0]["sent_to"]) - {first}
    for digest, url in zip((first, second), urls, strict=True):  # The webhook has another port on each run.
        outbox = outbox.replace(digest, hashlib.sha256(url.encode()).hexdigest()[:8])
    (home / "outbox.json").write_text(outbox, encoding="utf-8")
    configure(browser={"name": "chromium"}, notify={"urls": urls}, sync={"auto": False})
    for _ in range(2):
        run = autordle("play", "wordle", "--json")
        assert (run.code, run.json["already_finished"], run.json["streak"]) == (0, True, 1)
        assert webhook.messages == [
            ("/first", sequence["text"]),
            ("/second", f"{rescue['text']}\n\n{sequence['text']}"),
        ]
