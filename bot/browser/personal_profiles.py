"""Keeps the bot out of the folders in which browsers store the user's personal profiles."""

import os
from collections.abc import Iterator
from pathlib import Path

from autordle.bot.core.errors import BrowserError

# For each browser: its folder on Windows, on macOS and on Linux, and its Flatpak id.
_FOLDERS = {
    "Chrome": ("Google/Chrome", "Google/Chrome", "google-chrome", "com.google.Chrome"),
    "Chromium": ("Chromium", "Chromium", "chromium", "org.chromium.Chromium"),
    "Edge": ("Microsoft/Edge", "Microsoft Edge", "microsoft-edge", "com.microsoft.Edge"),
}
# The suffix that each release channel adds to the folder's name on Windows, on macOS and on Linux.
_CHANNELS = [
    ("", "", ""),
    (" Beta", " Beta", "-beta"),
    (" Dev", " Dev", "-dev"),
    (" Dev", " Dev", "-unstable"),
    (" SxS", " Canary", "-canary"),
]


def refuse_personal_profile(profile: Path) -> None:
    """Raise `BrowserError` if `profile` is, or is inside, the folder that a browser uses when the user starts it."""
    for name, folder in _personal_folders():
        if _normalised(profile).is_relative_to(_normalised(folder)):
            raise BrowserError(
                f"The profile {profile} is part of your everyday {name}, which autordle leaves alone "
                "because Chrome 136 and later refuse automation in their everyday profile folder",
                fix="drop --profile or browser.profile, and sign in once with `autordle login`",
            )


def _personal_folders() -> Iterator[tuple[str, Path]]:
    """Yield each folder in which a browser may keep personal profiles on any system, with that browser's name."""
    home = Path.home()
    local = Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local")
    configs = [os.environ.get(variable) for variable in ("XDG_CONFIG_HOME", "CHROME_CONFIG_HOME")]
    configs.append(str(home / ".config"))
    yield "Chromium", home / "snap/chromium/common/chromium"
    for name, (windows, mac, linux, flatpak) in _FOLDERS.items():
        yield name, home / ".var/app" / flatpak / "config" / linux
        for on_windows, on_mac, on_linux in _CHANNELS:
            yield name, local / (windows + on_windows) / "User Data"
            yield name, home / "Library/Application Support" / (mac + on_mac)
            yield from ((name, Path(config, linux + on_linux)) for config in configs if config)


def _normalised(path: Path) -> Path:
    """Return `path` with symlinks resolved and its case folded, since Windows and macOS ignore case."""
    return Path(os.path.realpath(path.expanduser()).casefold())
