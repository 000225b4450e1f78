"""`assist --browser`: the person plays in the bot's window, and is advised after each guess."""

from collections.abc import Callable
from contextlib import suppress

from autordle.bot.bot import Bot
from autordle.bot.core.errors import BrowserGoneError, PageError, PersonNeededError
from autordle.bot.core.options import SolverOptions, Where
from autordle.bot.page.opening import open_page
from autordle.bot.page.table import WatchedTable
from autordle.bot.play.request import Request
from autordle.bot.play.turn_events import TurnEvents
from autordle.bot.views.assistant import Adviser
from autordle.configs.rules import Rules
from autordle.solvers import ContradictionError
from autordle.solvers.loop import Game, play


def advise_in_browser(
    bot: Bot, rules: Rules, where: Where, seed: int | None, adviser_for: Callable[[bool], Adviser]
) -> None:
    """`adviser_for` is told whether the page is in hard mode."""
    if not bot.can_be_seen:
        raise PersonNeededError("--browser needs a window and there is no display", fix="enter the colours instead")
    request = Request((rules.game,), rules.mode, where, SolverOptions(seed=seed))
    # Closing the window is how a person says that they have had enough.
    with suppress(BrowserGoneError), bot.table(request, may_press_keys=False) as (table, address):
        adviser = adviser_for(open_page(table, address).hard)
        table.bring_into_view()
        events = TurnEvents(bot.tell, adviser.solver, adviser, is_advice=True)
        events.begins(Game(rules, table.read()), None, table.watcher.number)
        table.options.notify("Play in the browser window; suggestions appear here after each guess.")
        try:
            adviser.conclude(play(rules, WatchedTable(table), events, watch=events.goes_on))
        except ContradictionError as error:
            raise PageError(f"No known word fits the page's colours in {error.place}", fix="finish by hand") from error
