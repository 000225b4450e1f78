"""The options and objects that the remedies share."""

from collections.abc import Callable
from dataclasses import dataclass

from autordle.bot.page.driver import Driver
from autordle.bot.page.keyboard import Keyboard
from autordle.bot.page.situation import Timeline
from autordle.bot.page.watcher import Watcher
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, Site


@dataclass(frozen=True)
class TableOptions:
    """How a page is played: where notices go, whether anyone is watching, and whether and how fast to type."""

    notify: Callable[[str], None]
    person_is_there: bool = False
    """Whether the window is visible, so that the user can be asked for help."""
    after_look: Callable[[], None] = lambda: None
    """This is called after each look at the page and, if `pace` is set, after each key."""
    may_press_keys: bool = True
    is_watched: bool = False
    """Whether a user or a recording is watching, so that every board should be in view."""
    pace: float = 0
    """The pause after each key, in seconds."""
    pause: float = 0
    """The pause before each word, in seconds, so that the user can read why it was chosen."""


@dataclass(frozen=True)
class Page:
    """The page that is being played, as the objects through which a remedy reads it and acts on it."""

    driver: Driver
    site: Site
    rules: Rules
    config: Config
    options: TableOptions
    watcher: Watcher
    keyboard: Keyboard
    timeline: Timeline
