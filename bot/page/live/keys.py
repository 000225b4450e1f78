"""Sends keys to the game in a real browser. `keys.js` makes sure that they reach nothing else."""

from selenium.webdriver import Keys

from autordle.bot.page.driver import BACKSPACE, ENTER, Way
from autordle.bot.page.live.documents import Documents

_REAL_KEYS = {ENTER: Keys.RETURN, BACKSPACE: Keys.BACKSPACE}


class LiveKeys:
    """Implements `Keys`, where the methods are documented."""

    def __init__(self, page: Documents) -> None:
        self._page = page

    def press(self, keys: str, way: Way, *, fields: bool) -> None:
        if not self._page.is_clear_around():
            return
        if way is not Way.REAL_KEYS:
            self._page.call("sendKeys", keys=keys, box=way is Way.BOX, fields=fields)
            return
        for key in keys:
            if not self._press_real_key(key=key, fields=fields):
                break

    def click_key(self, key: str, selector: str | None) -> bool:
        name = {ENTER: "enter", BACKSPACE: "backspace"}.get(key, key)
        return self._page.is_clear_around() and bool(self._page.call("clickKey", selector=selector, name=name))

    def escape(self) -> None:
        page = self._page
        if page.call_on_top("canRefuse"):
            page.tab.note("Escape is held back, as a consent dialog may take it for keeping its defaults")
            return
        if page.obstructed is not None:
            page.call_on_top("focusFrame", inside=False)
        elif not (page.call("focus") or page.focus_frame()):
            return
        page.tab.press(Keys.ESCAPE)

    def _press_real_key(self, *, key: str, **request: object) -> bool:
        """Press one real key, while a guard in each document stops it from reaching anything but the game.

        If the game cannot be given the focus, press nothing and return False.
        """
        page = self._page
        documents = [*page.frames.around, page.frames.path]
        try:
            if has_focus := all(page.bridge.call(path, "guardKey", key=key, **request) for path in documents):
                page.tab.press(_REAL_KEYS.get(key, key))
        finally:
            for path in [] if page.tab.crashed else documents[::-1]:
                page.bridge.try_call(path, "liftGuard")
        return has_focus
