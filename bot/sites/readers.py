"""Choosing between a known layout and the visual reader."""

import logging
import time
from collections.abc import Callable

from autordle.bot.sites.page import Page, Snapshot
from autordle.bot.sites.reading import Reading, reading_of
from autordle.bot.sites.visual import VisualReader
from autordle.configs.rules import Rules
from autordle.configs.schema import Site
from autordle.solvers.history import History

log = logging.getLogger(__name__)

_LAYOUT_PATIENCE = 1.0
"""How long a known layout may be missing, or at odds with the colours on screen, before the other reader is tried."""


class Readers:
    """Args:
    choice: "layout", "visual", or "auto" for a layout until it fails.
    """

    def __init__(self, page: Page, site: Site, rules: Rules, choice: str, notify: Callable[[str], None]) -> None:
        self._page, self._rules, self._notify = page, rules, notify
        self._auto, self.is_visual = choice == "auto", choice == "visual" or not site.layouts
        self.visual = VisualReader(rules)
        self._layout_worked = time.monotonic()
        self._layouts = site.model_dump(mode="json", include={"layouts"})["layouts"]

    def read(self, known: History, **overlays: object) -> tuple[Snapshot, Reading | None]:
        rules = self._rules
        if not self.is_visual:
            snapshot = self._page.look(layouts=self._layouts, boards=rules.boards, **overlays)
            whole = len(snapshot.boards) == rules.boards and (rules.sequence or all(snapshot.boards))
            if whole and not snapshot.suspect:
                self._layout_worked = time.monotonic()
                return snapshot, reading_of(snapshot, rules, known)
            if not self._auto or snapshot.seen or time.monotonic() - self._layout_worked < _LAYOUT_PATIENCE:
                return snapshot, None
        shape = {"boards": rules.boards, "rows": rules.guesses} if rules.boards else None
        snapshot = self._page.look(visual=True, shape=shape, **overlays)
        trusted = self.visual.read(snapshot, known) if snapshot.grids and rules.boards else None
        if trusted is None:
            return snapshot, None
        # The layout is asked again first, in case the boards have only just appeared.
        if not self.is_visual:
            again = self._page.look(layouts=self._layouts, boards=rules.boards)
            if again.boards and all(again.boards) and not again.suspect:
                return again, None
            self.fall_back()
        return trusted, reading_of(trusted, rules, known)

    def fall_back(self) -> None:
        """Give up the known layouts for this game, if that is allowed and the boards can be found without them."""
        if self._auto and not self.is_visual:
            shape = {"boards": self._rules.boards, "rows": self._rules.guesses}
            if len(self._page.look(visual=True, shape=shape).grids) == self._rules.boards:
                self.is_visual = True
                log.info("switching to the visual reader")
                self._notify(f"{self._rules.title}: no known layout fits this page, so it is being read by eye.")
