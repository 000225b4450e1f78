"""Searches for the boards by typing a few letters, seeing where they appear, and erasing them.

A search is a generator, so that it never blocks. It yields the seconds to wait, and the table's loop resumes it after
that time.
"""

from collections.abc import Callable, Generator, Iterator, Sequence

from autordle.bot.page.driver import BACKSPACE, Driver, Way
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Keyboard
from autordle.bot.page.look import Geometry
from autordle.wordlists import WORD_LENGTH

PROBE = "qj"
"""The letters to type. No word and no keyboard has these two side by side."""
_KEY_SECONDS = 0.15
_MAX_LOOKS = 3

Search = Generator[float, None, Found | None]
"""A search in progress. If it finds the boards, it leaves the keyboard set to the way of typing that worked."""
OnFailure = Callable[[str], None]
"""A callback that receives the name of each way of searching that found nothing."""


def in_markup(driver: Driver, keyboard: Keyboard, on_failure: OnFailure) -> Search:
    """Try each way of typing until the letters appear in the markup. Before real keys, settle for any text box."""
    for way in _ways(driver):
        if way is Way.REAL_KEYS and driver.eyes.page_summary().box:
            driver.clock.note("the game takes its guesses in a text box")
            keyboard.way = Way.BOX
            return Found(in_box=True)
        keyboard.way = way
        # Every try but the very first clears the row, in case it is already full of letters.
        for make_room in [False, True] if way is Way.KEYS else [True]:
            if geometry := (yield from _type_probe(driver, keyboard, make_room=make_room)):
                driver.clock.note(f"letters typed by {way.value} appeared in {geometry.boards} place(s)")
                return Found(geometry)
        on_failure((Way.KEYS if way is Way.REAL_KEYS else way).value)  # Messages call both "key events".
    return None


def in_screenshots(
    driver: Driver, keyboard: Keyboard, on_failure: OnFailure, stored: Sequence[Sequence[str]]
) -> Search:
    """Try each way of typing until the letters appear in screenshots.

    `stored` holds the guesses of each game that the page may be showing.
    """
    from autordle.bot.page.discovery.probing import find_boards

    for way in _ways(driver):
        if way is Way.REAL_KEYS and not driver.eyes.page_summary().canvas:
            break  # Without a canvas, the markup shows much sooner whether real keys work.
        keyboard.way = way
        if pictured := (yield from find_boards(driver, keyboard.press, stored)):
            return Found(pictured=pictured)
    on_failure("screenshots")
    return None


def _ways(driver: Driver) -> Iterator[Way]:
    """Yield the ways of typing that may work on this page, in the order in which to try them."""
    yield Way.KEYS
    if driver.eyes.page_summary().keyboard:
        yield Way.SCREEN
    yield Way.REAL_KEYS


def _type_probe(driver: Driver, keyboard: Keyboard, *, make_room: bool) -> Generator[float, None, Geometry | None]:
    """Type `PROBE`, erase it, and return where it appeared, if anywhere. With `make_room`, clear the row first."""
    for keys in [BACKSPACE * WORD_LENGTH, *PROBE] if make_room else PROBE:
        keyboard.press(keys)
        yield _KEY_SECONDS
    for _ in range(_MAX_LOOKS):
        if geometry := driver.eyes.find_letters(PROBE):
            break
        yield _KEY_SECONDS
    keyboard.press(BACKSPACE * len(PROBE))
    yield 0
    return geometry
