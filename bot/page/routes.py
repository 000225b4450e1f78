"""What a site's addresses say about its modes, and whether a page is still where it was asked to be."""

import re
from datetime import date
from urllib.parse import urlsplit

from autordle.bot.page.driver import Address
from autordle.configs.rules import Rules
from autordle.configs.schema import Site

_DEFAULT_MODE = "daily"


def mode_words(site: Site) -> dict[str, str]:
    """Return the mode that each word names on a site. The words are the modes' names and the ends of their routes."""
    from_routes = {_route_name(route).rpartition("-")[2]: mode for mode, route in site.modes.items()}
    from_names = {mode: mode for mode in site.modes} | dict.fromkeys(["today", "classic"], _DEFAULT_MODE)
    return {word: mode for word, mode in from_routes.items() if word} | from_names


def menu_link(site: Site, rules: Rules) -> str | None:
    """Return the selector of the link in the site's menu that leads to a mode, if the site has such links."""
    name = _route_name(site.modes.get(rules.mode, ""))
    return site.menu_link.replace("{route}", name) if site.menu_link and name else None


def has_left(asked: Address, current: str, site: Site, rules: Rules) -> bool:
    """Return whether a page that was opened at `asked` is now, at `current`, on the route of another game.

    A new host or query does not count, as sites redirect and advertisements add parameters. Nor does a move from
    today's daily to the bare address, where a site may keep its main game, or to today's own date or number.
    """
    if not current:
        return False
    own, now, today = _parts(site.modes.get(rules.mode, "")), _parts(current), date.today()
    gained = now - _parts(asked.url) - own - {str(today), str(rules.number_on(today))}
    if any(gained & _parts(route) for route in site.modes.values()):
        return True
    name = _route_name(asked.url)
    if not (asked.official or name in own):
        return False  # Nothing is known of the routes at an address of the user's own.
    is_main_game = rules.mode == _DEFAULT_MODE and name in own
    return _route_name(current) in gained or (bool(name) and name not in now and not is_main_game)


def _path_parts(address: str) -> list[str]:
    """Return the parts of an address's path, followed by those of any route after its #."""
    url = urlsplit(address)
    route = url.fragment.partition("?")[0] if url.fragment.startswith(("/", "!")) else ""
    return [part for part in re.split("[/!]", f"{url.path}/{route}") if part not in ("", "index.html")]


def _route_name(address: str) -> str:
    """Return the last part of an address's path or route, such as "classic", or "" if it has none."""
    return "".join(_path_parts(address)[-1:])


def _parts(address: str) -> set[str]:
    """Return all that could name a mode in an address: its path's parts, a word after its #, and a `mode` parameter."""
    return {*_path_parts(address), *re.findall(r"(?:#|[?&]mode=)([\w-]+)", address)}
