"""The manual's examples are run, or where they need a site or a file, at least parsed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
import rig
import typer
import yaml
from rig import autordle

from autordle.bot.cli.app import make_app
from autordle.configs.files import shipped_yaml
from autordle.configs.loader import load_config

ROOT = Path(__file__).parents[2]
PATHS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = {path: path.read_text(encoding="utf-8") for path in PATHS}
PROGRAM = typer.main.get_command(make_app())


def help_texts(command, name="autordle"):
    """Each listed command's full name and help, subcommands included."""
    if hasattr(command, "commands"):
        for word, subcommand in command.commands.items():
            yield from help_texts(subcommand, f"{name} {word}")
    elif not command.hidden:
        yield name, command.help


def parse(arguments):
    command = PROGRAM
    while hasattr(command, "commands"):
        name, *arguments = arguments
        command = command.commands[name]
    command.make_context(name, arguments)


def anchors(text):
    """The names that GitHub gives to a page's headings."""
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands_in(text):
    """The arguments of each autordle command. `run.py` passes them on, unless they are `test` or only options."""
    lines = re.findall(r"^\s*(?:autordle |python3 run\.py (?!test)(?=[a-z]))(.*)", text, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_python_examples(page, server, chromium):
    class Lent:
        """The shared browser, which an earlier example starts."""

        def __getattr__(self, name):
            return getattr(chromium.on_loan, name)

    given = {"my_webdriver": Lent(), "address_of_a_game": rig.page(server, "wordle")}
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8", globs=given)
    assert failed == 0
    assert tried > 0


@pytest.mark.parametrize("arguments", commands_in("".join(blocks("sh", PAGES[ROOT / "README.md"]))), ids=" ".join)
def test_readme_commands(arguments):
    run = autordle(*arguments)
    assert run.code == 0, run.err
    assert run.out


def test_every_other_example_parses_and_every_command_has_one():
    helps = dict(help_texts(PROGRAM))
    manual = [block for text in PAGES.values() for block in blocks("(?:sh|console)", text)]
    for arguments in commands_in("\n".join([*helps.values(), *manual])):
        parse(arguments)
    assert [name for name, text in helps.items() if not re.search(rf"^\s*{name}\b", text, re.MULTILINE)] == []


def test_config_examples_load(tmp_path):
    for example in (block for text in PAGES.values() for block in blocks("yaml", text)):
        (tmp_path / "example.yaml").write_text(example, encoding="utf-8")
        assert load_config(tmp_path / "example.yaml") != load_config(), yaml.safe_load(example)


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), f"{path.name} links to {file}"
            if anchor:
                assert anchor in anchors(target.read_text(encoding="utf-8")), f"{path.name} links to {file}#{anchor}"


def test_the_defaults_in_the_manual_are_the_shipped_ones():
    defaults, explained = shipped_yaml("defaults.yaml"), {}
    for keys, values in re.findall(r"^\| (`[a-z].*?) \| (.*?) \|", PAGES[ROOT / "docs/configuration.md"], re.MULTILINE):
        keys, values = re.findall("`(.*?)`", keys), re.findall("`(.*?)`", values)
        if keys != ["sites.GAME"]:
            explained |= zip(keys, map(yaml.safe_load, values * (len(keys) // len(values))), strict=True)
    sections = {name: value for name, value in defaults.items() if isinstance(value, dict) and value}
    shipped = {f"{name}.{key}": value for name, section in sections.items() for key, value in section.items()}
    assert explained == shipped | {name: value for name, value in defaults.items() if name not in sections}
