"""Options that several commands share, and the settings that they lead to."""

import logging
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

from typer import Argument, Context, Option

from autordle.configs.errors import InputError

if TYPE_CHECKING:
    from autordle.bot.core.settings import SolverOptions
    from autordle.bot.views.output import Output
    from autordle.configs.rules import Rules
    from autordle.configs.schema import SolverSettings

GAMES = ["wordle", "quordle", "octordle"]
MODES = "daily, practice, chill, extreme, sequence, rescue, weekly"
_SOLVER, _BROWSER = "Solver", "Browser"


def _show_log(verbose: bool) -> bool:
    if verbose:
        from autordle.bot.views.logs import show_log

        show_log(logging.DEBUG)
    return verbose


GameArgument = Annotated[
    str, Argument(metavar="GAME", help="wordle, quordle or octordle.", autocompletion=lambda: GAMES)
]
Games = Annotated[
    list[str] | None, Argument(metavar="GAME", help="wordle, quordle or octordle.", autocompletion=lambda: GAMES)
]
Json = Annotated[bool, Option("--json", help="Write only JSON to standard output.")]
Share = Annotated[bool, Option("--share", help="Write only the share text, which gives no answer away.")]
Events = Annotated[bool, Option("--events", help="Write only JSON, one line for each thing that happens.")]
ConfigFile = Annotated[Path | None, Option("--config", metavar="FILE", help="A YAML file of settings.")]
Verbose = Annotated[bool, Option("--verbose", "-v", help="Show the log and tracebacks.", callback=_show_log)]
Mode = Annotated[str, Option(metavar="NAME", help=f"{MODES}.")]
Seed = Annotated[int | None, Option(metavar="N", help="Seeds dealt puzzles and random choices.")]
Answers = Annotated[str | None, Option(metavar="W1,W2,...", help="The answers, one a board.")]
Puzzles = Annotated[Path | None, Option(metavar="FILE", help="A table of dates or numbers, and answers.")]
Prefilled = Annotated[Path | None, Option(metavar="FILE", help="A table of Rescue's pre-filled rows.")]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Write one row a game; - for standard output.")]
Plain = Annotated[bool, Option("--plain", help="Use no colour.")]

Strategy = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="best, trish, trisha, patricia, weighted, expected-size, expected-size-fast, attempter, or FILE.py:NAME.",
        rich_help_panel=_SOLVER,
    ),
]
Hard = Annotated[bool | None, Option("--hard/--no-hard", help="Wordle's hard mode.", rich_help_panel=_SOLVER)]
Objective = Annotated[
    str | None, Option(metavar="NAME", help="guesses, or score for the lowest sum of turns.", rich_help_panel=_SOLVER)
]
Opener = Annotated[
    str | None, Option(metavar="W1,W2,...", help="The first guess, or the first several.", rich_help_panel=_SOLVER)
]
Effort = Annotated[
    int | None, Option(min=1, metavar="N", help="Let `best` search N times as long.", rich_help_panel=_SOLVER)
]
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
Pace = Annotated[
    float | None, Option(metavar="SECONDS", help="Pause after each key; 0 for full speed.", rich_help_panel=_BROWSER)
]
Panel = Annotated[
    bool | None, Option("--panel/--no-panel", help="Show its thinking beside the game.", rich_help_panel=_BROWSER)
]
KeepOpen = Annotated[bool | None, Option("--keep-open", help="Leave the finished boards up.", rich_help_panel=_BROWSER)]
Attach = Annotated[
    str | None, Option(metavar="HOST:PORT", help="Play in a browser that you started.", rich_help_panel=_BROWSER)
]
Reader = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="auto, layout (selectors), visual (by eye) or pixels (screenshots).",
        rich_help_panel=_BROWSER,
    ),
]
Record = Annotated[
    Path | None, Option(metavar="FILE.gif", help="Save the games as an animation.", rich_help_panel=_BROWSER)
]
Local = Annotated[bool, Option("--local", help="Use the built-in practice pages.", rich_help_panel=_BROWSER)]
Url = Annotated[
    str | None,
    Option("--url", metavar="URL", help="Open this in place of the site.", rich_help_panel=_BROWSER),
]


def solver_settings(config: Path | None, rules: "Rules", **given: "Unpack[SolverOptions]") -> "SolverSettings":
    from autordle.bot.core.settings import check_hard, idle_objective, settings_from
    from autordle.bot.play.solver_setup import word_lists
    from autordle.bot.views.output import Output

    check_hard(given.get("hard"), [rules])
    settings, notify = settings_from(config, **given).solver, Output().notify
    word_lists(settings, rules, notify)
    if idle := idle_objective(given.get("objective"), settings, [rules]):
        notify(idle)
    return settings


def flags_given(context: Context, names: Collection[str]) -> list[str]:
    """Those of some options that are not at their default, as they are typed."""
    flags = []
    for option in context.command.params:
        if option.name in names and (value := context.params[option.name]) != option.default:
            flags += (option.secondary_opts if value is False else option.opts)[:1]
    return flags


def say_idle(context: Context, names: Collection[str], reason: str) -> None:
    """Name the options that were given and change nothing. Scripts may hold them, so that is no failure."""
    from autordle.bot.views.output import Output

    if flags := flags_given(context, names):
        Output().notify(f"{', '.join(flags)} {'has' if len(flags) == 1 else 'have'} no effect {reason}.")


def word_list(text: str) -> list[str]:
    return text.replace(",", " ").split()


def output_for(as_json: bool, csv: Path | None) -> "Output":
    """The output of a command that can also write CSV, which may claim standard output."""
    from autordle.bot.core.files import check_destination
    from autordle.bot.views.exports import STANDARD_OUTPUT
    from autordle.bot.views.output import Output

    check_destination(csv)
    if as_json and csv == STANDARD_OUTPUT:
        raise InputError("--json and --csv cannot share standard output", fix="give --csv a file name")
    output = Output(as_json=as_json)
    output.console.quiet = csv == STANDARD_OUTPUT
    return output
