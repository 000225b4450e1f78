"""Sending keys to the game in a real browser."""

from selenium.webdriver import Keys

from autordle.bot.page.driver import BACKSPACE, ENTER, Way
from autordle.bot.page.live.documents import Documents

_KEYS = str.maketrans({ENTER: Keys.RETURN, BACKSPACE: Keys.BACKSPACE})


class LiveKeys:
    def __init__(self, page: Documents) -> None:
        self._page = page

    def press(self, keys: str, way: Way, *, fields: bool) -> None:
        if self._page.call("focus", box=way is Way.BOX, letter=keys[:1].isalpha()) or self._page.focus_frame():
            self._page.tab.press(keys.translate(_KEYS))

    def click_key(self, key: str, selector: str | None) -> bool:
        name = {ENTER: "enter", BACKSPACE: "backspace"}.get(key, key)
        return bool(self._page.call("clickKey", selector=selector, name=name))

    def escape(self) -> None:
        page = self._page
        if page.call_on_top("canRefuse"):
            page.tab.note("Escape is held back, as a consent dialog may take it for keeping its defaults")
            return
        if page.obstructed is not None:
            page.call_on_top("focusFrame", inside=False)
        elif not (page.call("focus", box=False, letter=False) or page.focus_frame()):
            return
        page.tab.press(Keys.ESCAPE)
