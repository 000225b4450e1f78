"""The solver is prepared beside the browser's start, and never behind a page's dialog."""

import threading

import pytest

from autordle.bot import Bot, BotError
from autordle.configs.rules import rules_for
from autordle.solvers import Solver
from autordle.solvers.search import progress

pytestmark = pytest.mark.usefixtures("quick_solver")


def test_the_pages_dialogs_are_closed_while_the_solver_is_prepared(site, monkeypatch):
    wordle, help_is_closed, seen = site(rules_for("wordle")), threading.Event(), []
    leave = wordle._leave
    wordle._leave = lambda: (leave(), wordle.events[-1] == "left dialogs" and help_is_closed.set())

    def warm_up(_):
        seen.append(help_is_closed.wait(60))
        seen.append(list(wordle.guesses))

    monkeypatch.setattr(Solver, "warm_up", warm_up)
    assert Bot().play("wordle").won
    assert seen == [True, []]


def test_a_run_that_fails_stops_the_compiling(site, monkeypatch):
    site(rules_for("quordle")).wall = "Verify you are human"
    never = threading.Event()

    def warm_up(_):
        while not never.wait(0.01):
            progress.tell("Compiling")

    monkeypatch.setattr(Solver, "warm_up", warm_up)
    with pytest.raises(BotError, match="bot check"):
        Bot().play("quordle")
    assert "warm-up" not in [thread.name for thread in threading.enumerate()]
