"""Running the page scripts in a page, or in any of its frames."""

import json
import zlib
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from autordle.bot.browser.tab import FramePath, Tab
from autordle.bot.core.errors import BrowserGoneError, PageError
from autordle.bot.page.driver import ClickRules
from autordle.configs.errors import ConfigError

# `commands.js` returns the entry point, so it comes last.
_SCRIPTS = (
    "dom colour layout grids asked visual alerts fields sights obstacles words choices consent frames entering keys "
    "countdown evidence panel commands"
)
_ENTRY = 'window[Symbol.for("autordle.call")]'
# The arguments are the command, its request, whether the call is meant for a frame, and the version of the settings.
# A driver whose frame has gone may silently carry on in the top page, which the first line detects.
_CALL = f"""
    if (arguments[2] && window === top) return {{astray: true}};
    return {_ENTRY}?.version === arguments[3] ? {_ENTRY}(...arguments) : {{absent: true}};
"""


@cache
def _source() -> str:
    folder = files("autordle.bot.page") / "scripts"
    return "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS.split())


class Bridge:
    """Calls the commands of `commands.js` in a tab. The scripts are sent once for each document, and stay there."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.set_rules(ClickRules())

    def set_rules(self, rules: ClickRules) -> None:
        """Give the scripts their `settings`. A document that has older ones is sent the scripts again."""
        self._settings = json.dumps(rules.model_dump(mode="json", exclude_none=True))
        self._version = zlib.crc32(self._settings.encode())

    def call(self, path: FramePath, command: str, **arguments: object) -> Any:
        """Run a command in the frame at `path`. The result is `None` while that document is loading, or gone."""
        tab, call = self.tab, (command, arguments, bool(path), self._version)
        if not tab.switch(path):
            return None
        result = tab.run(_CALL, *call) or {}
        if "absent" in result:
            install = f"{_ENTRY} = ((settings) => {{{_source()}}})({self._settings}); {_ENTRY}.version = arguments[3];"
            result = tab.run(install + _CALL, *call) or {}
        if "astray" in result:
            tab.frame = None
        if selector := result.get("badSelector"):
            raise ConfigError(f"The selector {selector!r} is not valid CSS", fix="correct it in the config")
        return result.get("value")

    def try_call(self, path: FramePath, command: str, **arguments: object) -> Any:
        """Run a command in a frame that is not the game's, and ignore errors. The next call finds a lost browser."""
        with suppress(PageError, BrowserGoneError):
            return self.call(path, command, **arguments)
        return None
