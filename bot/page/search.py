"""Finding the boards by asking the page: type two letters, see where they appear, and erase them.

A search never waits. It yields the seconds that it wants to pass, and the table's loop comes back to it.
"""

from collections.abc import Generator, Iterator

from autordle.bot.page.driver import BACKSPACE, Driver
from autordle.bot.page.keyboard import Keyboard
from autordle.bot.page.knowledge import Knowledge, Way
from autordle.bot.page.look import Geometry
from autordle.wordlists import WORD_LENGTH

PROBE = "qj"
"""No word and no keyboard has these two side by side."""
_KEY_SECONDS = 0.15
_LOOKS = 3


def search(driver: Driver, keyboard: Keyboard, knowledge: Knowledge, *, markup: bool, pixels: bool) -> Iterator[float]:
    """Try each way once, and put what works into `knowledge`. The flags say what may be read."""
    # The second try makes room first, as the row may be full of somebody's letters.
    for way, make_room in [(Way.KEYS, False), (Way.KEYS, True), (Way.SCREEN, True)] if markup else []:
        if way is Way.SCREEN and not driver.sights().keyboard:
            continue
        knowledge.way = way
        if geometry := (yield from _ask(driver, keyboard, make_room=make_room)):
            driver.note(f"letters typed by {way.value} appeared in {geometry.boards} place(s)")
            knowledge.geometry, knowledge.searched = geometry, True
            return
        _note_failure(knowledge, way.value)
        if make_room and driver.sights().box and (way is Way.SCREEN or not driver.sights().keyboard):
            driver.note("the game takes its guesses in a text box")
            knowledge.way, knowledge.searched = Way.BOX, True
            return
    if pixels:
        from autordle.bot.page.readers.pixels import find_boards

        for way in [Way.KEYS, Way.SCREEN][: 1 + driver.sights().keyboard]:
            knowledge.way = way
            if found := (yield from find_boards(driver, keyboard.press, knowledge.stored)):
                knowledge.pixels, knowledge.searched = found, True
                return
        _note_failure(knowledge, "screenshots")
    knowledge.way, knowledge.searched = Way.KEYS, True


def _ask(driver: Driver, keyboard: Keyboard, *, make_room: bool) -> Generator[float, None, Geometry | None]:
    erasing = BACKSPACE * WORD_LENGTH if make_room else ""
    for key in erasing + PROBE:
        keyboard.press(key)
        yield _KEY_SECONDS if key in PROBE else 0
    for _ in range(_LOOKS):
        if geometry := driver.find_letters(PROBE):
            break
        yield _KEY_SECONDS
    for _ in PROBE:
        keyboard.press(BACKSPACE)
        yield 0
    return geometry


def _note_failure(knowledge: Knowledge, way: str) -> None:
    if way not in knowledge.tried:
        knowledge.tried.append(way)
