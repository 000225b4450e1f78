"""Failures and their exit codes. Each message is one sentence with the cause and the fix."""

import errno
from enum import IntEnum

from autordle.configs.errors import ExplainedError, InputError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class Exit(IntEnum):
    OK = 0
    LOST = 1
    BAD_INPUT = 2
    FAILED = 3
    PERSON_NEEDED = 4


class BotError(ExplainedError):
    """The browser, the network or the page failed."""


class BrowserError(BotError):
    """No browser could be started."""


class ProfileBusyError(BrowserError):
    """Another run is playing in the browser profile, and will send its own results."""


class BrowserGoneError(BotError):
    """The window was closed, or the browser died."""


class NetworkError(BotError):
    """An address could not be loaded. A retry may succeed."""


class UnreachableError(NetworkError):
    """Nothing answered at all, as when the computer has only just woken."""


class PageError(BotError):
    """The page did not behave like the game."""


class WrongPuzzleError(PageError):
    """The page holds another puzzle than the one that was asked for."""


class HalfLoadedError(NetworkError, PageError):
    """A page timed out before it showed a board. The load is retried, and the page is saved as evidence."""


class TabCrashedError(BotError):
    """The tab crashed, and the browser is still running."""


class PersonNeededError(BotError):
    """A bot check, a login or a subscription is in the way."""


class DiskFullError(BotError):
    """There is no room to write."""


def disk_full(place: object) -> DiskFullError:
    """Return the error for a full disk. `place` is a file or folder on that disk, if one is known."""
    disk = f"The disk that holds {place}" if place else "The disk"
    return DiskFullError(f"{disk} is full", fix="free some space there, and run this again")


def exit_code(error: Exception) -> Exit:
    if isinstance(error, InputError):
        return Exit.BAD_INPUT
    return Exit.PERSON_NEEDED if isinstance(error, PersonNeededError) else Exit.FAILED


def ends_browsing(error: Exception) -> bool:
    """Return whether any other page would fail in the same way, or reopen a window that the user has just closed."""
    return isinstance(error, BrowserError | BrowserGoneError | DiskFullError)


def will_recur(error: Exception) -> bool:
    """Return whether another day of the same game would fail in the same way."""
    return ends_browsing(error) or exit_code(error) != Exit.FAILED


def explained(error: Exception) -> ExplainedError:
    """Convert any exception to an error that has a cause and a fix."""
    if isinstance(error, ExplainedError):
        return error
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        return disk_full(error.filename)
    if isinstance(error, OSError) and error.filename:
        return BotError(f"Cannot use {error.filename} ({error.strerror})", fix="check the path and its permissions")
    return BotError(
        f"Something unexpected went wrong ({error!r:.200})", fix="run again with --verbose and report what it shows"
    )


def sentence(error: Exception) -> str:
    """Return the one sentence that tells the user the cause of any exception, and the fix."""
    return str(explained(error))
