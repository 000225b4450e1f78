"""A program written against the documented API and command line of release 0.1.0. Never edit this to make it pass."""

import csv
import json
import subprocess
import sys
from pathlib import Path

from autordle.solvers import ContradictionError, HistoryError, InputError, Solver, feedback
from autordle.solvers.loop import play
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.strategies import STRATEGIES
from autordle.solvers.strategies.base import Greedy, Strategy

GAME_KEYS = {"game", "mode", "won", "guesses", "feedback", "solved_at", "seconds", "score", "date", "number", "hard"}


def autordle(*arguments, code=0):
    done = subprocess.run([sys.executable, "-m", "autordle.bot", *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == code, done.stderr
    return done.stdout


class Likeliest(Greedy):
    unit = "chance"

    def rewards(self, position):
        return position.chance


class Table:
    def __init__(self, inner):
        self.inner = inner

    def read(self):
        return self.inner.read()

    def submit(self, word):
        return word != "salet" and self.inner.submit(word)


class Player:
    def next_guess(self, history, *, refused):
        return "metal" if refused else "salet"


assert feedback("gamma", "metal") == "byybb"
solver = Solver("wordle", mode="daily", strategy="weighted", words="classic", hard=False, seed=0, objective="guesses")
solver.warm_up()
assert solver.next_guess([]) == "salet" != solver.next_guess([], refused={"salet"})
assert [word for word, _ in solver.candidates([("salet", ["byyyy"])], 0)][:2] == ["elate", "fetal"]
assert Solver(opener="crane", answers=["light"], guesses=["crane"], past_answers=["moist"]).next_guess([]) == "crane"
try:
    solver.next_guess([("crane", ["gbbbb"]), ("civic", ["bbbbb"])])
except ContradictionError as error:
    caught = error
assert (caught.board, caught.rows) == (1, (1, 2))
assert all(isinstance(caught, kind) for kind in (HistoryError, InputError, ValueError))
assert play(solver.rules, Referee(solver.rules, Puzzle(("metal",))), solver).guesses[-1] == "metal"
table = Table(Referee(solver.rules, Puzzle(("metal",))))
assert play(solver.rules, table, Player()).guesses == ["metal"]
STRATEGIES["likeliest"] = Likeliest()
assert issubclass(Likeliest, Strategy)
assert Solver(strategy="likeliest", words="classic").next_guess([]) == "aback"

line = json.loads(
    autordle("play", "quordle", "--local", "--headless", "--answers", "plump,crane,vivid,fuzzy", "--json")
)
assert GAME_KEYS | {"already_finished"} <= line.keys()
assert [line["guesses"][row - 1] for row in line["solved_at"]] == ["plump", "crane", "vivid", "fuzzy"]
Path("days.csv").write_text("date,number,word\n2025-12-01,1626,crane\n")
line = json.loads(autordle("replay", "wordle", "1626", "--puzzles", "days.csv", "--no-browser", "--no-past", "--json"))
assert (line["date"], line["number"], line["guesses"][-1]) == ("2025-12-01", 1626, "crane")
rows = list(csv.reader(autordle("stats", "--all", "--csv", "-").splitlines()))
assert " ".join(rows[0][:12]) == "id game mode source date number finished won hard score seconds guesses"
assert [row[3] for row in rows[1:]] == ["local", "replay"]
assert {"guess", "suggestions", "boards"} <= json.loads(autordle("assist", "wordle", "salet:bybbg", "--json")).keys()
autordle("play", "nerdle", code=2)
