"""A driver to suit the browser: the configured one, an installed one, webdriver-manager's, Selenium Manager's."""

import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from autordle.bot import paths
from autordle.bot.browser.discovery import Browser, browser_name, installed_browser, version_of
from autordle.bot.browser.processes import stop_tree
from autordle.bot.errors import BrowserError
from autordle.configs.schema import BrowserName, Config

log = logging.getLogger(__name__)

# The driver's command, and Selenium's environment variable for it.
_DRIVERS: dict[BrowserName, tuple[str, str]] = {
    "chrome": ("chromedriver", "SE_CHROMEDRIVER"),
    "chromium": ("chromedriver", "SE_CHROMEDRIVER"),
    "edge": ("msedgedriver", "SE_EDGEDRIVER"),
    "firefox": ("geckodriver", "SE_GECKODRIVER"),
}
_SNAP_DRIVERS = {"chromium": "/snap/bin/chromium.chromedriver", "firefox": "/snap/bin/geckodriver"}


def find_browser(config: Config, notify: Callable[[str], None]) -> Browser:
    """An installed browser, or else Selenium Manager's download of one."""
    if browser := installed_browser(config.browser):
        return browser
    wanted, name = config.browser.name, browser_name(config.browser)
    if config.browser.download:
        notify(f"No browser is installed, so Selenium Manager is getting {name.title()} for the bot's own use.")
        if binary := download(config, "selenium-browser", name):
            return Browser(name, binary)
    names = "Chrome, Chromium, Edge or Firefox" if wanted == "auto" else wanted.title()
    raise BrowserError(f"No browser was found; install {names}, or set browser.binary in the config.")


def find_driver(browser: Browser, config: Config, notify: Callable[[str], None]) -> Path:
    command = _DRIVERS[browser.name][0]
    if configured := config.browser.driver:
        if fault := _fault(configured, browser):
            raise BrowserError(f"{fault}; point browser.driver at a matching {command}, or remove that key.")
        return configured
    faults = []
    for driver in _candidates(browser, config, notify):
        if not (fault := _fault(driver, browser)):
            return driver
        faults.append(fault)
    cause = faults[0] if faults else f"No {command} was found"
    tried = " and none could be downloaded" if config.browser.download else ""
    raise BrowserError(
        f"{cause}{tried}; install the {command} for {browser.name.title()} {browser.version or ''}".rstrip()
        + ", or set browser.driver in the config."
    )


def _candidates(browser: Browser, config: Config, notify: Callable[[str], None]) -> Iterator[Path]:
    command, variable = _DRIVERS[browser.name]
    folders = [str(browser.binary.parent)] * browser.binary.is_absolute() + os.get_exec_path()
    installed = [os.environ.get(variable), _SNAP_DRIVERS.get(browser.name) if browser.is_snap else None]
    installed += [shutil.which(command, path=folder) for folder in folders]
    yield from (Path(driver) for driver in dict.fromkeys(installed) if driver)
    if config.browser.download:
        notify(f"No matching {command} is installed, so one is being downloaded or taken from the cache.")
        for source in ("webdriver-manager", "selenium-driver"):
            if driver := download(config, source, browser.name, str(browser.binary), browser.version or ""):
                yield driver


def _fault(driver: Path, browser: Browser) -> str | None:
    """Why `driver` cannot drive `browser`. Running it also unmasks a download for another processor."""
    version = version_of(driver)
    if version is None:
        return f"The driver {driver} does not run"
    if browser.name != "firefox" and browser.version and version.split(".")[0] != browser.version.split(".")[0]:
        return f"The driver {driver} is version {version} but {browser.name.title()} is {browser.version}"
    return None


def download(config: Config, source: str, *arguments: str) -> Path | None:
    """Run `downloader.py` in a process of its own, as neither library has a dependable timeout."""
    cache = paths.cache_folder() / "downloads"
    cache.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "autordle.bot.browser.downloader", source, *arguments]
    with subprocess.Popen(command, cwd=cache, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        try:
            output, errors = child.communicate(timeout=config.timeouts.download)
        except subprocess.TimeoutExpired:
            output, errors = "", "timed out"
        finally:
            if child.returncode is None:
                stop_tree(child.pid)
    log.debug("%s said: %s %s", source, output, errors)
    return Path(output.splitlines()[-1]) if child.returncode == 0 and output.strip() else None
