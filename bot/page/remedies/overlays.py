"""The remedies for overlays, menus and pop-up tabs. Each test below is followed by the action that it calls for."""

from collections.abc import Callable

from autordle.bot.page import routes
from autordle.bot.page.look import Dismissal, Look
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.remedies.person import PersonsHelp
from autordle.bot.page.situation import Need, Situation
from autordle.bot.page.state import Covered

_CLEAR_EVERY = 0.6
_UNCOVER_EVERY = 0.3
_POPUPS_EVERY = 1.0
_MAX_MENU_CLICKS = 2
"""The most clicks on the menu's link. A slow page may keep showing it, and endless clicks would stop it loading."""
_MAX_TRIES_UNDER_COVER = 8
"""After this many attempts to close an overlay that covers the boards, the bot tries to play under it."""


class Overlays:
    """Clears whatever stands between the bot and the game. An overlay is known if the site's config describes it.

    `on_change` is called after a click on an unknown overlay, since that may have uncovered the game.
    """

    def __init__(self, page: Page, person: PersonsHelp, on_change: Callable[[], None]) -> None:
        self._page, self._person, self._on_change = page, person, on_change
        self._mouse, self._clock = page.driver.mouse, page.driver.clock
        self._menu_link = routes.menu_link(page.site, page.rules)
        self.met: set[str] = set()
        """The names of the known overlays that have been seen, and "menu" if the menu's link was followed."""
        self.clicked: list[str] = []
        """The labels of the controls that were clicked on unknown overlays."""
        self.last_try = Dismissal()
        """The result of the last attempt to leave an unknown overlay by a click."""
        self.may_escape = page.options.may_press_keys
        self.click_is_next = False
        """Whether the next attempt is a click, because Escape was just tried or would undo a refusal of consent."""
        self._menu_clicks = self._tries_under_cover = 0
        self._tried_at = self._popups_closed_at = self._clock.now()

    @property
    def cover_is_harmless(self) -> bool:
        """Whether an overlay has survived so many attempts to close it that it is assumed to let keys through."""
        return self._tries_under_cover >= _MAX_TRIES_UNDER_COVER

    def notice(self, look: Look) -> None:
        """Record the known overlays in a new look, and reset the count of attempts if nothing covers the boards."""
        self.met.update(look.seen)
        if not look.covered:
            self._tries_under_cover = 0

    def keys_got_through(self) -> None:
        """Forget the attempts to leave an overlay, since the game accepts keys again."""
        self.click_is_next, self.last_try = False, Dismissal()

    def can_close_known(self, seen: Situation) -> bool:
        return bool(seen.look.offered)

    def close_known(self, seen: Situation) -> bool:
        """Click the control of the first known overlay that allows it, and return whether there was one."""
        for name in seen.look.offered:
            if self._mouse.click(self._page.site.overlays[name].control):
                return self._note_cleared(name, f"cleared the overlay {name}")
        return False

    def may_be_at_the_menu(self, seen: Situation) -> bool:
        """Return whether the page still shows no game, on a site whose menu has a link to the wanted mode."""
        is_due = not seen.look.shows_game and self._menu_clicks < _MAX_MENU_CLICKS and seen.ages.page > 1
        return is_due and bool(self._menu_link)

    def follow_the_menu(self, _: Situation) -> bool:
        if not self._mouse.click(str(self._menu_link)):
            return False
        self._menu_clicks += 1
        return self._note_cleared("menu", "followed the menu's link")

    def popup_check_is_due(self, seen: Situation) -> bool:
        """Return whether it is time to check for pop-up tabs. A page's animations stop while another tab hides it."""
        return seen.ages.now - self._popups_closed_at > _POPUPS_EVERY

    def close_popups(self, seen: Situation) -> bool:
        self._popups_closed_at = seen.ages.now
        return self._page.driver.window.close_popups()

    def something_is_in_the_way(self, seen: Situation) -> bool:
        """Return whether an unknown overlay may be blocking the game, and the next attempt to leave it is due."""
        state, waited = seen.state, seen.ages.now - self._tried_at
        if seen.need is Need.KEYS and isinstance(state, Covered) and state.beneath and not state.name:
            return waited > _UNCOVER_EVERY and (seen.is_stalled or not seen.look.inert)
        # A missing board may be behind an unknown screen, and a known overlay may have lost its control.
        return seen.is_blocked and waited > _CLEAR_EVERY

    def close_unknown(self, seen: Situation) -> bool:
        """Make one attempt to leave an unknown overlay, alternating between Escape and a click on its controls.

        Return False if nothing could be clicked. On a slow machine this is due at every look, and the later remedies
        would otherwise never run.
        """
        if seen.look.covered:
            self._tries_under_cover += 1
        if self.may_escape and not self.click_is_next:
            self._clock.note("something is in the way; pressing Escape")
            self._page.driver.keys.escape()
            self.click_is_next = True
        else:
            self._click_a_way_out(seen)
        self._tried_at = self._clock.now()
        return self.click_is_next or bool(self.last_try.clicked) or self._person.is_awaited

    def _click_a_way_out(self, seen: Situation) -> None:
        tried = self.last_try = self._mouse.dismiss(accept=self._page.config.consent == "accept")
        self.click_is_next = tried.refusing
        if tried.refusing or tried.offers_choice:  # Never play on under an unanswered question.
            self._tries_under_cover = 0
        if tried.must_consent:
            self._person.ask_about_consent(seen)
        elif tried.clicked:
            self._clock.note(f"clicked {tried.clicked!r} on an unknown overlay")
            self.clicked.append(tried.clicked)
            self._on_change()

    def _note_cleared(self, name: str, note: str) -> bool:
        """Log that the obstacle `name` was cleared, count that as progress, and return True."""
        self._clock.note(note)
        self.met.add(name)
        self._page.timeline.mark("progress")
        return True
