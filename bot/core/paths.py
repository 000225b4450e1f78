"""Where the program keeps its files. `AUTORDLE_HOME` moves them all.

The system's folders are resolved, as the Microsoft Store's Python keeps them elsewhere than other programs would look.
"""

import os
from pathlib import Path

import platformdirs

_APP = "autordle"


def home() -> Path | None:
    folder = os.environ.get("AUTORDLE_HOME")
    return Path(folder).expanduser().absolute() if folder else None


def data_folder() -> Path:
    return home() or platformdirs.user_data_path(_APP, appauthor=False).resolve()


def cache_folder() -> Path:
    moved = home()
    return moved / "cache" if moved else platformdirs.user_cache_path(_APP, appauthor=False).resolve()


def config_file() -> Path:
    return (home() or platformdirs.user_config_path(_APP, appauthor=False).resolve()) / "config.yaml"
