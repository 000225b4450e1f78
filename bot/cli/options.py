"""Options that several commands share, and the settings that they lead to."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from autordle.bot import paths
from autordle.configs.errors import InputError

if TYPE_CHECKING:
    from autordle.bot.terminal.output import Output
    from autordle.configs.schema import Config, SolverSettings

GAMES = ["wordle", "quordle", "octordle"]
MODES = "daily, practice, chill, extreme, sequence, rescue, weekly"
_SOLVER, _BROWSER = "Solver", "Browser"


def _show_log(verbose: bool) -> bool:
    if verbose:
        from autordle.bot.terminal.logs import show_log

        show_log(logging.DEBUG)
    return verbose


GameArgument = Annotated[
    str, Argument(metavar="GAME", help="wordle, quordle or octordle.", autocompletion=lambda: GAMES)
]
Games = Annotated[
    list[str] | None, Argument(metavar="GAME", help="wordle, quordle or octordle.", autocompletion=lambda: GAMES)
]
Json = Annotated[bool, Option("--json", help="Write only JSON to standard output.")]
ConfigFile = Annotated[Path | None, Option("--config", metavar="FILE", help="A YAML file of settings.")]
Verbose = Annotated[bool, Option("--verbose", "-v", help="Show the log and tracebacks.", callback=_show_log)]
Mode = Annotated[str, Option(metavar="NAME", help=f"{MODES}.")]
Seed = Annotated[int | None, Option(metavar="N", help="Seeds dealt puzzles and random choices.")]
Answers = Annotated[str | None, Option(metavar="W1,W2,...", help="The answers, one a board.")]
Puzzles = Annotated[Path | None, Option(metavar="FILE", help="A table of dates or numbers, and answers.")]
Prefilled = Annotated[Path | None, Option(metavar="FILE", help="A table of Rescue's pre-filled rows.")]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Write one row a game; - for standard output.")]
Plain = Annotated[bool, Option("--plain", help="Use no colour.")]

Strategy = Annotated[str | None, Option(metavar="NAME", help="How to choose guesses.", rich_help_panel=_SOLVER)]
Hard = Annotated[bool | None, Option("--hard/--no-hard", help="Wordle's hard mode.", rich_help_panel=_SOLVER)]
Objective = Annotated[
    str | None, Option(metavar="NAME", help="guesses, or score for the lowest sum of turns.", rich_help_panel=_SOLVER)
]
Opener = Annotated[str | None, Option(metavar="WORD", help="The first guess.", rich_help_panel=_SOLVER)]
Words = Annotated[
    str | None, Option(metavar="LIST", help="classic: the original 2,315 answers.", rich_help_panel=_SOLVER)
]
AnswerList = Annotated[Path | None, Option(metavar="FILE", help="Your own possible answers.", rich_help_panel=_SOLVER)]
GuessList = Annotated[Path | None, Option(metavar="FILE", help="Your own legal guesses.", rich_help_panel=_SOLVER)]
Past = Annotated[
    bool, Option("--past/--no-past", help="Weigh Wordle's words by its earlier answers.", rich_help_panel=_SOLVER)
]

Headless = Annotated[bool | None, Option("--headless/--visible", help="Hide the window.", rich_help_panel=_BROWSER)]
Browser = Annotated[
    str | None, Option(metavar="NAME", help="chrome, chromium, edge or firefox.", rich_help_panel=_BROWSER)
]
Profile = Annotated[Path | None, Option(metavar="DIR", help="The browser profile to use.", rich_help_panel=_BROWSER)]
Pace = Annotated[float | None, Option(metavar="SECONDS", help="Pause after each key.", rich_help_panel=_BROWSER)]
KeepOpen = Annotated[bool | None, Option("--keep-open", help="Leave the finished boards up.", rich_help_panel=_BROWSER)]
Attach = Annotated[
    str | None, Option(metavar="HOST:PORT", help="Play in a browser that you started.", rich_help_panel=_BROWSER)
]
Reader = Annotated[
    str | None, Option(metavar="NAME", help="auto, layout (selectors) or visual (by eye).", rich_help_panel=_BROWSER)
]
Record = Annotated[
    Path | None, Option(metavar="FILE.gif", help="Save the games as an animation.", rich_help_panel=_BROWSER)
]
Local = Annotated[bool, Option("--local", help="Use the built-in practice pages.", rich_help_panel=_BROWSER)]
Url = Annotated[
    str | None,
    Option("--url", metavar="URL", help="Open this in place of the site.", rich_help_panel=_BROWSER),
]

_KEYS = {"browser": "browser.name", "reader": "reader"} | {
    name: f"{section}.{name}"
    for section, names in {
        "solver": "strategy objective hard opener answer_list guess_list",
        "browser": "headless profile pace keep_open attach",
    }.items()
    for name in names.split()
}


def settings(context: Context, **fixed: object) -> "Config":
    """The settings from `--config`, or else the user's own file, with the command's flags and `fixed` on top."""
    from autordle.configs.loader import load_config
    from autordle.configs.rules import rules_for

    given = context.params
    names = given.get("games") or [given.get("game") or given.get("name") or "wordle"]
    if given.get("hard") and all(rules_for(name).boards > 1 for name in names):
        raise InputError("Only Wordle has a hard mode; drop --hard.")
    flags = {_KEYS[name]: value for name, value in (context.params | fixed).items() if name in _KEYS}
    return load_config(config_file(context), flags)


def solver_settings(context: Context, **fixed: object) -> "SolverSettings":
    return settings(context, **fixed).solver


def config_file(context: Context) -> Path | None:
    given = context.params.get("config")
    return Path(given) if given else paths.config_file() if paths.config_file().exists() else None


def word_list(text: str) -> list[str]:
    return text.replace(",", " ").split()


def output_for(as_json: bool, csv: Path | None) -> "Output":
    """The output of a command that can also write CSV, which may claim standard output."""
    from autordle.bot.exports import STANDARD_OUTPUT, check_destination
    from autordle.bot.terminal.output import Output

    check_destination(csv)
    if as_json and csv == STANDARD_OUTPUT:
        raise InputError("--json and --csv cannot share standard output; give --csv a file name.")
    output = Output(as_json=as_json)
    output.console.quiet = csv == STANDARD_OUTPUT
    return output
