"""From a page to its state, by a known layout, by eye or from screenshots."""

import math
from collections.abc import Callable

from autordle.bot.page.driver import Driver
from autordle.bot.page.knowledge import Knowledge, Way
from autordle.bot.page.look import Look
from autordle.bot.page.readers.tiles import boards_of
from autordle.bot.page.readers.visual import VisualReader
from autordle.bot.page.state import Covered, Loading, Ready, Revealing, State, Wall
from autordle.bot.page.survey import TextFindings, survey
from autordle.bot.vision.palette import Unreadable
from autordle.configs.rules import Rules
from autordle.configs.schema import Layout, Site
from autordle.solvers.history import History

_LAYOUT_PATIENCE = 1.0
"""How long a known layout may be missing, or at odds with the colours on screen, before the other reader is tried."""
_SURVEY_EVERY = 0.25


class Reader:
    """Args:
    choice: "layout", "visual", "pixels", or "auto" for each in turn until one works.
    fits: whether a history leaves a legal word on every board.
    """

    def __init__(
        self,
        driver: Driver,
        site: Site,
        rules: Rules,
        choice: str,
        knowledge: Knowledge,
        fits: Callable[[History], bool],
        notify: Callable[[str], None],
    ) -> None:
        self._driver, self._site, self._rules, self._notify = driver, site, rules, notify
        self._knowledge, self._fits_words, self.choice = knowledge, fits, choice
        self._auto, self._gave_up_layouts = choice == "auto", choice in ("visual", "pixels") or not site.layouts
        self._visual = VisualReader(rules, knowledge, fits)
        self.has_read = False
        """The boards have been read at least once."""
        self._layout_worked, self._surveyed = -math.inf if knowledge.found_boards else driver.now(), -math.inf
        self._wall: str | None = None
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
        return "pixels" if self._knowledge.pixels else "visual" if self.by_eye else self.look.layout

    @property
    def by_eye(self) -> bool:
        return self._gave_up_layouts or bool(self._knowledge.pixels)

    def state(self, *, through_cover: bool = False) -> State:
        """Look at the page. With `through_cover`, an unknown thing that floats over the boards does not count."""
        look, boards = self._boards()
        self.look = look
        if look.shows_game:
            self._wall = None
        elif look.offered or self._driver.now() - self._surveyed > _SURVEY_EVERY:
            self._wall = self.read_text().wall  # A screen that is about to be left may alone have the number.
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
        found, self._surveyed = survey(self._driver, self._site, self._rules), self._driver.now()
        self.number = self.number if found.number is None else found.number
        return found

    def fall_back(self) -> None:
        """Give up the known layouts for this game, if that is allowed and the boards can be found without them."""
        if self._auto and not self.by_eye and (self._knowledge.found_boards or self._look_by_eye().grids):
            self._gave_up_layouts = True
            self._driver.note("switching to the visual reader")
            self._notify(f"{self._rules.title}: no known layout fits this page, so it is being read by eye.")

    def _boards(self) -> tuple[Look, Ready | Unreadable | None]:
        rules, knowledge = self._rules, self._knowledge
        if knowledge.pixels or self.choice == "pixels":
            look = self._driver.look(self._site.overlays, {}, 0).model_copy(update={"pictured": bool(knowledge.pixels)})
            if knowledge.pixels is None or look.seen or not rules.boards:
                return look, None
            return look, knowledge.pixels.read(self._driver, rules, self._fits_words)
        if not self.by_eye:
            look = self._look_at_layout()
            if self._fits(look):
                self._layout_worked = self._driver.now()
                return look, boards_of(look, rules, self.history)
            if not self._auto or look.seen or self._driver.now() - self._layout_worked < _LAYOUT_PATIENCE:
                return look, None
        look = self._look_by_eye()
        readable = rules.boards and (look.grids or self._visual.loses_boards)
        boards = self._visual.read(look, self.history, self._driver.now()) if readable else None
        if look.draft is not None and not (look.grids or self.history):
            boards = Ready((), look.draft)  # There is only somewhere to type, until the first row is played.
        if isinstance(boards, Ready) and not self.by_eye:
            # The layout is asked again first, in case the boards have only just appeared.
            if self._fits(again := self._look_at_layout()):
                return again, None
            self.fall_back()
        return look, boards

    def _fits(self, look: Look) -> bool:
        whole = len(look.boards) == self._rules.boards and (self._rules.sequence or all(look.boards))
        return whole and not look.miscoloured

    def _look_at_layout(self) -> Look:
        return self._driver.look(self._site.overlays, self._site.layouts, self._rules.boards)

    def _look_by_eye(self) -> Look:
        driver, rules, knowledge = self._driver, self._rules, self._knowledge
        geometry, box = knowledge.geometry, knowledge.way is Way.BOX
        # Where typing shows nothing on the boards, the first word that is played shows where they are.
        unplaced = (not geometry.pitch if geometry else box) and not self.history
        if unplaced and knowledge.entered and (found := driver.find_letters(knowledge.entered)):
            apart = geometry.model_dump(include={"line", "label"}) if geometry else {}
            geometry = knowledge.geometry = found.model_copy(update=apart)
        return driver.look_by_eye(self._site.overlays, rules.boards, rules.guesses, geometry, box=box)
