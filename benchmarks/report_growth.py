"""How the time of `report` grows with the stored games: `python benchmarks/report_growth.py`.

The games are Wordle, Quordle and Octordle in turn, each with answers of its own. It fails past LIMIT.
Times are CPU seconds of the whole command, which other work on the machine hardly changes; Windows does not give them.
Give a file name to keep the last page.
"""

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
from autordle.bot.store.games import Store
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Referee, deal
from autordle.wordlists import load

LIMIT = 12


def save(store: Store, number: int) -> None:
    rules, rng = rules_for(("wordle", "quordle", "octordle")[number % 3]), random.Random(number)
    day, puzzle = date.today() - timedelta(days=number // 3), deal(rules, rng)
    referee = Referee(rules, puzzle)
    for word in dict.fromkeys(["salet", *rng.sample(load("classic_answers"), 2), *puzzle.answers]):
        referee.submit(word)
    store.save(Slot(rules, Source.DAILY, day), Outcome(Game(rules, referee.read()), 1, day, rules.number_on(day)))


def seconds(page: Path) -> float:
    before = os.times()
    subprocess.run([sys.executable, "-m", "autordle.bot", "report", "-o", page], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["AUTORDLE_HOME"], page = home, Path(sys.argv[1] if sys.argv[1:] else f"{home}/report.html")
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
    sys.exit(large / small > LIMIT)


if __name__ == "__main__":
    main()
