"""`stats`."""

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
    from contextlib import closing
    from dataclasses import asdict
    from datetime import date

    from autordle.bot.analysis.stored import stored_games
    from autordle.bot.answers.known import KnownAnswers
    from autordle.bot.core.settings import settings_from
    from autordle.bot.core.slot import Source
    from autordle.bot.store.journal import Journal
    from autordle.bot.store.stats import series_of
    from autordle.bot.views.charts import bars
    from autordle.bot.views.exports import write_games

    if config:
        settings_from(config)  # Nothing in it matters here, but a mistake in it should not pass.
    output = options.output_for(as_json, csv)
    stored = stored_games(games or [], mode, profile, *([] if everything else [Source.DAILY]))
    groups = [(series, series.figures(date.today())) for series in series_of(stored)]
    dailies = [entry for series, entry in groups if series.source == Source.DAILY and entry.played]
    if as_json:
        others = [{"source": one.source, **asdict(entry)} for one, entry in groups if one.source != Source.DAILY]
        data = {"stats": [*map(asdict, dailies)], "games": [one.as_json() for one in stored]}
        output.data(data | ({"others": others} if everything else {}))
    if csv:
        with closing(Journal(output.notify)) as journal:
            write_games(csv, stored, KnownAnswers(journal))
    if not dailies:
        hint = "" if everything else ", and --all adds replayed and other games"
        output.show(f"No daily game is stored yet; `autordle play` plays today's{hint}.")
    for series, entry in groups:
        is_daily, unfinished = series.source == Source.DAILY, sum(not one.finished for one in series.games)
        facts = [f"{entry.played:,} played", f"{entry.win_rate:.0%} won"] if entry.played else []
        facts += [f"streak {entry.current_streak} (best {entry.best_streak})"] if is_daily and entry.played else []
        facts += [f"{entry.mean_guesses:.2f} guesses per win"] if entry.mean_guesses else []
        facts += [f"{unfinished:,} unfinished"] if unfinished else []
        output.show(f"{series.rules.title}{'' if is_daily else f' ({series.kind})'}: {', '.join(facts)}")
        if entry.played:
            counts = {str(length): count for length, count in entry.distribution.items()}
            output.show(bars(counts | {"X": entry.played - entry.won}, output), "")
    if csv:
        output.show(f"Wrote {len(stored):,} {'game' if len(stored) == 1 else 'games'} to {csv}.")
