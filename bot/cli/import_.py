"""`import`: store people's results."""

import io
import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

from typer import Argument, Option

from autordle.bot.cli import options

if TYPE_CHECKING:
    from autordle.bot.views.output import Output


def import_(
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE", help="Share texts, an export or a sheet (default: standard input).")
    ] = None,
    name: Annotated[str | None, Option("--as", metavar="NAME", help="Whose results those with no sender are.")] = None,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Store the results in share texts, a chat's export or a sheet of scores.

    ```
    autordle import chat.zip
    autordle import shares.txt --as Ann
    ```
    """
    from autordle.bot.home.importing import ImportRequest
    from autordle.bot.inputs.chats.files import NamedStream
    from autordle.bot.views.output import Output
    from autordle.bot.views.players import show_import

    output = Output(as_json=as_json)
    named = files or [Path("-")]
    sources = tuple(NamedStream(_standard_input(output)) if file == Path("-") else file for file in named)
    with options.open_home(None, output) as home:
        result = home.import_results(ImportRequest(sources, name))
    show_import(output, result)


def _standard_input(output: "Output") -> IO[bytes]:
    """Return standard input as a stream. At a terminal, first ask the person to paste their text, and wait for it."""
    if not sys.stdin.isatty():
        return sys.stdin.buffer
    end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
    output.notify(f"Paste the share texts, then press Enter and {end}.")
    return io.BytesIO(sys.stdin.buffer.read())
