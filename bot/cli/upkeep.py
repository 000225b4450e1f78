"""`stats`, `sync`, `login` and `doctor`."""

from typing import Annotated

import typer
from typer import Argument, Option

from autordle.bot.cli import options

OnlyMode = Annotated[str | None, Option(metavar="NAME", help="Only this mode.")]
OnlyProfile = Annotated[
    str | None,
    Option(metavar="DIR", help="Only this profile's games: its folder, or a browser's name for the bot's own."),
]


def stats(
    games: options.Games = None,
    mode: OnlyMode = None,
    profile: OnlyProfile = None,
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

    from autordle.bot.analysis.stored import answers_by_id, stored_games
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
            write_games(csv, stored, answers_by_id(stored, journal))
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


def sync(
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

    from autordle.bot.answers.sync import fetch_and_store
    from autordle.bot.core.errors import BotError
    from autordle.bot.core.settings import settings_from
    from autordle.bot.inputs.dates import days_in
    from autordle.bot.store.games import Store
    from autordle.bot.store.journal import Journal
    from autordle.bot.views.output import Output
    from autordle.bot.views.results import Results
    from autordle.configs.errors import InputError
    from autordle.configs.rules import rules_for

    settings, output, wordle = settings_from(config), Output(as_json=as_json), rules_for("wordle")
    days = [day for day in days_in(when or "0..yesterday", wordle, date.today()) if day < date.today()]
    if not days:
        raise InputError("Today's answer is never fetched", fix="choose yesterday or earlier")
    store = Store()
    known = store.wordle_answers()
    missing = [day for day in reversed(days) if wordle.number_on(day) not in known]
    with Results(output) as results:
        fetch_and_store(missing, Journal(output.notify), settings, results.hear)
    stored = store.wordle_answers()
    failed = sum(wordle.number_on(day) not in stored for day in missing)
    output.data({"fetched": len(missing) - failed, "failed": failed, "stored": len(stored)})
    output.show(f"Fetched {len(missing) - failed:,} answers; {len(stored):,} are stored.")
    if failed:
        raise BotError(f"{failed} of the days could not be stored", fix="run `autordle sync` again later")


def login(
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
    from autordle.bot.core.settings import settings_from
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.play.plan import Where
    from autordle.bot.views.output import Output
    from autordle.configs.rules import rules_for

    exit_on_signals()
    Where(url=url).check()
    settings = settings_from(config, browser=browser, profile=profile)
    site = settings.sites[rules_for(game).game]
    open_for_login(settings, url or site.base + site.modes["daily"], Output().notify)


def doctor(
    context: typer.Context,
    site: Annotated[
        str | None, Option(metavar="GAME", help="Instead, open a game's site and report what is recognised.")
    ] = None,
    notify: Annotated[bool, Option("--notify", help="Instead, send a test to each of notify.urls.")] = False,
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
    autordle doctor --notify
    ```
    """
    from itertools import chain

    from autordle.bot.core.settings import Options, settings_from
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.doctor import examine, examine_services, examine_site
    from autordle.bot.views.output import Output
    from autordle.bot.views.results import Results
    from autordle.configs.rules import rules_for

    exit_on_signals()
    output, findings = Output(as_json=as_json), []
    if not site:
        options.say_idle(context, {"mode", "url"}, "without --site")
    given = Options(reader=reader, headless=headless, browser=browser, profile=profile)
    hear = Results(output).hear
    checks = chain(
        examine_services(settings_from(config, **given).notify) if notify else (),
        examine_site(config, given, rules_for(site, mode), url, hear) if site else (),
        () if site or notify else examine(config, given, hear),
    )
    for finding in checks:
        findings.append(finding)
        output.show(f"{'FAIL' if finding.exit else 'ok':4}  {finding.check:12}  {finding.detail}")
    output.data([{"check": finding.check, "ok": not finding.exit, "detail": finding.detail} for finding in findings])
    raise typer.Exit(max(finding.exit for finding in findings))
