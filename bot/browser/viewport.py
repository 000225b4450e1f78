"""Bringing all of a page into view, by giving its tab a viewport larger than the window, drawn smaller to fit it."""

from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from selenium.webdriver.remote.webdriver import WebDriver

from autordle.bot.browser.launch import DRIVER_ERRORS, summary
from autordle.bot.browser.tab import Tab

_WIDEST, _TALLEST = 2600, 4400
_SPARE = 240
"""Room for what a game adds later, such as its result."""
_ROUNDS = 3
_NEAR_ENOUGH, _MARGIN, _SMALLEST_ZOOM = 1.003, 1.03, 4
_SIZE = "return [innerWidth, innerHeight]"
_REDRAWN = "return new Promise((done) => setTimeout(done, 150))"
# Returns the viewport's size, and how much is scrolled out of sight in the page or in any large pane. Each pane is
# compared with how it was in the previous, smaller viewport. If its height stayed fixed, it is stretched to show its
# content. If its content grew along with the viewport, it can never fit, and is ignored.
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

_enlarged: WeakKeyDictionary[WebDriver, tuple[str, int, int]] = WeakKeyDictionary()
"""For each browser, the last tab whose viewport was changed, and that tab's original width and height."""


def show_everything(tab: Tab) -> None:
    """Enlarge the viewport until nothing is left to scroll to. A page that fits already is left alone."""
    for _ in range(_ROUNDS):
        width, height, beside, below = map(int, tab.run(_MEASURE) or (0, 0, 0, 0))
        wanted = _grown(width, beside, _WIDEST), _grown(height, below, _TALLEST)
        if wanted == (width, height) or not _resize(tab, *wanted):
            return


def widen_for_panel(tab: Tab, share: float) -> float:
    """Widen the viewport so that the panel keeps its size on screen. Return the game's new share of the width.

    `share` is the game's share now, and the panel has the rest.
    """
    (width, height), (window_width, window_height) = tab.run(_SIZE) or (1, 1), _window_of(tab)
    wider = round(share * width + (1 - share) * window_width * height / window_height)
    return share * width / wider if wider > width + 1 and _resize(tab, wider, height) else share


def zoom_out(tab: Tab, growth: Callable[[], float]) -> bool:
    """Enlarge the viewport, keeping its shape, until the page fits. Return whether that worked.

    `growth` gives the factor by which the viewport is still too small. Firefox cannot zoom in this way.
    """
    needed = growth()
    if needed <= _NEAR_ENOUGH or tab.driver.name == "firefox":
        return False
    width, height = _window_of(tab)
    # Keep the number of real pixels the same as the window's. Otherwise each screenshot redraws the page, which
    # flickers.
    ratio, factor = tab.run("return devicePixelRatio") or 1, 1.0
    for _ in range(_ROUNDS):
        factor = min(factor * needed * _MARGIN, _SMALLEST_ZOOM)
        if not _resize(tab, round(width * factor), round(height * factor), ratio / factor):
            return False
        tab.run(_REDRAWN)
        before, needed = needed, growth()
        if needed <= _NEAR_ENOUGH or needed >= before:
            break
    if grows_too := needed >= before:
        restore(tab.driver)
    return not grows_too


def _window_of(tab: Tab) -> tuple[int, int]:
    handle, width, height = _enlarged.get(tab.driver, ("", 0, 0))
    if handle != tab.driver.current_window_handle:
        width, height = tab.run(_SIZE) or (1, 1)
    return width, height


def restore(driver: WebDriver) -> None:
    """Undo any change made here to the current tab's viewport. Closing the tab also undoes it."""
    with suppress(*DRIVER_ERRORS):
        if (last := _enlarged.pop(driver, None)) and last[0] == driver.current_window_handle:
            if driver.name == "firefox":
                driver.browsing_context.set_viewport(context=last[0], viewport=None)
            else:
                driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def _grown(size: int, hidden: int, limit: int) -> int:
    return max(size, min(size + hidden + _SPARE, limit)) if hidden > 2 else size


def _resize(tab: Tab, width: int, height: int, ratio: float = 1) -> bool:
    driver = tab.driver
    try:
        handle, size = driver.current_window_handle, {"width": width, "height": height}
        window = _window_of(tab)
        if driver.name == "firefox":
            driver.browsing_context.set_viewport(context=handle, viewport=size)
        else:  # A higher pixel density would only make screenshots slower.
            driver.execute_cdp_cmd(
                "Emulation.setDeviceMetricsOverride",
                size
                | {"deviceScaleFactor": ratio, "mobile": False, "scale": min(1, window[0] / width, window[1] / height)},
            )
    except DRIVER_ERRORS as error:
        tab.note(f"the viewport could not be enlarged: {summary(error)}")
        return False
    _enlarged[driver] = handle, *window
    tab.note(f"the viewport is now {width} by {height}")
    return True
