"""Implements the protocols of `driver.py` for a page in a real browser."""

import time

from autordle.bot.browser.tab import Tab
from autordle.bot.page.clock import SteadyClock
from autordle.bot.page.driver import Driver
from autordle.bot.page.live.documents import Documents
from autordle.bot.page.live.eyes import LiveEyes
from autordle.bot.page.live.keys import LiveKeys
from autordle.bot.page.live.mouse import LiveMouse
from autordle.bot.page.live.screen import LiveScreen


class LiveClock:
    """Tells the real time, and writes log lines to the tab's notes."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def note(self, text: str) -> None:
        self._tab.note(text)


def live_driver(tab: Tab) -> Driver:
    clock = SteadyClock(LiveClock(tab))
    page = Documents(tab, clock.now)
    return Driver(clock, LiveEyes(page), LiveKeys(page), LiveMouse(page), page, LiveScreen(page))
