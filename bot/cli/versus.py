"""`versus`: the players against each other and against the bot."""

from pathlib import Path
from typing import Annotated

from typer import Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError


def versus(
    named: options.GameAndDays = None,
    mode: options.OnlyMode = None,
    puzzles: options.Puzzles = None,
    share: Annotated[bool, Option("--share", help="Write only a few lines to paste into the chat.")] = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the table as CSV; - for standard output.")] = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Rank the imported players, and compare each with the bot. It shows no answer and no guess.

    ```
    autordle versus
    autordle versus wordle 2026-03 --share
    autordle versus quordle --puzzles quordle.csv
    ```
    """
    from autordle.bot.home.standings import StandingsRequest
    from autordle.bot.views.output import Output
    from autordle.bot.views.standings import show_standings

    game, when = options.game_and_days(named)
    if share and csv:
        raise InputError("--share and --csv are two forms of the standings", fix="drop one")
    output = Output(as_json=as_json, share=True) if share else options.output_for(as_json, csv)
    with options.open_home(config, output) as home:
        standings = home.standings(StandingsRequest(game, when, mode, puzzles, fetch=True))
    if standings.is_empty:
        which = "such " if game or when or mode else ""
        raise InputError(f"No {which}result of a person's is stored", fix="add some with `autordle import`")
    show_standings(output, standings, csv)
