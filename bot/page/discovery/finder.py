"""Deciding when to search for the boards, and where. Each test below is followed by the action that it calls for."""

from collections.abc import Sequence
from dataclasses import replace

from autordle.bot.page.discovery import search
from autordle.bot.page.driver import Driver, Way
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Keyboard
from autordle.bot.page.situation import FROZEN_SECONDS, STALLED_AFTER, Situation, Timeline
from autordle.bot.page.state import Covered, Loading, Revealing
from autordle.bot.vision.palette import NO_WORD_FITS, Unreadable
from autordle.solvers.history import History

_FRAME_EVERY = 2.0
_SEARCH_AFTER = 2.0
"""How long a game that has layouts gets to show one, and the pause between two searches."""
_MOMENT = 0.3


class Finder:
    """Finds the boards on a page that no layout fits, and tells real boards from samples by typing into them.

    Its result is kept across reloads. `reader` is the config's choice of a reader.
    """

    def __init__(self, driver: Driver, keyboard: Keyboard, timeline: Timeline, reader: str, *, may_type: bool) -> None:
        self._driver, self._keyboard, self._timeline, self._reader = driver, keyboard, timeline, reader
        self._may_type, self._may_search = may_type, may_type and reader != "layout"
        self.found = Found()
        self.failed_ways: list[str] = []
        """The ways of searching that found nothing."""
        self.stored_games: Sequence[Sequence[str]] = ()
        """The guesses of games that the page may be showing. Screenshots alone would not tell their words."""
        self._has_searched = False
        """A search has ended since the page last changed."""
        self._search: search.Search | None = None
        self._resumes_at = 0.0
        self._entered_frame_at: float | None = None
        self._has_seen_unproven = self.trusts_boards = False

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    def page_changed(self, pause: float = 0) -> None:
        """Allow another search after `pause`, as it may find what the last did not."""
        self._has_searched, self._resumes_at = False, self._driver.clock.now() + pause

    def stop_searching(self) -> None:
        self._search = None

    def forget_screenshots(self) -> None:
        self.found = replace(self.found, pictured=None)

    def result(self, history: History) -> Found:
        """Return the result so far. Where typing shows nothing on the boards, the first word played locates them."""
        found, word = self.found, self._keyboard.typed.entered
        may_locate = found.takes_letters and not (found.has_located_boards or history)
        if may_locate and word and (seen := self._driver.eyes.find_letters(word)):
            apart = found.geometry.model_dump(include={"line", "label"}) if found.geometry else {}
            self.found = replace(found, geometry=seen.model_copy(update=apart))
        return replace(self.found, needs_proof=self.needs_proof)

    @property
    def needs_proof(self) -> bool:
        """Whether no letter has been seen on a board yet. A word that was entered by a layout has been."""
        has_proof = self.found.has_located_boards or (self._keyboard.typed.entered and not self.found.takes_letters)
        return self._may_type and not (has_proof or self.trusts_boards)

    def has_waited_for_proof(self, seen: Situation) -> bool:
        """A finished game takes no letters. It is believed only once a slow page has had time to show another."""
        is_waiting = self._has_seen_unproven and self.needs_proof and isinstance(seen.state, Loading)
        return is_waiting and bool(seen.expired_timeout) and not self._driver.window.load_timed_out

    def trust_boards(self, _: object = None) -> bool:
        """From now on, read boards even though they take no letters."""
        self._driver.clock.note("reading the boards that are showing, though no letter has been seen to land in them")
        self.trusts_boards, self._search = True, None
        return True

    def needs_more_words(self, seen: Situation) -> bool:
        """A home-made game in English may draw on a larger dictionary than ours, with names in it."""
        is_stuck = seen.state == Unreadable(NO_WORD_FITS) and seen.is_stalled
        return is_stuck and seen.is_unnamed and not self.found.any_spelling

    def allow_any_spelling(self, _: Situation) -> bool:
        if self._driver.eyes.page_summary().language:
            return False
        self._driver.clock.note("no known word fits; allowing any spelling")
        self.found = replace(self.found, any_spelling=True)
        return True

    def has_a_search(self, _: Situation) -> bool:
        return self.is_searching

    def go_on_searching(self, seen: Situation) -> bool:
        """Take the search's next step. No other remedy runs until it ends, or until an overlay covers the boards."""
        assert self._search
        if isinstance(seen.state, Covered):
            self._search, self._keyboard.way = None, Way.KEYS
        elif seen.ages.now >= self._resumes_at:
            try:
                pause = next(self._search)
            except StopIteration as end:
                pause = _SEARCH_AFTER
                self._finish(end.value)
            self._resumes_at = self._driver.clock.now() + pause
        return True

    def may_be_on_a_start_screen(self, seen: Situation) -> bool:
        """A page may show its boards only after a click. Once they have been read, that click would lose the game."""
        is_blank = isinstance(seen.state, Loading) and not seen.has_read
        return is_blank and self._has_searched and not self.found.takes_letters

    def start_a_game(self, _: Situation) -> bool:
        if started := self._driver.mouse.start_game():
            self._driver.clock.note("clicked a button to start the game")
            self.page_changed()
        return started

    def may_be_in_a_frame(self, seen: Situation) -> bool:
        """A publisher's page may hold the game in a frame. Each frame gets a search before the next is tried."""
        if not (isinstance(seen.state, Loading) and seen.is_stalled and seen.ages.page > _FRAME_EVERY):
            return False
        if self._entered_frame_at is None or seen.ages.now - self._entered_frame_at > seen.ages.page:
            return True
        return seen.ages.now - self._entered_frame_at > _FRAME_EVERY and (self._has_searched or not self._may_search)

    def enter_a_frame(self, seen: Situation) -> bool:
        self._entered_frame_at = seen.ages.now
        if host := self._driver.window.enter_frame():
            self._driver.clock.note(f"looking for the game in a frame from {host}")
            self.page_changed(STALLED_AFTER)
        return bool(host)

    def may_have_resized(self, seen: Situation) -> bool:
        """Boards may grow as others are solved, and are then no longer found by their old spacing."""
        is_lost = seen.by_eye and not seen.look.grids and seen.ages.look > _MOMENT
        is_in_markup = self.found.has_located_boards and not self.found.pictured
        return is_lost and is_in_markup and bool(self._keyboard.typed.entered)

    def follow_resized_boards(self, _: Situation) -> bool:
        """Measure the boards again by the last word played, so that nothing need be typed."""
        known, now = self.found.geometry, self._driver.eyes.find_letters(self._keyboard.typed.entered or "")
        if not (known and now):
            return False
        self._driver.clock.note("the boards have changed their size")
        self.found = replace(self.found, geometry=known.model_copy(update=now.model_dump(include={"pitch", "x", "y"})))
        self._timeline.mark("look")
        return True

    def should_search(self, seen: Situation) -> bool:
        """The page shows a board that may be a sample, or has never shown one."""
        if not isinstance(seen.state, Loading) or seen.ages.now < self._resumes_at:
            return False
        may_search = self._may_search or (self._may_type and seen.look.doubtful)
        patience = _MOMENT if seen.by_eye else _SEARCH_AFTER
        return seen.look.unproven or (may_search and not seen.has_read and seen.ages.state > patience)

    def begin_search(self, seen: Situation) -> bool:
        self._has_seen_unproven |= seen.look.unproven
        self._search = self._in_markup_then_screenshots()
        return True

    def needs_screenshots(self, seen: Situation) -> bool:
        """The markup showed the letters as they were typed, and makes no sense now that a word has been played."""
        is_senseless = isinstance(seen.state, Unreadable | Revealing) and seen.state != Unreadable(NO_WORD_FITS)
        is_stuck = (is_senseless and seen.ages.look > FROZEN_SECONDS) or seen.all_keys_ignored
        is_allowed = self._reader == "auto" and seen.by_eye and not (self.found.in_box or seen.rules.sequence)
        is_new = not self.found.pictured and "screenshots" not in self.failed_ways
        return is_stuck and is_allowed and is_new and bool(self._keyboard.typed.entered)

    def try_screenshots(self, seen: Situation) -> bool:
        guesses = [*(row.guess for row in seen.history), self._keyboard.typed.entered or ""]
        self._search = search.in_screenshots(self._driver, self._keyboard, self._note_failure, [guesses])
        return True

    def _in_markup_then_screenshots(self) -> search.Search:
        driver, keyboard, found = self._driver, self._keyboard, None
        if self._reader != "pixels":
            found = yield from search.in_markup(driver, keyboard, self._note_failure)
        if not found and self._reader in ("auto", "pixels"):
            found = yield from search.in_screenshots(driver, keyboard, self._note_failure, self.stored_games)
        return found

    def _finish(self, found: Found | None) -> None:
        self._search, self._has_searched = None, True
        self._keyboard.reset_tries()
        self._timeline.mark("state")
        if found:
            self.found = replace(found, any_spelling=self.found.any_spelling)
            self.failed_ways.clear()  # They may have failed only because the game had not loaded yet.
            self._timeline.mark("progress")
        else:
            self._keyboard.way = Way.BOX if self.found.in_box else Way.KEYS

    def _note_failure(self, way: str) -> None:
        if way not in self.failed_ways:
            self.failed_ways.append(way)
