"""The remedies that reload the page. Each test below is followed by the action that it calls for."""

from autordle.bot.page.remedies.overlays import Overlays
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.situation import FROZEN_SECONDS, Situation
from autordle.bot.page.state import Revealing


class Reloads:
    """Reloads a page that is stuck, at most once for each reason."""

    def __init__(self, page: Page, overlays: Overlays) -> None:
        self._page, self._overlays = page, overlays
        self._reasons: set[str] = set()

    def once(self, reason: str) -> bool:
        """Reload the page unless it has been reloaded for this reason before. Return whether it was reloaded now."""
        if reason in self._reasons:
            return False
        self._reasons.add(reason)
        self._page.driver.clock.note(f"{reason}; reloading")
        self._page.driver.window.reload()
        self._page.timeline.restart()
        return True

    def reveal_is_frozen(self, seen: Situation) -> bool:
        """Return whether the tiles froze during a reveal, on a page that a layout fits.

        Only such pages are known to save their game. On any other, a reload might lose it.
        """
        return isinstance(seen.state, Revealing) and seen.ages.look > FROZEN_SECONDS and bool(seen.look.layout)

    def redraw(self, _: Situation) -> bool:
        return self.once("the tiles stopped half turned")

    def game_ignores_keys(self, seen: Situation) -> bool:
        """Return whether the game ignores all keys, perhaps because Escape hid a dialog without really closing it.

        This applies only before the first guess, when a reload loses nothing.
        """
        return seen.all_keys_ignored and self._overlays.may_escape and not seen.history

    def reload_without_escape(self, _: Situation) -> bool:
        """Reload the page, and from now on close dialogs by their own controls instead of Escape."""
        self._overlays.may_escape = False
        return self.once("keys have no effect")
