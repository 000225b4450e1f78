"""Bot checks, logins and paywalls: the bot never passes one itself."""

import re
import time
from collections.abc import Callable

from autordle.bot.errors import PersonNeededError
from autordle.bot.sites.page import Page
from autordle.configs.schema import Site

_ASK = {
    "bot_check": "The site is showing a bot check; please complete it in the browser window.",
    "login": "The site wants a login; please sign in in the browser window.",
}
_GIVE_UP = {
    "bot_check": "The site is showing a bot check; run without --headless on a display and complete it yourself.",
    "login": "The site wants a login; sign in with `autordle login`, then run this again.",
    "subscription": "This puzzle needs a subscription; sign in with `autordle login`, or replay it with --local.",
}


def survey(page: Page, site: Site) -> tuple[str | None, int | None]:
    """The kind of wall that the page is showing, and the puzzle number that it states."""
    selectors = [wall.selector for wall in site.walls.values()]
    found = page.call("survey", selectors=selectors) or {"text": "", "shown": [False] * len(selectors)}
    text = str(found["text"])
    kinds = [
        wall.kind
        for wall, shown in zip(site.walls.values(), found["shown"], strict=True)
        if shown or (wall.text and re.search(wall.text.pattern, text, re.IGNORECASE | re.MULTILINE))
    ]
    stated = site.number_pattern.search(text) if site.number_pattern else None
    digits = re.sub(r"\D", "", stated[stated.lastindex or 0]) if stated else ""
    kind = "subscription" if "subscription" in kinds else next(iter(kinds), None)
    return kind, int(digits[:9]) if digits else None


def wait_for_person(page: Page, site: Site, kind: str, ask: Callable[[str], None] | None, seconds: float) -> None:
    """Return once the wall is gone. Without a person to `ask`, give up at once."""
    if ask is None or kind not in _ASK:
        raise PersonNeededError(_GIVE_UP[kind])
    ask(_ASK[kind])
    deadline = time.monotonic() + seconds
    while survey(page, site)[0] == kind:
        if time.monotonic() > deadline:
            raise PersonNeededError(
                f"Nobody dealt with the site's {kind.replace('_', ' ')} within {seconds:g} s; "
                "run this again when you are at the computer."
            )
        time.sleep(0.25)
