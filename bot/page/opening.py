"""Getting from an address to a page that is ready to be played, and finding out which puzzle it holds."""

from dataclasses import dataclass, replace

from autordle.bot.core.errors import NetworkError, PageError
from autordle.bot.page import routes
from autordle.bot.page.situation import Need
from autordle.bot.page.state import Covered, State, boards_in
from autordle.bot.page.table import PageTable
from autordle.configs.rules import rules_of_shape
from autordle.solvers.loop import Game

_SHAPE_SECONDS = 0.6
_SPARE_GUESSES = 5
_END_SCREEN_SECONDS = 2.0
_FRONT_PAGE_REST_SECONDS = 2.0
"""A front page that has stayed at one address for this long is taken to have made its redirects."""


@dataclass(frozen=True)
class OpenedGame:
    game: Game
    """The rules, and the rows that the page had when it was opened."""
    number: int | None
    """The puzzle's number, if the page has stated it. Quordle does so only when the game is over."""


def open_page(table: PageTable, *, rows_come_within: float = 0) -> OpenedGame:
    """Load the table's address, and get past all that stands before the boards.

    Nothing that the page showed before is remembered, so this also serves for going back to a game. A page may draw
    empty boards before it has fetched their rows, so empty ones are watched for `rows_come_within` seconds.
    """
    driver, site, address, timeouts = table.driver, table.site, table.address, table.config.timeouts
    if address.official and site.visit_base_first and not table.has_opened:
        _visit_front_page(table)
    status = driver.window.open(address.url, address.clock)
    table.forget_page()
    if status >= 400 and not table.wait(boards_in, min(2, timeouts.board)):
        if status >= 500 or status == 429:
            raise NetworkError(f"The site answered with HTTP {status}", fix="try again later, or play with --local")
        raise PageError(f"The site answered with HTTP {status}", fix="check the address")
    if not table.rules.boards:
        _work_out_the_game(table)
    history = table.boards(timeouts.board + (site.slow_start if address.official else 0)).history
    if rows_come_within and not history:
        table.wait(lambda state: (boards := boards_in(state)) and boards.history, min(rows_come_within, timeouts.board))
        history = table.boards().history
    if not table.rules.daily and Game(table.rules, history).over and not table.entered_last_row(history):
        _deal_another(table)
    return _opened_game(table)


def open_as_it_is(table: PageTable) -> OpenedGame:
    """Work out an unnamed game once more, now that its first word has brought out the boards."""
    table.set_up(table.config.site("other"), replace(table.rules, boards=0))
    _work_out_the_game(table)
    return _opened_game(table)


def number_at_the_end(table: PageTable, *, wait: bool) -> int | None:
    """Return the number that a finished game's page states. With `wait`, its end screen gets a moment to appear."""

    def is_stated(_: object = None) -> bool:
        table.watcher.read_text()
        return table.watcher.number is not None

    if not is_stated() and wait and table.site.number_pattern and table.rules.epoch:
        table.wait(is_stated, _END_SCREEN_SECONDS, Need.NO_KNOWN_OVERLAYS)
    return table.watcher.number


def _visit_front_page(table: PageTable) -> None:
    """Open the site's front page, and stay until it has come to rest. Its redirects are then not made again."""
    driver, link = table.driver, routes.menu_link(table.site, table.rules)
    document, since = None, driver.clock.now()

    def is_at_rest(_: State) -> bool:
        nonlocal document, since
        look = table.watcher.look
        # An advertisement's slot may say "Loading" for ever, so the game's menu outweighs that word.
        has_arrived = look.shows_game or any(driver.eyes.survey([link])[1])
        is_loading = not has_arrived and table.watcher.read_text().is_loading
        if is_loading or (look.address, look.loaded_at) != document:
            document, since = (look.address, look.loaded_at), driver.clock.now()
        return driver.clock.now() - since > _FRONT_PAGE_REST_SECONDS

    driver.window.open(table.site.base)
    table.wait(is_at_rest, max(table.site.slow_start, table.config.timeouts.board), Need.NO_KNOWN_OVERLAYS)


def _opened_game(table: PageTable) -> OpenedGame:
    history = table.read()
    table.watcher.read_text()
    # The shape of Wordle does not make a game NYT's, so nothing is known of its words.
    rules = replace(table.rules, words="unknown") if table.is_unnamed and table.by_eye else table.rules
    return OpenedGame(Game(rules, history), table.watcher.number)


def _work_out_the_game(table: PageTable) -> None:
    """Choose the rules by the shape of the boards, once those are proven and their shape has stopped changing."""
    shape, since = (0, 0), 0.0

    def is_steady(state: State) -> bool:
        nonlocal shape, since
        if (now := _shape(table)) != shape:
            shape, since = now, table.driver.clock.now()
        found = table.found
        if found.geometry and shape[0] < found.geometry.boards:
            return False
        is_in_view = found.takes_letters or not isinstance(state, Covered)
        return bool(shape[0]) and is_in_view and table.driver.clock.now() - since > _SHAPE_SECONDS

    table.wait(is_steady, table.config.timeouts.board, Need.KEYS, insist=True)
    rules = rules_of_shape(*shape, table.rules.mode)
    table.options.notify(f"Found {shape[0]} board(s) of {shape[1]} guesses; playing it as {rules.title}.")
    table.set_up(table.config.site(rules.game), rules)


def _shape(table: PageTable) -> tuple[int, int]:
    """Return the numbers of boards and of guesses. Where rows appear one at a time, five spare guesses are assumed."""
    found, look = table.found, table.watcher.look
    if found.pictured:
        boards, rows = found.pictured.shape
    elif found.takes_letters and not found.has_located_boards:
        # Some of the grids may be samples. If the first word appears on several boards, the game is worked out again.
        empty = [grid for grid in look.grids if all(letter == " " for row in grid for letter, _, _ in row)]
        boards, rows = int(look.draft is not None), max(map(len, empty), default=0)
    elif look.grids:
        boards, rows = len(look.grids), max(map(len, look.grids))
        if found.geometry and found.geometry.grows and rows < boards + _SPARE_GUESSES:
            rows = 0
    else:
        boards, rows = 0, 0
    return boards, rows or boards + _SPARE_GUESSES


def _deal_another(table: PageTable) -> None:
    """Replace a finished practice game with a new one."""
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
