"""What a page says in words: whether it is a wall, and which puzzle it holds."""

import re
from dataclasses import dataclass

from autordle.bot.page.driver import Eyes
from autordle.configs.rules import Rules
from autordle.configs.schema import Site


@dataclass(frozen=True)
class TextFindings:
    wall: str | None
    number: int | None


def survey(eyes: Eyes, site: Site, rules: Rules) -> TextFindings:
    text, shown = eyes.survey([wall.selector for wall in site.walls.values()])
    kinds = [
        wall.kind
        for wall, showing in zip(site.walls.values(), shown, strict=True)
        if showing or (wall.text and re.search(wall.text.pattern, text, re.IGNORECASE | re.MULTILINE))
    ]
    return TextFindings(
        "subscription" if "subscription" in kinds else next(iter(kinds), None), _number_in(text, site, rules)
    )


def _number_in(text: str, site: Site, rules: Rules) -> int | None:
    if not (site.number_pattern and rules.epoch):
        return None
    stated = re.search(site.number_pattern.pattern.replace("{heading}", re.escape(rules.heading)), text)
    digits = re.sub(r"\D", "", stated[stated.lastindex or 0]) if stated else ""
    return int(digits[:9]) if digits else None
