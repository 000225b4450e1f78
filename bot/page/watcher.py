"""From a page to its state, by whichever reader suits it."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from autordle.bot.page.driver import Driver
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Typed
from autordle.bot.page.look import Look
from autordle.bot.page.readers.base import Context, Reader, Reading
from autordle.bot.page.readers.layout import LayoutReader
from autordle.bot.page.readers.visual import VisualReader
from autordle.bot.page.state import Covered, Loading, Ready, Revealing, State, Wall
from autordle.bot.page.survey import TextFindings, survey
from autordle.bot.vision.palette import Unreadable
from autordle.bot.vision.themes import ThemeHints
from autordle.configs.rules import ANY_THEME, Rules
from autordle.configs.schema import Layout, Site
from autordle.solvers.colours import SOLVED, feedback
from autordle.solvers.history import History, Row, clues_of, unsolved

if TYPE_CHECKING:
    from autordle.bot.page.readers.pixels import PixelReader

_LAYOUT_PATIENCE = 1.0
"""How long a known layout may be missing, or at odds with the colours on screen, before the other reader is tried."""
_SURVEY_EVERY = 0.25


class Watcher:
    """Args:
    choice: "layout", "visual", "pixels", or "auto" for each in turn until one works.
    fits: whether a history leaves a legal word on every board.
    theme: the one that the user says the page is in.
    """

    def __init__(
        self,
        driver: Driver,
        site: Site,
        rules: Rules,
        choice: str,
        fits: Callable[[History], bool],
        notify: Callable[[str], None],
        theme: str = ANY_THEME,
    ) -> None:
        self._driver, self._site, self._rules, self._notify = driver, site, rules, notify
        self._fits, self._choice, self._themes = fits, choice, ThemeHints(rules.game, theme)
        self._by_layout = LayoutReader(driver, site, rules)
        self._visual = VisualReader(driver, site, rules, fits, self._themes)
        self._pixels: PixelReader | None = None
        self._reader: Reader = self._by_layout if site.layouts and choice in ("auto", "layout") else self._visual
        self._context = Context((), Found(), Typed())
        self._layout_worked, self._surveyed = driver.clock.now(), -math.inf
        self._wall: str | None = None
        self._cheers_before = 0
        """An article around the game may speak of winning too."""
        self.has_read = False
        """The boards have been read at least once."""
        self.look = Look()
        """The latest."""
        self.history: History = ()
        """The latest that could be read."""
        self.number: int | None = None
        """The puzzle's number, once the page has stated it."""

    @property
    def layout(self) -> Layout | None:
        return self._site.layouts.get(self.look.layout or "")

    @property
    def name(self) -> str | None:
        return "pixels" if self._pixels else "visual" if self.by_eye else self.look.layout

    @property
    def by_eye(self) -> bool:
        return self._reader is not self._by_layout

    @property
    def reach(self) -> float:
        """The part of the window's width that the panel must leave free for the reader."""
        return self._pixels.reach if self._pixels else 0

    def state(self, found: Found, typed: Typed, *, through_cover: bool = False) -> State:
        """Look at the page. With `through_cover`, an unknown thing that floats over the boards does not count."""
        self._context = Context(self.history, found, typed)
        look, boards = self._read(self._context)
        self.look = look
        if look.shows_game:
            self._wall = None
        is_gone = not look.shows_game or (self.unanswered and isinstance(boards, Unreadable))
        # A screen that is about to be left may alone have the number.
        if is_gone and (look.offered or self._driver.clock.now() - self._surveyed > _SURVEY_EVERY):
            text = self.read_text()
            won = self._won_on_a_card(text)
            self._wall, boards = None if won or look.shows_game else text.wall, won or boards
        if self._wall:
            return Wall(self._wall)
        ready = boards if isinstance(boards, Ready) else None
        if ready:
            self.history, self.has_read = ready.history, True
        if look.seen or look.inert or (look.covered and not through_cover):
            return Covered(next(iter(look.seen), None), ready)
        if not (look.shows_game or ready):
            return Loading()
        return Revealing(ready) if boards is None or (ready and look.busy) else boards

    def read_text(self) -> TextFindings:
        """What the page's text says. Any puzzle number is noted."""
        found, self._surveyed = survey(self._driver.eyes, self._site, self._rules), self._driver.clock.now()
        self._cheers_before = self._cheers_before if self.unanswered else found.cheers
        self.number = self.number if found.number is None else found.number
        return found

    @property
    def unanswered(self) -> str | None:
        """The word that was entered last, until its colours have been read."""
        typed = self._context.typed
        return None if typed.typing or typed.entered in [row.guess for row in self.history] else typed.entered

    def _won_on_a_card(self, text: TextFindings) -> Ready | None:
        """A card may take the boards' place on the winning guess. It must say so, and the guess must fit the board."""
        word, open_boards = self.unanswered, unsolved(self.history, self._rules)
        if not word or len(open_boards) != 1 or text.cheers <= self._cheers_before:
            return None
        if any(feedback(guess, word) != colours for guess, colours in clues_of(self.history, open_boards[0])):
            return None
        self._driver.clock.note("the boards are gone, and the page says that the game was won")
        row = Row(word, tuple(SOLVED if board in open_boards else None for board in range(self._rules.boards)))
        return Ready((*self.history, row))

    def fall_back(self) -> bool:
        """Give up the known layouts for this game, if that is allowed and the boards can be found without them."""
        if self._choice != "auto" or self.by_eye:
            return False
        if not (self._context.found.has_boards or self._visual.read(self._context).look.grids):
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
        """The layout's reading, unless the layout has stopped fitting and the boards can be read without it."""
        now = self._driver.clock.now()
        if self._by_layout.fits(reading.look):
            self._layout_worked = now
            return reading
        if self._choice != "auto" or reading.look.seen or now - self._layout_worked < _LAYOUT_PATIENCE:
            return reading
        reading = self._visual.read(context)
        if isinstance(reading.boards, Ready):
            # The layout is asked again first, in case the boards have only just appeared.
            if self._by_layout.fits((again := self._by_layout.read(context)).look):
                return Reading(again.look, None)
            self.fall_back()
        return reading
