"""Turning each look at a page into a state, by whichever reader suits the page."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from autordle.bot.page import routes
from autordle.bot.page.continuity import extends, won_by
from autordle.bot.page.driver import Address, Driver
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Typed
from autordle.bot.page.look import Look
from autordle.bot.page.readers.base import Context, Reader, Reading
from autordle.bot.page.readers.layout import LayoutReader
from autordle.bot.page.readers.visual import VisualReader
from autordle.bot.page.state import AnotherGame, Covered, Loading, Ready, Revealing, State, Wall
from autordle.bot.page.survey import TextFindings, survey
from autordle.bot.vision.themes import ThemeHints
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, Layout, Site
from autordle.solvers.history import History

if TYPE_CHECKING:
    from autordle.bot.page.readers.pixels import PixelReader

_LAYOUT_PATIENCE = 1.0
"""How long a known layout may be missing, or at odds with the colours on screen, before the visual reader is tried."""
_SURVEY_EVERY = 0.25


class Watcher:
    """Reads one game from a page. It never types or clicks.

    Args:
        address: where the game was asked for. Boards on the route of another game are not read.
        config: gives the choice of a reader, and the page's theme.
        fits: says whether a history leaves a legal word on every board.
    """

    def __init__(
        self,
        driver: Driver,
        address: Address,
        site: Site,
        rules: Rules,
        config: Config,
        fits: Callable[[History], bool],
        notify: Callable[[str], None],
    ) -> None:
        self._driver, self._address, self._site, self._rules, self._notify = driver, address, site, rules, notify
        self._fits, self._choice, self._themes = fits, config.reader, ThemeHints(rules.game, config.theme)
        self._by_layout = LayoutReader(driver, site, rules)
        self._visual = VisualReader(driver, site, rules, fits, self._themes)
        self._pixels: PixelReader | None = None
        uses_layouts = site.layouts and self._choice in ("auto", "layout")
        self._reader: Reader = self._by_layout if uses_layouts else self._visual
        self._context = Context((), Found(), Typed())
        self._layout_fitted_at, self._surveyed_at = driver.clock.now(), -math.inf
        self._wall: str | None = None
        self._win_phrases_before = 0
        """An article around the game may speak of winning too, so only further phrases count."""
        self.is_following = False
        """A game has begun, so every later reading must extend `history`."""
        self.has_read = False
        """The boards have been read at least once."""
        self.look = Look()
        """The latest look."""
        self.history: History = ()
        """The game's rows, as of the latest look that showed them."""
        self.number: int | None = None
        """The puzzle's number, once the page has stated it."""

    @property
    def layout(self) -> Layout | None:
        return self._site.layouts.get(self.look.layout or "")

    @property
    def reader_name(self) -> str | None:
        return "pixels" if self._pixels else "visual" if self.by_eye else self.look.layout

    @property
    def by_eye(self) -> bool:
        """Whether the boards are read by their looks, in the markup or in screenshots, and not by a layout."""
        return self._reader is not self._by_layout

    @property
    def reach(self) -> float:
        """The part of the window's width that the panel must leave free for the reader."""
        return self._pixels.reach if self._pixels else 0

    @property
    def has_left_route(self) -> bool:
        return routes.has_left(self._address, self.look.address, self._site, self._rules)

    @property
    def pending_word(self) -> str | None:
        """The word that was entered last, until its colours have been read."""
        typed = self._context.typed
        return None if typed.typing or typed.entered in [row.guess for row in self.history] else typed.entered

    def state(self, found: Found, typed: Typed, *, through_cover: bool = False) -> State:
        """Look at the page. With `through_cover`, an unknown thing that floats over the boards does not count."""
        self._context = Context(self.history, found, typed)
        look, boards = self._read(self._context)
        if self._context.awaits_proof and boards is None and (look.grids or (look.boards and look.doubtful)):
            look = look.model_copy(update={"grids": [], "boards": [], "unproven": True})
        self.look = look
        if look.shows_game:
            self._wall = None
        # Read the puzzle's number before an overlay is closed, since no later screen may show it.
        elif look.offered or self._driver.clock.now() - self._surveyed_at > _SURVEY_EVERY:
            self._wall = self.read_text().wall
        if self._wall:
            return Wall(self._wall)
        ready = boards if isinstance(boards, Ready) else None
        is_another = ((look.shows_game or look.unproven) and self.has_left_route) or not self._continues(ready)
        if ready and not is_another:
            self.history, self.has_read = ready.history, True
        if look.seen or look.inert or (look.covered and not through_cover):
            return Covered(next(iter(look.seen), None), None if is_another else ready)
        if is_another:
            return AnotherGame()
        if not (look.shows_game or ready):
            return Loading()
        return Revealing(ready) if boards is None or (ready and look.busy) else boards

    def _continues(self, ready: Ready | None) -> bool:
        """Return whether a reading, if there is one, can be of the game that is being followed."""
        if not (ready and self.is_following):
            return True
        # Any board extends an empty one, so the first rows that appear must hold the word that the bot entered.
        typed = self._context.typed
        if ready.history and not self.history and typed.keys:
            return typed.entered in [row.guess for row in ready.history]
        # A reader that goes by looks may learn more about the colours as the game goes on.
        return extends(ready.history, self.history, compare_colours=not self.by_eye)

    def read_text(self) -> TextFindings:
        """Return what the page's text says, and note any puzzle number in it."""
        text, self._surveyed_at = survey(self._driver.eyes, self._site, self._rules), self._driver.clock.now()
        if not self.pending_word:
            self._win_phrases_before = text.win_phrases
        if text.number is not None and not self.has_left_route:
            self.number = text.number
        return text

    def win_claimed_by_card(self) -> History | None:
        """Return the won game, if the page's text now says that the pending word won and that word fits the board.

        This is only a claim, since an advertisement can say the same.
        """
        word = self.pending_word
        if word and self.read_text().win_phrases > self._win_phrases_before:
            return won_by(word, self.history, self._rules)
        return None

    def fall_back(self) -> bool:
        """Switch from the layouts to the visual reader, if that is allowed and it can find the boards."""
        if self._choice != "auto" or self.by_eye:
            return False
        if not (self._context.found.takes_letters or self._visual.read(self._context).look.grids):
            return False
        self._reader = self._visual
        self._driver.clock.note("switching to the visual reader")
        self._notify(f"{self._rules.title}: no known layout fits this page, so it is being read by eye.")
        return True

    def _read(self, context: Context) -> Reading:
        if (pictured := context.found.pictured) and not self._pixels:
            from autordle.bot.page.readers.pixels import PixelReader

            reader = PixelReader(
                self._driver, self._site, self._rules, self._fits, pictured, len(context.typed.keys), self._themes
            )
            self._reader = self._pixels = reader
        if self._choice == "pixels" and not self._pixels:  # Until the boards are found, only overlays can be seen.
            return Reading(self._driver.eyes.look(self._site, {}, 0), None)
        reading = self._reader.read(context)
        return reading if self.by_eye else self._or_by_eye(reading, context)

    def _or_by_eye(self, reading: Reading, context: Context) -> Reading:
        """Return the layout's `reading`, unless the layout has stopped fitting and the visual reader does better."""
        now = self._driver.clock.now()
        if self._by_layout.fits(reading.look):
            self._layout_fitted_at = now
            return reading
        if self._choice != "auto" or reading.look.seen or now - self._layout_fitted_at < _LAYOUT_PATIENCE:
            return reading
        reading = self._visual.read(context)
        if isinstance(reading.boards, Ready) and self._continues(reading.boards):
            # The layout is asked again first, in case the boards have only just appeared.
            if self._by_layout.fits((again := self._by_layout.read(context)).look):
                return Reading(again.look, None)
            self.fall_back()
        return reading
