"""Starts a driver and its browser, and makes sure that both have ended afterwards."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chromium.remote_connection import ChromiumRemoteConnection
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.common.service import Service
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.remote.webdriver import WebDriver
from urllib3.exceptions import HTTPError

from autordle.bot.browser.discovery import Browser
from autordle.bot.browser.orphans import ProcessRecord
from autordle.bot.browser.processes import NEW_PROCESS_GROUP, close_browser, stop, tree_of, wait_for
from autordle.bot.browser.start_failures import capture_output, start_error
from autordle.bot.core.signals import uninterrupted
from autordle.configs.schema import Config

log = logging.getLogger(__name__)

DRIVER_ERRORS = (WebDriverException, HTTPError, ConnectionError)
"""The exceptions that Selenium raises when the browser, or the driver itself, fails."""
OFFLINE_ARGUMENTS = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
"""Chromium's flags for staying off the network. Only 127.0.0.1 can be reached."""
_OFFLINE_PREFERENCES = {"network.proxy.type": 0, "network.dns.disabled": True}
_START_ON_A_BLANK_PAGE = {"session.restore_on_startup": 4, "session.startup_urls": ["about:blank"]}
"""Chromium's preferences for skipping its new-tab page, which takes longer to load than a game."""
_QUIT_TIMEOUT_SECONDS = 5


def command_line(browser: Browser, config: Config, profile: Path) -> list[str]:
    """Return the browser's arguments for opening a window on `profile`, with or without a driver."""
    width, height = config.browser.window
    if browser.name == "firefox":
        arguments = ["-profile", str(profile), "-no-remote", f"--width={width}", f"--height={height}"]
    else:
        arguments = [f"--user-data-dir={profile}", f"--window-size={width},{height}", "--no-first-run"]
        # These two flags suppress two first-run dialogs. The second dialog is shown in the EU.
        arguments += ["--no-default-browser-check", "--disable-search-engine-choice-screen"]
        # These two flags stop a browser on Windows from restarting itself, after which its driver would lose it.
        arguments.append("--do-not-de-elevate")
        if browser.name == "edge":
            arguments.append("--edge-skip-compat-layer-relaunch")
        # Drivers always set these two flags, so a window with no driver must too: cookies saved under one key store
        # cannot be read under another.
        arguments += ["--password-store=basic", "--use-mock-keychain"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            arguments.append("--no-sandbox")  # Chromium will not start as root with its sandbox.
    return arguments + config.browser.arguments


def options_for(browser: Browser, config: Config, profile: Path, *, headless: bool, offline: bool) -> ArgOptions:
    """Return Selenium's options for starting `browser` on `profile`.

    `offline` keeps the browser off the network, except for Firefox on a profile that the user has named.
    """
    options = _blank_options(browser)
    arguments = command_line(browser, config, profile)
    if isinstance(options, webdriver.FirefoxOptions):
        arguments += ["-headless"] if headless else []
        options.enable_bidi = True  # `Tab.set_date` needs BiDi.
        # Preferences stay in a profile after the run, so only a throwaway profile gets these.
        if offline and not config.browser.profile:
            for name, value in _OFFLINE_PREFERENCES.items():
                options.set_preference(name, value)
    else:
        options.add_experimental_option("prefs", _START_ON_A_BLANK_PAGE)
        arguments += [*(["--headless=new"] if headless else []), *(OFFLINE_ARGUMENTS if offline else [])]
    if not browser.is_snap:  # A snap's own driver finds the real program behind the launcher.
        options.binary_location = str(browser.binary)
    for argument in arguments:
        options.add_argument(argument)
    return options


def attaching_options(browser: Browser, address: str) -> ArgOptions:
    """Return Selenium's options for attaching to a running browser whose debugging port is at `address`."""
    options = webdriver.EdgeOptions() if browser.name == "edge" else webdriver.ChromeOptions()
    options.debugger_address = address
    return options


def _blank_options(
    browser: Browser,
) -> webdriver.ChromeOptions | webdriver.EdgeOptions | webdriver.FirefoxOptions:
    if browser.name == "firefox":
        return webdriver.FirefoxOptions()
    return webdriver.EdgeOptions() if browser.name == "edge" else webdriver.ChromeOptions()


@contextmanager
def running_browser(
    browser: Browser, driver_path: Path, options: ArgOptions, config: Config, record: ProcessRecord
) -> Iterator[WebDriver]:
    """Start the driver and browser, yield the `WebDriver`, and shut both down when the block ends.

    A browser that was attached to stays open. The started processes are added to `record`. Raise `BrowserError` if the
    browser does not start.
    """
    with capture_output() as output:
        service, driver = _driver_service(browser, driver_path, record, output.pipe), None
        try:
            try:
                with uninterrupted():
                    service.start()
                driver = _connect(browser, service, options, config)
                if not config.browser.attach:
                    record.add(int(driver.caps.get("goog:processID") or driver.caps.get("moz:processID") or -1))
            except (*DRIVER_ERRORS, OSError) as error:
                failure = error
            else:
                yield driver
                return
        finally:
            with uninterrupted():
                _shut_down(service, driver, record)
        raise start_error(browser.name, f"did not start ({error_summary(failure)})", output.text()) from failure


def error_summary(error: Exception) -> str:
    """Return the first line of a Selenium error, shortened, without its stack trace or its pointers to other help."""
    text = (error.msg if isinstance(error, WebDriverException) else str(error)) or type(error).__name__
    return (
        text.strip().partition("\n")[0].partition("; For documentation")[0].partition(" Examine ")[0][:160].rstrip(".")
    )


def _driver_service(browser: Browser, driver_path: Path, record: ProcessRecord, output: IO[bytes]) -> Service:
    """Return the Selenium service that will run the driver, print to `output`, and add its process to `record`."""
    service_classes: dict[str, Any] = {"firefox": webdriver.FirefoxService, "edge": webdriver.EdgeService}

    class PidRecordingService(service_classes.get(browser.name, webdriver.ChromeService)):  # type: ignore[misc]
        def assert_process_still_running(self) -> None:
            # This is the first method that Selenium calls once the driver has a process id.
            record.add(self.process.pid)
            super().assert_process_still_running()

    # Without this flag, Chromium's drivers discard what the browser prints.
    arguments = [] if browser.name == "firefox" else ["--enable-chrome-logs"]
    # In a session or group of its own, the browser does not get the terminal's Ctrl-C before we can close it properly.
    own_group = {"start_new_session": True, "creation_flags": NEW_PROCESS_GROUP}
    service = PidRecordingService(service_args=arguments, log_output=output, popen_kw=own_group)
    service.path = str(driver_path)
    return service


def _connect(browser: Browser, service: Service, options: ArgOptions, config: Config) -> WebDriver:
    """Open a WebDriver session on the running driver. This is the step that starts the browser or attaches to it."""
    # Advertisements can keep the load event from ever firing.
    options.page_load_strategy = "eager"
    options.unhandled_prompt_behavior = "dismiss"
    options.timeouts = {
        "pageLoad": int(config.timeouts.load * 1000),
        "script": int(config.timeouts.guess * 1000),
    }
    # With retries, the timeout for a hung driver would pass four times over.
    no_retries = {"init_args_for_pool_manager": {"retries": False}}
    # Otherwise Selenium would send its commands to the driver through the user's proxy.
    no_proxy = Proxy({"proxyType": ProxyType.DIRECT})
    seconds = int(config.timeouts.start) + 1
    client = ClientConfig(service.service_url, proxy=no_proxy, timeout=seconds, init_args_for_pool_manager=no_retries)
    connection: RemoteConnection
    if browser.name == "firefox":
        connection = RemoteConnection(client_config=client)
    else:
        vendor, name = ("ms", "MicrosoftEdge") if browser.name == "edge" else ("goog", "chrome")
        connection = ChromiumRemoteConnection(service.service_url, vendor, name, client_config=client)
    driver = WebDriver(command_executor=connection, options=options)
    client.timeout = int(max(config.timeouts.load, config.timeouts.guess)) + 10
    return driver


def _shut_down(service: Service, driver: WebDriver | None, record: ProcessRecord) -> None:
    """End the driver and the browser that it started: ask them to quit, then kill whatever is left."""
    process = getattr(service, "process", None)
    if process is None:
        return
    processes = list(dict.fromkeys([*tree_of(process.pid), *record.processes()]))
    if driver:
        # Quitting lets the browser save its profile. It runs in a thread with a timeout, in case the browser hangs.
        quit_thread = threading.Thread(target=_quit, args=[driver], daemon=True)
        quit_thread.start()
        quit_thread.join(_QUIT_TIMEOUT_SECONDS)
        for browser in filter(record.is_browser, processes):
            close_browser(browser)
        wait_for([child for child in processes if child.pid != process.pid], 2)
    stop(processes)
    process.wait()
    service.stop()  # The process is gone, so this only closes its pipes.


def _quit(driver: WebDriver) -> None:
    with suppress(*DRIVER_ERRORS):
        driver.quit()
