"""Bringing all of a page into view."""

from autordle.bot.browser.tab import Tab


def show_everything(tab: Tab) -> None:
    raise NotImplementedError
