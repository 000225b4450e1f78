"""Getting past what stands between the bot and the game. Each test is followed by the action that it is for."""

from collections.abc import Callable

from autordle.bot.page import routes
from autordle.bot.page.look import Dismissal, Look
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.remedies.person import Person
from autordle.bot.page.situation import Need, Situation
from autordle.bot.page.state import Covered

_CLEAR_EVERY = 0.6
_UNCOVER_EVERY = 0.3
_STRAYS_EVERY = 1.0
_MENU_CLICKS = 2
"""A page that is merely slow may show the same link, and following it for ever would keep it from loading."""
_TRIES_UNDER_COVER = 8
"""After this many, whatever lies over the boards is taken to let keys through."""


class Overlays:
    """`on_change` is called when a click may have uncovered the game."""

    def __init__(self, page: Page, person: Person, on_change: Callable[[], None]) -> None:
        self._page, self._person, self._on_change = page, person, on_change
        self._mouse, self._clock = page.driver.mouse, page.driver.clock
        self._menu_link = routes.menu_link(page.site, page.rules)
        self.met: set[str] = set()
        """The known overlays that have been seen."""
        self.clicked: list[str] = []
        """The controls of unknown ones."""
        self.last_try = Dismissal()
        """What came of the last try to click a way out of an unknown overlay."""
        self.may_escape = page.options.may_press_keys
        self.control_is_next = False
        """Escape has had its try, or would do harm, so an overlay's own control gets the next."""
        self._menu_clicks = self._tries_under_cover = 0
        self._cleared = self._strays_closed = self._clock.now()

    @property
    def cover_is_harmless(self) -> bool:
        return self._tries_under_cover >= _TRIES_UNDER_COVER

    def notice(self, look: Look) -> None:
        self.met.update(look.seen)
        if not look.covered:
            self._tries_under_cover = 0

    def keys_got_through(self) -> None:
        self.control_is_next, self.last_try = False, Dismissal()

    def known_one_is_offered(self, seen: Situation) -> bool:
        return bool(seen.look.offered)

    def leave_a_known_one(self, seen: Situation) -> bool:
        for name in seen.look.offered:
            if self._mouse.click(self._page.site.overlays[name].control):
                return self._left(name, f"cleared the overlay {name}")
        return False

    def may_be_at_the_menu(self, seen: Situation) -> bool:
        is_due = not seen.look.shows_game and self._menu_clicks < _MENU_CLICKS and seen.ages.page > 1
        return is_due and bool(self._menu_link)

    def follow_the_menu(self, _: Situation) -> bool:
        if not self._mouse.click(str(self._menu_link)):
            return False
        self._menu_clicks += 1
        return self._left("menu", "followed the menu's link")

    def strays_are_due(self, seen: Situation) -> bool:
        """Behind another tab, a page's animations stand still."""
        return seen.ages.now - self._strays_closed > _STRAYS_EVERY

    def close_popups(self, seen: Situation) -> bool:
        self._strays_closed = seen.ages.now
        return self._page.driver.window.close_popups()

    def something_is_in_the_way(self, seen: Situation) -> bool:
        state, waited = seen.state, seen.ages.now - self._cleared
        if seen.need is Need.KEYS and isinstance(state, Covered) and state.beneath and not state.name:
            return waited > _UNCOVER_EVERY and (seen.is_stalled or not seen.look.inert)
        # A missing board may be behind an unknown screen, and a known overlay may have lost its control.
        return seen.is_blocked and waited > _CLEAR_EVERY

    def leave_an_unknown_one(self, seen: Situation) -> bool:
        """Escape and the overlay's own control by turns."""
        if seen.look.covered:
            self._tries_under_cover += 1
        if self.may_escape and not self.control_is_next:
            self._clock.note("something is in the way; pressing Escape")
            self._page.driver.keys.escape()
            self.control_is_next = True
        else:
            self._click_a_way_out(seen)
        self._cleared = self._clock.now()
        return True

    def _click_a_way_out(self, seen: Situation) -> None:
        tried = self.last_try = self._mouse.dismiss(accept=self._page.config.consent == "accept")
        self.control_is_next = tried.refusing
        if tried.refusing or tried.offers_choice:  # The bot does not play on beneath a question.
            self._tries_under_cover = 0
        if tried.must_consent:
            self._person.ask_about_consent(seen)
        elif tried.clicked:
            self._clock.note(f"clicked {tried.clicked!r} on an unknown overlay")
            self.clicked.append(tried.clicked)
            self._on_change()

    def _left(self, name: str, note: str) -> bool:
        self._clock.note(note)
        self.met.add(name)
        self._page.timeline.mark("progress")
        return True
