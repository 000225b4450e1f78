"""Declares everything that the bot can do to a page, as six small protocols that `Driver` bundles.

`live/` implements them in a real browser, and the tests have a fake.
"""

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
    """A way to get letters into the game. Each value is the wording that messages use for it."""

    KEYS = "key events"
    """A script sends key events straight to the game's element."""
    SCREEN = "the on-screen keys"
    BOX = "the text box"
    REAL_KEYS = "real keys"
    """The browser presses the keys, for a game that ignores a script's events.

    Real keys go to whatever has the focus, so this way is tried last.
    """


@dataclass(frozen=True)
class Address:
    """A game's URL, and what the bot needs to know in order to open it."""

    url: str
    official: bool = False
    """Whether this is the official site, to which the config's `visit_base_first` and `slow_start` apply."""
    local: bool = False
    """Whether this is one of the bot's own practice pages."""
    clock: date | None = None
    """The date that the page should see as today, or `None` for the real date."""


class ClickRules(BaseModel):
    """The rules by which the page scripts choose a control to click. The scripts receive them as `settings`."""

    words: dict[WordKind, list[str]] = Field(default_factory=lambda: dialog_words({}))
    vendors: dict[str, ConsentDialog] = {}
    game: str = ""
    mode: str = "daily"
    """The game mode that the user asked for."""
    mode_words: dict[str, str] = {"daily": "daily"}
    """The mode that each word names on this site."""
    official: bool = False
    """Whether the page is the official site, where the bot does not guess its way through a menu."""


class Clock(Protocol):
    """The source of time for all of `page/`, so that tests can replace it. It also takes the log lines."""

    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...

    def note(self, text: str) -> None:
        """Log `text`, and keep it for the evidence that is saved after a failure."""


class Eyes(Protocol):
    """Reads the page without changing it."""

    def look(self, site: Site, layouts: Mapping[str, Layout], boards: int) -> Look:
        """Return the tiles by the first of `layouts` that matches, and any overlays that are showing.

        With no layouts, no tiles are read.
        """

    def look_by_eye(self, site: Site, boards: int, rows: int, geometry: Geometry | None, *, box: bool) -> Look:
        """Return the boards as found without selectors, and any overlays that are showing.

        The boards are located by `geometry` if possible, and otherwise as `boards` grids of `rows` rows. With `box`,
        the draft is read from the game's text box.
        """

    def find_letters(self, letters: str) -> Geometry | None:
        """Return where the page shows `letters` side by side, or `None` if it does not."""

    def page_summary(self) -> PageSummary: ...

    def survey(self, selectors: Sequence[str | None]) -> tuple[str, list[bool]]:
        """Return the page's visible text and, for each selector, whether a matching element is showing."""

    def overlay_numbers(self) -> list[int]:
        """Return the numbers shown on overlays, or on the whole page if no game is in sight.

        A time is converted to seconds, so that 1:05 is 65.
        """

    def is_checked(self, selector: str, checked: str) -> bool | None:
        """Return whether the switch at `selector` matches the selector `checked`, or `None` if it is not showing."""

    def stored_hard_mode(self, prefix: str) -> bool:
        """Return whether any local storage entry whose key starts with `prefix` has hard mode on."""


class Keys(Protocol):
    """Sends keys to the page."""

    def press(self, keys: str, way: Way, *, fields: bool) -> None:
        """Send keys to the game and to nothing else. `fields` says that the game may have text fields of its own."""

    def click_key(self, key: str, selector: str | None) -> bool:
        """Click an on-screen key, found by `selector` or else by its label. Return whether one was clicked."""

    def escape(self) -> None:
        """Press Escape to close the topmost overlay, unless that could lose the chance to refuse consent."""


class Mouse(Protocol):
    """Clicks the page's controls."""

    def click(self, selector: str) -> bool:
        """Click a control that a user could reach, unless it was just clicked. Return whether one was clicked."""

    def set_rules(self, rules: ClickRules) -> None:
        """Use these rules to choose all later clicks."""

    def dismiss(self, *, accept: bool) -> Dismissal:
        """Try to leave an unknown overlay by its safest control, preferring one that declines.

        With `accept`, consent is given if the dialog offers no way to refuse.
        """

    def start_game(self) -> bool:
        """Click an untried button whose label says that it starts a game. Return whether one was clicked."""


class Window(Protocol):
    """Loads pages, and chooses the frame in which the game is played."""

    @property
    def load_timed_out(self) -> bool:
        """Whether the page's load timed out, in which case its scripts may be missing."""

    def open(self, url: str, clock: date | None = None) -> int:
        """Load a page and return its HTTP status, or 0 if that is unknown. The page sees any `clock` as today."""

    def reload(self) -> None: ...

    def enter_frame(self) -> str | None:
        """Look for the game in the next large frame from now on, and return that frame's host.

        When every frame has been tried, go back to the top page and return `None`.
        """

    def close_popups(self) -> bool:
        """Close the tabs that the page has opened, and return whether there were any."""


class Screen(Protocol):
    """Controls and captures what the window shows."""

    def screenshot(self) -> bytes: ...

    def show_everything(self) -> None:
        """Enlarge the viewport until the whole page is in view."""

    def widen_to(self, width: int) -> None:
        """Zoom out until the page sees a viewport of `width` pixels, unless it is that wide already."""

    def zoom_to_boards(self) -> bool:
        """Zoom out until every tile of the last look is in the window. Return False if they would not be legible."""

    def move_boards_to_panel(self, *, narrow_page: bool) -> None:
        """Undo any zoom, and have the panel draw the boards. They cover part of the page, unless that is narrowed."""

    def draw_panel(self, facts: Mapping[str, object], *, reach: float, yields: bool = False) -> None:
        """Narrow the page, and show `facts` in the bot's panel beside it.

        The panel is hidden if it would cover any of the leftmost fraction `reach` of the window, or a tile that it does
        not draw itself. If it `yields`, it leaves out its boards, so that a person can see a dialog beneath them.
        """

    def remove_panel(self) -> None: ...

    def evidence(self) -> tuple[dict[str, str], dict[str, bytes]]:
        """Return facts about the browser, and the files for a bug report by name. Personal details are left out."""


@dataclass(frozen=True)
class Driver:
    """Everything through which the bot reads a page and acts on it."""

    clock: Clock
    eyes: Eyes
    keys: Keys
    mouse: Mouse
    window: Window
    screen: Screen
