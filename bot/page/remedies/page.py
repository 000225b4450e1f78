"""The page in hand, as the remedies act on it."""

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
    """How a page is played: who is told and who watches, whether keys may be pressed, and at what speed."""

    notify: Callable[[str], None]
    person_is_there: bool = False
    """The window is visible, so the person can be asked for help."""
    after_look: Callable[[], None] = lambda: None
    may_press_keys: bool = True
    is_watched: bool = False
    """A person or a recording should see every board."""
    pace: float = 0
    """The pause after each key."""
    pause: float = 0
    """The pause before each word, so that a person can read why it was chosen."""


@dataclass(frozen=True)
class Page:
    driver: Driver
    site: Site
    rules: Rules
    config: Config
    options: TableOptions
    watcher: Watcher
    keyboard: Keyboard
    timeline: Timeline
