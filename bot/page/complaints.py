"""What the person is told when a page cannot be played: the cause, and the fix."""

from autordle.bot.errors import BotError, HalfLoadedError, PageError, PersonNeededError
from autordle.bot.page.look import Look
from autordle.bot.page.state import Covered, Ready, State, Unreadable
from autordle.configs.rules import Rules, games

PLEASE_PASS = {
    "bot_check": "The site is showing a bot check; please complete it in the browser window.",
    "login": "The site wants a login; please sign in in the browser window.",
}
PLEASE_CLEAR = "Something is in the way that the bot cannot clear; please deal with it in the browser window."
NOBODY_TO_PASS = {
    "bot_check": "The site is showing a bot check; run without --headless on a display and complete it yourself.",
    "login": "The site wants a login; sign in with `autordle login`, then run this again.",
    "subscription": "This puzzle needs a subscription; sign in with `autordle login`, or replay it with --local.",
}


def nobody_came(kind: str, seconds: float) -> BotError:
    return PersonNeededError(
        f"Nobody dealt with the site's {kind.replace('_', ' ')} within {seconds:g} s; "
        "run this again when you are at the computer."
    )


def stuck(
    state: State, look: Look, rules: Rules, seconds: float, *, overlay_stands: bool, load_seconds: float | None
) -> BotError:
    """Why a wait of `seconds` came to nothing. `load_seconds` is given if the page's load timed out."""
    key = f"sites.{rules.game}" if rules.game in games() else "sites"
    if load_seconds and not (look.shows_game or look.seen):
        return HalfLoadedError(
            f"The page did not load within {load_seconds:g} s; check the network, or raise timeouts.load in the config."
        )
    if isinstance(state, Unreadable):
        return PageError(
            f"The boards cannot be read for sure, as {state.reason}; check the game and its theme, or finish by hand."
        )
    if isinstance(state, Ready):
        cause = "An overlay kept keys from the page" if look.covered else "The page took no keys"
        return PageError(f"{cause} for {seconds:g} s; watch a visible run, and clear what is in the way.")
    if isinstance(state, Covered) or overlay_stands:
        name = f"The overlay {look.seen[0]!r}" if look.seen else "An overlay"
        return PageError(
            f"{name} did not go away within {seconds:g} s; give it a rule under {key}.overlays in the config."
        )
    if not rules.boards:
        return PageError(f"No game appeared within {seconds:g} s; check the address.")
    if look.shows_game:
        return PageError(f"The tiles did not settle within {seconds:g} s; check {key}.layouts in the config.")
    return PageError(f"No board appeared within {seconds:g} s; check the address, or mend {key}.layouts in the config.")
