"""Games on practice pages that change and misbehave: `python benchmarks/fault_matrix.py [GAMES] [FIRST] [JOBS]`.

Each game runs the real command. The page reports every guess with its colours, and the solver is asked again here
what it would play on those, so a misread tile or a stray word shows even where the game is won.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import psutil

from autordle.bot.browser.launch import OFFLINE_ARGUMENTS
from autordle.bot.browser.processes import stop, tree_of, wait_for
from autordle.bot.practice.server import PracticeServer
from autordle.configs.loader import load_config
from autordle.solvers import Solver
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import Row

# One choice from each line; an empty name leaves that side of the page alone.
AXES = [
    ["", "renamed", "renamed", "states"],
    ["", "wrapped", "shadow", "framed", "touching"],
    ["", "dark", "contrast", "pastel", "neon"],
    ["", "", "slow", "janky"],
    ["", "dropped"],
    ["", "newsletter", "promotion", "survey", "consent", "thief"],
    ["", "reload", "crash", "endless"],
    ["", "refusal", "person"],
]
HANG_SECONDS = 240
# Chromium renders its address bar's pop-ups at every start. That would take a sixth of a short game's time.
LEAN = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"


@dataclass(frozen=True)
class FaultyGame:
    game: str
    faults: list[str]
    verdict: str
    """"finished", "stopped" with a message and evidence, or what went wrong."""
    said: str


def seeded_case(seed: int) -> tuple[str, list[str]]:
    rng = random.Random(seed)
    return ("wordle", "quordle", "octordle")[seed % 3], [name for axis in AXES if (name := rng.choice(axis))]


def play(game: str, faults: list[str], seed: int, *flags: str) -> FaultyGame:
    with PracticeServer() as server, tempfile.TemporaryDirectory() as home:
        browser = {"headless": True, "download": False, "arguments": [*OFFLINE_ARGUMENTS, LEAN]}
        browser |= json.loads(os.environ.get("AUTORDLE_TEST_BROWSER", "{}"))
        config = {"browser": browser, "timeouts": {"load": 8}, "retries": {"pause": 0}}
        Path(home, "config.yaml").write_text(json.dumps(config))
        route = load_config().sites[game].modes["daily"]
        switches = {"speed": 4, "screens": "all", "faults": ",".join(faults) or "none", "fault_seed": seed}
        url = server.url(game, route, seed=seed, refusals="silent", **switches)
        command = [sys.executable, "-m", "autordle.bot", "play", game, "--json", "--strategy=weighted", "--url", url]
        with open(Path(home, "out"), "w+") as out, open(Path(home, "err"), "w+") as err:  # noqa: PTH123
            bot = subprocess.Popen(
                [*command, *flags], env={**os.environ, "AUTORDLE_HOME": home}, stdout=out, stderr=err
            )
            fault = _supervise(bot, server)
        line = json.loads(Path(home, "out").read_text() or "{}")
        verdict = fault or verdict_on(game, line, list(server.events))
        return FaultyGame(game, faults, verdict, Path(home, "err").read_text())


def _supervise(bot: "subprocess.Popen[bytes]", server: PracticeServer) -> str | None:
    deadline, crashed = time.monotonic() + HANG_SECONDS, False
    started: set[psutil.Process] = set()
    while bot.poll() is None and time.monotonic() < deadline:
        started.update(tree_of(bot.pid))
        if not crashed and "fault crash" in list(server.events):
            crashed = True
            for process in tree_of(bot.pid):
                with suppress(psutil.Error):
                    if "--type=renderer" in " ".join(process.cmdline()):
                        process.kill()
        time.sleep(0.5)
    hung, left = bot.poll() is None, wait_for(started, 2)
    stop(left)
    bot.wait()
    return "hung" if hung else "left a process" if left else None


def verdict_on(game: str, line: dict[str, object], events: list[str], answers: list[str] | None = None) -> str:
    solvers = [Solver(game, strategy="weighted", hard=hard, answers=answers) for hard in {False, game == "wordle"}]
    history: list[Row] = []
    refused: set[str] = set()
    by_person = None
    for kind, *facts in map(str.split, events):
        if kind == "forbidden":
            return "clicked a forbidden control"
        if kind == "refused":
            refused.update(facts)
        elif kind == "person":
            by_person = facts[0]
        elif kind == "guess":
            turn, word, colours = facts
            del history[int(turn) - 1 :]  # A crash can lose the page's own last save.
            # A word refused with no reason given may have broken hard mode. After a crash the bot forgets all refusals.
            choices = {solver.next_guess(history, refused=struck) for solver, struck in product(solvers, (refused, ()))}
            if word not in (by_person, *(choices if refused else [solvers[0].next_guess(history)])):
                return f"played {word} on row {turn}, which the solver did not choose"
            solved = [any(row.colours[board] == SOLVED for row in history) for board in range(solvers[0].rules.boards)]
            shown = (None if done else entry for done, entry in zip(solved, colours.split(","), strict=True))
            history.append(Row(word, tuple(shown)))
    if "error" in line:
        return "stopped" if Path(str(line.get("evidence")), "reading.json").exists() else "stopped without evidence"
    read = line.get("guesses"), line.get("feedback")
    return "finished" if read == ([row.guess for row in history], [list(row.colours) for row in history]) else "misread"


def main(games: int = 300, first: int = 0, jobs: int = 3) -> None:
    seeds, verdicts = range(first, first + games), Counter[str]()
    with ThreadPoolExecutor(jobs) as pool:
        for seed, result in zip(seeds, pool.map(lambda seed: play(*seeded_case(seed), seed), seeds), strict=True):
            verdicts[result.verdict] += 1
            last_words = "" if result.verdict == "finished" else result.said.strip().rpartition("\n")[2]
            print(seed, result.game, ",".join(result.faults), result.verdict.upper(), last_words, flush=True)
    print(dict(verdicts))
    sys.exit(verdicts["finished"] < 0.99 * games or not verdicts.keys() <= {"finished", "stopped"})


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
