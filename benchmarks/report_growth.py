"""How the time of `report` grows with the stored games: `python benchmarks/report_growth.py`.

The games are Wordle, Quordle and Octordle in turn, each with answers of its own. It fails past LIMIT.
Times are CPU seconds of the whole command, which other work on the machine hardly changes; Windows does not give them.
Give a file name to keep the last page. With `--against CHECKOUT`, the release in that folder's `.venv` stores and
reports the same games. This one must take at most SHARE of its time.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Referee, deal
from autordle.wordlists import load

LIMIT = 12
SHARE = 1 / 3


def save(store: Store, number: int) -> None:
    rules, rng = rules_for(("wordle", "quordle", "octordle")[number % 3]), random.Random(number)
    day, puzzle = date.today() - timedelta(days=number // 3), deal(rules, rng)
    referee = Referee(rules, puzzle)
    for word in dict.fromkeys(["salet", *rng.sample(load("classic_answers"), 2), *puzzle.answers]):
        referee.submit(word)
    store.save(Slot(rules, Source.DAILY, day), Outcome(Game(rules, referee.read()), 1, day, rules.number_on(day)))


def seconds(page: Path, python: str = sys.executable) -> float:
    before = os.times()
    subprocess.run([python, "-P", "-m", "autordle.bot", "report", "-o", page], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def seconds_of_release(checkout: Path, count: int) -> float:
    """Its own copy of this script fills its database, as it may not read this release's format."""
    python = str(checkout.absolute() / ".venv/bin/python")
    with tempfile.TemporaryDirectory() as home:
        os.environ["AUTORDLE_HOME"] = home
        script = f"from report_growth import Store, save\nstore = Store()\nfor n in range({count}): save(store, n)"
        subprocess.run([python, "-c", script], check=True, cwd=checkout / "benchmarks")
        return min(seconds(Path(home, "report.html"), python) for _ in range(2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", nargs="?")
    parser.add_argument("--against", metavar="CHECKOUT", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["AUTORDLE_HOME"], page = home, Path(given.page or f"{home}/report.html")
        stored, times = 0, []
        for count in (1, 365, 3_650):
            with closing(Store()) as store:
                for number in range(stored, count):
                    save(store, number)
            stored = count
            times.append(min(seconds(page) for _ in range(2)))
            print(f"{count:,} games: {times[-1]:.2f} s, {page.stat().st_size / 1e6:.2f} MB")
    start, small, large = times
    print(f"Ten times the games: {large / small:.1f} times as long, {(large - start) / (small - start):.1f} net.")
    share = 0.0
    if given.against:
        other = seconds_of_release(given.against, stored)
        share = large / other
        print(f"The other release: {other:.2f} s. This one takes {share:.2f} of that.")
    sys.exit(large / small > LIMIT or share > SHARE)


if __name__ == "__main__":
    main()
