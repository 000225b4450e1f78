"""`players`: list the players, and correct their names and results."""

from typing import Annotated

from typer import Argument, Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError


def players(
    game: Annotated[str | None, Argument(metavar="GAME", help="Change only this game's results.")] = None,
    when: Annotated[str | None, Argument(metavar="WHEN", help="Change only these days' results.")] = None,
    merge: Annotated[
        tuple[str, str] | None, Option(metavar="NAME PLAYER", help="Count NAME as PLAYER, now and in later imports.")
    ] = None,
    unmerge: Annotated[str | None, Option(metavar="NAME", help="Undo the merge of NAME.")] = None,
    remove: Annotated[str | None, Option(metavar="PLAYER", help="Remove some results, or erase the player.")] = None,
    restore: Annotated[str | None, Option(metavar="PLAYER", help="Bring back removed results.")] = None,
    assisted: Annotated[str | None, Option(metavar="PLAYER", help="Mark results as played with advice.")] = None,
    unaided: Annotated[str | None, Option(metavar="PLAYER", help="Mark results as played without advice.")] = None,
    mode: options.OnlyMode = None,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """List the players, merge two names, or remove, restore or mark results.

    ```
    autordle players
    autordle players --merge "+44 7700 900123" Ann
    autordle players --remove Ann wordle 1282
    ```
    """
    from autordle.bot.home.players import Change, PlayersRequest
    from autordle.bot.views.output import Output
    from autordle.bot.views.players import show_players

    merged, target = merge or (None, "")
    named = {
        Change.MERGE: merged,
        Change.UNMERGE: unmerge,
        Change.REMOVE: remove,
        Change.RESTORE: restore,
        Change.ASSISTED: assisted,
        Change.UNAIDED: unaided,
    }
    changes = [change for change, name in named.items() if name is not None]
    if changes[1:]:
        raise InputError(f"--{changes[0]} and --{changes[1]} are two changes", fix="make one at a time")
    change, name = (changes[0], named[changes[0]] or "") if changes else (None, "")
    output = Output(as_json=as_json)
    with options.open_home(None, output) as home:
        result = home.players(PlayersRequest(change, name, target, game, when, mode))
    show_players(output, result)
