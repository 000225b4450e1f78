"""Every remedy for a page that is not as it should be, in the order in which they are tried.

This is the only code that clicks an overlay, reloads a page or asks the person.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from autordle.bot.page import complaints
from autordle.bot.page.driver import ESCAPE, Driver
from autordle.bot.page.keyboard import TRIES_PER_KEYBOARD, Keyboard
from autordle.bot.page.knowledge import Knowledge, Way
from autordle.bot.page.readers.choice import Reader
from autordle.bot.page.search import search
from autordle.bot.page.state import Covered, Loading, Ready, Revealing, State, Wall, boards_in
from autordle.bot.vision.palette import NO_WORD_FITS, Unreadable
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, Site

_STALLED_AFTER = 1.5
_CLEAR_EVERY = 0.6
_UNCOVER_EVERY = 0.3
_STRAYS_EVERY = 1.0
_FRAME_EVERY = 2.0
_SEARCH_AFTER = 2.0
"""How long a game that has layouts gets to show one, and the pause between two searches."""
_FROZEN_SECONDS = 5.0
"""A reveal that stands still for this long has broken off."""
_UNREADABLE_SECONDS = 8.0
"""A settled page that makes no sense for this long is not going to."""
_TRIES_UNDER_COVER = 8
"""After this many, whatever lies over the boards is taken to let keys through."""


class Need(Enum):
    """What a wait is for, which decides how much is done about a page that does not oblige."""

    NOTHING = auto()
    """Only watch: a person is using the page, or a dialog of ours is open."""
    TIDINESS = auto()
    """Leave known overlays, and no more."""
    BOARDS = auto()
    KEYS = auto()


@dataclass(frozen=True)
class TableOptions:
    """How a page is played: who is told and who watches, whether keys may be pressed, and at what speed."""

    notify: Callable[[str], None]
    person_is_there: bool = False
    """The window is visible, so the person can be asked for help."""
    after_look: Callable[[], None] = lambda: None
    may_press_keys: bool = True
    is_watched: bool = False
    """A person or a recording should see every board."""
    pace: float = 0
    """The pause after each key."""
    pause: float = 0
    """The pause before each word, so that a person can read why it was chosen."""


@dataclass(frozen=True)
class Trouble:
    """A look that was not what the table is waiting for."""

    state: State
    need: Need
    overdue: float
    """The seconds that were allowed, once they are up; 0 until then."""


@dataclass(frozen=True)
class _Errand:
    """Something that the person has been asked to do."""

    done: Callable[[Trouble], bool]
    until: float
    failure: Exception


class Recovery:
    def __init__(
        self,
        driver: Driver,
        reader: Reader,
        keyboard: Keyboard,
        knowledge: Knowledge,
        site: Site,
        rules: Rules,
        config: Config,
        options: TableOptions,
    ) -> None:
        self._driver, self._reader, self._keyboard, self._knowledge = driver, reader, keyboard, knowledge
        self._site, self._rules, self._timeouts, self._accept = site, rules, config.timeouts, config.consent == "accept"
        self._ask = options.notify if options.person_is_there else None
        self._may_type = self._may_escape = options.may_press_keys
        self._search: Iterator[float] | None = None
        self._search_resumes = 0.0
        self.overlays_met: set[str] = set()
        self.controls_clicked: list[str] = []
        """On overlays that no rule describes."""
        self._errand: _Errand | None = None
        self._reloads: set[str] = set()
        self._menu_clicks = self._clearings = self._tries_under_cover = 0
        self._overlay_stands = False
        self._kind: type[State] = Loading
        self._look = reader.look
        self._times = dict.fromkeys(("opened", "kind", "look", "progress", "cleared", "strays", "frame"), driver.now())

    @property
    def person_has_the_page(self) -> bool:
        return self._errand is not None

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    @property
    def cover_is_harmless(self) -> bool:
        return self._tries_under_cover >= _TRIES_UNDER_COVER

    def notice(self, state: State) -> None:
        """Keep track of how long things have been as they are. It is called after every look."""
        look = self._reader.look
        self.overlays_met.update(look.seen)
        if type(state) is not self._kind:
            self._kind = type(state)
            self._mark("kind")
        if look != self._look:
            self._look = look
            self._mark("look")
        if isinstance(state, Ready | Revealing):
            self._mark("progress")
        if not look.covered:
            self._tries_under_cover = 0

    def succeeded(self, need: Need) -> None:
        self._errand = self._search = None
        if need is Need.KEYS:
            self._clearings, self._overlay_stands = 0, False

    def attend(self, trouble: Trouble) -> bool:
        """Apply the first remedy that suits, and say whether there was one. The last gives up."""
        remedies: list[Callable[[Trouble], bool]] = [
            self._leave_it_to_the_person,
            self._stop_at_a_wall,
            self._give_up_when_overdue,
            self._leave_a_known_overlay,
            self._follow_the_menu,
            self._close_strays,
            self._allow_any_spelling,
            self._go_on_asking,
            self._leave_an_unknown_overlay,
            self._start_a_game,
            self._enter_a_frame,
            self._follow_resized_boards,
            self._ask_the_page,
            self._try_screenshots,
            self._reload_a_broken_reveal,
            self._reload_a_locked_game,
            self._read_by_eye,
        ]
        allowed = {Need.NOTHING: [], Need.TIDINESS: [self._leave_a_known_overlay]}.get(trouble.need, remedies)
        return any(remedy(trouble) for remedy in allowed)

    def reload(self, reason: str) -> bool:
        """Load the page again, once for each reason."""
        if reason in self._reloads:
            return False
        self._reloads.add(reason)
        self._driver.note(f"{reason}; reloading")
        self._driver.reload()
        self._mark("opened", "kind", "look", "progress")
        return True

    # The remedies

    def _leave_it_to_the_person(self, trouble: Trouble) -> bool:
        if self._errand is None:
            return False
        if self._errand.done(trouble):
            self._errand = None
            self._mark("kind", "look", "progress")
        elif self._driver.now() > self._errand.until:
            raise self._errand.failure
        return True

    def _stop_at_a_wall(self, trouble: Trouble) -> bool:
        # A challenge may sit unused in a corner of a working page, so one beside a board counts only once stuck.
        if isinstance(trouble.state, Wall):
            kind: str | None = trouble.state.kind
        else:
            kind = self._reader.read_text().wall if self._clearing_is_due(trouble) else None
        if kind is None:
            return False
        if self._ask is None or kind not in complaints.PLEASE_PASS:
            raise complaints.nobody_to_pass(kind)
        failure = complaints.nobody_came(kind, self._timeouts.person)
        return self._send_for_the_person(
            complaints.PLEASE_PASS[kind], lambda _: self._reader.read_text().wall != kind, failure
        )

    def _give_up_when_overdue(self, trouble: Trouble) -> bool:
        state, look = trouble.state, self._reader.look
        hopeless = isinstance(state, Unreadable) and self._since("kind") > _UNREADABLE_SECONDS and not self._search
        if not (trouble.overdue or hopeless):
            return False
        failure = complaints.Plight(
            state,
            look,
            self._driver.sights(),
            self._rules,
            self._knowledge,
            self._keyboard.garbled,
            self._overlay_stands,
            self._timeouts.load if self._driver.cut_short else None,
        ).error(trouble.overdue)
        if self._ask is None or not (isinstance(state, Covered | Ready) or self._overlay_stands):
            raise failure

        def helped(now: Trouble) -> bool:
            uncovered = look.covered and not self._reader.look.covered
            return uncovered or type(now.state) is not type(state) or boards_in(now.state) != boards_in(state)

        return self._send_for_the_person(complaints.PLEASE_CLEAR, helped, failure)

    def _leave_a_known_overlay(self, _: Trouble) -> bool:
        for name in self._reader.look.offered:
            if self._driver.click(self._site.overlays[name].control):
                self._driver.note(f"cleared the overlay {name}")
                self.overlays_met.add(name)
                self._mark("progress")
                return True
        return False

    def _follow_the_menu(self, trouble: Trouble) -> bool:
        route = re.sub(r"^.*[#/]|\?.*", "", self._site.modes.get(self._rules.mode, ""))
        # A page that is merely slow may show the same link, and following it for ever would keep it from loading.
        due = not self._reader.look.shows_game and self._menu_clicks < 2 and self._since("opened") > 1
        if not (due and route and self._site.menu_link):
            return False
        if followed := self._driver.click(self._site.menu_link.replace("{route}", route)):
            self._driver.note("followed the menu's link")
            self._menu_clicks += 1
            self.overlays_met.add("menu")
            self._mark("progress")
        return followed

    def _close_strays(self, _: Trouble) -> bool:
        """Behind another tab, a page's animations stand still."""
        if self._since("strays") > _STRAYS_EVERY:
            self._driver.close_strays()
            self._mark("strays")
        return False

    def _allow_any_spelling(self, trouble: Trouble) -> bool:
        """A home-made game in English may draw on a larger dictionary than ours, names and all."""
        knowledge, due = self._knowledge, trouble.state == Unreadable(NO_WORD_FITS) and self._stalled
        if allowed := due and knowledge.unnamed and not (knowledge.has_more_words or self._driver.sights().language):
            self._driver.note("no known word fits; allowing any spelling")
            knowledge.has_more_words = True
        return allowed

    def _leave_an_unknown_overlay(self, trouble: Trouble) -> bool:
        """Escape and the overlay's own control by turns, so that Escape always gets the first try."""
        if not self._clearing_is_due(trouble):
            return False
        self._clearings += 1
        self._tries_under_cover += self._reader.look.covered
        if self._clearings % 2 and self._may_escape:
            self._driver.note("something is in the way; pressing Escape")
            self._driver.press(ESCAPE)
        else:
            tried = self._driver.dismiss(accept=self._accept, vendors=self._site.consent_dialogs)
            if tried.refusing:  # Its next step comes without an Escape, and its cover is not harmless.
                self._clearings, self._tries_under_cover = 1, 0
            if tried.must_consent:
                return self._leave_consent_to_the_person()
            self._overlay_stands = tried.overlay and not tried.clicked
            if tried.clicked:
                self._driver.note(f"clicked {tried.clicked!r} on an unknown overlay")
                self.controls_clicked.append(tried.clicked)
                self._knowledge.searched, self._search_resumes = False, 0
        self._mark("cleared")
        return True

    def _start_a_game(self, trouble: Trouble) -> bool:
        """A page may deal only when asked. Once a board has been read, that button would throw the game away."""
        knowledge, is_blank = self._knowledge, isinstance(trouble.state, Loading) and not self._reader.has_read
        in_vain = is_blank and knowledge.searched and not knowledge.found_boards
        if started := in_vain and self._driver.start_game():
            self._driver.note("clicked a button to start the game")
            self._knowledge.searched, self._search_resumes = False, 0
        return started

    def _enter_a_frame(self, trouble: Trouble) -> bool:
        """A publisher's page may only hold the game. Each frame gets a search before the next is tried."""
        turn_is_over = (
            not self._may_type
            or self._reader.choice == "layout"
            or self._knowledge.searched
            or self._times["frame"] == self._times["opened"]
        )
        if not (
            isinstance(trouble.state, Loading)
            and self._stalled
            and turn_is_over
            and self._since("frame") > _FRAME_EVERY
        ):
            return False
        self._mark("frame")
        if host := self._driver.enter_frame():
            self._driver.note(f"looking for the game in a frame from {host}")
            self._knowledge.searched, self._search_resumes = False, self._driver.now() + _STALLED_AFTER
        return bool(host)

    def _follow_resized_boards(self, trouble: Trouble) -> bool:
        """Boards may grow as others are solved. The last word shows where they are now, and nothing need be typed."""
        known, word = self._knowledge.geometry, self._knowledge.entered
        lost = known and known.pitch and not self._reader.look.grids and self._since("look") > _UNCOVER_EVERY
        if known and lost and word and not self._knowledge.pixels and (found := self._driver.find_letters(word)):
            self._driver.note("the boards have changed their size")
            self._knowledge.geometry = known.model_copy(update=found.model_dump(include={"pitch", "x", "y"}))
            self._mark("look")
        return False

    def _try_screenshots(self, trouble: Trouble) -> bool:
        """The markup showed the letters as they were typed, and makes no sense now that a word has been played."""
        reader, knowledge, state = self._reader, self._knowledge, trouble.state
        senseless = isinstance(state, Unreadable | Revealing) and state != Unreadable(NO_WORD_FITS)
        stuck = (senseless and self._since("look") > _FROZEN_SECONDS) or self._keys_are_useless(trouble)
        allowed = (
            reader.choice == "auto" and reader.by_eye and knowledge.way is not Way.BOX and not self._rules.sequence
        )
        if not (stuck and allowed and knowledge.entered) or knowledge.pixels or "screenshots" in knowledge.tried:
            return False
        guesses = [row.guess for row in reader.history]
        knowledge.stored = [[*guesses, knowledge.entered]]
        self._search = search(self._driver, self._keyboard, knowledge, markup=False, pixels=True)
        return True

    def _ask_the_page(self, trouble: Trouble) -> bool:
        """Begin a search for the boards, if they were never read or typing shows nothing on them."""
        reader, state = self._reader, trouble.state
        if not self._may_type or reader.choice == "layout" or self._driver.now() < self._search_resumes:
            return False
        if self._stalled and self._clearings % 2:  # After Escape, an overlay's own control gets its try first.
            return False
        if self._knowledge.pixels or (self._knowledge.found_boards and not isinstance(state, Loading)):
            return False
        if isinstance(state, Ready):
            due = reader.by_eye and not reader.history and self._keyboard.futile >= 3 and not self._knowledge.searched
        else:
            patience = _UNCOVER_EVERY if reader.by_eye else _SEARCH_AFTER
            due = (
                not (isinstance(state, Covered) or reader.has_read or reader.layout) and self._since("kind") > patience
            )
        if due:
            readable = {"markup": reader.choice != "pixels", "pixels": reader.choice in ("auto", "pixels")}
            self._search = search(self._driver, self._keyboard, self._knowledge, **readable)
        return due

    def _go_on_asking(self, trouble: Trouble) -> bool:
        """A search has the keyboard to itself until it ends, or until something covers the boards."""
        now = self._driver.now()
        if self._search and isinstance(trouble.state, Covered):
            self._search, self._knowledge.way = None, Way.KEYS
        if self._search and now >= self._search_resumes:
            pause = next(self._search, None)
            self._search_resumes = self._driver.now() + (_SEARCH_AFTER if pause is None else pause)
            if pause is None:
                self._search = None
                self._keyboard.rest()
                self._mark("kind")
                if self._knowledge.found_boards:
                    self._mark("progress")
        return self._search is not None

    def _reload_a_broken_reveal(self, trouble: Trouble) -> bool:
        """Have the page draw its saved game afresh. Only the known builds are known to save theirs."""
        frozen = isinstance(trouble.state, Revealing) and self._since("look") > _FROZEN_SECONDS
        return frozen and self._reader.layout is not None and self.reload("the tiles stopped half turned")

    def _reload_a_locked_game(self, trouble: Trouble) -> bool:
        """Escape can hide a dialog and leave the game locked. Before the first guess a reload costs nothing."""
        if not (self._keys_are_useless(trouble) and self._may_escape) or self._reader.history:
            return False
        self._may_escape = False  # This time, dialogs are left by their own controls.
        return self.reload("keys have no effect")

    def _read_by_eye(self, trouble: Trouble) -> bool:
        """Perhaps the keys do work, or the tiles have settled, and the layout fails to see it."""
        look = self._reader.look
        unsettled = trouble.state == Revealing() and not look.busy and self._since("kind") > self._timeouts.board / 2
        if look.boards and (unsettled or (self._keys_are_useless(trouble) and self._since("opened") > _STALLED_AFTER)):
            self._reader.fall_back()
        return False

    # What the remedies share

    def _clearing_is_due(self, trouble: Trouble) -> bool:
        state = trouble.state
        if trouble.need is Need.KEYS and isinstance(state, Covered) and state.beneath and not state.name:
            return self._since("cleared") > _UNCOVER_EVERY and not (self._reader.look.inert and not self._stalled)
        # A missing board may be behind an unknown screen, and a known overlay may have lost its control.
        return (self._stalled or self._keyboard.futile >= 2) and self._since("cleared") > _CLEAR_EVERY

    @property
    def _stalled(self) -> bool:
        return self._since("progress") > _STALLED_AFTER

    def _keys_are_useless(self, trouble: Trouble) -> bool:
        useless = self._keyboard.futile >= 2 * TRIES_PER_KEYBOARD
        return useless and isinstance(trouble.state, Ready) and not self._reader.look.covered

    def _leave_consent_to_the_person(self) -> bool:
        if self._ask is None:
            raise complaints.nobody_to_pass("consent")
        look, failure = self._reader.look, complaints.nobody_came("consent_notice", self._timeouts.person)
        return self._send_for_the_person(complaints.PLEASE_CONSENT, lambda _: self._reader.look != look, failure)

    def _send_for_the_person(self, request: str, done: Callable[[Trouble], bool], failure: Exception) -> bool:
        assert self._ask
        self._errand = _Errand(done, self._driver.now() + self._timeouts.person, failure)
        self._ask(request)
        return True

    def _mark(self, *moments: str) -> None:
        self._times |= dict.fromkeys(moments, self._driver.now())

    def _since(self, moment: str) -> float:
        return self._driver.now() - self._times[moment]
