"""Watching a page: each look clears known overlays and reads all the boards."""

import logging
import time
from collections.abc import Callable

from autordle.bot.errors import PageError
from autordle.bot.sites.page import Page, Snapshot
from autordle.bot.sites.reading import Reading, reading_of
from autordle.bot.sites.walls import survey, wait_for_person
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, Layout, Site
from autordle.solvers.history import History

log = logging.getLogger(__name__)

POLL_SECONDS = 0.02
_SURVEY_EVERY = 0.25


class Observer:
    """Args:
    ask: tells the person at the window what is needed of them; `None` when nobody can see it.
    """

    def __init__(self, page: Page, site: Site, rules: Rules, config: Config, ask: Callable[[str], None] | None) -> None:
        self.page, self.site, self.rules, self.config, self.ask = page, site, rules, config, ask
        self.snapshot = Snapshot()
        self.history: History = ()
        self.number: int | None = None
        """The puzzle number, once the page has stated it."""
        self.overlays_met: set[str] = set()
        self._surveyed = 0.0
        self._person_seconds = 0.0
        route = site.modes.get(rules.mode, "").lstrip("#/")
        self._request = {
            **site.model_dump(mode="json", include={"overlays", "layouts"}),
            "boards": rules.boards,
            "menu": site.menu_link.replace("{route}", route) if site.menu_link and route else None,
        }

    @property
    def layout(self) -> Layout | None:
        return self.site.layouts.get(self.snapshot.layout or "")

    def clock(self) -> float:
        """Seconds, not counting those spent waiting for a person."""
        return time.monotonic() - self._person_seconds

    def look(self) -> Reading | None:
        if not self.snapshot.boards and self.clock() - self._surveyed > _SURVEY_EVERY:
            self.check_walls()
        self.snapshot = self.page.look(**self._request)
        if self.snapshot.clicked:
            log.info("cleared the overlay %s", self.snapshot.clicked)
        self.overlays_met.update(self.snapshot.seen)
        reading = reading_of(self.snapshot, self.rules, self.history)
        if reading:
            self.history = reading.history
        return reading

    def check_walls(self, *, stuck: bool = False) -> None:
        """Note the puzzle number, and stop for any wall."""
        kind, number = survey(self.page, self.site)
        self.number = self.number if number is None else number
        # A challenge may sit unused in a corner of a working page, so one beside a board counts only once stuck.
        if kind and (stuck or not self.snapshot.boards):
            started = time.monotonic()
            wait_for_person(self.page, self.site, kind, self.ask, self.config.timeouts.person)
            self._person_seconds += time.monotonic() - started
        self._surveyed = self.clock()

    def until(self, wanted: Callable[[Reading], object], seconds: float) -> Reading | None:
        """The first reading that is `wanted`, or `None` after `seconds`."""
        deadline = self.clock() + seconds
        while True:
            reading = self.look()
            if reading and wanted(reading):
                return reading
            if self.clock() > deadline:
                return None
            time.sleep(POLL_SECONDS)

    def steady(self, *, for_keys: bool = False, seconds: float | None = None) -> Reading:
        """A reading, waiting out animations and reloads, and with `for_keys` overlays too."""
        seconds = seconds or self.config.timeouts.board
        reading = self.until(lambda reading: not (for_keys and reading.blocked), seconds)
        if reading:
            return reading
        self.check_walls(stuck=True)
        if self.snapshot.seen:
            fault = f"The overlay {self.snapshot.seen[0]!r} did not go away within {seconds:g} s; mend its selector"
        elif self.snapshot.boards:
            fault = f"The tiles did not settle within {seconds:g} s; check the layout"
        else:
            fault = f"No board appeared within {seconds:g} s; check the address, or mend the layout"
        raise PageError(f"{fault} under sites.{self.rules.game} in the config.")
