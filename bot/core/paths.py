"""Where the program keeps its files. `AUTORDLE_HOME` moves them all.

The system's folders are resolved to their real paths, because the Microsoft Store's Python redirects them to a place
where other programs, such as the browser, would not look.
"""

import os
from pathlib import Path

import platformdirs

_APP = "autordle"


def home() -> Path | None:
    """Return the folder that `AUTORDLE_HOME` names, if it is set."""
    folder = os.environ.get("AUTORDLE_HOME")
    return Path(folder).expanduser().absolute() if folder else None


def data_folder() -> Path:
    return home() or platformdirs.user_data_path(_APP, appauthor=False).resolve()


def cache_folder() -> Path:
    moved = home()
    return moved / "cache" if moved else platformdirs.user_cache_path(_APP, appauthor=False).resolve()


def config_file() -> Path:
    return (home() or platformdirs.user_config_path(_APP, appauthor=False).resolve()) / "config.yaml"
