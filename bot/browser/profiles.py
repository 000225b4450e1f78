"""Names browser profiles, creates temporary ones, and locks a persistent one for the length of a run."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import psutil
from filelock import BaseFileLock, FileLock, Timeout

from autordle.bot.browser.discovery import Browser, browser_name
from autordle.bot.browser.personal_profiles import refuse_personal_profile
from autordle.bot.browser.processes import is_alive, uses_profile
from autordle.bot.core import paths
from autordle.bot.core.errors import BrowserError, ProfileBusyError
from autordle.configs.schema import BrowserSettings


def profile_name(settings: BrowserSettings) -> str:
    """Return the name under which stored games record the profile of these settings. No browser need be installed."""
    if settings.attach:
        return f"attached at {settings.attach}"
    return profile_name_of_folder(settings.profile) if settings.profile else browser_name(settings)


def profile_name_of_folder(profile: Path) -> str:
    """Return the name under which stored games record the profile in this folder.

    One of the bot's own profiles is named after its browser, so that the data folder can move. Any other is named by
    its path.
    """
    folder = profile.expanduser().resolve()
    own = folder.parent == (paths.data_folder() / "profiles").resolve()
    return folder.name if own else os.path.normcase(folder)


@contextmanager
def throwaway_profile(browser: Browser) -> Iterator[Path]:
    """Yield a new temporary profile folder, and delete it when the block ends."""
    browser.profiles.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="throwaway-", dir=browser.profiles, ignore_cleanup_errors=True) as profile:
        yield Path(profile)


@contextmanager
def locked_profile(profile: Path, *, for_login: bool = False) -> Iterator[Path]:
    """Create the persistent `profile` if it is missing, and lock it until the block ends.

    Raise `ProfileBusyError` if another run holds the lock. Raise `BrowserError` if the folder is the user's personal
    profile, cannot be used, or is open in another browser or in `autordle login`.

    `for_login` takes a second lock, by which other runs can tell that the holder is `autordle login`.
    """
    refuse_personal_profile(profile)
    lock, login_lock = (FileLock(profile / name, timeout=0) for name in ("autordle.lock", "autordle-login.lock"))
    try:
        profile.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout as error:
        if _is_held(login_lock):
            raise BrowserError(
                f"The profile {profile} is in use by `autordle login`", fix="close its window"
            ) from error
        raise ProfileBusyError(
            f"The profile {profile} is in use by another run of autordle",
            fix="let it finish, or pass another --profile",
        ) from error
    except OSError as error:
        raise BrowserError(
            f"The profile {profile} cannot be used ({error.strerror})", fix="pass another --profile"
        ) from error
    try:
        if owner := _pid_using(profile):
            raise BrowserError(
                f"The profile {profile} is in use by process {owner}",
                fix="close that browser, or pass another --profile",
            )
        with login_lock.acquire(timeout=1) if for_login else nullcontext():
            yield profile
    finally:
        lock.release()


def _is_held(lock: BaseFileLock) -> bool:
    with suppress(Timeout), lock:
        return False
    return True


def _pid_using(profile: Path) -> int | None:
    """Return the process id of a browser that has `profile` open, or `None` if there is none."""
    # A browser's own lock is a symlink whose target names the owning process. It finds the owner even if that was given
    # another spelling of the folder's path, which the search of command lines below would miss.
    for lock, separator in (("SingletonLock", "-"), ("lock", "+")):
        try:
            process = psutil.Process(int(str((profile / lock).readlink()).rpartition(separator)[2]))
            if is_alive(process) and process.create_time() <= (profile / lock).lstat().st_mtime + 2:
                return process.pid
        except (OSError, ValueError, psutil.Error):
            continue
    return next((process.pid for process in psutil.process_iter() if uses_profile(process, str(profile))), None)
