"""Finds a browser and a driver that matches it, and downloads either one if it is missing."""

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
from autordle.bot.browser.disk import detecting_full_disk
from autordle.bot.browser.processes import NO_WINDOW, stop_tree
from autordle.bot.browser.start_failures import failure_reason
from autordle.bot.core import paths
from autordle.bot.core.errors import BrowserError
from autordle.bot.core.text import harmless
from autordle.configs.errors import ExplainedError
from autordle.configs.schema import BrowserName, Config

log = logging.getLogger(__name__)

# For each browser: the command of its driver, and Selenium's environment variable for that driver's path.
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
_BROWSER_TIMEOUT_FACTOR = 5
"""The timeout for downloading a whole browser is this many times the timeout for a driver."""


class DownloadError(ExplainedError):
    """A download failed. Its cause starts in lower case, because it is quoted inside a `BrowserError`."""


def find_browser(config: Config, notify: Callable[[str], None]) -> Browser:
    """Return an installed browser, or else one that Selenium Manager downloads and keeps up to date.

    If downloading fails or is turned off, an earlier download is used. Raise `BrowserError` if there is none.
    """
    if browser := installed_browser(config.browser):
        return browser
    wanted, name = config.browser.name, browser_name(config.browser)
    cached = _cached_programs(_downloads_folder(), *_DOWNLOADED_BROWSERS[name])
    failure = None
    if config.browser.download:
        if not cached:
            notify(f"No browser is installed, so Selenium Manager is getting {name.title()} for the bot's own use.")
        try:
            seconds = config.timeouts.download * _BROWSER_TIMEOUT_FACTOR
            return Browser(name, download(_downloads_folder(), seconds, "selenium-browser", name))
        except DownloadError as error:
            failure = error
    if cached:
        return Browser(name, cached[0])
    names = "Chrome, Chromium, Edge or Firefox" if wanted == "auto" else wanted.title()
    raise _not_found_error("No browser was found", failure, f"install {names}, or set browser.binary in the config")


def find_driver(browser: Browser, config: Config, notify: Callable[[str], None]) -> Path:
    """Return the path of a driver that works with `browser`. Raise `BrowserError` if there is none.

    A configured driver is the only one tried. Without one, the order is: installed drivers, cached downloads, a
    download by webdriver-manager, and a download by Selenium Manager.
    """
    browser.raise_if_blocked()
    command = _DRIVERS[browser.name][0]
    if configured := config.browser.driver:
        if problem := _driver_problem(configured, browser):
            raise BrowserError(
                f"The driver {configured} {problem}",
                fix=f"point browser.driver at a matching {command}, or remove that key",
            )
        return configured
    problems = []
    for installed in _installed_drivers(browser):
        if not (problem := _driver_problem(installed, browser)):
            return installed
        problems.append(f"The driver {installed} {problem}")
    folder, failures = _driver_folder(browser), []
    if driver := _cached_driver(folder, browser):
        return driver
    if config.browser.download:
        notify(f"No matching {command} is installed, so one is being downloaded.")
        for source in ("webdriver-manager", "selenium-driver"):
            try:
                return _download_driver(folder, config.timeouts.download, source, browser)
            except DownloadError as error:
                failures.append(error)
    # A driver that was cached for an earlier Firefox is better than none.
    if driver := _cached_driver(_downloads_folder(), browser):
        return driver
    title = f"{browser.name.title()} {browser.version or ''}".rstrip()
    raise _not_found_error(
        problems[0] if problems else f"No {command} was found",
        failures[0] if failures else None,
        f"install the {command} for {title}, or set browser.driver in the config",
    )


def _not_found_error(cause: str, failure: DownloadError | None, fix: str) -> BrowserError:
    """Return the error for a missing browser or driver, with the cause and fix of any failed download added."""
    if failure:
        cause, fix = f"{cause} and none could be downloaded ({harmless(failure.cause)})", f"{failure.fix}, or {fix}"
    return BrowserError(cause, fix=fix)


def _installed_drivers(browser: Browser) -> Iterator[Path]:
    """Return the installed drivers to try, in order of preference.

    They come from Selenium's environment variable, the browser's snap, the browser's own folder, and PATH.
    """
    command, variable = _DRIVERS[browser.name]
    folders = os.get_exec_path()
    if browser.binary.is_absolute():
        folders.insert(0, str(browser.binary.parent))
    installed = [os.environ.get(variable), _SNAP_DRIVERS.get(browser.name) if browser.is_snap else None]
    installed += [shutil.which(command, path=folder) for folder in folders]
    return (Path(driver) for driver in dict.fromkeys(installed) if driver)


def _downloads_folder() -> Path:
    return paths.cache_folder() / "downloads"


def _driver_folder(browser: Browser) -> Path:
    """Return the folder that holds this browser's downloaded drivers.

    Some drivers cannot be matched to a browser by version. For those the folder changes with each Firefox release, or
    each month if the browser's version is unknown, which causes a fresh download.
    """
    if not browser.version:
        return _downloads_folder() / f"{browser.name}-{date.today():%Y-%m}"
    if browser.name == "firefox":
        return _downloads_folder() / f"firefox-{browser.version.split('.')[0]}"
    return _downloads_folder()


def _cached_programs(folder: Path, *names: str) -> list[Path]:
    """Return the downloaded programs under `folder` that have one of these names, newest first."""
    found = [path for path in folder.rglob("*") if path.name.removesuffix(".exe") in names and path.is_file()]
    return sorted(found, key=lambda path: path.parent.stat().st_mtime, reverse=True)


def _cached_driver(folder: Path, browser: Browser) -> Path | None:
    """Return the newest driver under `folder` that works with `browser`, if there is one."""
    cached = _cached_programs(folder, _DRIVERS[browser.name][0])
    return next((path for path in cached if not _driver_problem(path, browser)), None)


def _download_driver(folder: Path, seconds: float, source: str, browser: Browser) -> Path:
    """Download a driver from `source`. Raise `DownloadError` if that fails or the driver does not suit `browser`."""
    driver = download(folder, seconds, source, browser.name, str(browser.binary.absolute()), browser.version or "")
    if problem := _driver_problem(driver, browser):
        raise DownloadError(f"the download {driver} {problem}", fix=f"delete {folder} and try again")
    return driver


def _driver_problem(driver: Path, browser: Browser) -> str | None:
    """Return why `driver` cannot drive `browser`, worded to follow the driver's name, or `None` if it can.

    The driver is run to get its version, which also catches one that was built for another processor.
    """
    version, stderr = ask_version(driver)
    if version is None:
        return f"does not run ({reason})" if (reason := failure_reason(stderr)) else "does not run"
    if browser.name != "firefox" and browser.version and version.split(".")[0] != browser.version.split(".")[0]:
        return f"is version {version} but {browser.name.title()} is {browser.version}"
    return None


def download(folder: Path, seconds: float, source: str, *arguments: str) -> Path:
    """Run `downloader.py` in `folder`, and return the path that it downloaded. Raise `DownloadError` if it fails.

    It runs as a subprocess that is stopped after `seconds`, since neither download library has a dependable timeout.
    `source` and `arguments` are passed to `downloader.main`.
    """
    with detecting_full_disk(folder):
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
