"""What the tests share: running the command, and finding what it left behind."""

import io
import json
import logging
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from unittest import mock
from urllib.parse import urlencode

import psutil
import pytest
import yaml
from fault_matrix import LEAN

from autordle.bot.browser.launch import OFFLINE_ARGUMENTS
from autordle.bot.browser.processes import is_alive
from autordle.bot.core import paths
from autordle.bot.core.signals import STOP_SIGNALS
from autordle.configs.loader import load_config
from autordle.solvers import feedback

COMMAND = [sys.executable, "-m", "autordle.bot"]
SETTINGS = {"retries": {"pause": 0, "network": 0}, "sync": {"url": "http://127.0.0.1:9/{date}.json"}}
FOUR = "plump,crane,vivid,fuzzy"
EIGHT = f"{FOUR},geese,light,mamma,world"
ANSWERS = {"wordle": "metal", "quordle": FOUR, "octordle": EIGHT}
LIKE_THE_SITES = {"speed": 10, "screens": "all", "refusals": "silent"}
THRIFTY = [*OFFLINE_ARGUMENTS, LEAN, "--process-per-site", "--disable-gpu", "--disable-software-rasterizer", "--kiosk"]
"""Fewer processes, and no toolbar to draw."""


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)

    def fails(self, code, *phrases):
        """Asserts the exit code, and that the last thing said is one sentence holding the phrases."""
        assert self.code == code, self.err
        assert "Traceback" not in self.err
        last = self.err.splitlines()[-1]
        assert last.endswith(".")
        for phrase in phrases:
            assert phrase in last


def autordle(*arguments, stdin="", env=None):
    """Run a command in this process, with streams, an environment, signal handlers and a log of its own."""
    from autordle.bot.cli.app import run

    encoding = (env or {}).get("PYTHONIOENCODING", "utf-8")
    streams = {name: io.TextIOWrapper(io.BytesIO(), encoding, "replace", "\n") for name in ("stdout", "stderr")}
    log, handlers = logging.getLogger("autordle"), {number: signal.getsignal(number) for number in STOP_SIGNALS}
    with (
        mock.patch.dict(os.environ, env or {}),
        mock.patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"), **streams),
        mock.patch.object(log, "handlers", []),
        pytest.raises(SystemExit) as ending,
    ):
        try:
            run([*map(str, arguments)])
        finally:
            log.setLevel(logging.NOTSET)
            for number, handler in handlers.items():
                signal.signal(number, handler)
    out, err = (stream.detach().getvalue().decode(encoding) for stream in streams.values())
    return Run(int(ending.value.code or 0), out, err)


def start(*arguments):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process):
    out, err = process.communicate(timeout=120)
    return Run(process.returncode, out, err)


def write_config(**sections):
    """Write the user's config: headless, local, and with no downloads unless the machine lacks a browser."""
    browser = {"headless": True, "download": False, "arguments": THRIFTY, "window": [900, 640]}
    browser |= json.loads(os.environ.get("AUTORDLE_TEST_BROWSER", "{}")) | sections.pop("browser", {})
    paths.config_file().parent.mkdir(parents=True, exist_ok=True)
    paths.config_file().write_text(yaml.safe_dump({"browser": browser, **SETTINGS, **sections}))


def configure(**sections):
    """Write the user's config, and give the settings that result."""
    write_config(**sections)
    return load_config(paths.config_file())


def page(server, game, mode="daily", **query):
    """The address of a practice page, ten times as fast as the real one unless `speed` says otherwise.

    Like the real one, it puts cookie, terms and advertisement screens in the way, unless `screens` is `None`,
    and Quordle and Octordle refuse a word in silence, unless `refusals` is `None`.
    """
    route = load_config().sites[game].modes[mode]
    return server.url(game, route, **{**LIKE_THE_SITES, "answers": ANSWERS[game], **query})


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.1)
    return result


def guesses_seen(server):
    """The words that the page accepted."""
    return [event.split()[2] for event in list(server.events) if event.startswith("guess ")]


def leftovers():
    """Live processes that descend from a run in this test's home."""
    found = []
    for process in psutil.process_iter():
        try:
            ours = process.environ().get("AUTORDLE_HOME") == str(paths.home())
            ours = ours or str(paths.home()) in " ".join(process.cmdline())
        except psutil.Error:
            continue
        if ours and process.pid != os.getpid() and is_alive(process):
            found.append(process)
    return found


def assert_true_boards(line, answers):
    """Every colour in a line of JSON is what the answers give, and each board was solved where it says."""
    assert line.get("won"), line
    for board, answer in enumerate(answers.split(",")):
        solved = line["solved_at"][board]
        assert line["guesses"][solved - 1] == answer
        expected = [feedback(guess, answer) if row < solved else None for row, guess in enumerate(line["guesses"])]
        assert [row[board] for row in line["feedback"]] == expected


def official(server, *games, **query):
    """Config that makes the practice pages stand in for the official sites, so that their games count as dailies."""
    shipped = load_config().sites
    sites = {}
    for game in games:
        sites[game] = {"base": server.url(game), "visit_base_first": False}
        for key in ("modes", "archive"):
            routes = getattr(shipped[game], key).items()
            sites[game][key] = {mode: _sped_up(route, query) for mode, route in routes}
    return sites


def _sped_up(route, query):
    path, mark, fragment = route.partition("#")
    switches = urlencode({**LIKE_THE_SITES, "subscriber": "yes", **query})
    return f"{path}{'&' if '?' in path else '?'}{switches}{mark}{fragment}"
