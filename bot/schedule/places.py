"""The places from which a scheduler cannot run the bot."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from autordle.bot.core import paths
from autordle.bot.core.settings import config_file
from autordle.bot.schedule.entry import Schedule, Scheduler
from autordle.configs.errors import InputError
from autordle.configs.schema import Config

_PACKAGE = Path(__file__).parent.parent
_CACHE = re.compile(r"/(archive|builds|environments)-v\d+/|/\.?caches?/pipx/|/pipx/\.?cache/", re.IGNORECASE)
"""Where uvx and `pipx run` keep their environments."""
_INSTALL = "install autordle with `pipx install .` or `uv tool install .` in its checkout, and run that `autordle`"
_MOVE = "move it to a folder such as ~/autordle, and install again"


def obstacle(scheduler: Scheduler, schedule: Schedule, settings: Config) -> InputError | None:
    """Why `scheduler` could not run `schedule` from where its files are."""
    prefix = Path(sys.prefix).resolve()
    if _CACHE.search(prefix.as_posix()) or any((folder / "CACHEDIR.TAG").exists() for folder in prefix.parents):
        return InputError(f"autordle is running from {prefix}, a temporary environment", fix=_INSTALL)
    for what, path, fix in _needed(schedule, settings):
        for folder in scheduler.closed_folders():
            if _is_inside(path, folder):
                cause = f"{what}, {path}, is in {folder}, which the system does not let {scheduler.name} read"
                return InputError(cause, fix=fix)
    return None


def _needed(schedule: Schedule, settings: Config) -> Iterator[tuple[str, Path, str]]:
    """All that a run opens: what it is, where it is, and how to get it out of a closed folder."""
    yield "Python", Path(sys.base_prefix), "use a Python that is installed elsewhere"
    yield "Python", Path(schedule.python), _INSTALL
    yield "autordle", _PACKAGE, _INSTALL
    yield "The data folder", paths.data_folder(), "point AUTORDLE_HOME at a folder such as ~/autordle"
    if working := schedule.environment.get("PWD"):
        yield "The working folder", Path(working), "install from a folder such as ~/autordle"
    solver, browser = settings.solver, settings.browser
    lists = [path for modes in solver.lists.values() for own in modes.values() for path in (own.answers, own.guesses)]
    strategy = str(solver.strategy).rpartition(":")[0]
    files: dict[str, Sequence[str | Path | None]] = {
        "The cache folder": [paths.cache_folder()],
        "The config": [config_file(schedule.option("--config"))],
        "The profile": [browser.profile],
        "The browser": [browser.binary],
        "The driver": [browser.driver, *(value for name, value in schedule.environment.items() if "DRIVER" in name)],
        "A word list": [solver.answer_list, solver.guess_list, *lists],
        "The strategy": [strategy if strategy.endswith(".py") else None],
        "A folder of PYTHONPATH": schedule.environment.get("PYTHONPATH", "").split(os.pathsep),
    }
    for what, found in files.items():
        yield from ((what, Path(path).expanduser().absolute(), _MOVE) for path in found if path)


def _is_inside(path: Path, folder: Path) -> bool:
    """Whether the way to `path` leads through `folder`, by any link and in any letter case, as macOS allows."""
    steps = {Path(os.path.realpath(step)) for step in (path, *path.parents)}
    # /Volumes also holds a link to the startup disk, so there only the end of the way counts.
    if folder == Path("/Volumes"):
        steps = {Path(os.path.realpath(path))}
    return any(Path(str(step).lower()).is_relative_to(os.path.realpath(folder).lower()) for step in steps)
