"""The few things that the bot does to a tab, with Selenium's errors turned into ours."""

import logging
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

from autordle.bot.browser.launch import DRIVER_ERRORS, summary
from autordle.bot.browser.proxy import unproxied
from autordle.bot.core.errors import BrowserGoneError, NetworkError, PageError, TabCrashedError, UnreachableError
from autordle.bot.core.text import harmless

log = logging.getLogger(__name__)

FramePath = tuple[WebElement | int, ...]
"""The way to a frame: the frames around it, outermost first, and then the frame itself."""

_FRAME_GONE = (NoSuchElementException, NoSuchFrameException, NoSuchWindowException, StaleElementReferenceException)
_NETWORK_FAULT = re.compile(r"net::(ERR_\w+)|about:neterror\?e=(\w+)")
_NAVIGATING = re.compile(r"unloaded|navigat|execution context|context with specified id|target frame detached", re.I)
_LOAD_STATE = """
    const failed = /^(chrome-error:|about:(net|cert)error)/.test(document.documentURI);
    const status = performance.getEntriesByType("navigation")[0]?.responseStatus || 0;
    return [failed, status, document.querySelector(".error-code")?.textContent];
"""
_DATE_SHIFT = """{
    const Real = Date, shift = new Real("NOON") - Real.now(), now = () => Real.now() + shift;
    globalThis.Date = new Proxy(Real, {
        construct: (_, parts, target) => Reflect.construct(Real, parts.length ? parts : [now()], target),
        apply: () => new Real(now()).toString(),
        get: (_, name) => (name === "now" ? now : Real[name]),
    });
}"""


class Tab:
    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        self.crashed = False
        """Whether the tab has crashed. If so, the driver may hang on any further command."""
        self.cut_short = False
        """The page's load timed out. The driver then cancels its requests, so scripts may be missing."""
        self.frame: FramePath | None = ()
        """Where scripts run; `None` if that frame has gone."""
        self._handle = driver.current_window_handle
        self._known = set(driver.window_handles)
        self.notes: deque[str] = deque(maxlen=1000)
        """The latest lines of the log, kept for evidence whether or not logging is on."""

    def note(self, text: str) -> None:
        log.info("%s", text)
        self.notes.append(f"{datetime.now():%H:%M:%S.%f}"[:-3] + f" {harmless(text)}")

    def reload(self) -> None:
        self.cut_short = False
        self.switch(())
        with self._errors():
            self.driver.refresh()

    def open(self, url: str) -> int:
        """Load `url` and return its HTTP status, or 0 if that is unknown."""
        address = urlsplit(url)
        host = address.netloc.rpartition("@")[2] or address.path
        self.note(f"opening a page on {host}")  # The rest of an address can hold secrets, and the log gets shared.
        fault, self.cut_short = None, False
        self.switch(())
        with self._errors():
            try:
                self.driver.get(url)
            except TimeoutException:
                self.note("the page is still loading")  # It is often usable all the same.
                self.cut_short = True
                if self.run("return location.href") in ("about:blank", "data:,", None):
                    fault = "no answer in time"
            except WebDriverException as error:
                if not (match := _NETWORK_FAULT.search(error.msg or "")):
                    raise
                fault = match[1] or match[2]
        failed, status, code = self.run(_LOAD_STATE) or (False, 0, None)
        if fault or (failed and not status):
            raise UnreachableError(
                f"Could not reach {host} ({fault or code or 'no answer'})",
                fix="check the network and any proxy, or play offline with --local",
            )
        return int(status)

    def set_date(self, day: date) -> None:
        """Make pages in this tab see `day` as today. Their clock still runs, from noon."""
        script = _DATE_SHIFT.replace("NOON", f"{day}T12:00:00")
        with self._errors():
            if self.driver.name == "firefox":
                with unproxied(self.driver.caps.get("webSocketUrl", "")):
                    scripts = self.driver.script  # This opens the socket.
                scripts.add_preload_script(f"() => {{{script}}}", contexts=[self.driver.current_window_handle])
            else:
                self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})

    def keep_awake(self, *, awake: bool = True) -> None:
        """Have the tab act as if in front. In a minimised window no animation ends, and Wordle waits for them."""
        if self.driver.caps.keys() & {"goog:chromeOptions", "ms:edgeOptions"}:
            with self._errors():
                self.driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": awake})

    def run(self, script: str, *arguments: object) -> Any:
        """The script's result, or `None` if the page was between two loads."""
        with self._errors():
            return self.driver.execute_script(script, *arguments)
        return None

    def press(self, keys: str) -> None:
        with self._errors():
            ActionChains(self.driver, duration=0).send_keys(keys).perform()

    def screenshot(self) -> bytes:
        """A PNG, or nothing if the page was between two loads."""
        with self._errors():
            return self.driver.get_screenshot_as_png()
        return b""

    def renew(self, *, keep_old: bool = False) -> None:
        """Move to a new blank tab, so that nothing is carried over from the last page."""
        driver, old = self.driver, self._handle
        try:
            driver.switch_to.new_window("tab")
            self._handle, self.frame = driver.current_window_handle, ()
            if not keep_old:
                self._close(old)
            self._known = set(driver.window_handles)
        except DRIVER_ERRORS as error:
            raise gone(error) from error

    def close_strays(self) -> bool:
        """Close the tabs that the page has opened, if any. Chromium names them; in Firefox any new one counts."""
        with self._errors():
            strays = set(self.driver.window_handles) - self._known
            if strays and self.driver.name != "firefox":
                targets = self.driver.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]
                self._known |= strays
                strays &= {target["targetId"] for target in targets if target.get("openerId") == self._handle}
            for handle in strays:
                self.note("closing a tab that the page opened")
                self._close(handle)
            return bool(strays)
        return False

    def _close(self, handle: str) -> None:
        with suppress(WebDriverException):
            if self.driver.name == "firefox":
                self.driver.switch_to.window(handle)
                self.driver.close()
            else:  # This needs no answer from the tab itself.
                self.driver.execute_cdp_cmd("Target.closeTarget", {"targetId": handle})
        self.driver.switch_to.window(self._handle)
        self.frame = ()

    def switch(self, path: FramePath) -> bool:
        """Run later scripts in this frame, of any origin, or in the page if `path` is empty. False if it has gone."""
        if path == self.frame:
            return True
        start, self.frame = self.frame, None
        with self._errors():
            if start is None or path[: len(start)] != start:
                self.driver.switch_to.default_content()
                start = ()
            with suppress(*_FRAME_GONE):
                for frame in path[len(start) :]:
                    self.driver.switch_to.frame(frame)
                self.frame = path
        return self.frame is not None

    def is_open(self) -> bool:
        """Whether any window of the browser is left."""
        with suppress(*DRIVER_ERRORS):
            return bool(self.driver.window_handles)
        return False

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except DRIVER_ERRORS as error:
            if isinstance(error, StaleElementReferenceException) or (self.frame and isinstance(error, _FRAME_GONE)):
                self.frame = None
            elif isinstance(error, UnexpectedAlertPresentException):  # It opened in the middle of a command.
                self.note("the page opened an alert box")
                with suppress(*DRIVER_ERRORS):
                    self.driver.switch_to.alert.dismiss()
            elif isinstance(error, TimeoutException) or _NAVIGATING.search(summary(error)):
                self.note(f"the page did not answer: {summary(error)}")
                self.cut_short |= isinstance(error, TimeoutException)
            elif isinstance(error, ReadTimeoutError) or re.search("tab crashed|page crash", summary(error)):
                self.crashed = True
                raise TabCrashedError(
                    "The tab crashed or froze", fix="close other programs to free memory, and run this again"
                ) from error
            elif match := _NETWORK_FAULT.search(summary(error)):
                raise NetworkError(
                    f"The page could not be loaded again ({match[1] or match[2]})", fix="check the network"
                ) from error
            elif isinstance(error, JavascriptException):
                raise PageError(
                    f"The page could not be read ({summary(error)})", fix="run the command again"
                ) from error
            else:
                raise gone(error) from error


def gone(error: Exception) -> BrowserGoneError:
    log.info("lost the browser: %s", summary(error))
    return BrowserGoneError(
        "The browser window was closed or stopped answering", fix="run the command again and leave the window open"
    )
