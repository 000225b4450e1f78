"""`stats`: the stored games' totals, and their export."""

from typing import Annotated

from typer import Option

from autordle.bot.cli import options


def stats(
    games: options.Games = None,
    mode: options.OnlyMode = None,
    profile: options.OnlyProfile = None,
    everything: Annotated[bool, Option("--all", help="Add replayed, practice and all other games.")] = False,
    csv: options.Csv = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Show streaks, win rates and guesses of the daily games, or export the games.

    ```
    autordle stats
    autordle stats wordle --json
    autordle stats --all --csv games.csv
    ```
    """
    from autordle.bot.core.settings import settings_from
    from autordle.bot.home.stats import StatsRequest
    from autordle.bot.views.stats import show_stats

    if config:
        settings_from(config)  # No setting affects the totals, but a mistake in a named config must not pass.
    output = options.output_for(as_json, csv)
    with options.open_home(config, output) as home:
        result = home.stats(StatsRequest(tuple(games or ()), mode, profile, everything, with_answers=bool(csv)))
    show_stats(output, result, csv)
