"""autordle beside other solvers, in one run: `python benchmarks/peers.py --doddle PYTHON --selby PROGRAM`.

PYTHON is an interpreter that has doddle 1.6.0 and numpy<2. PROGRAM is Alex Selby's compiled solver.
Runs on Linux and macOS. Each part is skipped if its peer is not given.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from autordle.wordlists import load

AUTORDLE = [sys.executable, "-m", "autordle.bot"]
GAMES = 20
DODDLE_GAMES = """
import json, sys, time
from doddle import Doddle
play = Doddle(solver_type="entropy", lazy_eval=False)
first, *games = json.load(sys.stdin)
play(answer=first, guess="salet")
started = time.process_time()
for answers in games:
    play(answer=answers, guess="salet")
print((time.process_time() - started) / len(games))
"""
DODDLE_SECOND_GUESS = """
from doddle.factory import create_models
from doddle.enums import SolverType
from doddle.words import Word
words, scorer, histograms, solver, _ = create_models(5, solver_type=SolverType.ENTROPY)
guesses, answers = words.words
score = scorer.score_word(Word("chair"), Word("salet"))
print(solver.get_best_guess(guesses, histograms.get_solns_by_score(answers, Word("salet"))[score]).word)
"""


@dataclass(frozen=True)
class Usage:
    output: str
    wall: float
    cpu: float
    megabytes: float


def run(command: list[str], stdin: str = "") -> Usage:
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdin and child.stdout
        child.stdin.write(stdin)
        child.stdin.close()
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{command[:5]} failed.")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Usage(output, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


def compare(what: str, ours: float, theirs: float) -> None:
    print(f"{what}: {ours:.3f} s against {theirs:.3f} s, a ratio of {ours / theirs:.3f}", flush=True)


def against_doddle(python: str) -> None:
    for game, boards in (("quordle", 4), ("octordle", 8)):
        rng = random.Random(2022)
        games = [rng.sample(load("classic_answers"), boards) for _ in range(GAMES)]
        theirs = float(run([python, "-c", DODDLE_GAMES], json.dumps([games[0], *games])).output)
        bench = run([*AUTORDLE, "bench", game, "--words=classic", f"--sample={GAMES * 10}", "--jobs=1", "--json"])
        compare(f"CPU a game of {game}", json.loads(bench.output)["results"][0]["cpu_seconds"], theirs)
    pairs = [
        (run([*AUTORDLE, "assist", "wordle", "salet:bybbb", "--json"]), run([python, "-c", DODDLE_SECOND_GUESS]))
        for _ in range(7)
    ]
    ours, theirs = (statistics.median(usage.wall for usage in side) for side in zip(*pairs, strict=True))
    compare("Second guess from a cold process", ours, theirs)


def against_selby(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        answers, guesses = Path(folder, "answers"), Path(folder, "guesses")
        answers.write_text("\n".join(load("classic_answers")) + "\n")
        guesses.write_text("\n".join(load("classic_guesses")) + "\n")
        for hard, total in ((False, "7920"), (True, "8122")):
            their_flags, our_flags = (["-H"], ["--hard"]) if hard else ([], [])
            theirs = run([program, "-w", "salet", "-a", str(guesses), "-h", str(answers), *their_flags])
            ours = run([*AUTORDLE, "tree", "salet", "--words=classic", "--json", *our_flags])
            if total not in theirs.output or json.loads(ours.output)["total"] != int(total):
                raise SystemExit(f"One of the two did not find {total}.")
            compare(f"CPU to prove {total}, whole process", ours.cpu, theirs.cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--doddle", metavar="PYTHON")
    parser.add_argument("--selby", metavar="PROGRAM")
    peers = parser.parse_args()
    for game in ("octordle", "quordle", "wordle"):
        one_game = [*AUTORDLE, "bench", game, "--sample=1", "--json"]
        cold, warm = run(one_game), run(one_game)
        print(f"Peak memory of one {game}: {warm.megabytes:.0f} MB ({cold.megabytes:.0f} MB on the run before)")
    if peers.selby:
        against_selby(peers.selby)
    if peers.doddle:
        against_doddle(peers.doddle)


if __name__ == "__main__":
    main()
