"""`sync`: fetch Wordle's past answers."""

from typing import Annotated

from typer import Argument

from autordle.bot.cli import options


def sync(
    when: Annotated[list[str] | None, Argument(metavar="WHEN", help=f"Give {options.DAYS} (default: all).")] = None,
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
    from dataclasses import asdict

    from autordle.bot.core.errors import BotError
    from autordle.bot.home.sync import SyncRequest
    from autordle.bot.views.output import Output

    output = Output(as_json=as_json)
    with options.open_home(config, output) as home:
        result = home.sync(SyncRequest(" ".join(when or [])))
    output.data(asdict(result))
    output.show(f"Fetched {result.fetched:,} answers; {result.stored:,} are stored.")
    if result.failed:
        raise BotError(f"{result.failed} of the days could not be stored", fix="run `autordle sync` again later")
