"""Finding and setting a page's hard mode, and telling it from the words that the page refuses."""

import re

from autordle.bot.page.remedies.situation import Need
from autordle.bot.page.table import PageTable, Refusal
from autordle.solvers.history import clues_of, hard_mode_fault

_DIALOG_SECONDS = 1.0
_HARD_MODE_REASON = re.compile(r"\bmust (be|contain|use)|hard mode", re.IGNORECASE)


def is_on(table: PageTable) -> bool:
    """Whether the page's stored settings say so. Where they do not, its first refusal will."""
    controls = table.watcher.layout.hard_mode if table.watcher.layout else None
    return bool(controls and controls.storage and table.driver.eyes.stored_hard_mode(controls.storage))


def switch(table: PageTable, wanted: bool) -> bool:
    """Set the page's own switch, and say whether that worked. The next wait closes the dialog."""
    controls = table.watcher.layout.hard_mode if table.watcher.layout else None
    if controls is None:
        return False
    driver = table.driver

    def position() -> bool | None:
        return driver.eyes.is_checked(controls.switch, controls.checked)

    # A help dialog can open in between, and the settings take a moment to slide in.
    for _ in range(3):
        table.ready()
        if driver.mouse.click(controls.settings) and table.wait(
            lambda _: position() is not None, _DIALOG_SECONDS, Need.NOTHING
        ):
            if position() != wanted:
                table.wait(
                    lambda _: driver.mouse.click(controls.toggle or controls.switch), _DIALOG_SECONDS, Need.NOTHING
                )
            if table.wait(lambda _: position() == wanted, _DIALOG_SECONDS, Need.NOTHING):
                return True
    return False


def is_proven(refusals: list[Refusal]) -> bool:
    """Whether the page has refused a word in hard mode's own terms."""
    return any(_breaks_it(refusal) and _HARD_MODE_REASON.search(refusal.reason) for refusal in refusals)


def is_possible(refusals: list[Refusal]) -> bool:
    """Whether it would explain a silent refusal. It is then wise to obey it, and wrong to claim it."""
    return any(_breaks_it(refusal) and not refusal.reason for refusal in refusals)


def _breaks_it(refusal: Refusal) -> bool:
    one_board = all(len(row.colours) == 1 for row in refusal.history)
    return one_board and hard_mode_fault(refusal.word, clues_of(refusal.history, 0)) is not None
