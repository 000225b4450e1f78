"""What is done to a page, in six small parts. `live/` does it in a browser; the tests have a fake."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum
from typing import Protocol

from pydantic import BaseModel, Field

from autordle.bot.page.look import Dismissal, Geometry, Look, PageSummary
from autordle.configs.loader import dialog_words
from autordle.configs.schema import ConsentDialog, Layout, Site, WordKind

ENTER, BACKSPACE = "\n", "\b"


class Way(Enum):
    """How letters get into the game."""

    KEYS = "key events"
    SCREEN = "the on-screen keys"
    BOX = "the text box"
    REAL_KEYS = "real keys"
    """For a game that ignores the events of a script. They follow the focus, so they are the last to be tried."""


@dataclass(frozen=True)
class Address:
    url: str
    official: bool = False
    """The site's own address, which may need its `visit_base_first` and `slow_start`."""
    local: bool = False
    """One of the practice pages."""
    clock: date | None = None
    """The day that the page should take for today."""


class ClickRules(BaseModel):
    """What the page scripts go by when they choose a control to click. They know it as `settings`."""

    words: dict[WordKind, list[str]] = Field(default_factory=lambda: dialog_words({}))
    vendors: dict[str, ConsentDialog] = {}
    mode: str = "daily"
    """The mode that was asked for."""
    mode_words: dict[str, str] = {"daily": "daily"}
    """The mode that each word names on this site."""
    official: bool = False
    """The page is the official site, where the bot does not guess its way through a menu."""


class Clock(Protocol):
    """The page layer's one clock, and the log that evidence keeps."""

    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...

    def note(self, text: str) -> None: ...


class Eyes(Protocol):
    """Reading, which changes nothing."""

    def look(self, site: Site, layouts: Mapping[str, Layout], boards: int) -> Look:
        """The tiles of the first of `layouts` that fits, and those of the site's overlays that are showing."""

    def look_by_eye(self, site: Site, boards: int, rows: int, geometry: Geometry | None, *, box: bool) -> Look:
        """The boards by `geometry`, or else whatever looks like so many of so many rows; and with `box`, its text."""

    def find_letters(self, letters: str) -> Geometry | None:
        """Where `letters` stand side by side."""

    def page_summary(self) -> PageSummary: ...

    def survey(self, selectors: Sequence[str | None]) -> tuple[str, list[bool]]:
        """The text that a person would see, and which of some elements are showing."""

    def overlay_numbers(self) -> list[int]:
        """The numbers on whatever floats over the page. A time is given in seconds."""

    def is_checked(self, selector: str, checked: str) -> bool | None:
        """Whether a switch is on, or `None` while it is not showing."""

    def stored_hard_mode(self, prefix: str) -> bool: ...


class Keys(Protocol):
    def press(self, keys: str, way: Way, *, fields: bool) -> None:
        """Send keys to the game and to nothing else. With `fields`, the game may have text fields of its own."""

    def click_key(self, key: str, selector: str | None) -> bool:
        """Click an on-screen key, found by `selector` or else by its face."""

    def escape(self) -> None:
        """Press Escape on whatever is on top."""


class Mouse(Protocol):
    def click(self, selector: str) -> bool:
        """Click a control if a person could, and it was not clicked just now."""

    def set_rules(self, rules: ClickRules) -> None:
        """Choose all later clicks by these rules."""

    def dismiss(self, *, accept: bool) -> Dismissal:
        """Click the best honest way out of an unknown overlay. With `accept`, consent if there is no way to refuse."""

    def start_game(self) -> bool:
        """Click a button that is named for starting a game, unless it has been tried."""


class Window(Protocol):
    """Loading pages, and choosing the document to play in."""

    @property
    def load_timed_out(self) -> bool:
        """The page's load timed out, so its scripts may be missing."""

    def open(self, url: str, clock: date | None = None) -> int:
        """Load a page and return its HTTP status, or 0 if that is unknown."""

    def reload(self) -> None: ...

    def enter_frame(self) -> str | None:
        """From now on look for the game in the next large frame, and give its host; after the last, in the page."""

    def close_popups(self) -> bool:
        """Close the tabs that the page has opened, and say whether there were any."""


class Screen(Protocol):
    """What the window shows, to a person or a screenshot."""

    def screenshot(self) -> bytes: ...

    def show_everything(self) -> None:
        """Bring all of the page into view."""

    def show_boards(self) -> bool:
        """Shrink the page until every tile of the last look is in the window. False if nothing was changed."""

    def show_as_it_was(self) -> None:
        """Undo that."""

    def draw_panel(self, facts: Mapping[str, object], *, reach: float) -> None:
        """Narrow the page and show the facts beside it, unless they would cover a tile or `reach` of the width."""

    def remove_panel(self) -> None: ...

    def evidence(self) -> tuple[dict[str, str], dict[str, bytes]]:
        """Facts about the browser, and files by name, with nothing personal in them."""


@dataclass(frozen=True)
class Driver:
    clock: Clock
    eyes: Eyes
    keys: Keys
    mouse: Mouse
    window: Window
    screen: Screen
