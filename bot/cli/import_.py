"""`import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError


def import_(
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE", help="Share texts, or a chat's export (default: standard input).")
    ] = None,
    name: Annotated[
        str | None, Option("--as", metavar="NAME", help="Whose results those with no sender are (default: me).")
    ] = None,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Store the results in share texts, or in an export from WhatsApp, Telegram, Slack or Discord.

    ```
    autordle import chat.zip
    autordle import shares.txt --as Ann
    ```
    """
    import sys
    from contextlib import nullcontext

    from autordle.bot.analysis.importing import import_results, tidy_name
    from autordle.bot.core.settings import say_idle
    from autordle.bot.core.text import counted
    from autordle.bot.store.results import ME
    from autordle.bot.views.output import Output

    output, player = Output(as_json=as_json), ME if name is None else tidy_name(name)
    if not player:
        raise InputError("--as names nobody", fix="give a name, or drop it")
    if not files and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        output.notify(f"Paste the share texts, then press Enter and {end}.")
    sources = [None if file == Path("-") else file for file in files or [Path("-")]]
    with output.busy("Reading") if files else nullcontext():
        imported = import_results(sources, player)
    added, skipped = imported.added.total(), sum(map(len, imported.skipped.values()))
    if barren := " or ".join(str(file or "the text") for file in imported.barren):
        if not (added or skipped or imported.known):
            raise InputError(
                f"There is no share text in {barren}", fix="give one with its title, such as Wordle 1,282 3/6"
            )
        output.notify(f"There is no share text in {barren}.")
    say_idle(["--as"] if name and not imported.unsigned else [], "as every share has a sender", output.notify)
    for reason, shares in imported.skipped.items():
        such_as = shares[0] if len(shares) == 1 else f"{counted(len(shares), 'share')}, such as {shares[0]}"
        output.notify(f"Skipping {such_as}: {reason}.")
    for new, earlier in imported.namesakes:
        output.notify(f"{new} and {earlier} count as two players; if they are one, use `autordle players --merge`.")
    output.data({"added": added, "known": imported.known, "skipped": skipped})
    output.show(f"Added {counted(added, 'result')}; {imported.known:,} known already, {skipped:,} skipped.")
    if added:
        output.show(", ".join(f"{who} {count:,}" for who, count in imported.added.most_common()))
        output.show("`autordle versus` compares them with the bot's.")
