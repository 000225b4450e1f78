"""Sending keys to the game in a real browser. `keys.js` sees to it that they reach nothing else."""

from selenium.webdriver import Keys

from autordle.bot.page.driver import BACKSPACE, ENTER, Way
from autordle.bot.page.live import bridge
from autordle.bot.page.live.documents import Documents

_REAL_KEYS = {ENTER: Keys.RETURN, BACKSPACE: Keys.BACKSPACE}


class LiveKeys:
    def __init__(self, page: Documents) -> None:
        self._page = page

    def press(self, keys: str, way: Way, *, fields: bool) -> None:
        """Each key is a step of its own, so that the page can draw one before it gets the next."""
        send = self._press_really if way is Way.REAL_KEYS else self._send
        for key in keys if self._page.is_clear_around() else ():
            if not send(key=key, box=way is Way.BOX, fields=fields):
                return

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
        elif not (page.call("focus") or page.focus_frame()):
            return
        page.tab.press(Keys.ESCAPE)

    def _send(self, **request: object) -> bool:
        return bool(self._page.call("sendKey", **request))

    def _press_really(self, *, key: str, **request: object) -> bool:
        page = self._page
        documents = [*page.frames.around, page.frames.path]
        try:
            if has_focus := all(bridge.call(page.tab, path, "guardKey", key=key, **request) for path in documents):
                page.tab.press(_REAL_KEYS.get(key, key))
        finally:
            for path in [] if page.tab.crashed else documents[::-1]:
                bridge.try_call(page.tab, path, "liftGuard")
        return has_focus
