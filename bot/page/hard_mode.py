"""Reading and setting a page's hard mode, and recognising it in the words that the page refuses."""

import re
from collections.abc import Sequence

from autordle.bot.page.situation import Need
from autordle.bot.page.table import PageTable, Refusal
from autordle.configs.schema import HardMode
from autordle.solvers.history import clues_of, hard_mode_fault
from autordle.solvers.loop import Game

_DIALOG_SECONDS = 1.0
_OPENINGS = 3
_HARD_MODE_REASON = re.compile(r"\bletter( \d)? must be|\bmust (contain|include|use)|hard mode", re.IGNORECASE)


def settle(table: PageTable, found: Game, wanted: bool | None = None) -> bool:
    """Return whether the page's own switch is on, after setting it to `wanted` if that is given and allowed."""
    controls = table.watcher.layout.hard_mode if table.watcher.layout else None
    # The page lets hard mode be switched off at any time, but on only before the first guess.
    if found.rules.boards > 1 or found.over or (wanted and found.history):
        wanted = None
    # A browser keeps the settings of every account that has used it, so they can only show that the switch is off.
    is_known_off = bool(controls and controls.storage and not table.driver.eyes.stored_hard_mode(controls.storage))
    is_on = False if is_known_off and not wanted else _use_switch(table, controls, wanted) if controls else None
    if wanted is not None and is_on != wanted:
        table.options.notify("The page's hard mode switch could not be set, so it stays as it is.")
    return bool(is_on)


def _use_switch(table: PageTable, controls: HardMode, wanted: bool | None) -> bool | None:
    """Open the settings, set the switch if `wanted` is given, and return its position or `None` if it never showed."""
    mouse, is_on = table.driver.mouse, None

    def position() -> bool | None:
        return table.driver.eyes.is_checked(controls.switch, controls.checked)

    # A help dialog can open in between, and the settings take a moment to slide in.
    for _ in range(_OPENINGS):
        table.ready()
        if not mouse.click(controls.settings):
            table.linger(_DIALOG_SECONDS / 2)
        elif table.wait(lambda _: position() is not None, _DIALOG_SECONDS, Need.NOTHING):
            if wanted not in (None, position()):
                table.wait(lambda _: mouse.click(controls.toggle or controls.switch), _DIALOG_SECONDS, Need.NOTHING)
                table.wait(lambda _: position() == wanted, _DIALOG_SECONDS, Need.NOTHING)
            is_on = position()
            if is_on is not None and wanted in (None, is_on):
                break
    table.ready()  # This closes the settings.
    return is_on


def is_proven(refusals: Sequence[Refusal]) -> bool:
    """Return whether the page has refused a word in hard mode's own terms."""
    return any(_breaks_hard_mode(refusal) and _HARD_MODE_REASON.search(refusal.reason) for refusal in refusals)


def is_possible(refusals: Sequence[Refusal]) -> bool:
    """Return whether hard mode would explain a silent refusal. It is then wise to obey it, and wrong to claim it."""
    return any(_breaks_hard_mode(refusal) and not refusal.reason for refusal in refusals)


def _breaks_hard_mode(refusal: Refusal) -> bool:
    one_board = all(len(row.colours) == 1 for row in refusal.history)
    return one_board and hard_mode_fault(refusal.word, clues_of(refusal.history, 0)) is not None
