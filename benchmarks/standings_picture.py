"""Draws the standings tab for the manual, from invented players: `python benchmarks/standings_picture.py FILE.png`."""

import random
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import date, timedelta
from os import environ
from pathlib import Path

from autordle.bot.browser.drivers import find_browser
from autordle.bot.browser.launch import OFFLINE_ARGUMENTS
from autordle.bot.core.records import PlayerResult
from autordle.bot.store import Store
from autordle.configs.loader import load_config
from autordle.configs.rules import rules_for
from autordle.wordlists import load

PLAYERS = {"Priya": (3.6, 90), "Grandma Jo": (3.8, 90), "Tomás": (4.1, 90), "Wen": (4.3, 60), "Marcus": (3.2, 3)}
"""Each player's usual number of guesses, and how many days ago they joined."""
LAST_DAY = date(2026, 3, 28)


def fill(store: Store) -> None:
    rules, chance = rules_for("wordle"), random.Random(1)
    for back, word in enumerate(chance.sample(load("classic_answers"), 90)):
        day, difficulty = LAST_DAY - timedelta(days=back), chance.gauss(0, 0.5)
        store.save_wordle_answer(rules.number_on(day) or 0, word)
        for name, (level, days) in PLAYERS.items():
            turns = max(2, round(chance.gauss(level + difficulty, 0.9)))
            if back < days and chance.random() < 0.9:
                store.add_results([PlayerResult(name, rules, day, (turns if turns <= rules.guesses else None,))])


def main() -> None:
    browser = find_browser(load_config(), print).binary
    with tempfile.TemporaryDirectory() as home:
        environ["AUTORDLE_HOME"], page = home, Path(home, "report.html")
        with closing(Store()) as store:
            fill(store)
        subprocess.run([sys.executable, "-P", "-m", "autordle.bot", "report", "-o", page], check=True)
        flags = ["--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=1000,1272"]
        flags += [*OFFLINE_ARGUMENTS, f"--user-data-dir={home}/profile", f"--screenshot={sys.argv[1]}"]
        subprocess.run([browser, *flags, page.as_uri()], check=True, capture_output=True)


if __name__ == "__main__":
    main()
