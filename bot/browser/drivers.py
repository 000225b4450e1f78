"""A driver to suit the browser: configured, installed, cached, or from webdriver-manager or Selenium Manager."""

import json
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

from autordle.bot.browser.discovery import Browser, ask_version, browser_name, installed_browser
from autordle.bot.browser.disk import needing_room
from autordle.bot.browser.last_words import last_words
from autordle.bot.browser.processes import NO_WINDOW, stop_tree
from autordle.bot.core import paths
from autordle.bot.core.errors import BrowserError
from autordle.bot.core.text import harmless
from autordle.configs.errors import ExplainedError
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
_DOWNLOADED_BROWSERS = {
    "chrome": ["chrome", "Google Chrome for Testing"],
    "edge": ["msedge", "Microsoft Edge"],
    "firefox": ["firefox"],
}
_DRIVERS_PER_BROWSER = 5
"""How many times as long as a driver a whole browser may take to download."""


class DownloadError(ExplainedError):
    """A download failed. Its cause starts in lower case, because it is quoted inside a `BrowserError`."""


def find_browser(config: Config, notify: Callable[[str], None]) -> Browser:
    """An installed browser, or else Selenium Manager's download of one, which it also keeps up to date."""
    if browser := installed_browser(config.browser):
        return browser
    wanted, name = config.browser.name, browser_name(config.browser)
    cached = _cached(_downloads(), *_DOWNLOADED_BROWSERS[name])
    failure = None
    if config.browser.download:
        if not cached:
            notify(f"No browser is installed, so Selenium Manager is getting {name.title()} for the bot's own use.")
        try:
            seconds = config.timeouts.download * _DRIVERS_PER_BROWSER
            return Browser(name, download(_downloads(), seconds, "selenium-browser", name))
        except DownloadError as error:
            failure = error
    if cached:
        return Browser(name, cached[0])
    names = "Chrome, Chromium, Edge or Firefox" if wanted == "auto" else wanted.title()
    raise _missing("No browser was found", failure, f"install {names}, or set browser.binary in the config")


def find_driver(browser: Browser, config: Config, notify: Callable[[str], None]) -> Path:
    browser.check_it_may_start()
    command = _DRIVERS[browser.name][0]
    if configured := config.browser.driver:
        if fault := _fault(configured, browser):
            raise BrowserError(
                f"The driver {configured} {fault}",
                fix=f"point browser.driver at a matching {command}, or remove that key",
            )
        return configured
    faults = []
    for installed in _installed(browser):
        if not (fault := _fault(installed, browser)):
            return installed
        faults.append(f"The driver {installed} {fault}")
    folder, failures = _folder_for(browser), []
    if driver := _cached_driver(folder, browser):
        return driver
    if config.browser.download:
        notify(f"No matching {command} is installed, so one is being downloaded.")
        for source in ("webdriver-manager", "selenium-driver"):
            try:
                return _download_driver(folder, config.timeouts.download, source, browser)
            except DownloadError as error:
                failures.append(error)
    if driver := _cached_driver(_downloads(), browser):  # A driver for an earlier Firefox is better than none.
        return driver
    title = f"{browser.name.title()} {browser.version or ''}".rstrip()
    raise _missing(
        faults[0] if faults else f"No {command} was found",
        failures[0] if failures else None,
        f"install the {command} for {title}, or set browser.driver in the config",
    )


def _missing(cause: str, failure: DownloadError | None, fix: str) -> BrowserError:
    if failure:
        cause, fix = f"{cause} and none could be downloaded ({harmless(failure.cause)})", f"{failure.fix}, or {fix}"
    return BrowserError(cause, fix=fix)


def _installed(browser: Browser) -> Iterator[Path]:
    command, variable = _DRIVERS[browser.name]
    folders = os.get_exec_path()
    if browser.binary.is_absolute():
        folders.insert(0, str(browser.binary.parent))
    installed = [os.environ.get(variable), _SNAP_DRIVERS.get(browser.name) if browser.is_snap else None]
    installed += [shutil.which(command, path=folder) for folder in folders]
    return (Path(driver) for driver in dict.fromkeys(installed) if driver)


def _downloads() -> Path:
    return paths.cache_folder() / "downloads"


def _folder_for(browser: Browser) -> Path:
    """The folder that holds this browser's downloaded drivers.

    Some drivers cannot be matched to a browser by version. For those the folder changes with each Firefox release, or
    each month if the version is unknown, which causes a fresh download.
    """
    if not browser.version:
        return _downloads() / f"{browser.name}-{date.today():%Y-%m}"
    return _downloads() / f"firefox-{browser.version.split('.')[0]}" if browser.name == "firefox" else _downloads()


def _cached(folder: Path, *names: str) -> list[Path]:
    """The downloaded programs with these names, the latest first."""
    found = [path for path in folder.rglob("*") if path.name.removesuffix(".exe") in names and path.is_file()]
    return sorted(found, key=lambda path: path.parent.stat().st_mtime, reverse=True)


def _cached_driver(folder: Path, browser: Browser) -> Path | None:
    return next((path for path in _cached(folder, _DRIVERS[browser.name][0]) if not _fault(path, browser)), None)


def _download_driver(folder: Path, seconds: float, source: str, browser: Browser) -> Path:
    driver = download(folder, seconds, source, browser.name, str(browser.binary.absolute()), browser.version or "")
    if fault := _fault(driver, browser):
        raise DownloadError(f"the download {driver} {fault}", fix=f"delete {folder} and try again")
    return driver


def _fault(driver: Path, browser: Browser) -> str | None:
    """Why `driver` cannot drive `browser`, in words that follow the driver's name.

    The driver is run to get its version, which also catches one that was built for another processor.
    """
    version, complaint = ask_version(driver)
    if version is None:
        return f"does not run ({words})" if (words := last_words(complaint)) else "does not run"
    if browser.name != "firefox" and browser.version and version.split(".")[0] != browser.version.split(".")[0]:
        return f"is version {version} but {browser.name.title()} is {browser.version}"
    return None


def download(folder: Path, seconds: float, source: str, *arguments: str) -> Path:
    """Run `downloader.py` in a process of its own, as neither library has a dependable timeout."""
    with needing_room(folder):
        folder.mkdir(parents=True, exist_ok=True)
    command, pipe = [sys.executable, "-m", "autordle.bot.browser.downloader", source, *arguments], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=pipe, creationflags=NO_WINDOW) as child:
        try:
            output, errors = child.communicate(timeout=seconds)
        except subprocess.TimeoutExpired as error:
            raise DownloadError(
                f"the download had not finished after {seconds:g} s",
                fix="check the network, or raise timeouts.download",
            ) from error
        finally:
            if child.returncode is None:
                stop_tree(child.pid)
    log.debug("%s said: %s", source, (output + errors).decode(errors="replace"))
    if child.returncode:
        raise DownloadError(f"the downloader ended with code {child.returncode}", fix="run again with --verbose")
    reply = json.loads(output.splitlines()[-1])
    if "failure" in reply:
        cause, fix = reply["failure"]
        raise DownloadError(cause, fix=fix)
    return Path(reply["path"])
