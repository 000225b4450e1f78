"""A name that a user chose stays text, wherever it is shown."""

import csv
import io
import os

import pytest
from rig import autordle

pytestmark = [pytest.mark.usefixtures("quick_solver"), pytest.mark.skipif(os.name == "nt", reason="no such file names")]
TERMINAL = {"FORCE_COLOR": "1", "TTY_COMPATIBLE": "1", "TERM": "xterm"}


@pytest.fixture
def strategy(home):
    (file := home / "$a\x1b]0;title\x07\x9b2J\r=b\n^$.py").write_text(
        "def first(history, words): return words[0][0][0]"
    )
    (home / "days.csv").write_text("date,word\n2026-03-01,metal\n")
    return f"{file}:first"


@pytest.mark.parametrize(
    "command",
    [
        "bench wordle -n 2",
        "report wordle --puzzles days.csv",
        "game --watch --answers aback",
        "replay wordle --puzzles days.csv --no-browser",
        "assist wordle salet:byyyy",
    ],
)
def test_no_escape_reaches_the_terminal(strategy, home, monkeypatch, command):
    monkeypatch.chdir(home)
    monkeypatch.setattr("autordle.bot.cli.interactive.game._WATCH_SECONDS", 0)
    run = autordle(*command.split(), "--strategy", strategy, env=TERMINAL)
    assert run.code in (0, 1), run.err
    assert not [mark for mark in ("\x1b]0", "\x07", "\x9b", "\r=") if mark in run.out + run.err]


def test_a_name_stays_in_its_cell_and_is_no_formula_in_a_plot(strategy, home):
    run = autordle("bench", "wordle", "-n", 2, "--strategy", strategy, "--csv", "-", "--plot", home / "plot.svg")
    rows = list(csv.reader(io.StringIO(run.out, newline=None)))
    assert (run.code, [len(row) for row in rows], len(run.out.splitlines())) == (0, [8] * 3, 3)


@pytest.mark.parametrize("name", ["Ann \u2764\ufe0f", "\U0001f469\u200d\U0001f4bb", "\u0645\u06cc\u200c\u0631\u0627"])
def test_a_name_loses_its_invisible_marks_and_keeps_its_joiners(name):
    autordle("import", "--as", f"\u202a\u200b{name}\u202c\ufeff", stdin="Wordle 1,282 3/6")
    assert [row["player"] for row in autordle("players", "--json").json["players"]] == [name]
