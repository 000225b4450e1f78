"""Wraps the Selenium commands that the bot sends to a tab, and turns Selenium's errors into the bot's own."""

import logging
import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from typing import Any
from urllib.parse import urlsplit

from selenium.common.exceptions import (
    JavascriptException,
    NoSuchElementException,
    NoSuchFrameException,
    NoSuchWindowException,
    StaleElementReferenceException,
    TimeoutException,
    UnexpectedAlertPresentException,
    WebDriverException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from urllib3.exceptions import ReadTimeoutError

from autordle.bot.browser.launch import DRIVER_ERRORS, error_summary
from autordle.bot.core.errors import BrowserGoneError, NetworkError, PageError, TabCrashedError, UnreachableError
from autordle.bot.core.text import harmless

log = logging.getLogger(__name__)

FramePath = tuple[WebElement | int, ...]
"""The path to a frame: the frames around it, outermost first, and then the frame itself. Empty for the top page."""

_FRAME_GONE = (NoSuchElementException, NoSuchFrameException, NoSuchWindowException, StaleElementReferenceException)
_NETWORK_ERROR = re.compile(r"net::(ERR_\w+)|about:neterror\?e=(\w+)")
_NAVIGATING = re.compile(r"unloaded|navigat|execution context|context with specified id|target frame detached", re.I)
# Returns whether the browser shows its own error page, the HTTP status, and the error page's code.
_LOAD_STATE_SCRIPT = """
    const failed = /^(chrome-error:|about:(net|cert)error)/.test(document.documentURI);
    const status = performance.getEntriesByType("navigation")[0]?.responseStatus || 0;
    return [failed, status, document.querySelector(".error-code")?.textContent];
"""
# Replaces `Date` with one whose clock starts at NOON, a placeholder for a date and time.
_DATE_SHIFT_SCRIPT = """{
    const Real = Date, shift = new Real("NOON") - Real.now(), now = () => Real.now() + shift;
    globalThis.Date = new Proxy(Real, {
        construct: (_, parts, target) => Reflect.construct(Real, parts.length ? parts : [now()], target),
        apply: () => new Real(now()).toString(),
        get: (_, name) => (name === "now" ? now : Real[name]),
    });
}"""


class Tab:
    """The browser tab in which a game is played. It loads pages, runs scripts, presses keys and takes screenshots."""

    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        self.crashed = False
        """Whether the tab has crashed. If so, the driver may hang on any further command."""
        self.load_timed_out = False
        """Whether the page's load timed out. The driver then cancels its requests, so scripts may be missing."""
        self.frame: FramePath | None = ()
        """The frame in which scripts run, or `None` if that frame no longer exists."""
        self._handle = driver.current_window_handle
        self._is_blank = True
        self._date_script: str | None = None
        """The id of the script that shifts the date in this tab's pages, if there is one."""
        self._known_handles = set(driver.window_handles)
        self.notes: deque[str] = deque(maxlen=1000)
        """The latest log lines. They are kept even when logging is off, to be saved as evidence of a failure."""

    def note(self, text: str) -> None:
        """Log `text`, and add it to `notes` with the time."""
        log.info("%s", text)
        self.notes.append(f"{datetime.now():%H:%M:%S.%f}"[:-3] + f" {harmless(text)}")

    def reload(self) -> None:
        self.load_timed_out = False
        self.switch(())
        with self._handling_errors():
            self.driver.refresh()

    def clear(self) -> None:
        """Leave the tab's page for a blank one."""
        self.switch(())
        with self._handling_errors():
            self.driver.get("about:blank")
            self._is_blank = True

    def open(self, url: str) -> int:
        """Load `url` and return its HTTP status, or 0 if that is unknown.

        Raise `UnreachableError` if the host cannot be reached.
        """
        address = urlsplit(url)
        host = address.netloc.rpartition("@")[2] or address.path
        # Log only the host: the rest of an address can hold secrets, and users share their logs.
        self.note(f"opening a page on {host}")
        if "#" in url and not self._is_blank:
            self.clear()  # A browser does not reload for an address that differs only after its #.
        fault, self.load_timed_out, self._is_blank = None, False, False
        self.switch(())
        with self._handling_errors():
            try:
                self.driver.get(url)
            except TimeoutException:
                self.note("the page is still loading")  # A page that has not finished loading is often usable.
                self.load_timed_out = True
                if self.run("return location.href") in ("about:blank", "data:,", None):
                    fault = "no answer in time"
            except WebDriverException as error:
                if not (match := _NETWORK_ERROR.search(error.msg or "")):
                    raise
                fault = match[1] or match[2]
        failed, status, code = self.run(_LOAD_STATE_SCRIPT) or (False, 0, None)
        if fault or (failed and not status):
            raise UnreachableError(
                f"Could not reach {host} ({fault or code or 'no answer'})",
                fix="check the network and any proxy, or play offline with --local",
            )
        return int(status)

    def set_date(self, day: date) -> None:
        """Make pages in this tab see `day` as today. Their clock still runs, from noon."""
        script = _DATE_SHIFT_SCRIPT.replace("NOON", f"{day}T12:00:00")
        with self._handling_errors():
            if self.driver.name == "firefox":
                with _bypassing_proxy(self.driver.caps.get("webSocketUrl", "")):
                    scripts = self.driver.script  # Reading this property opens the WebSocket.
                if self._date_script:
                    scripts.remove_preload_script(script=self._date_script)
                added = scripts.add_preload_script(f"() => {{{script}}}", contexts=[self.driver.current_window_handle])
                self._date_script = added["script"]
            else:
                command = self.driver.execute_cdp_cmd
                if self._date_script:
                    command("Page.removeScriptToEvaluateOnNewDocument", {"identifier": self._date_script})
                self._date_script = command("Page.addScriptToEvaluateOnNewDocument", {"source": script})["identifier"]

    def emulate_focus(self, *, awake: bool = True) -> None:
        """Make a Chromium tab behave as if it had the focus, or stop that if `awake` is false.

        In a minimised window animations never end, and Wordle waits for them.
        """
        if self.driver.caps.keys() & {"goog:chromeOptions", "ms:edgeOptions"}:
            with self._handling_errors():
                self.driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": awake})

    def run(self, script: str, *arguments: object) -> Any:
        """Run JavaScript in the current frame and return its result, or `None` if the page was between two loads."""
        with self._handling_errors():
            return self.driver.execute_script(script, *arguments)
        return None

    def press(self, keys: str) -> None:
        with self._handling_errors():
            ActionChains(self.driver, duration=0).send_keys(keys).perform()

    def screenshot(self) -> bytes:
        """Return a PNG of the viewport, or empty bytes if the page was between two loads."""
        with self._handling_errors():
            return self.driver.get_screenshot_as_png()
        return b""

    def switch_to_new_tab(self, *, keep_old: bool = False) -> None:
        """Switch to a new blank tab, so that nothing carries over from the last page.

        The old tab is closed unless `keep_old` is set.
        """
        driver, old = self.driver, self._handle
        try:
            driver.switch_to.new_window("tab")
            self._handle, self.frame, self._is_blank, self._date_script = driver.current_window_handle, (), True, None
            if not keep_old:
                self._close_tab(old)
            self._known_handles = set(driver.window_handles)
        except DRIVER_ERRORS as error:
            raise browser_gone_error(error) from error

    def close_popups(self) -> bool:
        """Close the tabs that the page has opened, and return whether there were any.

        Chromium reports which page opened a tab. Firefox does not, so there every new tab is closed.
        """
        with self._handling_errors():
            new_tabs = set(self.driver.window_handles) - self._known_handles
            if new_tabs and self.driver.name != "firefox":
                targets = self.driver.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]
                self._known_handles |= new_tabs
                new_tabs &= {target["targetId"] for target in targets if target.get("openerId") == self._handle}
            for handle in new_tabs:
                self.note("closing a tab that the page opened")
                self._close_tab(handle)
            return bool(new_tabs)
        return False

    def _close_tab(self, handle: str) -> None:
        """Close the tab `handle`, and switch back to this one."""
        with suppress(WebDriverException):
            if self.driver.name == "firefox":
                self.driver.switch_to.window(handle)
                self.driver.close()
            else:  # This command needs no answer from the tab, which may be frozen.
                self.driver.execute_cdp_cmd("Target.closeTarget", {"targetId": handle})
        self.driver.switch_to.window(self._handle)
        self.frame = ()

    def switch(self, path: FramePath) -> bool:
        """Run later scripts in the frame at `path`, or in the top page if `path` is empty.

        The frame may be of any origin. Return False if it no longer exists.
        """
        if path == self.frame:
            return True
        start, self.frame = self.frame, None
        with self._handling_errors():
            if start is None or path[: len(start)] != start:
                self.driver.switch_to.default_content()
                start = ()
            with suppress(*_FRAME_GONE):
                for frame in path[len(start) :]:
                    self.driver.switch_to.frame(frame)
                self.frame = path
        return self.frame is not None

    def is_open(self) -> bool:
        """Return whether the browser still has any window open."""
        with suppress(*DRIVER_ERRORS):
            return bool(self.driver.window_handles)
        return False

    @contextmanager
    def _handling_errors(self) -> Iterator[None]:
        """Suppress Selenium's transient errors in the block, and raise the others as the bot's own errors.

        The transient errors are a removed frame or element, an alert box, a timeout and a navigation. After one of
        them, execution continues below the block.
        """
        try:
            yield
        except DRIVER_ERRORS as error:
            if isinstance(error, StaleElementReferenceException) or (self.frame and isinstance(error, _FRAME_GONE)):
                self.frame = None
            elif isinstance(error, UnexpectedAlertPresentException):
                # The alert opened in the middle of a command.
                self.note("the page opened an alert box")
                with suppress(*DRIVER_ERRORS):
                    self.driver.switch_to.alert.dismiss()
            elif isinstance(error, TimeoutException) or _NAVIGATING.search(error_summary(error)):
                self.note(f"the page did not answer: {error_summary(error)}")
                self.load_timed_out |= isinstance(error, TimeoutException)
            elif isinstance(error, ReadTimeoutError) or re.search("tab crashed|page crash", error_summary(error)):
                self.crashed = True
                raise TabCrashedError(
                    "The tab crashed or froze", fix="close other programs to free memory, and run this again"
                ) from error
            elif match := _NETWORK_ERROR.search(error_summary(error)):
                raise NetworkError(
                    f"The page could not be loaded again ({match[1] or match[2]})", fix="check the network"
                ) from error
            elif isinstance(error, JavascriptException):
                raise PageError(
                    f"The page could not be read ({error_summary(error)})", fix="run the command again"
                ) from error
            else:
                raise browser_gone_error(error) from error


def browser_gone_error(error: Exception) -> BrowserGoneError:
    """Log a driver's error, and return the `BrowserGoneError` to raise for it."""
    log.info("lost the browser: %s", error_summary(error))
    return BrowserGoneError(
        "The browser window was closed or stopped answering", fix="run the command again and leave the window open"
    )


@contextmanager
def _bypassing_proxy(url: str) -> Iterator[None]:
    """Add the host of `url` to `no_proxy` until the block ends, so that traffic to it avoids the user's proxy.

    Selenium's WebSocket obeys `http_proxy` even on loopback, and can be configured only through the environment.
    """
    before = os.environ.get("no_proxy")
    exempt = os.environ.get("NO_PROXY") if before is None else before
    os.environ["no_proxy"] = ",".join(filter(None, [exempt, urlsplit(url).hostname]))
    try:
        yield
    finally:
        if before is None:
            del os.environ["no_proxy"]
        else:
            os.environ["no_proxy"] = before
