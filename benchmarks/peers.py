"""autordle beside other solvers, in one run: `python benchmarks/peers.py --doddle PYTHON --selby PROGRAM`.

PYTHON is an interpreter that has doddle 1.6.0 and numpy<2. PROGRAM is Alex Selby's compiled solver.
Runs on Linux and macOS. Each part is skipped if its peer is not given.

Beside doddle, `best` must take fewer guesses and less CPU on the same deals, and lose none, or the script fails.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from autordle.wordlists import load

AUTORDLE = [sys.executable, "-m", "autordle.bot"]
DEALS = {"dordle": 300, "quordle": 150, "octordle": 100, "sedecordle": 60}
"""The default number of deals of each game. Each game then takes doddle a few minutes."""
DODDLE_GAMES = """
import json, sys, time
from doddle import Doddle
play = Doddle(solver_type="entropy", lazy_eval=False)
deals = json.load(sys.stdin)
play(answer=deals[0], guess="salet")  # The first game compiles doddle's kernels, so it is not timed.
for answers in deals:
    started = time.process_time()
    rows = play(answer=answers, guess="salet").rows
    cpu = time.process_time() - started
    turns = {row.n: str(row.guess).lower() for row in rows}  # A turn has a row for each unsolved board.
    print(json.dumps({"guesses": list(turns.values()), "cpu": cpu}))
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


@dataclass(frozen=True)
class Played:
    """One solver's game. A lost game is played on until it is solved."""

    answers: list[str]
    guesses: list[str]
    cpu: float

    def __post_init__(self) -> None:
        """Refuse a game that was cut short or misread, since its length would be wrong."""
        if set(self.answers) - set(self.guesses[:-1]) != {self.guesses[-1]}:
            raise SystemExit(f"The guesses {self.guesses} do not end by solving the last of {self.answers}.")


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


def our_games(game: str, deals: int) -> list[Played]:
    """Let `best` play the first deals of the standard sample."""
    flags = ["--strategy=best", "--objective=guesses", "--words=classic", f"--sample={deals}", "--jobs=1", "--csv=-"]
    rows = csv.DictReader(run([*AUTORDLE, "bench", game, *flags]).output.splitlines())
    return [Played(row["answers"].split(), row["guesses"].split(), float(row["cpu_seconds"])) for row in rows]


def doddle_games(python: str, deals: list[list[str]]) -> list[Played]:
    """Let doddle play the deals. It fails rather than stop early if it needs 20 turns more than there are boards."""
    lines = run([python, "-c", DODDLE_GAMES], json.dumps(deals)).output.splitlines()
    return [Played(answers, **json.loads(line)) for answers, line in zip(deals, lines, strict=True)]


def judge(game: str, ours: list[Played], theirs: list[Played]) -> list[str]:
    """Print both sides' figures, and return a sentence for each way in which `best` fell short."""
    # Other benchmarks measure memory with `run`, and a child's peak is at least its parent's, so these load late.
    from autordle.bot.analysis.differences import Paired
    from autordle.configs.rules import rules_for

    rules, sides = rules_for(game), {"best": ours, "doddle": theirs}
    lost = {name: sum(len(one.guesses) > rules.guesses for one in games) for name, games in sides.items()}
    cpu = {name: statistics.fmean(one.cpu for one in games) for name, games in sides.items()}
    print(f"{rules.title}, {rules.boards} boards, {len(ours):,} deals")
    for name, games in sides.items():
        mean = statistics.fmean(len(one.guesses) for one in games)
        print(f"  {name}: {mean:.3f} guesses, {lost[name]} lost, {cpu[name]:.3f} s of CPU a game")
    paired = Paired([len(own.guesses) - len(other.guesses) for own, other in zip(ours, theirs, strict=True)])
    error = "" if paired.error is None else f" ± {paired.error:.3f}"
    verdict = "beyond chance" if paired.is_real else "too close to call"
    verdict += f"; about {needed:,} deals would settle it" if (needed := paired.games_to_settle) else ""
    print(f"  best less doddle: {paired.mean:+.3f}{error} guesses, {verdict}", flush=True)
    faults = {
        "did not take fewer guesses than doddle": paired.mean >= 0,
        "did not take less CPU than doddle": cpu["best"] >= cpu["doddle"],
        "lost a game": lost["best"] > 0,
    }
    return [f"In {rules.title}, best {fault}." for fault, happened in faults.items() if happened]


def against_doddle(python: str, games: list[str], deals: int | None) -> list[str]:
    """Play each game on both sides, and return the faults that `judge` finds."""
    faults = []
    for game in games:
        ours = our_games(game, deals or DEALS[game])
        faults += judge(game, ours, doddle_games(python, [one.answers for one in ours]))
    return faults


def second_guesses(python: str) -> None:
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


def peak_memory() -> None:
    for game in ("octordle", "quordle", "wordle"):
        one_game = [*AUTORDLE, "bench", game, "--sample=1", "--json"]
        cold, warm = run(one_game), run(one_game)
        print(f"Peak memory of one {game}: {warm.megabytes:.0f} MB ({cold.megabytes:.0f} MB on the run before)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--doddle", metavar="PYTHON")
    parser.add_argument("--selby", metavar="PROGRAM")
    parser.add_argument(
        "--game", action="append", choices=DEALS, help="Only play this game beside doddle. Repeat it for more."
    )
    parser.add_argument("--deals", type=int, metavar="N", help=f"The deals of each game. The defaults are {DEALS}.")
    peers = parser.parse_args()
    if peers.game and not peers.doddle:
        parser.error("--game needs --doddle")
    if not peers.game:
        peak_memory()
        if peers.doddle:
            second_guesses(peers.doddle)
    if peers.selby:
        against_selby(peers.selby)
    if peers.doddle and (faults := against_doddle(peers.doddle, peers.game or [*DEALS], peers.deals)):
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
