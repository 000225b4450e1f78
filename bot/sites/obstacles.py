"""Getting past what no rule describes. `obstacles.js` decides which controls may be clicked."""

import logging

from autordle.bot.browser.tab import ESCAPE
from autordle.bot.sites.page import Page

log = logging.getLogger(__name__)


class Obstacles:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.may_press_escape = True
        self.overlay_stands = False
        """The last attempt left something in the middle of the page."""
        self.cleared: list[str] = []
        self._attempts = 0

    def clear(self) -> None:
        """One attempt: Escape and the overlay's own control by turns, so that Escape always gets the first."""
        page = self._page
        page.tab.close_strays()
        self._attempts += 1
        if self._attempts % 2 and self.may_press_escape:
            log.info("something is in the way; pressing Escape")
            page.call("focus")
            page.tab.press(ESCAPE)
            return
        found = page.call("dismiss", inFrame=False) or {}
        self.overlay_stands, clicked = bool(found.get("overlay")), found.get("clicked")
        for frame in found.get("frames", []):
            with page.tab.inside(frame) as entered:
                if entered and not clicked:
                    clicked = (page.call("dismiss", inFrame=True) or {}).get("clicked")
        if clicked:
            log.info("clicked %r on an unknown overlay", clicked)
            self.cleared.append(str(clicked))

    def passed(self) -> None:
        self._attempts, self.overlay_stands = 0, False
