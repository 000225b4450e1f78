"""Finds out whether a scheduled run can show a window on the user's desktop."""

import os
import sys
from contextlib import suppress

import psutil

from autordle.bot.browser.discovery import has_display
from autordle.bot.schedule.entry import SchedulerError, run_tool


def obstacle() -> str | None:
    """Return why nobody would see a window now, or `None` if nothing is known to be in the way."""
    if not has_display():
        return "there is no desktop"
    with suppress(OSError, SchedulerError, psutil.Error):  # A system that cannot say counts as unlocked.
        if _is_locked():
            return "the screen is locked"
    return None


def _is_locked() -> bool:
    if sys.platform == "win32":  # This program draws the lock screen.
        return any(process.info["name"] == "LogonUI.exe" for process in psutil.process_iter(["name"]))
    if sys.platform == "darwin":
        return b'"CGSSessionScreenIsLocked"=Yes' in run_tool("ioreg", "-n", "Root", "-d1").stdout
    session = run_tool("loginctl", "show-user", str(os.getuid()), "-p", "Display", "--value").stdout.decode().strip()
    return bool(session) and b"=yes" in run_tool("loginctl", "show-session", session, "-p", "LockedHint").stdout
