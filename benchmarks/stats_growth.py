"""How the time of `stats` grows with the stored games: `python benchmarks/stats_growth.py`."""

import os
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee


def seconds() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "autordle.bot", "stats"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main() -> None:
    rules, answers = rules_for("quordle"), ("plump", "crane", "vivid", "fuzzy")
    referee = Referee(rules, Puzzle(answers))
    for word in ("salet", "corni", "dumpy", *answers):
        referee.submit(word)
    with tempfile.TemporaryDirectory() as home:
        os.environ["AUTORDLE_HOME"] = home
        store, stored, times = Store(), 0, []
        for count in (0, 2_000, 20_000):
            for back in range(stored, count):
                day = date.today() - timedelta(days=back)
                store.save(Slot(rules, Source.DAILY, day), Outcome(Game(rules, referee.read()), day=day))
            stored = count
            times.append(min(seconds() for _ in range(5)))
            print(f"{count:,} games: {times[-1]:.3f} s")
        store.close()
    empty, small, large = times
    print(f"Ten times the games: {large / small:.1f} times as long, {(large - empty) / (small - empty):.1f} net.")


if __name__ == "__main__":
    main()
