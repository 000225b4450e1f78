"""`stats`, `sync`, `login` and `doctor`."""

from typing import Annotated

import typer
from typer import Argument, Context, Option

from autordle.bot.cli import options


def stats(
    context: Context,
    games: options.Games = None,
    mode: Annotated[str | None, Option(metavar="NAME", help="Only this mode.")] = None,
    everything: Annotated[bool, Option("--all", help="Export practice, replayed and local games too.")] = False,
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
    from dataclasses import asdict
    from datetime import date

    from autordle.bot.exports import write_csv
    from autordle.bot.jobs import modes_to_play
    from autordle.bot.store.games import Source, Store
    from autordle.bot.store.stats import figures
    from autordle.bot.terminal.charts import bars
    from autordle.configs.rules import rules_for

    if config:
        options.settings(context)  # Nothing in it matters here, but a mistake in it should not pass.
    output, names = options.output_for(as_json, csv), [rules_for(name).game for name in games or ()]
    modes = {rules.mode for rules in modes_to_play(names or options.GAMES, mode, named=False)} if mode else None
    stored = [
        entry
        for entry in Store().games(None, *([] if everything else [Source.DAILY]))
        if (not names or entry.outcome.game.rules.game in names)
        and (not modes or entry.outcome.game.rules.mode in modes)
    ]
    entries = figures(stored, date.today())
    if as_json or csv:
        lines = [
            {"id": one.id, "source": one.source, "finished": one.finished, **one.outcome.as_json()} for one in stored
        ]
        output.data({"stats": [asdict(entry) for entry in entries], "games": lines})
        if csv:
            columns = ["id", "game", "mode", "source", "date", "number", "finished", "won", "hard", "score", "seconds"]
            rows = (
                [*map(line.get, columns), " ".join(one.outcome.game.guesses)]
                for line, one in zip(lines, stored, strict=True)
            )
            write_csv(csv, [*columns, "guesses"], rows)
    if not entries:
        output.show("No daily game is stored yet; `autordle play` plays today's.")
    for entry in entries:
        output.show(
            f"{rules_for(entry.game, entry.mode).title}: {entry.played:,} played, {entry.win_rate:.0%} won, "
            f"streak {entry.current_streak} (best {entry.best_streak})"
            + (f", {entry.mean_guesses:.2f} guesses a win" if entry.mean_guesses else "")
        )
        counts = {str(length): count for length, count in entry.distribution.items()}
        output.show(bars(counts | {"X": entry.played - entry.won}, output), "")


def sync(
    context: Context,
    when: Annotated[str | None, Argument(metavar="WHEN", help="A date, a number or A..B (default: all).")] = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Store Wordle's past answers, newest first. Stop it at any time; it resumes.

    ```
    autordle sync
    autordle sync 1564..yesterday
    ```
    """
    from datetime import date

    from autordle.bot.errors import BotError
    from autordle.bot.inputs.dates import days_in
    from autordle.bot.store.games import Store
    from autordle.bot.store.keeper import Keeper
    from autordle.bot.sync import fetch_and_store
    from autordle.bot.terminal.output import Output
    from autordle.configs.errors import InputError
    from autordle.configs.rules import rules_for

    settings, output, wordle = options.settings(context), Output(as_json=as_json), rules_for("wordle")
    days = [day for day in days_in(when or "0..yesterday", wordle, date.today()) if day < date.today()]
    if not days:
        raise InputError("Today's answer is never fetched; choose yesterday or earlier.")
    store = Store()
    known = store.wordle_answers()
    missing = [day for day in reversed(days) if wordle.number_on(day) not in known]
    fetch_and_store(missing, Keeper(output.notify), settings, output)
    stored = store.wordle_answers()
    failed = sum(wordle.number_on(day) not in stored for day in missing)
    output.data({"fetched": len(missing) - failed, "failed": failed, "stored": len(stored)})
    output.show(f"Fetched {len(missing) - failed:,} answers; {len(stored):,} are stored.")
    if failed:
        raise BotError(f"{failed} of the days could not be stored; run `autordle sync` again later.")


def login(
    context: Context,
    game: options.GameArgument = "wordle",
    url: options.Url = None,
    browser: options.Browser = None,
    profile: options.Profile = None,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Open the bot's profile in an ordinary window, for you to sign in.

    ```
    autordle login
    autordle login octordle --browser firefox
    ```
    """
    from autordle.bot.browser.login import open_for_login
    from autordle.bot.browser.processes import exit_on_signals
    from autordle.bot.jobs import venue_of
    from autordle.bot.terminal.output import Output
    from autordle.configs.rules import rules_for

    exit_on_signals()
    venue_of(local=False, url=url)
    settings = options.settings(context)
    site = settings.sites[rules_for(game).game]
    open_for_login(settings, url or site.base + site.modes["daily"], Output().notify)


def doctor(
    context: Context,
    site: Annotated[
        str | None, Option(metavar="GAME", help="Instead, open a game's site and report what is recognised.")
    ] = None,
    mode: options.Mode = "daily",
    url: options.Url = None,
    reader: options.Reader = None,
    headless: options.Headless = None,
    browser: options.Browser = None,
    profile: options.Profile = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Check the set-up, and say how to mend what fails.

    ```
    autordle doctor
    autordle doctor --site quordle
    ```
    """
    from autordle.bot.browser.processes import exit_on_signals
    from autordle.bot.doctor import examine, examine_site
    from autordle.bot.terminal.output import Output
    from autordle.configs.rules import rules_for

    exit_on_signals()
    output, findings = Output(as_json=as_json), []
    if site:
        checks = examine_site(options.settings(context), rules_for(site, mode), url, output.notify)
    else:
        checks = examine(lambda: options.settings(context), options.config_file(context), output.notify)
    for finding in checks:
        findings.append(finding)
        output.show(f"{'FAIL' if finding.exit else 'ok':4}  {finding.check:12}  {finding.detail}")
    output.data([{"check": finding.check, "ok": not finding.exit, "detail": finding.detail} for finding in findings])
    raise typer.Exit(max(finding.exit for finding in findings))
