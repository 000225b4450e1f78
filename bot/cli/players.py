"""`players`: list, merge and remove."""

from typing import Annotated

from typer import Argument, Option

from autordle.bot.cli import options


def players(
    game: Annotated[str | None, Argument(metavar="GAME", help="With --remove: only this game's results.")] = None,
    when: Annotated[str | None, Argument(metavar="WHEN", help="With --remove: only these days' results.")] = None,
    merge: Annotated[
        tuple[str, str] | None, Option(metavar="NAME PLAYER", help="Count NAME as PLAYER, now and in later imports.")
    ] = None,
    remove: Annotated[str | None, Option(metavar="PLAYER", help="Remove a player, or some of their results.")] = None,
    mode: options.OnlyMode = None,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """List the players whose results are imported, merge two names, or remove a player or a result.

    ```
    autordle players
    autordle players --merge "+44 7700 900123" Ann
    autordle players --remove Ann wordle 1282
    ```
    """
    from autordle.bot.home.players import PlayersRequest
    from autordle.bot.views.output import Output
    from autordle.bot.views.players import show_players

    output = Output(as_json=as_json)
    with options.open_home(None, output) as home:
        result = home.players(PlayersRequest(merge, remove, game, when, mode))
    show_players(output, result)
