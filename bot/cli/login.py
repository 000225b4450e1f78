"""`login`: let the user sign in to a site in the bot's profile."""

from typing import Annotated

from autordle.bot.cli import options
from autordle.bot.cli.commands import only
from autordle.bot.core.options import BrowserOptions, Where


def login(
    game: options.GameArgument = "wordle",
    where: Annotated[Where, only("url")] = Where(),
    browser: Annotated[BrowserOptions, only("browser", "profile")] = BrowserOptions(),
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Open the bot's profile in an ordinary window, for you to sign in.

    ```
    autordle login
    autordle login octordle --browser firefox
    ```
    """
    from autordle.bot.browser.login import open_for_login
    from autordle.bot.core.settings import settings_from
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.views.output import Output
    from autordle.configs.rules import rules_for

    exit_on_signals()
    settings = settings_from(config, browser=browser)
    site = settings.site_to_open(rules_for(game).game, where.url)
    open_for_login(settings, where.url or site.base + site.modes["daily"], Output().notify)
