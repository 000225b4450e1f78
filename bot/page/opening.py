"""From an address to a page that is ready to be played, and the one answer to "which puzzle is this?"."""

from dataclasses import dataclass, replace

from autordle.bot.core.errors import NetworkError, PageError
from autordle.bot.page import complaints, hard_mode
from autordle.bot.page.driver import Address
from autordle.bot.page.remedies.situation import Need
from autordle.bot.page.state import Covered, State, boards_in
from autordle.bot.page.table import PageTable
from autordle.configs.rules import Rules, rules_of_shape
from autordle.solvers.loop import Game

_SHAPE_SECONDS = 0.6
_SPARE_GUESSES = 5
_END_SCREEN_SECONDS = 2.0


@dataclass(frozen=True)
class OpenedGame:
    rules: Rules
    number: int | None
    """As the page states it. Quordle does so only when the game is over."""
    hard: bool


def open_page(table: PageTable, address: Address) -> OpenedGame:
    driver, site, timeouts = table.driver, table.site, table.config.timeouts
    if address.official and site.visit_base_first:
        driver.window.open(site.base)
    status = driver.window.open(address.url, address.clock)
    table.set_up(site, table.rules)
    if status >= 400 and not table.wait(boards_in, min(2, timeouts.board)):
        if status >= 500 or status == 429:
            raise NetworkError(f"The site answered with HTTP {status}", fix="try again later, or play with --local")
        raise PageError(f"The site answered with HTTP {status}", fix="check the address")
    if not table.rules.boards:
        _work_out_the_game(table)
    try:
        table.boards(timeouts.board + (site.slow_start if address.official else 0))
    except PageError:
        _check_unlocked(table, address)
        raise
    _check_unlocked(table, address)
    if not table.rules.daily and Game(table.rules, table.read()).over:
        _deal_another(table)
    return _opened_game(table)


def open_again(table: PageTable, reason: str) -> OpenedGame:
    """Load the page once more, forgetting all that it showed."""
    table.recovery.reloads.once(reason)
    table.finder.forget_screenshots()
    table.set_up(table.site, table.rules)
    table.boards(table.config.timeouts.board + table.site.slow_start)
    return _opened_game(table)


def open_as_it_is(table: PageTable) -> OpenedGame:
    """Work out an unnamed game once more, now that its first word has brought out the boards."""
    table.set_up(table.config.site("other"), replace(table.rules, boards=0))
    _work_out_the_game(table)
    table.boards()
    return _opened_game(table)


def number_at_the_end(table: PageTable, *, wait: bool) -> int | None:
    """The number that a finished game's page states. With `wait`, its end screen gets a moment to appear."""

    def stated(_: object = None) -> bool:
        table.watcher.read_text()
        return table.watcher.number is not None

    if not stated() and wait and table.site.number_pattern and table.rules.epoch:
        table.wait(stated, _END_SCREEN_SECONDS, Need.TIDINESS)
    return table.watcher.number


def _check_unlocked(table: PageTable, address: Address) -> None:
    """A site may answer the address of a locked mode by going to another, whose boards must not be played for it."""
    rules = table.rules
    if not (rules.unlocked_by and rules.mode in address.url):
        return
    sights = table.driver.eyes.sights()
    if sights.address and rules.mode not in sights.address:
        raise complaints.locked(rules)


def _opened_game(table: PageTable) -> OpenedGame:
    table.watcher.read_text()
    # The shape of Wordle does not make a game NYT's, so nothing is known of its words.
    rules = replace(table.rules, words="unknown") if table.is_unnamed and table.watcher.by_eye else table.rules
    return OpenedGame(rules, table.watcher.number, table.rules.boards == 1 and hard_mode.is_on(table))


def _work_out_the_game(table: PageTable) -> None:
    """Go by the shape of the boards, once the page has been asked for them and that has stopped changing."""
    shape, since = (0, 0), 0.0

    def steady(state: State) -> bool:
        nonlocal shape, since
        if (now := _shape(table)) != shape:
            shape, since = now, table.driver.clock.now()
        found = table.found
        if found.geometry and shape[0] < found.geometry.boards:
            return False
        asked = found.has_boards or (table.finder.has_searched and not isinstance(state, Covered))
        return bool(shape[0]) and asked and table.driver.clock.now() - since > _SHAPE_SECONDS

    table.wait(steady, table.config.timeouts.board, Need.KEYS, insist=True)
    rules = rules_of_shape(*shape, table.rules.mode)
    table.options.notify(f"Found {shape[0]} board(s) of {shape[1]} guesses; playing it as {rules.title}.")
    table.set_up(table.config.site(rules.game), rules)


def _shape(table: PageTable) -> tuple[int, int]:
    """Boards and guesses. Where rows appear one at a time, the usual five more guesses than boards are assumed."""
    found, look = table.found, table.watcher.look
    if found.pictured:
        boards, rows = found.pictured.shape
    elif look.grids:
        boards, rows = len(look.grids), max(map(len, look.grids))
        if found.geometry and found.geometry.grows and rows < boards + _SPARE_GUESSES:
            rows = 0
    else:
        boards, rows = int(look.draft is not None), 0
    return boards, rows or boards + _SPARE_GUESSES


def _deal_another(table: PageTable) -> None:
    site, seconds = table.site, table.config.timeouts.board
    table.ready()
    if not (site.next_game and table.driver.mouse.click(site.next_game)):
        table.recovery.reloads.once("there is no button for a new game")
    table.finder.forget_screenshots()
    table.set_up(site, table.rules)
    if not table.wait(lambda state: (boards := boards_in(state)) and not boards.history, seconds):
        raise PageError(
            f"The page dealt no new game within {seconds:g} s", fix=f"mend sites.{table.rules.game}.next_game"
        )
