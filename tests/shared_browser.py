"""One Chromium for all the tests of a worker, as starting one costs more than most games."""

import os
import tempfile
from contextlib import ExitStack, contextmanager
from unittest import mock
from urllib.parse import urlsplit

from fault_matrix import LEAN
from rig import configure

from autordle.bot.browser.launch import OFFLINE_ARGUMENTS, running
from autordle.bot.browser.tab import Tab
from autordle.bot.page.driver import Address
from autordle.bot.play import session

THRIFTY = ["--process-per-site", "--disable-gpu", "--disable-software-rasterizer", "--kiosk"]
"""Fewer processes, and no toolbar to draw."""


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
            Tab(driver).renew(keep_old=True)
            for handle in set(driver.window_handles) - {driver.current_window_handle}:
                driver.execute_cdp_cmd("Target.closeTarget", {"targetId": handle})
            while self._origins:
                origin = self._origins.pop()
                driver.execute_cdp_cmd(
                    "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"}
                )
            self._driver = driver

    @contextmanager
    def running(self, browser, driver_path, options, config, record):
        """Stands in for `launch.running`, except where a test has set up a browser of its own."""
        usual = self._settings().browser
        own = config.browser.profile or config.browser.attach or config.browser.binary != usual.binary
        with running(browser, driver_path, options, config, record) if own else self.lent() as driver:
            driver.set_page_load_timeout(config.timeouts.load)
            yield driver

    def _settings(self):
        with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, AUTORDLE_HOME=home):
            return configure()

    def _start(self):
        home = self.cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        with mock.patch.dict(os.environ, AUTORDLE_HOME=home), mock.patch.object(session, "running", running):
            own = session.Session(configure(browser={"arguments": [*OFFLINE_ARGUMENTS, LEAN, *THRIFTY]}), print)
            self.cleanup.callback(own.close)
            driver = own.page(Address("about:blank", local=True)).window.tab.driver
        get = driver.get

        def noting_origins(url):
            if url.startswith("http"):
                self._origins.add(f"http://{urlsplit(url).netloc}")
            get(url)

        driver.get = noting_origins
        return driver
