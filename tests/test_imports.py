"""Each package that is imported is declared. `lint-imports` checks the direction of imports."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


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
    return {name for file in files for name in imported(file.read_bytes())}


@pytest.mark.parametrize(
    "source", ["import autordle.bot", "from autordle import bot", "importlib.import_module('autordle.bot')"]
)
def test_every_spelling_is_seen(source):
    assert imported(source) == {"autordle.bot"}


@pytest.mark.parametrize(
    ("folder", "extras"),
    [
        ("bot", ["plot"]),
        ("configs", []),
        ("solvers", []),
        ("wordlists", ["wordlists"]),
        ("tests", ["test", "plot"]),
        ("benchmarks", ["test"]),
    ],
)
def test_every_imported_package_is_declared(folder, extras):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = project["dependencies"] + [line for extra in extras for line in project["optional-dependencies"][extra]]
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    helpers = {file.stem for place in ("tests", "benchmarks") for file in (ROOT / place).glob("*.py")}
    modules = {name.split(".")[0] for name in imported_in(folder)}
    modules -= {"autordle", *sys.stdlib_module_names, *helpers}
    providers = packages_distributions()
    assert not {name for name in modules if declared.isdisjoint(map(canonicalize_name, providers.get(name, [name])))}
