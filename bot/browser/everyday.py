"""The folders in which browsers keep a person's own profiles. The bot stays out of them."""

import os
from collections.abc import Iterator
from pathlib import Path

from autordle.bot.core.errors import BrowserError

# Each browser's folders on Windows, macOS and Linux, and its Flatpak. The end of a name varies with the channel.
_FOLDERS = {
    "Chrome": ("Google/Chrome", "Google/Chrome", "google-chrome", "com.google.Chrome"),
    "Chromium": ("Chromium", "Chromium", "chromium", "org.chromium.Chromium"),
    "Edge": ("Microsoft/Edge", "Microsoft Edge", "microsoft-edge", "com.microsoft.Edge"),
}
_CHANNELS = [
    ("", "", ""),
    (" Beta", " Beta", "-beta"),
    (" Dev", " Dev", "-dev"),
    (" Dev", " Dev", "-unstable"),
    (" SxS", " Canary", "-canary"),
]


def refuse_everyday(profile: Path) -> None:
    """Raise an error if `profile` is, or is inside, the folder that a browser uses when a person starts it."""
    for name, folder in _everyday_folders():
        if _comparable(profile).is_relative_to(_comparable(folder)):
            raise BrowserError(
                f"The profile {profile} is part of your everyday {name}, which autordle leaves alone "
                "because Chrome 136 and later refuse automation in their everyday profile folder",
                fix="drop --profile or browser.profile, and sign in once with `autordle login`",
            )


def _everyday_folders() -> Iterator[tuple[str, Path]]:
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


def _comparable(path: Path) -> Path:
    """Links are followed, and case is dropped as Windows and macOS drop it."""
    return Path(os.path.realpath(path.expanduser()).casefold())
