"""A whole command beside a bare Selenium script: `python benchmarks/overhead.py [RUNS] [GAME=URL ...] [--replay WHEN]`.

GAME is wordle or quordle, and the page at URL takes the official site's place. Without one, the practice pages are
used. The two programs take turns, each as a new process with a new browser profile. The script is handed the guesses
with which the bot has just won. The command is `play`, or a `replay` of Quordle if days are given.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from autordle.bot.browser.drivers import find_browser, find_driver
from autordle.bot.browser.launch import OFFLINE_ARGUMENTS, command_line
from autordle.bot.core import paths
from autordle.bot.practice.server import PracticeServer
from autordle.configs.loader import load_config

BARE_SCRIPT = Path(__file__).with_name("bare_selenium.py")
KERNELS = os.environ.get("NUMBA_CACHE_DIR", str(paths.cache_folder() / "kernels"))


def timed(*command: object, **environment: str) -> tuple[float, str]:
    """Run Python with these arguments, and return the seconds that it took and what it printed."""
    started, arguments = time.perf_counter(), [sys.executable, *map(str, command)]
    run = subprocess.run(arguments, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True)
    return time.perf_counter() - started, run.stdout


def play_both(game: str, url: str, when: str | None) -> tuple[float, float]:
    """Return the seconds that the bot and the bare script each take to win the page at `url`."""
    settings = {
        "browser": {"headless": True, "download": False, "arguments": OFFLINE_ARGUMENTS},
        "sync": {"auto": False},
        "sites": {game: {"base": url, "modes": {"daily": ""}}},
    }
    config = load_config(settings)
    browser = find_browser(config, print)
    driver = find_driver(browser, config, print)
    flags = [flag for flag in command_line(browser, config, Path()) if not flag.startswith("--user-data-dir")]
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "settings.yaml")
        file.write_text(yaml.safe_dump(settings), encoding="utf-8")
        command = (
            "-m",
            "autordle.bot",
            *(["replay", game, when] if when else ["play", game]),
            "--json",
            "--config",
            file,
        )
        bot_seconds, lines = timed(*command, AUTORDLE_HOME=home, NUMBA_CACHE_DIR=KERNELS)
    games = map(json.loads, lines.splitlines())
    words = " ".join((f"{one['date']}=" if when else "") + ",".join(one["guesses"]) for one in games)
    return bot_seconds, timed(BARE_SCRIPT, game, url, driver, words, "--headless=new", *flags)[0]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("runs", nargs="?", type=int, default=5)
    parser.add_argument("addresses", nargs="*")
    parser.add_argument("--replay")
    given = parser.parse_args()
    with PracticeServer() as server:
        practice = {"wordle": server.url("wordle"), "quordle": server.url("quordle", "#/classic")}
        if given.replay:
            del practice["wordle"]
        for game, url in (dict(address.split("=", 1) for address in given.addresses) or practice).items():
            play_both(
                game, url, given.replay and "yesterday"
            )  # This run compiles the solver if need be, and is not counted.
            pairs = [play_both(game, url, given.replay) for _ in range(given.runs)]
            bot, bare = map(statistics.median, zip(*pairs, strict=True))
            ratios = sorted(ours / theirs for ours, theirs in pairs)
            print(
                f"{game}: the bot {bot:.2f} s, the bare script {bare:.2f} s; "
                f"median ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
            )


if __name__ == "__main__":
    main()
