"""Opens the bot's profile in an ordinary window, with no driver attached, so that the user can sign in."""

import subprocess
import sys
from collections.abc import Callable

from autordle.bot.browser.discovery import has_display
from autordle.bot.browser.disk import detecting_full_disk
from autordle.bot.browser.drivers import find_browser
from autordle.bot.browser.launch import command_line
from autordle.bot.browser.orphans import close_orphans, recording_processes
from autordle.bot.browser.processes import NEW_PROCESS_GROUP, close_browser, stop, tree_of
from autordle.bot.browser.profiles import locked_profile
from autordle.bot.browser.start_failures import capture_output, start_error
from autordle.bot.core.errors import PersonNeededError
from autordle.bot.core.signals import uninterrupted
from autordle.configs.schema import Config


def open_for_login(config: Config, url: str, notify: Callable[[str], None]) -> None:
    """Open `url` in the bot's profile, and wait until the user quits the browser.

    Raise `PersonNeededError` if there is no display, and `BrowserError` if the browser fails.
    """
    if not has_display():
        raise PersonNeededError("Signing in needs a window and there is no display", fix="run this on a desktop")
    close_orphans(notify)
    browser = find_browser(config, notify)
    profile = config.browser.profile or browser.own_profile
    with detecting_full_disk(profile), locked_profile(profile, for_login=True), recording_processes(profile) as record:
        # On macOS a browser keeps running after its last window closes. On Windows, Firefox's launcher returns at once
        # unless it is told to wait.
        how_to_finish = "quit that browser with Command-Q" if sys.platform == "darwin" else "close it"
        wait_flags = ["-wait-for-browser"] if sys.platform == "win32" and browser.name == "firefox" else []
        notify(f"Sign in in the window that opens, then {how_to_finish}; autordle does not see what you type.")
        command = [str(browser.binary), *wait_flags, *command_line(browser, config, profile), url]
        devnull = subprocess.DEVNULL
        with (
            capture_output() as output,
            subprocess.Popen(
                command,
                stdin=devnull,
                stdout=devnull,
                stderr=output.pipe,
                start_new_session=True,
                creationflags=NEW_PROCESS_GROUP,
            ) as window,
        ):
            try:
                record.add(window.pid)
                if window.wait():
                    raise start_error(browser.name, "stopped with an error", output.text())
            finally:
                if window.returncode is None:
                    with uninterrupted():
                        processes = tree_of(window.pid)
                        for main in processes[:1]:
                            close_browser(main)
                        stop(processes)
