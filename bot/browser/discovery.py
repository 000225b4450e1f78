"""Which browsers are installed, and where the bot's profile for each one lives."""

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

from autordle.bot.browser.last_words import obstacle
from autordle.bot.browser.processes import NO_WINDOW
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
    version: str | None
    """`None` if the program does not run."""
    complaint: str = ""


@dataclass(frozen=True)
class Browser:
    name: BrowserName
    binary: Path
    stated_version: str | None = None
    """The version that a running browser reports. Its program may be anywhere, so cannot be asked."""

    @property
    def is_snap(self) -> bool:
        return self.binary.is_relative_to("/snap")

    @property
    def version(self) -> str | None:
        return self.stated_version or self._reply.version

    def check_it_may_start(self) -> None:
        """Raise an error if the system stops the browser from even giving its version. No driver would help then."""
        if not self.version and (error := obstacle(self.name, self._reply.complaint)):
            raise error

    @cached_property
    def _reply(self) -> VersionReply:
        is_windows = self.binary.suffix.lower() == ".exe"
        return VersionReply(_file_version(self.binary)) if is_windows else ask_version(self.binary)

    @property
    def profiles(self) -> Path:
        """The folder of the bot's profiles. A snap may write only under ~/snap."""
        if self.is_snap and not paths.home():
            return Path.home() / "snap" / self.name / "common" / "autordle"
        return paths.data_folder() / "profiles"

    @property
    def own_profile(self) -> Path:
        return self.profiles / self.name


def ask_version(program: Path) -> VersionReply:
    """What `program --version` says."""
    try:
        done = subprocess.run([program, "--version"], capture_output=True, timeout=20, creationflags=NO_WINDOW)
    except (OSError, subprocess.TimeoutExpired):
        return VersionReply(None)
    match = _VERSION.search(done.stdout.decode(errors="replace"))
    return VersionReply(match[0] if match and done.returncode == 0 else None, done.stderr.decode(errors="replace"))


def _file_version(program: Path) -> str | None:
    """The version written in a Windows program's file.

    There, --version opens a window. The newest version folder beside the program is no guide either, as it may belong
    to an update that is still pending.
    """
    try:
        match = _FILE_VERSION.search(program.read_bytes())
    except OSError:
        return None
    return "{1}.{0}.{3}.{2}".format(*struct.unpack("<4H", match[1])) if match else None


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def installed_browser(settings: BrowserSettings) -> Browser | None:
    """The configured browser, or else an installed one. The one whose profile holds the streaks is preferred."""
    if settings.binary:
        if not settings.binary.is_file():
            raise BrowserError(f"There is no browser at {settings.binary}", fix="correct or remove browser.binary")
        return Browser(browser_name(settings), settings.binary)
    names = list(_COMMANDS) if settings.name == "auto" else [settings.name]
    found = [Browser(name, binary) for name in names if (binary := _binary_of(name))]
    return next((browser for browser in found if browser.own_profile.is_dir()), found[0] if found else None)


def browser_name(settings: BrowserSettings) -> BrowserName:
    """The browser that the settings lead to, be it installed or still to be downloaded."""
    if settings.binary:
        return _name_of(settings.binary) if settings.name == "auto" else settings.name
    if browser := installed_browser(settings):
        return browser.name
    return "chrome" if settings.name in ("auto", "chromium") else settings.name


def browser_at(address: str, settings: BrowserSettings) -> Browser:
    """The browser that the user started with a debugging port."""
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
    return Browser(name, settings.binary or _binary_of(name) or _binary_of("chromium") or Path(name), version)


def _name_of(binary: Path) -> BrowserName:
    return next((name for name in _COMMANDS if name in binary.name.lower()), "chromium")


def _binary_of(name: BrowserName) -> Path | None:
    places = [Path(found) for command in _COMMANDS[name] if (found := shutil.which(command))]
    places += [folder / _MAC_APPS[name] for folder in (Path("/Applications"), Path.home() / "Applications")]
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places += [Path(root) / _WINDOWS_PROGRAMS[name] for root in roots]
    return next((place for place in places if place.is_file()), None)
