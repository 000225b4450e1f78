"""The single options that several commands share, and what they open. Option groups are in `core/options.py`."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from autordle.bot.cli.commands import only
from autordle.bot.core.options import Where
from autordle.configs.errors import InputError
from autordle.configs.rules import games

if TYPE_CHECKING:
    from autordle.bot.home import Home
    from autordle.bot.views.output import Output

DAYS = 'a date, a month, a number, yesterday, "last week", "last month", "year 2025" or A..B'
MODES = ", ".join(dict.fromkeys(mode for modes in games().values() for mode in modes))


def _show_log_if_verbose(verbose: bool) -> bool:
    if verbose:
        from autordle.bot.views.logs import show_log

        show_log(logging.DEBUG)
    return verbose


def game_names() -> list[str]:
    return [*games()]


_GAME = Argument(metavar="GAME", help=f"{', '.join(games())}.", autocompletion=game_names)
GameArgument = Annotated[str, _GAME]
Games = Annotated[list[str] | None, _GAME]
GameAndDays = Annotated[
    list[str] | None,
    Argument(
        metavar="[GAME] [WHEN]",
        help=f"The game (default: all), and {DAYS} (default: all).",
        autocompletion=game_names,
    ),
]
AllWords = Annotated[bool, Option("--all-words", help="Draw the answers from every legal word.")]
Json = Annotated[bool, Option("--json", help="Write only JSON to standard output.")]
Share = Annotated[bool, Option("--share", help="Write only the share text.")]
Events = Annotated[bool, Option("--events", help="Write only JSON, one line for each thing that happens.")]
ConfigFile = Annotated[Path | None, Option("--config", metavar="FILE", help="A YAML file of settings.")]
Verbose = Annotated[bool, Option("--verbose", "-v", help="Show the log and tracebacks.", callback=_show_log_if_verbose)]
Mode = Annotated[str, Option(metavar="NAME", help=f"{MODES}.")]
Answers = Annotated[str | None, Option(metavar="W1,W2,...", help="The answers, one a board.")]
Puzzles = Annotated[Path | None, Option(metavar="FILE", help="A table of dates or numbers, and answers.")]
Prefilled = Annotated[Path | None, Option(metavar="FILE", help="A table of Rescue's pre-filled rows.")]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Write one row a game; - for standard output.")]
Images = Annotated[
    list[Path] | None,
    Option("--image", metavar="FILE", help="Read the game from a PNG or JPEG screenshot; repeat for a long page."),
]
GivenRows = Annotated[
    list[str] | None, Option("--row", metavar="N=WORD", help="The word of a row that --image cannot read; repeatable.")
]
Plain = Annotated[bool, Option("--plain", help="Use no colour.")]

OnlyMode = Annotated[str | None, Option(metavar="NAME", help="Only this mode.")]
OnlyProfile = Annotated[
    str | None,
    Option(metavar="DIR", help="Only this profile's games: its folder, or a browser's name for the bot's own."),
]
TodaysPlace = Annotated[Where, only("local", "url")]


def games_and_days(words: list[str] | None) -> tuple[tuple[str, ...], str | None]:
    """Split `[GAME...] WHEN` into the games and the days, which may be several words, as in `last month`."""
    from autordle.bot.inputs.dates import day_words, is_month_name

    words = words or []
    places = day_words(words) + [at for at, word in enumerate(words) if word.lower() == "today" or is_month_name(word)]
    if not places:
        is_meant_as_days = words[1:] and words[-1].lower() not in games()
        return (tuple(words[:-1]), words[-1]) if is_meant_as_days else (tuple(words), None)
    start, end = min(places), max(places) + 1
    return (*words[:start], *words[end:]), " ".join(words[start:end])


def game_and_days(words: list[str] | None) -> tuple[str | None, str | None]:
    """Split `[GAME] [WHEN]` into the game and the days."""
    names, when = games_and_days(words)
    if names[1:]:
        raise InputError(f"{names[1]!r} is neither the game nor a day", fix="name one game, or none for all")
    return next(iter(names), None), when


def check_picture_options(images: list[Path] | None, given_rows: list[str] | None) -> None:
    """Raise `InputError` if --row is given without a picture."""
    if given_rows and not images:
        raise InputError("--row is for a picture", fix="add --image, or drop it")


def output_for(as_json: bool, csv: Path | None) -> "Output":
    """Return the output for a command that can also write CSV. With `--csv -`, nothing else goes to standard output."""
    from autordle.bot.core.files import check_destination
    from autordle.bot.views.exports import STANDARD_OUTPUT
    from autordle.bot.views.output import Output

    check_destination(csv)
    if as_json and csv == STANDARD_OUTPUT:
        raise InputError("--json and --csv cannot share standard output", fix="give --csv a file name")
    output = Output(as_json=as_json)
    output.console.quiet = csv == STANDARD_OUTPUT
    return output


@contextmanager
def open_home(config: Path | None, output: "Output") -> "Iterator[Home]":
    """Yield the user's `Home` for the length of a block, and show its notices and progress in the terminal."""
    from autordle.bot.home import Home
    from autordle.bot.views.live import LiveView

    with closing(LiveView(output)) as view, closing(Home(config, view.hear)) as home:
        yield home
