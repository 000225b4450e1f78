"""What a page says in words: whether it is a wall or still loading, and which puzzle it holds."""

import re
from dataclasses import dataclass

from autordle.bot.page.driver import Eyes
from autordle.configs.rules import Rules
from autordle.configs.schema import Site

_WON = re.compile(
    r"\byou(?:'ve| have)? (?:won|win|got it|solved|did it|guessed (?:it|the|all))\b"
    r"|\b(?:congrat|victory|well done|(?:solved|won|completed?) in \d|(?:puzzle|\w+rdle) (?:solved|complete))",
    re.IGNORECASE,
)
_LOST = re.compile(r"\b(?:you(?:'ve| have)? los[et]|better luck|out of (?:guesses|tries)|unsolved)\b", re.IGNORECASE)
_LOCKED = (
    r"\b(?:complete|finish|solve|play|win)\b[^.\n]{0,40}\b%s\b[^.\n]{0,40}\b(?:first|unlock|before|to play|to access)"
)
LOCKED = "locked"
"""The kind of wall that a mode shows until another has been played."""
_LOADING = re.compile(r"^\W*(?:loading|redirecting|please wait|just a moment)\W*$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class TextFindings:
    wall: str | None
    """The kind of wall that the page shows, if any."""
    number: int | None
    """The puzzle's number, if the page states it."""
    win_phrases: int
    """How many times the page says that a game was won. It is 0 if the page also speaks of a loss."""
    is_loading: bool
    """The page says that it is loading, or has no text yet but its title."""


def survey(eyes: Eyes, site: Site, rules: Rules) -> TextFindings:
    """Read the page's visible text, and look for the site's walls."""
    text, shown = eyes.survey([wall.selector for wall in site.walls.values()])
    kinds: list[str] = [
        wall.kind
        for wall, showing in zip(site.walls.values(), shown, strict=True)
        if showing or (wall.text and re.search(wall.text.pattern, text, re.IGNORECASE | re.MULTILINE))
    ]
    if rules.unlocked_by and re.search(_LOCKED % rules.unlocked_by, text, re.IGNORECASE):
        kinds.append(LOCKED)
    win_phrases = 0 if _LOST.search(text) else len(_WON.findall(text.replace("\u2019", "'")))
    wall = "subscription" if "subscription" in kinds else next(iter(kinds), None)
    is_loading = bool(_LOADING.search(text)) or not text.partition("\n")[2].strip()
    return TextFindings(wall, _number_in(text, site, rules), win_phrases, is_loading)


def _number_in(text: str, site: Site, rules: Rules) -> int | None:
    if not (site.number_pattern and rules.epoch):
        return None
    stated = re.search(site.number_pattern.pattern.replace("{heading}", re.escape(rules.heading)), text)
    digits = re.sub(r"\D", "", stated[stated.lastindex or 0]) if stated else ""
    return int(digits[:9]) if digits else None
