"""Finding and setting a page's hard mode."""

import time
from collections.abc import Callable

from autordle.bot.sites.observer import POLL_SECONDS, Observer

_DIALOG_SECONDS = 1.0


def is_on(observer: Observer) -> bool:
    """Whether the page's stored settings say so. Where they do not, its first refusal will."""
    controls = observer.layout.hard_mode if observer.layout else None
    return bool(controls and controls.storage and observer.page.call("storedHardMode", prefix=controls.storage))


def switch(observer: Observer, wanted: bool) -> bool:
    """Set the page's own switch, and say whether that worked. The next look closes the dialog."""
    controls = observer.layout.hard_mode if observer.layout else None
    if controls is None:
        return False
    call = observer.page.call

    def state() -> object:
        return call("isChecked", selector=controls.switch, checked=controls.checked)

    # A help dialog can open in between, and the settings take a moment to slide in.
    for _ in range(3):
        observer.steady(for_keys=True)
        if call("click", selector=controls.settings) and _soon(lambda: state() is not None):
            if state() != wanted:
                _soon(lambda: call("click", selector=controls.toggle or controls.switch))
            if _soon(lambda: state() == wanted):
                return True
    return False


def _soon(happened: Callable[[], object]) -> bool:
    deadline = time.monotonic() + _DIALOG_SECONDS
    while not happened():
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL_SECONDS)
    return True
