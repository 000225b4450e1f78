"""One Chromium for all the tests of a worker, as starting one costs more than most games."""

import os
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest import mock
from urllib.parse import urlsplit

from rig import THRIFTY, configure

from autordle.bot.browser.drivers import find_driver
from autordle.bot.browser.launch import running_browser
from autordle.bot.browser.tab import Tab
from autordle.bot.page.driver import Address
from autordle.bot.play import session


@cache
def usual_browser():
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, AUTORDLE_HOME=home):
        return configure().browser


def is_own(browser):
    """Whether a test has set up a browser of its own."""
    usual = usual_browser()
    return browser.profile or browser.attach or (browser.binary, browser.driver) != (usual.binary, usual.driver)


class SharedBrowser:
    def __init__(self):
        self.cleanup, self._origins = ExitStack(), set()
        self._driver = self.on_loan = None

    @contextmanager
    def lent(self):
        """The driver, on a blank tab. What its pages stored is forgotten afterwards."""
        driver = self._driver or self._start()
        self.on_loan, self._driver = driver, None  # A browser that fails below is not lent again.
        try:
            yield driver
        finally:
            Tab(driver).switch_to_new_tab(keep_old=True)
            for handle in set(driver.window_handles) - {driver.current_window_handle}:
                driver.execute_cdp_cmd("Target.closeTarget", {"targetId": handle})
            while self._origins:
                origin = self._origins.pop()
                driver.execute_cdp_cmd(
                    "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"}
                )
            self._driver = driver

    def find_driver(self, browser, config, notify):
        """Stands in for `drivers.find_driver`, which runs the browser and its driver to compare their versions."""
        return find_driver(browser, config, notify) if is_own(config.browser) else config.browser.driver

    @contextmanager
    def running_browser(self, browser, driver_path, options, config, record):
        """Stands in for `launch.running_browser`, except where a test has set up a browser of its own."""
        own = is_own(config.browser)
        with running_browser(browser, driver_path, options, config, record) if own else self.lent() as driver:
            driver.set_page_load_timeout(config.timeouts.load)
            yield driver

    def _start(self):
        home = self.cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        with (
            mock.patch.dict(os.environ, AUTORDLE_HOME=home),
            mock.patch.multiple(session, find_driver=find_driver, running_browser=running_browser),
        ):
            own = session.Session(configure(browser={"arguments": THRIFTY}), print)
            self.cleanup.callback(own.close)
            driver = own.page(Address("about:blank", local=True)).window.tab.driver
        get = driver.get

        def noting_origins(url):
            if url.startswith("http"):
                self._origins.add(f"http://{urlsplit(url).netloc}")
            get(url)

        driver.get = noting_origins
        return driver
