"""What was released keeps working. Never edit a file in `released/` to make a test pass.

`program.py`, `commands.txt` and `json_keys.json` hold what the manual and `--help` showed at release 7c178df, whose
examples `test_released_examples.py` runs. The stored data is older: release f5b0398 wrote `games.sql`, `outbox.json`
and `crontab.txt`, and its `stats --all` gave `games_stats.json` and `games.csv`.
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
from importlib.metadata import entry_points
from pathlib import Path

import pytest
import time_machine
import typer
from rig import SETTINGS, autordle, configure

from autordle.bot.cli.app import make_app

RELEASED = Path(__file__).with_name("released")


def released(name):
    return (RELEASED / name).read_text(encoding="utf-8")


JSON_KEYS = json.loads(released("json_keys.json"))


class Webhook(BaseHTTPRequestHandler):
    """It keeps the messages that are posted to it. Asked for a past answer, it replies with an error."""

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
def restore(home, quick_solver, webhook, monkeypatch):
    """Makes the user's database from a dump. No past answer can be fetched, so every answer is a stored one."""
    monkeypatch.setitem(SETTINGS, "sync", {"url": f"http://127.0.0.1:{webhook.server_port}/{{date}}.json", "pause": 0})
    configure()

    def restore(dump):
        with closing(sqlite3.connect(home / "games.sqlite3")) as connection:
            connection.executescript(dump.read_text(encoding="utf-8"))

    return restore


@pytest.fixture
def old_games(restore):
    """The released database, on the day of its last game."""
    restore(RELEASED / "games.sql")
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
def test_a_program_that_follows_the_released_api_still_runs(home, server):
    command = [sys.executable, RELEASED / "program.py", server.url().rstrip("/")]
    done = subprocess.run(command, cwd=home, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout + done.stderr == ""  # `Bot` prints nothing.


def test_an_installed_script_still_finds_its_entry_point():
    """The script that an installer wrote holds this name, and an editable install keeps it across updates."""
    script = "import sys; from autordle.bot.cli.app import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", script, "--version"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("autordle ")
    [entry_point] = entry_points(group="console_scripts", name="autordle")
    assert entry_point.value == "autordle.bot.cli.app:main"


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
    argument = None
    for word in (word for word in words if not word.startswith("-")):
        argument = argument if argument and argument.nargs == -1 else arguments.pop(0)  # That kind takes any number.
        assert argument.nargs == -1 or "..." not in word, word
        assert not (argument.required and word.startswith("[")), word
    assert not [one.name for one in arguments if one.required]


@pytest.mark.usefixtures("old_games", "short_games")
@pytest.mark.parametrize("command", JSON_KEYS)
def test_json_has_its_released_keys(command, home, monkeypatch):
    monkeypatch.chdir(home)
    assert autordle("import", "--as", "Ann", stdin="Wordle 1,716 3/6").code == 0
    if command.startswith("review wordle 2026-03"):
        assert autordle("review", "wordle", 1716, "fuzzy", "vivid", "moist", "--as", "Ann").code == 0
    run = autordle(*command.split(), stdin="Wordle 1,717 4/6" if command.startswith("import") else "")
    assert run.code == 0, run.err
    assert set(JSON_KEYS[command].split()) <= key_paths(run.lines)


@pytest.mark.skipif(sys.platform == "win32", reason="cron's command needs a POSIX shell")
@pytest.mark.usefixtures("short_games")
def test_an_installed_schedule_entry_wins_and_delivers(home, server, webhook):
    site = {"base": server.url("wordle"), "modes": {"daily": "index.html?speed=10&answers=metal"}}
    configure(sites={"wordle": site}, notify={"urls": [webhook.url]}, sync={"auto": False})
    entry = released("crontab.txt").format(python=shlex.quote(sys.executable), home=shlex.quote(str(home)))
    command = entry.split(maxsplit=5)[-1]
    kept = ("PATH", "PYTHONPATH", "TZ", "NUMBA_CACHE_DIR")  # Without the last, it would compile its kernels again.
    bare = {name: os.environ[name] for name in kept if name in os.environ} | {"HOME": str(home)}
    done = subprocess.run(["/bin/sh", "-c", command], env=bare, cwd=home, capture_output=True, text=True)
    assert done.returncode == 0, [done.stderr, *(log.read_text() for log in home.glob("logs/*.log"))]
    assert done.stderr == ""
    [game] = autordle("stats", "--json").json["games"]
    assert game["source"] == "daily"
    assert game["won"]
    assert game["hard"]
    assert game["strategy"] == "weighted"
    [(_, message)] = webhook.messages
    assert f"Wordle #{game['number']}: won in" in message
    assert "metal" not in message.lower()
    no_scheduler = {"PATH": "", "HOME": str(home), "XDG_CONFIG_HOME": str(home)}
    status = autordle("schedule", "status", "--json", env=no_scheduler).json
    assert {"installed", "scheduler", "at", "play", "next_run", "problem"} <= status.keys()
    assert {"started", "play", "exit", "log", "error"} <= status["last_run"].keys()
    assert {"game", "mode", "won", "turns", "error"} <= status["last_run"]["games"][0].keys()


@pytest.mark.usefixtures("old_games")
def test_the_released_database_opens_whole():
    then, run = json.loads(released("games_stats.json")), autordle("stats", "--all", "--json")
    assert run.code == 0
    assert run.err == ""
    expected, now = leaves(then), leaves(run.json)
    expected["/others/0/best_streak"] = 1  # The release took replays of 1 and 5 March for a streak.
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
    assert run.code == 0, run.err
    assert [line["guesses"][-1] for line in run.lines] == ["moist", "world", "geese"]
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
    configure(browser={"name": "chromium"}, notify={"urls": urls, "detail": "grid"}, sync={"auto": False})
    for _ in range(2):
        run = autordle("play", "wordle", "--json")
        assert run.code == 0, run.err
        assert run.json["already_finished"]
        assert run.json["streak"] == 1
        assert webhook.messages == [
            ("/first", sequence["text"]),
            ("/second", f"{rescue['text']}\n\n{sequence['text']}"),
        ]


def dump_of(version):
    return Path(__file__).with_name("store") / f"store_format_{version}.sql"


def json_of(*arguments):
    run = autordle(*arguments, "--json")
    assert run.code == 0, run.err
    return run.json


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5, 6, 7, 8])
def test_each_format_shows_its_game_and_guesses(restore, version):
    restore(dump_of(version))
    [game] = json_of("stats", "--all")["games"]
    expected = {
        "game": "wordle",
        "mode": "daily",
        "source": "daily",
        "date": "2024-03-15",
        "number": 1000,
        "won": True,
        "hard": False,
        "seconds": 4.0,
        "guesses": ["salet", "crane"],
        "feedback": [["bybyb"], ["ggggg"]],
        "profile": "chromium" if version > 1 else None,
        "player": "bot" if version > 1 else None,
        "strategy": "best" if version > 1 else None,
    }
    assert {key: game[key] for key in expected} == expected


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5, 6, 7, 8])
def test_each_format_replays_its_fetched_answer(restore, version):
    restore(dump_of(version))
    assert json_of("replay", "wordle", 5, "--no-browser")["guesses"][-1] == "moist"


@pytest.mark.parametrize("version", [3, 4, 5, 6, 7, 8])
def test_formats_with_puzzles_replay_the_day_of_a_file(restore, version):
    restore(dump_of(version))
    assert json_of("replay", "wordle", "2024-03-14", "--no-browser")["guesses"][-1] == "light"


@pytest.mark.parametrize("version", [4, 5, 6, 7, 8])
def test_formats_with_results_show_them_and_their_merged_name(restore, version):
    restore(dump_of(version))
    [player] = json_of("players")["players"]
    assert player["player"] == "Ann"
    assert player["merged"] == ["Annie"]
    [standing] = json_of("versus")["standings"]
    assert standing["player"] == "Ann"
    assert standing["tied"] == 1
    # The stored grid refuses guesses that give other colours.
    assert autordle("review", "wordle", 1000, "moist", "crane", "--as", "Ann").code == 2
    assert json_of("review", "wordle", 1000, "salet", "crane", "--as", "Ann")["source"] == "import"


def test_format_4_plays_a_cached_score_again(restore):
    """Nothing says which solver made the cached score of 3. The config's opener wins LIGHT at once."""
    restore(dump_of(4))
    configure(solver={"opener": "light"})
    assert autordle("import", "--as", "Bo", stdin="Wordle 999 5/6").code == 0
    [standing] = json_of("versus", "wordle", "2024-03-14")["standings"]
    assert standing["gap"] == 4


def test_format_4_keeps_attached_guesses_and_the_mark_of_advice(restore, home):
    restore(dump_of(4))
    with closing(sqlite3.connect(home / "games.sqlite3")) as connection:
        connection.executescript(
            "UPDATE results SET player = 'me', guesses = 'salet crane';"
            "INSERT INTO games (id, game, mode, source, day, place, started, guess_limit, player, advised) "
            "VALUES (2, 'wordle', 'daily', 'assist', '2024-03-15', '', '', 6, 'person', 1);"
            "INSERT INTO guesses VALUES (2, 1, 'salet', 'bybyb');"
        )
    assert [row["assisted"] for row in json_of("versus")["standings"]] == [True]
    assert [grade["guess"] for grade in json_of("review", "wordle", 1000)["guesses"]] == ["salet", "crane"]


def test_format_7_ranks_its_quordles_of_a_shifted_clock_below_a_file(restore, home):
    restore(dump_of(7))
    with closing(sqlite3.connect(home / "games.sqlite3")) as connection:
        connection.executescript(
            "INSERT INTO games (id, game, mode, source, day, place, started, guess_limit, won, origin) VALUES "
            "(2, 'quordle', 'daily', 'archive', '2022-03-01', '', '', 9, 1, NULL),"
            "(3, 'quordle', 'daily', 'replay', '2022-03-01', '', '', 9, 1, 'official'),"
            "(5, 'quordle', 'daily', 'replay', '2022-03-01', '', '', 9, 1, NULL),"
            "(4, 'octordle', 'daily', 'archive', '2022-03-01', '', '', 13, NULL, NULL);"
            "INSERT INTO guesses VALUES (4, 1, 'plump', 'ggggg,bbbbb,bbbbb,bbbbb,bbbbb,bbbbb,bbbbb,bbbbb');"
            "INSERT INTO guesses SELECT id, turn, word, colours FROM games, (SELECT 1 turn, 'plump' word, "
            "'ggggg,bbbbb,bbbbb,bbybb' colours UNION SELECT 2, 'crane', '-,ggggg,bbbbb,bbbbb' UNION SELECT 3, 'vivid', "
            "'-,-,ggggg,bbbbb' UNION SELECT 4, 'fuzzy', '-,-,-,ggggg') WHERE game = 'quordle';"
            "INSERT INTO puzzles VALUES ('quordle', 'daily', '2022-03-01', 'geese light mamma world', NULL);"
        )
    rows = csv.DictReader(autordle("stats", "--all", "--csv", "-").out.splitlines())
    assert {row["id"]: row["origin"] for row in rows} == {
        "1": "",
        "2": "shifted",
        "3": "shifted",
        "4": "",
        "5": "shifted",
    }
    assert "mamma" in json_of("replay", "quordle", "2022-03-01", "--no-browser")["guesses"]
