"""`sync`."""

from typing import Annotated

from typer import Argument

from autordle.bot.cli import options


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
