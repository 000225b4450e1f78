"""The bot's profile in an ordinary window, with no driver attached, for the user to sign in."""

import subprocess
from collections.abc import Callable

from autordle.bot.browser.discovery import has_display
from autordle.bot.browser.drivers import find_browser
from autordle.bot.browser.launch import command_line
from autordle.bot.browser.orphans import reclaim_orphans, recorded
from autordle.bot.browser.processes import close_browser, stop, tree_of
from autordle.bot.browser.profiles import lasting_profile
from autordle.bot.errors import BrowserError, PersonNeededError
from autordle.bot.signals import uninterrupted
from autordle.configs.schema import Config


def open_for_login(config: Config, url: str, notify: Callable[[str], None]) -> None:
    """Return when the user closes the window."""
    if not has_display():
        raise PersonNeededError("Signing in needs a window and there is no display; run this on a desktop.")
    reclaim_orphans(notify)
    browser = find_browser(config, notify)
    with lasting_profile(config.browser.profile or browser.own_profile) as profile, recorded(profile) as record:
        notify("Sign in in the window that opens, then close it; autordle does not see what you type.")
        command = [str(browser.binary), *command_line(browser, config, profile), url]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as window:
            try:
                record.add(window.pid)
                if window.wait():
                    raise BrowserError(f"{browser.name.title()} stopped with an error; run `autordle doctor`.")
            finally:
                if window.returncode is None:
                    with uninterrupted():
                        processes = tree_of(window.pid)
                        for main in processes[:1]:
                            close_browser(main)
                        stop(processes)
