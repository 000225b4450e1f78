"""Running the page scripts in a page, or in any of its frames."""

from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from autordle.bot.browser.tab import FramePath, Tab
from autordle.bot.core.errors import BrowserGoneError, PageError
from autordle.configs.errors import ConfigError

_SCRIPTS = (
    "dom",
    "colour",
    "layout",
    "grids",
    "asked",
    "visual",
    "alerts",
    "fields",
    "sights",
    "obstacles",
    "consent",
    "frames",
    "keys",
    "countdown",
    "evidence",
    "panel",
    "commands",
)
# The scripts are sent once for each load of a document, and kept there. A driver whose frame has gone may carry on in
# the top page without a word, so each call says where it expects to be.
_ENTRY = 'window[Symbol.for("autordle.call")]'
_CALL = f"""
    if (arguments[2] && window === top) return {{astray: true}};
    return {_ENTRY} ? {_ENTRY}(...arguments) : {{absent: true}};
"""


@cache
def _installer() -> str:
    folder = files("autordle.bot.page") / "scripts"
    source = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    return f"{_ENTRY} = (() => {{{source}}})(); {_CALL}"


def call(tab: Tab, path: FramePath, command: str, **arguments: object) -> Any:
    """Run one of the commands in `commands.js`. The result is `None` while the document is between loads, or gone."""
    if not tab.switch(path):
        return None
    result = tab.run(_CALL, command, arguments, bool(path)) or {}
    if "absent" in result:
        result = tab.run(_installer(), command, arguments, bool(path)) or {}
    if "astray" in result:
        tab.frame = None
    if "badSelector" in result:
        raise ConfigError(f"The selector {result['badSelector']!r} is not valid CSS", fix="correct it in the config")
    return result.get("value")


def try_call(tab: Tab, path: FramePath, command: str, **arguments: object) -> Any:
    """The same in somebody else's frame, whose faults are not the game's. A lost browser shows at the next call."""
    with suppress(PageError, BrowserGoneError):
        return call(tab, path, command, **arguments)
    return None
