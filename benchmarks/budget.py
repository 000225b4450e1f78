"""The slowest guess and the most memory that the solver takes: `python benchmarks/budget.py [speed|memory]`.

CPU is counted in standard Quordle games, played in the same run. Runs on Linux and macOS.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from string import ascii_lowercase

from peers import AUTORDLE, run

from autordle.configs.rules import Rules, games, other_rules
from autordle.solvers import Solver
from autordle.solvers.advice import advise
from autordle.solvers.history import History, unsolved
from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Puzzle, Referee, deal
from autordle.solvers.review import grades
from autordle.solvers.strategies import STRATEGIES
from autordle.wordlists import MOST_WORDS, load

POOR_OPENERS = ("qajaq", "fuzzy", "xylyl", "immix", "jujus", "mamma", "vivid", "gyppy", "cocco", "pzazz", "kudzu")
MOST_GAMES, MOST_GAMES_A_REVIEW, MOST_MEGABYTES = 15, 25, 600
STANDARD_GAMES = 200


def cpu_of(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def cpu_of_games(solver: Solver, count: int) -> float:
    """The mean CPU time of a game."""
    rng, rules = random.Random(2022), solver.rules
    tables = [Referee(rules, deal(rules, rng)) for _ in range(count)]
    return cpu_of(lambda: [play(rules, table, solver, run_on=True) for table in tables]) / count


def after(rules: Rules, puzzle: Puzzle, words: list[str]) -> History:
    referee = Referee(rules, puzzle)
    for word in words:
        referee.submit(word)
    return referee.read()


def positions(count: int, strategy: str) -> Iterator[tuple[Solver, History]]:
    """Every game and mode in turn, and unknown games, after one to three poor openers."""
    make = partial(Solver, strategy=strategy)
    makers = [partial(make, rules) for modes in games().values() for rules in modes.values()]
    makers += [partial(make, hard=True), partial(make, past_answers=load("past_answers"))]
    makers += [partial(make, other_rules(boards, boards + 5)) for boards in (1, 4, 32)]
    rng = random.Random(strategy)  # A seed for each strategy, so that none finds another's work in a cache.
    for maker in islice(cycle(makers), count):
        solver, history = maker(), History()
        while not (history and unsolved(history, solver.rules)):
            # Rescue's pre-filled rows are replaced by poor openers too.
            puzzle = replace(deal(solver.rules, rng), prefilled=())
            history = after(solver.rules, puzzle, rng.sample(POOR_OPENERS, rng.choice([1, 1, 2, 3])))
        yield solver, history


def speed(count: int) -> bool:
    standard = Solver("quordle", words="classic")
    standard.warm_up()
    unit = cpu_of_games(standard, STANDARD_GAMES)
    print(f"A standard Quordle game: {unit:.3f} s")

    def report(what: str, seconds: float, where: str = "") -> float:
        print(f"{what}: {seconds:.2f} s, or {seconds / unit:.1f} games{where}", flush=True)
        return seconds / unit

    def slowest(what: str, work: Callable[[Solver, History], object], among: Iterator[tuple[Solver, History]]) -> float:
        timed = ((cpu_of(partial(work, solver, history)), solver.rules, history) for solver, history in among)
        seconds, rules, history = max(timed, key=lambda one: one[0])
        words = " ".join(row.guess for row in history)
        return report(what, seconds, f" ({rules.title}, {rules.boards} boards, after {words})")

    turns = [
        slowest(f"Slowest guess of {name}", Solver.next_guess, positions(count if name == "best" else count // 5, name))
        for name in STRATEGIES
    ]
    turns.append(slowest("Slowest advice", partial(advise, count=5), positions(count // 10, "best")))
    reviews = []
    for game, answers in (("wordle", "light"), ("quordle", "light crane moist plump")):
        solver, puzzle = Solver(game), Puzzle(tuple(answers.split()))
        played = Game(solver.rules, after(solver.rules, puzzle, [*POOR_OPENERS[:3], "house", "train", *puzzle.answers]))
        reviews.append(report(f"Review of a poor {game}", cpu_of(partial(list, grades(solver, played)))))
        report(f"Ranking the openers of {game}", cpu_of(partial(solver.strategy.rank, solver.position(()), 20)))
    for boards in (4, 32):
        report(f"An unknown game of {boards} boards", cpu_of_games(Solver(other_rules(boards, boards + 5)), 3))
    return max(turns) <= MOST_GAMES and max(reviews) <= MOST_GAMES_A_REVIEW


def longest_lists() -> dict[str, list[str]]:
    rng = random.Random(1)
    scattered = {"".join(rng.choices(ascii_lowercase, k=5)) for _ in range(2 * MOST_WORDS)}
    return {
        "random words": rng.sample(sorted(scattered), MOST_WORDS),
        "words from nine letters": rng.sample(["".join(word) for word in product("bdfghijkm", repeat=5)], MOST_WORDS),
        "first words of the alphabet": [
            "".join(word) for word in islice(product(ascii_lowercase, repeat=5), MOST_WORDS)
        ],
    }


def memory() -> bool:
    peaks: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "words.txt")
        for name, words in longest_lists().items():
            file.write_text("\n".join(words) + "\n")
            for game, strategy in [*product(games(), ["best"]), ("octordle", "expected-size")]:
                lists = [f"--answer-list={file}", f"--guess-list={file}", f"--strategy={strategy}"]
                usage = run([*AUTORDLE, "bench", game, *lists, "--sample=1", "--json"])
                guesses = json.loads(usage.output)["results"][0]["total"]
                print(
                    f"{game}, {strategy}, {len(words):,} {name}: "
                    f"{usage.megabytes:.0f} MB, {usage.cpu:.1f} s, {guesses} guesses",
                    flush=True,
                )
                peaks.append(usage.megabytes)
    return max(peaks) <= MOST_MEGABYTES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["speed", "memory"])
    parser.add_argument("--positions", type=int, default=500)
    asked = parser.parse_args()
    # Memory goes first: on Linux a child's peak is at least its parent's size when it started.
    if asked.part != "speed" and not memory():
        sys.exit(f"A game took more than {MOST_MEGABYTES} MB.")
    if asked.part != "memory" and not speed(asked.positions):
        sys.exit(
            f"A guess or advice took the CPU of over {MOST_GAMES} games, or a review of over {MOST_GAMES_A_REVIEW}."
        )


if __name__ == "__main__":
    main()
