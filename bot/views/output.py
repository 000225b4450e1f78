"""Writing results to standard output, and notices and failures to standard error, without control characters."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.text import Text

from autordle.bot.core.text import harmless
from autordle.configs.errors import InputError
from autordle.solvers.search.progress import compiling_told_to


class Output:
    """Writes results and notices.

    With `as_json`, standard output holds only what is passed to `data`. `share` and `events` reserve it likewise.
    """

    def __init__(
        self, *, as_json: bool = False, share: bool = False, events: bool = False, plain: bool = False
    ) -> None:
        claims = [flag for flag, given in {"--events": events, "--json": as_json, "--share": share}.items() if given]
        if len(claims) > 1:
            raise InputError(f"{' and '.join(claims)} cannot share standard output", fix=f"drop {claims[-1]}")
        self.as_json, self.events, self._sharing, self._shared = as_json, events, share, False
        self.is_reserved = bool(claims)
        self.console = Console(markup=False, highlight=False, emoji=False, color_system=None if plain else "auto")
        self.errors = Console(markup=False, highlight=False, emoji=False, stderr=True)
        self.plain = self.console.color_system is None or self.console.no_color
        self.emoji = self.console.encoding.startswith("utf") and not self.console.legacy_windows

    def show(self, *parts: RenderableType) -> None:
        """Print results for a person to read, unless standard output is reserved."""
        if not self.is_reserved:
            for part in parts or [""]:
                self.console.print(harmless(part) if isinstance(part, str) else part, soft_wrap=isinstance(part, str))

    def data(self, value: object) -> None:
        """Print a result as a line of JSON, if --json was given."""
        if self.as_json:
            self.write_json(value)

    def write_json(self, value: object) -> None:
        print(json.dumps(value), file=sys.stdout, flush=True)

    def share(self, text: str) -> None:
        """Print a text to share, if --share was given. An empty line separates it from the previous one."""
        if self._sharing:
            print(f"\n{text}" if self._shared else text, file=sys.stdout, flush=True)
            self._shared = True

    @contextmanager
    def busy(self, message: str) -> Iterator[None]:
        """In a terminal, show a spinner for the length of a block, and each step of any compiling within it."""
        if not self.errors.is_terminal:
            yield
            return
        status = self.errors.status(Text(harmless(message)), spinner="dots" if self.emoji else "line")
        with status, compiling_told_to(lambda step: status.update(Text(step or harmless(message)))):
            yield

    def notify(self, message: str) -> None:
        self.errors.print(harmless(message), style="yellow", soft_wrap=True)

    def fail(self, message: str) -> None:
        self.errors.print(harmless(" ".join(message.splitlines())), style="red", soft_wrap=True)
