"""One browser for a whole command: started when first needed, and again if it dies."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from autordle.bot.browser.discovery import browser_at, has_display
from autordle.bot.browser.drivers import find_browser, find_driver
from autordle.bot.browser.launch import attaching_options, options_for, running
from autordle.bot.browser.orphans import reclaim_orphans, recorded
from autordle.bot.browser.profiles import lasting_profile, throwaway_profile
from autordle.bot.browser.tab import Tab
from autordle.bot.errors import BrowserError, BrowserGoneError
from autordle.configs.schema import Config


class Session:
    """Args:
    throwaway: use a profile that is deleted afterwards, unless the config names one.
    offline: keep the browser away from everything but 127.0.0.1.
    """

    def __init__(
        self, config: Config, notify: Callable[[str], None], *, throwaway: bool = False, offline: bool = False
    ) -> None:
        self.config, self.notify = config, notify
        self.visible = not config.browser.headless and (has_display() or bool(config.browser.attach))
        self._throwaway, self._offline = throwaway and not config.browser.profile, offline
        self._running, self._holding = ExitStack(), ExitStack()
        self._profile: Path | None = None
        """Held until the end, so that a restarted browser finds its game again."""
        self._tab: Tab | None = None
        self._failure: BrowserError | None = None

    def tab(self) -> Tab:
        """The tab to play the next game in. With `keep_open`, earlier games stay in theirs."""
        if self._tab:
            with suppress(BrowserGoneError):
                if not self._tab.crashed:
                    self._tab.renew(keep_old=self.visible and self.config.browser.keep_open)
                    return self._tab
            self._tab = None
            self._running.close()
        if self._failure:
            raise self._failure
        try:
            self._tab = self._start()
        except BrowserError as error:
            self._failure = error  # The next game would only wait for the same failure.
            self.close()
            raise
        return self._tab

    @property
    def keeps_profile(self) -> bool:
        return not self._throwaway

    @property
    def open_tab(self) -> Tab | None:
        return self._tab

    def _start(self) -> Tab:
        config, enter = self.config, self._running.enter_context
        reclaim_orphans(self.notify)
        if address := config.browser.attach:
            browser, profile = browser_at(address, config.browser), None
            options = attaching_options(browser, address)
        else:
            if not (self.visible or config.browser.headless):
                self.notify("There is no display, so the browser runs headless.")
            browser = find_browser(config, self.notify)
            lasting = config.browser.profile or browser.own_profile
            holder = throwaway_profile(browser) if self._throwaway else lasting_profile(lasting)
            profile = self._profile = self._profile or self._holding.enter_context(holder)
            options = options_for(browser, config, profile, headless=not self.visible, offline=self._offline)
        driver = find_driver(browser, config, self.notify)
        tab = Tab(enter(running(browser, driver, options, config, enter(recorded(profile, throwaway=self._throwaway)))))
        if address:
            tab.renew(keep_old=True)  # The user's own tabs are not ours to use.
        return tab

    def close(self) -> None:
        self._tab = self._profile = None
        with self._holding:
            self._running.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close()
