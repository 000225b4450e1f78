"""Watching a page: each look clears what is in the way and reads all the boards."""

import logging
import re
import time
from collections.abc import Callable

from autordle.bot.browser.session import Session
from autordle.bot.errors import HalfLoadedError, PageError
from autordle.bot.sites.obstacles import Obstacles
from autordle.bot.sites.page import Page, Snapshot
from autordle.bot.sites.readers import Readers
from autordle.bot.sites.reading import Reading
from autordle.bot.sites.walls import survey, wait_for_person
from autordle.configs.rules import Rules
from autordle.configs.schema import Layout, Site
from autordle.solvers.history import History

log = logging.getLogger(__name__)

POLL_SECONDS = 0.02
_SURVEY_EVERY = 0.25
_STALLED_AFTER = 1.5
_CLEAR_EVERY = 0.6
_DOUBT_SECONDS = 8.0
"""A settled page that makes no sense for this long is not going to."""
_FROZEN_SECONDS = 5.0
"""A reveal that stands still for this long has broken off."""


class Observer:
    def __init__(self, session: Session, page: Page, site: Site, rules: Rules) -> None:
        self.page, self.site, self.rules, self.config = page, site, rules, session.config
        self._ask = session.notify if session.visible else None
        self.readers = Readers(page, site, rules, session.config.reader, session.notify)
        self.obstacles = Obstacles(page)
        self.snapshot = Snapshot()
        self.history: History = ()
        self.number: int | None = None
        """The puzzle number, once the page has stated it."""
        self.overlays_met: set[str] = set()
        self.hands_off = False
        """Only watch: a person is using the page."""
        self.on_look: Callable[[], None] | None = None
        self._person_seconds = 0.0
        self._surveyed, self._next_clearing = 0.0, self.clock() + _STALLED_AFTER
        self._overlays = site.model_dump(mode="json", include={"overlays"})["overlays"]
        route = re.sub(r"^.*[#/]|\?.*", "", site.modes.get(rules.mode, ""))
        self._menu = site.menu_link.replace("{route}", route) if site.menu_link and route else None
        self._menu_clicks, self._opened = 0, self.clock()
        self._reloaded = False

    @property
    def layout(self) -> Layout | None:
        return self.site.layouts.get(self.snapshot.layout or "")

    def clock(self) -> float:
        """Seconds, not counting those spent waiting for a person."""
        return time.monotonic() - self._person_seconds

    def look(self) -> Reading | None:
        if not (self.snapshot.shows_game or self.hands_off) and self.clock() - self._surveyed > _SURVEY_EVERY:
            self.check_walls()
        # A page that is merely slow may show the same link, and following it for ever would keep it from loading.
        menu = self._menu if self._menu_clicks < 2 and self.clock() - self._opened > 1 else None
        rules = {} if self.hands_off else {"overlays": self._overlays, "menu": menu}
        self.snapshot, reading = self.readers.read(self.history, **rules)
        if self.on_look:
            self.on_look()
        self._menu_clicks += self.snapshot.clicked == "menu"
        if self.snapshot.clicked:
            log.info("cleared the overlay %s", self.snapshot.clicked)
        self.overlays_met.update(self.snapshot.seen)
        if reading:
            self.history = reading.history
        # A missing board may be behind an unknown screen, and a known overlay may have lost its control.
        stalled = not self.snapshot.shows_game or self.readers.visual.doubt or self.snapshot.seen or self.snapshot.inert
        if not stalled or self.snapshot.clicked or self.hands_off:
            self._next_clearing = self.clock() + _STALLED_AFTER
        elif self.clock() > self._next_clearing:
            self.clear_the_way()
        return reading

    def clear_the_way(self) -> None:
        self.check_walls(stuck=True)
        if not self.hands_off:
            self.obstacles.clear()
        self._next_clearing = self.clock() + _CLEAR_EVERY

    def check_walls(self, *, stuck: bool = False) -> None:
        """Note the puzzle number, and stop for any wall."""
        kind, number = survey(self.page, self.site)
        self.number = self.number if number is None else number
        # A challenge may sit unused in a corner of a working page, so one beside a board counts only once stuck.
        if kind and (stuck or not self.snapshot.shows_game):
            started = time.monotonic()
            wait_for_person(self.page, self.site, kind, self._ask, self.config.timeouts.person)
            self._person_seconds += time.monotonic() - started
        self._surveyed = self.clock()

    def person_helps(self, helped: Callable[[], object]) -> bool:
        """In a visible run, ask the person to clear the way, and wait until they have `helped`."""
        if self._ask is None:
            return False
        self._ask("Something is in the way that the bot cannot clear; please deal with it in the browser window.")
        started, self.hands_off = time.monotonic(), True
        try:
            while time.monotonic() - started < self.config.timeouts.person:
                if helped():
                    return True
                time.sleep(0.25)
            return False
        finally:
            self.hands_off = False
            self._person_seconds += time.monotonic() - started

    def until(self, wanted: Callable[[Reading], object], seconds: float) -> Reading | None:
        """The first reading that is `wanted`, or `None` after `seconds`."""
        deadline = self.clock() + seconds
        while True:
            started = time.monotonic()
            reading = self.look()
            if reading and wanted(reading):
                return reading
            if self.clock() > deadline:
                return None
            # The page needs the processor too, the more so where a look is slow.
            pause = POLL_SECONDS + min(time.monotonic() - started, 0.08)
            time.sleep(pause if self.snapshot.shows_game else 5 * POLL_SECONDS)

    def steady(self, *, for_keys: bool = False, seconds: float | None = None) -> Reading:
        """A reading, waiting out animations and reloads, and with `for_keys` overlays too."""
        seconds = seconds or self.config.timeouts.board
        deadline, doubts = self.clock() + seconds, 0
        frozen, since = self.snapshot, self.clock()

        def usable(reading: Reading | None) -> bool:
            return reading is not None and not (for_keys and reading.blocked)

        while self.clock() < deadline and doubts < _DOUBT_SECONDS:
            if reading := self.until(usable, min(1.0, seconds)):
                return reading
            if not self.hands_off:
                self.page.tab.close_strays()  # Behind another tab, a page's animations stand still.
            doubts = doubts + 1 if self.readers.visual.doubt else 0
            if self.snapshot != frozen:
                frozen, since = self.snapshot, self.clock()
            elif self.clock() - since > _FROZEN_SECONDS:
                self._reload_broken_reveal()
            if self.snapshot.boards and not self.snapshot.busy and self.clock() > deadline - seconds / 2:
                self.readers.fall_back()
        in_the_way = self.obstacles.overlay_stands or self.snapshot.seen
        if in_the_way and self.person_helps(lambda: usable(self.look())):
            return self.steady(for_keys=for_keys)
        self.check_loaded()
        raise PageError(self._fault(seconds))

    def check_loaded(self) -> None:
        """Blame a missing board on the network if the page's load was cut short."""
        if self.page.tab.cut_short and not (self.snapshot.shows_game or self.snapshot.seen):
            raise HalfLoadedError(
                f"The page did not load within {self.config.timeouts.load:g} s; "
                "check the network, or raise timeouts.load in the config."
            )

    def _reload_broken_reveal(self) -> None:
        """Have the page draw its saved game afresh, once. Only the known builds are known to save theirs."""
        if self.layout and not (self._reloaded or self.hands_off or self.snapshot.seen or self.snapshot.inert):
            log.info("the tiles stopped half turned; reloading")
            self._reloaded = True
            self.page.tab.run("location.reload()")

    def _fault(self, seconds: float) -> str:
        key = f"sites.{self.rules.game}" if self.rules.game in self.config.sites else "sites"
        if doubt := self.readers.visual.doubt:
            return f"The boards cannot be read for sure, as {doubt}; check the game and its theme, or finish by hand."
        if self.snapshot.seen or self.obstacles.overlay_stands:
            name = f"The overlay {self.snapshot.seen[0]!r}" if self.snapshot.seen else "An overlay"
            return f"{name} did not go away within {seconds:g} s; give it a rule under {key}.overlays in the config."
        if self.snapshot.shows_game:
            return f"The tiles did not settle within {seconds:g} s; check {key}.layouts in the config."
        return f"No board appeared within {seconds:g} s; check the address, or mend {key}.layouts in the config."
