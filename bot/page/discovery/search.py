"""Asking the page where its boards are: type two letters, see where they appear, and erase them.

A search never waits. It yields the seconds that it wants to pass, and the table's loop comes back to it.
"""

from collections.abc import Callable, Generator, Iterator, Sequence

from autordle.bot.page.driver import BACKSPACE, Driver, Way
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Keyboard
from autordle.bot.page.look import Geometry
from autordle.wordlists import WORD_LENGTH

PROBE = "qj"
"""No word and no keyboard has these two side by side."""
_KEY_SECONDS = 0.15
_LOOKS = 3

Search = Generator[float, None, Found | None]
"""It leaves the keyboard set to the way that worked."""
Failed = Callable[[str], None]
"""Is told of each way that came to nothing."""


def in_markup(driver: Driver, keyboard: Keyboard, failed: Failed) -> Search:
    for way in _ways(driver):
        if way is Way.REAL_KEYS and driver.eyes.page_summary().box:
            driver.clock.note("the game takes its guesses in a text box")
            keyboard.way = Way.BOX
            return Found(in_box=True)
        keyboard.way = way
        # The second try makes room first, as the row may be full of somebody's letters.
        for make_room in [False, True] if way is Way.KEYS else [True]:
            if geometry := (yield from _ask(driver, keyboard, make_room=make_room)):
                driver.clock.note(f"letters typed by {way.value} appeared in {geometry.boards} place(s)")
                return Found(geometry)
        failed((Way.KEYS if way is Way.REAL_KEYS else way).value)  # To a person, both are key events.
    return None


def in_screenshots(driver: Driver, keyboard: Keyboard, failed: Failed, stored: Sequence[Sequence[str]]) -> Search:
    """`stored` are the guesses of the games that the page may be showing."""
    from autordle.bot.page.discovery.probing import find_boards

    for way in _ways(driver):
        if way is Way.REAL_KEYS and not driver.eyes.page_summary().canvas:
            break  # On any other page, the markup shows whether they work, and much sooner.
        keyboard.way = way
        if pictured := (yield from find_boards(driver, keyboard.press, stored)):
            return Found(pictured=pictured)
    failed("screenshots")
    return None


def _ways(driver: Driver) -> Iterator[Way]:
    yield Way.KEYS
    if driver.eyes.page_summary().keyboard:
        yield Way.SCREEN
    yield Way.REAL_KEYS


def _ask(driver: Driver, keyboard: Keyboard, *, make_room: bool) -> Generator[float, None, Geometry | None]:
    for keys in [BACKSPACE * WORD_LENGTH, *PROBE] if make_room else PROBE:
        keyboard.press(keys)
        yield _KEY_SECONDS
    for _ in range(_LOOKS):
        if geometry := driver.eyes.find_letters(PROBE):
            break
        yield _KEY_SECONDS
    keyboard.press(BACKSPACE * len(PROBE))
    yield 0
    return geometry
