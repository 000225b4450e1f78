"""When to look for the boards, and where. Each test below is followed by the action that it is for."""

from collections.abc import Sequence
from dataclasses import replace

from autordle.bot.page.discovery import search
from autordle.bot.page.driver import Driver, Way
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Keyboard
from autordle.bot.page.remedies.situation import FROZEN_SECONDS, STALLED_AFTER, Situation, Timeline
from autordle.bot.page.state import Covered, Loading, Ready, Revealing
from autordle.bot.vision.palette import NO_WORD_FITS, Unreadable
from autordle.solvers.history import History

_FRAME_EVERY = 2.0
_SEARCH_AFTER = 2.0
"""How long a game that has layouts gets to show one, and the pause between two searches."""
_MOMENT = 0.3


class Finder:
    """It outlasts a reload. `reader` is the config's choice of one."""

    def __init__(self, driver: Driver, keyboard: Keyboard, timeline: Timeline, reader: str, *, may_type: bool) -> None:
        self._driver, self._keyboard, self._timeline, self._reader = driver, keyboard, timeline, reader
        self._may_type, self._may_search = may_type, may_type and reader != "layout"
        self.found = Found()
        self.has_searched = False
        """Every way has been tried on the page as it is, or one has worked."""
        self.tried: list[str] = []
        """The ways that came to nothing."""
        self._stored: Sequence[Sequence[str]] = ()
        self._search: search.Search | None = None
        self._is_checking = False
        """The search is for which of the boards on show are real."""
        self._resumes = 0.0
        self._entered_frame: float | None = None

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    def expect(self, stored: Sequence[Sequence[str]]) -> None:
        """The page may be showing one of these games. Screenshots alone would not tell its words."""
        self._stored = stored

    def page_changed(self, pause: float = 0) -> None:
        """Another search may find what the last did not."""
        self.has_searched, self._resumes = False, self._driver.clock.now() + pause

    def call_off(self) -> None:
        self._search = None

    def forget_screenshots(self) -> None:
        self.found = replace(self.found, pictured=None)

    def placed(self, history: History) -> Found:
        """The result so far. Where typing shows nothing on the boards, the first word played shows where they are."""
        found, word = self.found, self._keyboard.typed.entered
        is_unplaced = not found.geometry.pitch if found.geometry else found.in_box
        if is_unplaced and word and not (history or found.pictured) and (seen := self._driver.eyes.find_letters(word)):
            apart = found.geometry.model_dump(include={"line", "label"}) if found.geometry else {}
            self.found = replace(found, geometry=seen.model_copy(update=apart))
        return replace(self.found, is_unasked=self._is_unasked)

    @property
    def _is_unasked(self) -> bool:
        return self._may_type and not (self.has_searched or self.found.has_boards or self._keyboard.typed.entered)

    def needs_more_words(self, seen: Situation) -> bool:
        """A home-made game in English may draw on a larger dictionary than ours, names and all."""
        is_stuck = seen.state == Unreadable(NO_WORD_FITS) and seen.is_stalled
        return is_stuck and seen.is_unnamed and not self.found.any_spelling

    def allow_any_spelling(self, _: Situation) -> bool:
        if self._driver.eyes.sights().language:
            return False
        self._driver.clock.note("no known word fits; allowing any spelling")
        self.found = replace(self.found, any_spelling=True)
        return True

    def has_a_search(self, _: Situation) -> bool:
        return self.is_searching

    def go_on_searching(self, seen: Situation) -> bool:
        """A search has the keyboard to itself until it ends, or until the boards are covered or go away."""
        assert self._search
        if isinstance(seen.state, Covered) or (self._is_checking and isinstance(seen.state, Loading)):
            self._search, self._keyboard.way = None, Way.KEYS
        elif seen.ages.now >= self._resumes:
            try:
                pause = next(self._search)
            except StopIteration as end:
                pause = _SEARCH_AFTER
                self._finish(end.value)
            self._resumes = self._driver.clock.now() + pause
        return True

    def may_need_dealing(self, seen: Situation) -> bool:
        """A page may deal only when asked. Once a board has been read, that button would throw the game away."""
        is_blank = isinstance(seen.state, Loading) and not seen.has_read
        return is_blank and self.has_searched and not self.found.has_boards

    def start_a_game(self, _: Situation) -> bool:
        if started := self._driver.mouse.start_game():
            self._driver.clock.note("clicked a button to start the game")
            self.page_changed()
        return started

    def may_be_in_a_frame(self, seen: Situation) -> bool:
        """A publisher's page may only hold the game. Each frame gets a search before the next is tried."""
        if not (isinstance(seen.state, Loading) and seen.is_stalled and seen.ages.page > _FRAME_EVERY):
            return False
        if self._entered_frame is None or seen.ages.now - self._entered_frame > seen.ages.page:
            return True
        return seen.ages.now - self._entered_frame > _FRAME_EVERY and (self.has_searched or not self._may_search)

    def enter_a_frame(self, seen: Situation) -> bool:
        self._entered_frame = seen.ages.now
        if host := self._driver.window.enter_frame():
            self._driver.clock.note(f"looking for the game in a frame from {host}")
            self.page_changed(STALLED_AFTER)
        return bool(host)

    def may_have_resized(self, seen: Situation) -> bool:
        """Boards may grow as others are solved."""
        geometry, is_lost = self.found.geometry, seen.by_eye and not seen.look.grids and seen.ages.look > _MOMENT
        return bool(
            is_lost and geometry and geometry.pitch and self._keyboard.typed.entered and not self.found.pictured
        )

    def follow_resized_boards(self, _: Situation) -> bool:
        """The last word shows where they are now, and nothing need be typed."""
        known, now = self.found.geometry, self._driver.eyes.find_letters(self._keyboard.typed.entered or "")
        if not (known and now):
            return False
        self._driver.clock.note("the boards have changed their size")
        self.found = replace(self.found, geometry=known.model_copy(update=now.model_dump(include={"pitch", "x", "y"})))
        self._timeline.mark("look")
        return True

    def should_ask_the_page(self, seen: Situation) -> bool:
        """What looks like boards may be a sample, or none have been read, or typing shows nothing on them."""
        state, found, look = seen.state, self.found, seen.look
        if isinstance(state, Covered) or seen.ages.now < self._resumes:
            return False
        if self._may_be_a_sample(seen):
            return True
        if found.pictured or (found.has_boards and not isinstance(state, Loading)):
            return False
        if isinstance(state, Ready):
            is_untried = self._reader == "auto" and self._may_type and "screenshots" not in self.tried
            return is_untried and seen.by_eye and not seen.history and seen.futile >= 3
        may_search = self._may_search or (self._may_type and look.doubtful)
        patience = _MOMENT if seen.by_eye else _SEARCH_AFTER
        return may_search and not (seen.has_read or look.layout) and seen.ages.state > patience

    def ask_the_page(self, seen: Situation) -> bool:
        """Boards that may be a sample get only the markup's turn, as those of a finished game take no letters either.

        Screenshots get theirs once a word has been typed in vain.
        """
        self._is_checking = bool(seen.rules.boards) and seen.look.shows_game and self._may_be_a_sample(seen)
        self._search = self._every_way(markup=not isinstance(seen.state, Ready), screenshots=not self._is_checking)
        return True

    def _may_be_a_sample(self, seen: Situation) -> bool:
        return self._is_unasked and not seen.history and bool(seen.look.doubtful or seen.look.grids)

    def needs_screenshots(self, seen: Situation) -> bool:
        """The markup showed the letters as they were typed, and makes no sense now that a word has been played."""
        is_senseless = isinstance(seen.state, Unreadable | Revealing) and seen.state != Unreadable(NO_WORD_FITS)
        is_stuck = (is_senseless and seen.ages.look > FROZEN_SECONDS) or seen.keys_are_useless
        is_allowed = self._reader == "auto" and seen.by_eye and not (self.found.in_box or seen.rules.sequence)
        is_new = not self.found.pictured and "screenshots" not in self.tried
        return is_stuck and is_allowed and is_new and bool(self._keyboard.typed.entered)

    def try_screenshots(self, seen: Situation) -> bool:
        guesses = [*(row.guess for row in seen.history), self._keyboard.typed.entered or ""]
        self._is_checking = False
        self._search = search.in_screenshots(self._driver, self._keyboard, self._failed, [guesses])
        return True

    def _every_way(self, *, markup: bool, screenshots: bool) -> search.Search:
        found = None
        if markup and self._reader != "pixels":
            found = yield from search.in_markup(self._driver, self._keyboard, self._failed)
        if screenshots and not found and self._reader in ("auto", "pixels"):
            found = yield from search.in_screenshots(self._driver, self._keyboard, self._failed, self._stored)
        return found

    def _finish(self, found: Found | None) -> None:
        self._search, self.has_searched = None, True
        self._keyboard.rest()
        self._timeline.mark("state")
        if found:
            self.found = replace(found, any_spelling=self.found.any_spelling)
            self._timeline.mark("progress")
        else:
            self._keyboard.way = Way.BOX if self.found.in_box else Way.KEYS

    def _failed(self, way: str) -> None:
        if way not in self.tried:
            self.tried.append(way)
