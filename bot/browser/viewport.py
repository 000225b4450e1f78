"""Brings a whole page into view, by giving its tab a viewport larger than the window and scaling that down to fit."""

import math
from contextlib import suppress
from weakref import WeakKeyDictionary

from selenium.webdriver.remote.webdriver import WebDriver

from autordle.bot.browser.launch import DRIVER_ERRORS, error_summary
from autordle.bot.browser.tab import Tab

_MAX_WIDTH, _MAX_HEIGHT = 2600, 4400
_SPARE_PIXELS = 240
"""Extra room for what a game adds to the page later, such as its result."""
_MAX_RESIZES = 3
_SIZE_SCRIPT = "return [innerWidth, innerHeight]"
_WAIT_FOR_REDRAW_SCRIPT = "return new Promise((done) => setTimeout(done, 150))"
# Returns the viewport's size, and how much is scrolled out of sight in the page or in any large pane. Each pane is
# compared with how it was in the previous, smaller viewport. If its height stayed fixed, it is stretched to show its
# content. If its content grew along with the viewport, it can never fit, and is ignored.
_MEASURE_SCRIPT = """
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

_original_sizes: WeakKeyDictionary[WebDriver, tuple[str, int, int]] = WeakKeyDictionary()
"""Maps each browser to the last tab whose viewport was changed, and that tab's original width and height."""


def show_everything(tab: Tab) -> None:
    """Enlarge the viewport until nothing is left to scroll to. A page that fits already is left alone."""
    for _ in range(_MAX_RESIZES):
        width, height, hidden_width, hidden_height = map(int, tab.run(_MEASURE_SCRIPT) or (0, 0, 0, 0))
        wanted = _enlarged_length(width, hidden_width, _MAX_WIDTH), _enlarged_length(height, hidden_height, _MAX_HEIGHT)
        if wanted == (width, height) or not _resize(tab, *wanted):
            return


def widen_for_panel(tab: Tab, share: float, panel: float) -> float:
    """Widen the viewport so that the bot's side panel keeps its size on screen when the page is scaled down.

    `share` is the fraction of the viewport's width that the game has now, and `panel` is the fraction of the window's
    that the panel should have. Return the game's new fraction.
    """
    (width, height), (window_width, window_height) = tab.run(_SIZE_SCRIPT) or (1, 1), _original_size(tab)
    wider = round(share * width + panel * window_width * height / window_height)
    return share * width / wider if wider > width + 1 and _resize(tab, wider, height) else share


def scale(tab: Tab) -> float:
    """Return the size at which the page is shown, which is 1 unless its viewport has been enlarged."""
    (width, height), (window_width, window_height) = tab.run(_SIZE_SCRIPT) or (1, 1), _original_size(tab)
    return float(min(1, window_width / width, window_height / height))


def zoom_out(tab: Tab, factor: float) -> bool:
    """Make the viewport `factor` times as large as it is, and return whether that worked. Firefox cannot do this."""
    if tab.driver.name == "firefox":
        return False
    width, (window_width, window_height) = width_of(tab), _original_size(tab)
    wider = math.ceil(width * factor)
    # Keep the number of real pixels the same as the window's. Otherwise each screenshot redraws the page, which
    # flickers.
    ratio = (tab.run("return devicePixelRatio") or 1) * width / wider
    if has_zoomed := _resize(tab, wider, round(wider * window_height / window_width), ratio):
        tab.run(_WAIT_FOR_REDRAW_SCRIPT)
    return has_zoomed


def width_of(tab: Tab) -> int:
    """Return the viewport's width, as the page sees it."""
    return int((tab.run(_SIZE_SCRIPT) or (1, 1))[0])


def _original_size(tab: Tab) -> tuple[int, int]:
    """Return the width and height that the tab's viewport had before this module changed it."""
    handle, width, height = _original_sizes.get(tab.driver, ("", 0, 0))
    if handle != tab.driver.current_window_handle:
        width, height = tab.run(_SIZE_SCRIPT) or (1, 1)
    return width, height


def restore(driver: WebDriver) -> None:
    """Undo any change made here to the current tab's viewport. Closing the tab also undoes it."""
    with suppress(*DRIVER_ERRORS):
        if (last := _original_sizes.pop(driver, None)) and last[0] == driver.current_window_handle:
            if driver.name == "firefox":
                driver.browsing_context.set_viewport(context=last[0], viewport=None)
            else:
                driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def _enlarged_length(size: int, hidden: int, limit: int) -> int:
    """Return a width or height enlarged to show `hidden` more pixels, up to `limit`. It is never reduced."""
    return max(size, min(size + hidden + _SPARE_PIXELS, limit)) if hidden > 2 else size


def _resize(tab: Tab, width: int, height: int, ratio: float = 1) -> bool:
    """Set the viewport's size, and return whether that worked. `ratio` is the device pixel ratio, for Chromium."""
    driver = tab.driver
    try:
        handle, size = driver.current_window_handle, {"width": width, "height": height}
        window = _original_size(tab)
        if driver.name == "firefox":
            driver.browsing_context.set_viewport(context=handle, viewport=size)
        else:  # A higher pixel density would only make screenshots slower.
            driver.execute_cdp_cmd(
                "Emulation.setDeviceMetricsOverride",
                size
                | {"deviceScaleFactor": ratio, "mobile": False, "scale": min(1, window[0] / width, window[1] / height)},
            )
    except DRIVER_ERRORS as error:
        tab.note(f"the viewport could not be enlarged: {error_summary(error)}")
        return False
    _original_sizes[driver] = handle, *window
    tab.note(f"the viewport is now {width} by {height}")
    return True
