"""The `autordle` command: its subcommands, and the one place where a failure becomes a sentence."""

import atexit
import errno
import gc
import io
import logging
import os
import sys
from collections.abc import Callable, Collection
from typing import Annotated

import typer

from autordle.bot.cli import (
    assist,
    bench,
    commands,
    doctor,
    explore,
    game,
    import_,
    login,
    play,
    players,
    report,
    review,
    schedule,
    stats,
    sync,
    versus,
    web,
)
from autordle.bot.cli.options import Verbose
from autordle.bot.core import paths
from autordle.bot.core.errors import exit_code, sentence

log = logging.getLogger(__name__)

COMMANDS: dict[str, list[Callable[..., None]]] = {
    "Let the bot play": [play.play, play.replay, play.serve],
    "Play yourself": [web.app, game.game, assist.assist, review.review],
    "Against your friends": [import_.import_, versus.versus, players.players],
    "Measure strategies": [bench.bench, explore.openers, explore.tree, explore.letters],
    "Look back": [report.report, stats.stats],
    "Upkeep": [sync.sync, login.login, doctor.doctor],
}


def make_app(named: Collection[str] | None = None) -> typer.Typer:
    """Build the command line. Setting up options is slow, so if any commands are `named`, only those get theirs."""
    app = typer.Typer(
        name="autordle",
        cls=commands.Group,
        callback=about,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for panel, functions in COMMANDS.items():
        for function in functions:
            if named is None or commands.name_of(function) in named:
                commands.add(app, function, panel)
            else:
                app.command(commands.name_of(function), help=function.__doc__, rich_help_panel=panel)(lambda: None)
    daily = schedule.make_app(with_commands=named is None or "schedule" in named)
    app.add_typer(daily, name="schedule", rich_help_panel="Let the bot play")
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"autordle {version('autordle')}")
        raise typer.Exit


def about(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
    verbose: Verbose = False,
) -> None:
    """Plays Wordle, Quordle and Octordle in a real browser.

    ```
    autordle play            # today's three puzzles
    autordle play --local    # the same on the built-in practice pages
    autordle play --local --strategy trish    # watch Trish; or trisha, or patricia
    autordle schedule install    # play every morning
    ```
    """


def main() -> None:
    """Set up the process and its streams, and run the command line. Installed scripts call this by name."""
    os.environ.setdefault("NUMBA_CACHE_DIR", str(paths.cache_folder() / "kernels"))
    # The program does no linear algebra, and idle BLAS threads only slow its start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would otherwise search every installed package for plugins, and the program uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports make many objects and no garbage. Collecting less often, and not at exit, speeds up a short command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file the ANSI code page, which has no emoji.
            is_piped = not (stream.isatty() or "PYTHONIOENCODING" in os.environ)
            stream.reconfigure(encoding="utf-8" if is_piped else None, errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(newline=None)  # Pasted rows may end in a carriage return alone.
    run(sys.argv[1:])


def run(arguments: list[str]) -> None:
    """Run a command. It always ends in `SystemExit`."""
    try:
        # A shell that asks for completions passes no arguments.
        make_app(arguments or None)(arguments, prog_name="autordle")
    except Exception as error:
        if os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename:
            # Windows reports a closed pipe with this error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        from autordle.bot.views.output import Output

        log.debug("the command failed", exc_info=True)
        Output().fail(sentence(error))
        sys.exit(exit_code(error))
