"""Reads the boards by a layout, which is a set of selectors in a site's config."""

from autordle.bot.page.driver import Driver
from autordle.bot.page.look import Look
from autordle.bot.page.readers.base import Context, Reading
from autordle.bot.page.readers.tiles import boards_of
from autordle.configs.rules import Rules
from autordle.configs.schema import Site


class LayoutReader:
    def __init__(self, driver: Driver, site: Site, rules: Rules) -> None:
        self._eyes, self._site, self._rules = driver.eyes, site, rules

    def read(self, context: Context) -> Reading:
        look = self._eyes.look(self._site, self._site.layouts, self._rules.boards)
        is_sure = self.fits(look) and not (look.doubtful and context.awaits_proof)
        return Reading(look, boards_of(look, self._rules, context.known) if is_sure else None)

    def fits(self, look: Look) -> bool:
        """Return whether the layout found every board, and agrees with the colours on screen."""
        whole = len(look.boards) == self._rules.boards and (self._rules.sequence or all(look.boards))
        return whole and not look.miscoloured
