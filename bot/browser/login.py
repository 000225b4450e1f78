"""The bot's profile in an ordinary window, with no driver attached, for the user to sign in."""

import subprocess
import sys
from collections.abc import Callable

from autordle.bot.browser.discovery import has_display
from autordle.bot.browser.disk import needing_room
from autordle.bot.browser.drivers import find_browser
from autordle.bot.browser.last_words import captured, start_failure
from autordle.bot.browser.launch import command_line
from autordle.bot.browser.orphans import reclaim_orphans, recorded
from autordle.bot.browser.processes import OWN_GROUP, close_browser, stop, tree_of
from autordle.bot.browser.profiles import lasting_profile
from autordle.bot.core.errors import PersonNeededError
from autordle.bot.core.signals import uninterrupted
from autordle.configs.schema import Config


def open_for_login(config: Config, url: str, notify: Callable[[str], None]) -> None:
    """Return when the user ends the browser."""
    if not has_display():
        raise PersonNeededError("Signing in needs a window and there is no display", fix="run this on a desktop")
    reclaim_orphans(notify)
    browser = find_browser(config, notify)
    profile = config.browser.profile or browser.own_profile
    with needing_room(profile), lasting_profile(profile, for_login=True), recorded(profile) as record:
        # On macOS a browser outlives its last window. On Windows, Firefox's launcher would return at once.
        leave = "quit that browser with Command-Q" if sys.platform == "darwin" else "close it"
        waiting = ["-wait-for-browser"] if sys.platform == "win32" and browser.name == "firefox" else []
        notify(f"Sign in in the window that opens, then {leave}; autordle does not see what you type.")
        command = [str(browser.binary), *waiting, *command_line(browser, config, profile), url]
        quiet = subprocess.DEVNULL
        with (
            captured() as output,
            subprocess.Popen(
                command, stdin=quiet, stdout=quiet, stderr=output.pipe, start_new_session=True, creationflags=OWN_GROUP
            ) as window,
        ):
            try:
                record.add(window.pid)
                if window.wait():
                    raise start_failure(browser.name, "stopped with an error", output.text())
            finally:
                if window.returncode is None:
                    with uninterrupted():
                        processes = tree_of(window.pid)
                        for main in processes[:1]:
                            close_browser(main)
                        stop(processes)
