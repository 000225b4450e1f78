"""Finds the installed browsers, their versions, and the folder of the bot's profile for each."""

import json
import os
import re
import shutil
import struct
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from autordle.bot.browser.processes import NO_WINDOW
from autordle.bot.browser.start_failures import known_start_error
from autordle.bot.core import paths
from autordle.bot.core.errors import BrowserError
from autordle.configs.schema import BrowserName, BrowserSettings

# Snaps come first, as Ubuntu's /usr/bin/firefox and chromium-browser are only scripts that start them.
_COMMANDS: dict[BrowserName, list[str]] = {
    "chrome": ["google-chrome", "google-chrome-stable"],
    "chromium": ["/snap/bin/chromium", "chromium", "chromium-browser"],
    "edge": ["microsoft-edge", "microsoft-edge-stable"],
    "firefox": ["/snap/bin/firefox", "firefox", "firefox-esr"],
}
_MAC_APPS = {
    "chrome": "Google Chrome.app/Contents/MacOS/Google Chrome",
    "chromium": "Chromium.app/Contents/MacOS/Chromium",
    "edge": "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "firefox": "Firefox.app/Contents/MacOS/firefox",
}
_WINDOWS_PROGRAMS = {
    "chrome": "Google/Chrome/Application/chrome.exe",
    "chromium": "Chromium/Application/chrome.exe",
    "edge": "Microsoft/Edge/Application/msedge.exe",
    "firefox": "Mozilla Firefox/firefox.exe",
}
_VERSION = re.compile(r"\d+(?:\.\d+)+")
# A Windows program's version resource: its key, then VS_FIXEDFILEINFO's signature, format and file version.
_FILE_VERSION = re.compile("VS_VERSION_INFO".encode("utf-16-le") + rb"\0+\xbd\x04\xef\xfe.{4}(.{8})", re.DOTALL)


class VersionReply(NamedTuple):
    """The result of asking a program for its version."""

    version: str | None
    """The version number, or `None` if the program does not run."""
    stderr: str = ""


@dataclass(frozen=True)
class Browser:
    """A browser that the bot can use: its kind and the path of its program."""

    name: BrowserName
    binary: Path
    stated_version: str | None = None
    """The version reported by a browser that is already running.

    The program of such a browser may be anywhere, so it cannot be run with --version.
    """

    @property
    def is_snap(self) -> bool:
        return self.binary.is_relative_to("/snap")

    @property
    def version(self) -> str | None:
        return self.stated_version or self._version_reply.version

    def raise_if_blocked(self) -> None:
        """Raise `BrowserError` if a known system restriction stops the browser from even printing its version.

        No driver would help in that case.
        """
        if not self.version and (error := known_start_error(self.name, self._version_reply.stderr)):
            raise error

    @cached_property
    def _version_reply(self) -> VersionReply:
        is_windows = self.binary.suffix.lower() == ".exe"
        return VersionReply(_file_version(self.binary)) if is_windows else ask_version(self.binary)

    @property
    def profiles(self) -> Path:
        """The folder that holds the bot's profiles. A snap gets one under ~/snap, since it may write only there."""
        if self.is_snap and not paths.home():
            return Path.home() / "snap" / self.name / "common" / "autordle"
        return paths.data_folder() / "profiles"

    @property
    def own_profile(self) -> Path:
        """The folder of the bot's default profile for this browser."""
        return self.profiles / self.name


def ask_version(program: Path) -> VersionReply:
    """Run `program --version`, and return the version that it prints along with its error output."""
    try:
        done = subprocess.run([program, "--version"], capture_output=True, timeout=20, creationflags=NO_WINDOW)
    except (OSError, subprocess.TimeoutExpired):
        return VersionReply(None)
    match = _VERSION.search(done.stdout.decode(errors="replace"))
    return VersionReply(match[0] if match and done.returncode == 0 else None, done.stderr.decode(errors="replace"))


def _file_version(program: Path) -> str | None:
    """Read the version from the version resource in a Windows program's file.

    On Windows, --version opens a window instead. The name of the newest version folder beside the program is unreliable
    too, since it may belong to an update that is still pending.
    """
    try:
        match = _FILE_VERSION.search(program.read_bytes())
    except OSError:
        return None
    return "{1}.{0}.{3}.{2}".format(*struct.unpack("<4H", match[1])) if match else None


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def installed_browser(settings: BrowserSettings) -> Browser | None:
    """Return the configured browser, or else an installed one, or `None` if there is none.

    A browser for which the bot already has a profile is preferred, because that profile holds the streaks. Raise
    `BrowserError` if `browser.binary` names a file that does not exist.
    """
    if settings.binary:
        if not settings.binary.is_file():
            raise BrowserError(f"There is no browser at {settings.binary}", fix="correct or remove browser.binary")
        return Browser(browser_name(settings), settings.binary)
    names = list(_COMMANDS) if settings.name == "auto" else [settings.name]
    found = [Browser(name, binary) for name in names if (binary := _find_binary(name))]
    return next((browser for browser in found if browser.own_profile.is_dir()), found[0] if found else None)


def browser_name(settings: BrowserSettings) -> BrowserName:
    """Return the name of the browser that the settings select, whether it is installed or has yet to be downloaded."""
    if settings.binary:
        return _name_from_binary(settings.binary) if settings.name == "auto" else settings.name
    if browser := installed_browser(settings):
        return browser.name
    return "chrome" if settings.name in ("auto", "chromium") else settings.name


def browser_at(address: str, settings: BrowserSettings) -> Browser:
    """Identify the running browser whose debugging port is at `address`. Raise `BrowserError` if none answers."""
    try:
        with build_opener(ProxyHandler({})).open(f"http://{address}/json/version", timeout=5) as reply:
            product, _, version = str(json.loads(reply.read(100_000))["Browser"]).partition("/")
    except (OSError, HTTPException, ValueError, KeyError, TypeError, OverflowError) as error:
        raise BrowserError(
            f"No browser answers at {address}",
            fix=f"start Chrome, Chromium or Edge with --remote-debugging-port={address.rpartition(':')[2]} "
            "and a --user-data-dir of its own",
        ) from error
    name: BrowserName = "edge" if product.startswith("Edg") else "chrome"
    return Browser(name, settings.binary or _find_binary(name) or _find_binary("chromium") or Path(name), version)


def _name_from_binary(binary: Path) -> BrowserName:
    """Guess the kind of browser from its program's file name. An unknown name counts as Chromium."""
    return next((name for name in _COMMANDS if name in binary.name.lower()), "chromium")


def _find_binary(name: BrowserName) -> Path | None:
    """Return the browser's program from PATH or the usual macOS and Windows folders, or `None` if it is not there."""
    places = [Path(found) for command in _COMMANDS[name] if (found := shutil.which(command))]
    places += [folder / _MAC_APPS[name] for folder in (Path("/Applications"), Path.home() / "Applications")]
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places += [Path(root) / _WINDOWS_PROGRAMS[name] for root in roots]
    return next((place for place in places if place.is_file()), None)
