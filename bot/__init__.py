"""The command line, the browser, the sites and the stored games.

`Bot` is the public API. Its names are imported on first use, so that commands which need no browser start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autordle.bot.bot import Bot
    from autordle.bot.core.errors import BotError, PersonNeededError
    from autordle.bot.core.outcome import Outcome
    from autordle.bot.events import Turn

__all__ = ["Bot", "BotError", "Outcome", "PersonNeededError", "Turn"]
_MODULES = {
    "Bot": "bot",
    "BotError": "core.errors",
    "PersonNeededError": "core.errors",
    "Outcome": "core.outcome",
    "Turn": "events",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
