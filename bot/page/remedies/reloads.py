"""Loading a page again. Each test is followed by the action that it is for."""

from autordle.bot.page.remedies.overlays import Overlays
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.situation import FROZEN_SECONDS, Situation
from autordle.bot.page.state import Revealing


class Reloads:
    def __init__(self, page: Page, overlays: Overlays) -> None:
        self._page, self._overlays = page, overlays
        self._reasons: set[str] = set()

    def once(self, reason: str) -> bool:
        """Load the page again, unless that has been done for this reason."""
        if reason in self._reasons:
            return False
        self._reasons.add(reason)
        self._page.driver.clock.note(f"{reason}; reloading")
        self._page.driver.window.reload()
        self._page.timeline.restart()
        return True

    def reveal_broke_off(self, seen: Situation) -> bool:
        """Only the known builds are known to save their game, and so to draw it afresh."""
        return isinstance(seen.state, Revealing) and seen.ages.look > FROZEN_SECONDS and bool(seen.look.layout)

    def redraw(self, _: Situation) -> bool:
        return self.once("the tiles stopped half turned")

    def game_is_locked(self, seen: Situation) -> bool:
        """Escape can hide a dialog and leave the game locked. Before the first guess a reload costs nothing."""
        return seen.keys_are_useless and self._overlays.may_escape and not seen.history

    def unlock(self, _: Situation) -> bool:
        self._overlays.may_escape = False  # This time, dialogs are left by their own controls.
        return self.once("keys have no effect")
