"""Checks that the files that a scheduled run needs are in places where the scheduler can use them."""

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
_TEMPORARY_ENVIRONMENT = re.compile(
    r"/(archive|builds|environments)-v\d+/|/\.?caches?/pipx/|/pipx/\.?cache/", re.IGNORECASE
)
"""Matches the cache folders in which uvx and `pipx run` keep their environments."""
_FIX_INSTALL = "install autordle with `pipx install .` or `uv tool install .` in its checkout, and run that `autordle`"
_FIX_MOVE = "move it to a folder such as ~/autordle, and install again"


def location_error(scheduler: Scheduler, schedule: Schedule, settings: Config) -> InputError | None:
    """Return an error if `scheduler` could not run `schedule` because of where its files are, or else `None`.

    That is so if autordle runs from a temporary environment, or if a file that the run needs is in a folder that the
    system does not let the scheduler read.
    """
    prefix = Path(sys.prefix).resolve()
    if _TEMPORARY_ENVIRONMENT.search(prefix.as_posix()) or any(
        (folder / "CACHEDIR.TAG").exists() for folder in prefix.parents
    ):
        return InputError(f"autordle is running from {prefix}, a temporary environment", fix=_FIX_INSTALL)
    for what, path, fix in _needed_paths(schedule, settings):
        for folder in scheduler.protected_folders():
            if _is_inside(path, folder):
                cause = f"{what}, {path}, is in {folder}, which the system does not let {scheduler.name} read"
                return InputError(cause, fix=fix)
    return None


def _needed_paths(schedule: Schedule, settings: Config) -> Iterator[tuple[str, Path, str]]:
    """Yield each path that a run opens, as its description, the path, and the fix if it is in a protected folder."""
    yield "Python", Path(sys.base_prefix), "use a Python that is installed elsewhere"
    yield "Python", Path(schedule.python), _FIX_INSTALL
    yield "autordle", _PACKAGE, _FIX_INSTALL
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
        yield from ((what, Path(path).expanduser().absolute(), _FIX_MOVE) for path in found if path)


def _is_inside(path: Path, folder: Path) -> bool:
    """Return whether `path` or any of its parents resolves to a place in `folder`.

    Symlinks are followed, and letter case is ignored, as it is on macOS.
    """
    steps = {Path(os.path.realpath(step)) for step in (path, *path.parents)}
    # /Volumes also holds a link to the startup disk, so for it only the fully resolved path counts.
    if folder == Path("/Volumes"):
        steps = {Path(os.path.realpath(path))}
    return any(Path(str(step).lower()).is_relative_to(os.path.realpath(folder).lower()) for step in steps)
