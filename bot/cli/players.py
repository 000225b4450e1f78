"""`players`: list, merge and remove."""

from typing import Annotated

from typer import Argument, Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError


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
    from collections import Counter
    from contextlib import closing

    from autordle.bot.analysis.importing import player_named, tidy_name
    from autordle.bot.analysis.stored import days_by_mode
    from autordle.bot.core.text import counted
    from autordle.bot.play.plan import modes_to_play
    from autordle.bot.store.results import ME, ResultStore
    from autordle.bot.views.charts import table
    from autordle.bot.views.output import Output

    output = Output(as_json=as_json)
    if merge and remove is not None:
        raise InputError("--merge and --remove are two changes", fix="make one at a time")
    if remove is None and (game or mode):
        raise InputError("A game, days and --mode choose the results to remove", fix="add --remove PLAYER")
    if mode and not game:
        raise InputError("--mode is a mode of one game", fix="name the game")
    with closing(ResultStore()) as store:
        names = store.players()
        if merge:
            name = player_named(merge[0], names | {store.name_of(ME)}, store)
            # A player who is not stored yet is a new name for this one.
            others = {one.casefold(): one for one in names - {name}} | {one: one for one in names}
            wanted = tidy_name(merge[1])
            player = others.get(wanted) or others.get(wanted.casefold()) or wanted
            player = player if store.name_of(player) == name else store.name_of(player)
            typed = tidy_name(merge[0])
            if typed in store.merged_names() and player != typed:
                raise InputError(
                    f"{typed} already counts as {name}", fix=f"to part them, remove {name} and import again"
                )
            if not player or player == name:
                raise InputError(f"{name} would be merged with nobody else", fix="give two different names")
            if differing := store.merge(name, player):
                output.notify(f"Both had {counted(differing, 'puzzle')} with different results; the first stands.")
            output.show(f"{name} now counts as {player}.")
        elif remove is not None:
            player = player_named(remove, names, store)
            chosen = [result for result in store.results() if result.player == player]
            if game:
                modes = modes_to_play([game], mode or ("daily" if when else "all"), named=True)
                days = days_by_mode(when, modes) if when else None
                chosen = [one for one in chosen if one.rules in modes and (days is None or one.day in days[one.rules])]
            if not chosen:
                raise InputError(f"{player} has no such result", fix="check the game, its --mode and the days")
            store.remove(chosen)
            output.show(f"Removed {counted(len(chosen), 'result')} of {player}'s.")
        counts, merged = Counter(result.player for result in store.results()), store.merged_names()
    rows = [
        (player, sorted(name for name in merged if merged[name] == player), counts[player]) for player in sorted(counts)
    ]
    output.data({"players": [{"player": player, "results": count, "merged": also} for player, also, count in rows]})
    shown = [(player, ", ".join(also), f"{count:,}") for player, also, count in rows]
    output.show(table(["Player", "Also called", "Results"], shown, left=2) if rows else "No results are imported.")
