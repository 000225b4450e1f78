"""Imports go one way, however they are spelt."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

LIVE = {"live.py", "bridge.py", "frames.py", "consent.py"}
"""The driver for a real browser."""


def imported(source):
    """The full name of everything that `source` imports, by a statement or by a call."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__")):
            names |= {argument.value for argument in node.args if isinstance(argument, ast.Constant)}
    return names


def imported_in(folder):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    return {name for file in files if file.name not in LIVE for name in imported(file.read_bytes())}


@pytest.mark.parametrize(
    "source", ["import autordle.bot", "from autordle import bot", "importlib.import_module('autordle.bot')"]
)
def test_every_spelling_is_seen(source):
    assert imported(source) == {"autordle.bot"}


@pytest.mark.parametrize(
    ("folder", "may_import"), [("wordlists", set()), ("configs", set()), ("solvers", {"configs", "wordlists"})]
)
def test_imports_go_one_way(folder, may_import):
    names = imported_in(folder)
    assert {name.split(".")[1] for name in names if name.startswith("autordle.")} == {folder} | may_import
    assert not {name.split(".")[0] for name in names} & {"selenium", "rich", "typer"}


def test_the_page_code_knows_no_listener_and_no_browser():
    apart = ("selenium", *(f"autordle.bot.{name}" for name in ("views", "store", "events", "cli", "browser")))
    assert not [name for name in imported_in("bot/page") if name.startswith(apart)]
