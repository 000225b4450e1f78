"""Bringing all of a page into view, by giving its tab a viewport larger than the window. The window is not touched."""

from contextlib import suppress
from weakref import WeakKeyDictionary

from selenium.webdriver.remote.webdriver import WebDriver

from autordle.bot.browser.launch import DRIVER_ERRORS, summary
from autordle.bot.browser.tab import Tab

_WIDEST, _TALLEST = 2600, 4400
_SPARE = 240
"""Room for what a game adds later, such as its result."""
_ROUNDS = 3
# The viewport's size, and how much is scrolled out of sight in the page or in any large pane. Each is compared with
# itself in the last, smaller viewport: a pane of fixed height is unfolded, and one whose content grew too is given up.
_MEASURE = """
    const page = document.scrollingElement || document.documentElement;
    const earlier = (window[Symbol.for("autordle.panes")] ??= new WeakMap());
    const all = (root) => [...root.querySelectorAll("*")].flatMap((e) => e.shadowRoot ? [e, ...all(e.shadowRoot)] : e);
    const below = (e) => e.scrollHeight - e.clientHeight, beside = (e) => e.scrollWidth - e.clientWidth;
    const panes = all(document).filter((e) => e !== page && e.clientWidth > 200 && e.clientHeight > 100
        && Math.max(below(e), beside(e)) > 2 && /auto|scroll|overlay/.test(getComputedStyle(e).overflow)
        && !e.closest("dialog, [role=dialog], textarea"));
    const hidden = [...panes, page].map((e) => {
        const was = earlier.get(e), taller = innerHeight > was?.innerHeight, wider = innerWidth > was?.innerWidth;
        if (taller && e.clientHeight === was.height) e.style.minHeight = `${e.scrollHeight}px`;
        const now = { innerWidth, innerHeight, height: e.clientHeight, beside: beside(e), below: below(e) };
        now.endless = was?.endless || (taller && was.below > 2 && now.below >= was.below);
        now.boundless = was?.boundless || (wider && was.beside > 2 && now.beside >= was.beside);
        earlier.set(e, now);
        return [now.boundless ? 0 : now.beside, now.endless ? 0 : now.below];
    });
    return [innerWidth, innerHeight, ...[0, 1].map((axis) => Math.max(...hidden.map((pair) => pair[axis])))];
"""

_enlarged: WeakKeyDictionary[WebDriver, str] = WeakKeyDictionary()
"""The latest tab of each browser to have been given a viewport."""


def show_everything(tab: Tab) -> None:
    """Enlarge the viewport until nothing is left to scroll to. A page that fits already is left alone."""
    for _ in range(_ROUNDS):
        width, height, beside, below = map(int, tab.run(_MEASURE) or (0, 0, 0, 0))
        wanted = _grown(width, beside, _WIDEST), _grown(height, below, _TALLEST)
        if wanted == (width, height) or not _resize(tab, *wanted):
            return


def restore(driver: WebDriver) -> None:
    """Give the current tab its window's viewport again, if it was changed here. Closing the tab does as much."""
    with suppress(*DRIVER_ERRORS):
        if (handle := _enlarged.pop(driver, None)) and handle == driver.current_window_handle:
            if driver.name == "firefox":
                driver.browsing_context.set_viewport(context=handle, viewport=None)
            else:
                driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def _grown(size: int, hidden: int, limit: int) -> int:
    return max(size, min(size + hidden + _SPARE, limit)) if hidden > 2 else size


def _resize(tab: Tab, width: int, height: int) -> bool:
    driver = tab.driver
    try:
        handle, size = driver.current_window_handle, {"width": width, "height": height}
        if driver.name == "firefox":
            driver.browsing_context.set_viewport(context=handle, viewport=size)
        else:  # More pixels to the point would only make screenshots slower.
            driver.execute_cdp_cmd(
                "Emulation.setDeviceMetricsOverride", size | {"deviceScaleFactor": 1, "mobile": False}
            )
    except DRIVER_ERRORS as error:
        tab.note(f"the viewport could not be enlarged: {summary(error)}")
        return False
    _enlarged[driver] = handle
    tab.note(f"the viewport is now {width} by {height}")
    return True
