"""The browser that a run plays in: the bot's own, or a WebDriver that the caller lends."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from selenium.webdriver.remote.webdriver import WebDriver

from autordle.bot.browser import viewport
from autordle.bot.browser.discovery import browser_at, has_display
from autordle.bot.browser.disk import detecting_full_disk
from autordle.bot.browser.drivers import find_browser, find_driver
from autordle.bot.browser.launch import DRIVER_ERRORS, attaching_options, options_for, running_browser
from autordle.bot.browser.orphans import close_orphans, recording_processes
from autordle.bot.browser.profiles import locked_profile, profile_name, throwaway_profile
from autordle.bot.browser.tab import Tab, browser_gone_error
from autordle.bot.core.errors import BotError, BrowserError, BrowserGoneError
from autordle.bot.page.driver import Address, Driver
from autordle.bot.page.live import live_driver
from autordle.configs.schema import Config


class Session:
    """The bot's own browser. It is started when it is first needed, and again if it dies."""

    def __init__(self, config: Config, notify: Callable[[str], None]) -> None:
        self._config, self._notify = config, notify
        self.visible = not config.browser.headless and (has_display() or bool(config.browser.attach))
        self.is_the_users = bool(config.browser.attach)
        self._running, self._holding = ExitStack(), ExitStack()
        self._kind: tuple[bool, bool] | None = None
        self._profile: Path | None = None
        """The profile is held until the session closes, so that a restarted browser finds its game again."""
        self._tab: Tab | None = None
        self._failure: BrowserError | None = None

    def profile_for(self, address: Address) -> str:
        """Return the name of the profile that `address` is opened in, or "" for a throwaway profile."""
        return "" if self._is_throwaway(address) else profile_name(self._config.browser)

    def page(self, address: Address, *, same_tab: bool = False, any_browser: bool = False) -> Driver:
        """Return a new tab for the next game, or the same one. With `keep_open`, earlier games stay in their tabs.

        With `any_browser`, a running browser is used even if its profile or its flags were chosen for another address.
        """
        kind = self._kind if any_browser and self._tab and self._kind else (self._is_throwaway(address), address.local)
        if kind != self._kind:
            self.close()
            self._kind = kind
        if self._tab:
            with suppress(BrowserGoneError):
                if not self._tab.crashed:
                    if same_tab:
                        viewport.restore(self._tab.driver)
                        self._tab.clear()  # The last game would stay on show if the next page did not answer.
                    else:
                        self._tab.switch_to_new_tab(keep_old=self.visible and self._config.browser.keep_open)
                        self._tab.emulate_focus()
                    return live_driver(self._tab)
            self._tab = None
            self._running.close()
        if self._failure:
            raise self._failure
        try:
            self._tab = self._start(*kind)
        except BrowserError as error:
            self.close()
            self._kind, self._failure = kind, error  # The next game would only wait for the same failure.
            raise
        return live_driver(self._tab)

    @property
    def stays_open(self) -> bool:
        """Whether there is a window that the person wants to close for themselves."""
        return bool(self._tab) and self.visible and self._config.browser.keep_open and not self.is_the_users

    def wait_until_closed(self) -> None:
        while self._tab and self._tab.is_open():
            time.sleep(0.25)

    def close(self) -> None:
        self._tab = self._profile = self._kind = self._failure = None
        with self._holding:
            self._running.close()

    def _is_throwaway(self, address: Address) -> bool:
        settings = self._config.browser
        return not settings.attach and (bool(address.clock) or not (address.official or settings.profile))

    def _start(self, throwaway: bool, offline: bool) -> Tab:
        """Start the browser, or attach to the user's, and return the tab to play in."""
        config, enter = self._config, self._running.enter_context
        close_orphans(self._notify)
        if address := config.browser.attach:
            browser, profile = browser_at(address, config.browser), None
            options = attaching_options(browser, address)
        else:
            if not (self.visible or config.browser.headless):
                self._notify("There is no display, so the browser runs headless.")
            browser = find_browser(config, self._notify)
            lasting = config.browser.profile or browser.own_profile
            holder = throwaway_profile(browser) if throwaway else locked_profile(lasting)
            with detecting_full_disk(browser.profiles if throwaway else lasting):
                profile = self._profile = self._profile or self._holding.enter_context(holder)
            options = options_for(browser, config, profile, headless=not self.visible, offline=offline)
        driver = find_driver(browser, config, self._notify)
        with detecting_full_disk(profile):
            tab = Tab(
                enter(
                    running_browser(
                        browser, driver, options, config, enter(recording_processes(profile, throwaway=throwaway))
                    )
                )
            )
        if address:
            tab.switch_to_new_tab(keep_old=True)  # The user's own tabs are not ours to use.
        tab.emulate_focus()
        return tab


class Borrowed:
    """The caller's own WebDriver. Games are played in its current tab, and it is left running as it was set up."""

    is_the_users, stays_open = True, False

    def __init__(self, driver: WebDriver, config: Config) -> None:
        self._driver, self._config, self._undo = driver, config, ExitStack()
        self.visible = False

    def profile_for(self, address: Address) -> str:
        return "borrowed" if address.official else ""

    def page(self, address: Address, *, same_tab: bool = False, any_browser: bool = False) -> Driver:
        """Return the caller's current tab, which serves every game."""
        driver = self._driver
        self.close()
        try:
            # Advertisements can keep a page loading for ever, and a driver's own limit is five minutes.
            self._undo.callback(driver.set_page_load_timeout, driver.timeouts.page_load)
            self._undo.callback(viewport.restore, driver)
            driver.set_page_load_timeout(self._config.timeouts.load)
            driver.get("about:blank")  # or an address that differs only after its # would not be loaded
            headless = driver.caps.get("moz:headless") or "Headless" in driver.execute_script(
                "return navigator.userAgent"
            )
            self.visible = not (headless or self._config.browser.headless)
            tab = Tab(driver)
            tab.emulate_focus()
            self._undo.callback(tab.emulate_focus, awake=False)
            page = live_driver(tab)
            self._undo.callback(page.screen.remove_panel)
            return page
        except DRIVER_ERRORS as error:
            raise browser_gone_error(error) from error

    def wait_until_closed(self) -> None:
        """Return at once, since only the caller closes this browser."""

    def close(self) -> None:
        """Undo the bot's changes to the driver's settings and page."""
        with suppress(*DRIVER_ERRORS, BotError):
            self._undo.close()
