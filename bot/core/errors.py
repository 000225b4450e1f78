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
    """Another run is playing in the profile, and will tell how its games went."""


class BrowserGoneError(BotError):
    """The window was closed, or the browser died."""


class NetworkError(BotError):
    """An address could not be loaded, which may pass."""


class UnreachableError(NetworkError):
    """Nothing answered at all, as when the computer has only just woken."""


class PageError(BotError):
    """The page did not behave like the game."""


class WrongPuzzleError(PageError):
    """The page holds another puzzle than the one that was asked for."""


class HalfLoadedError(NetworkError, PageError):
    """A load timed out and left no board. It is tried again, and there is a page to keep as evidence."""


class TabCrashedError(BotError):
    """The tab died, and the browser did not."""


class PersonNeededError(BotError):
    """A bot check, a login or a subscription is in the way."""


class DiskFullError(BotError):
    """There is no room to write."""


def disk_full(place: object) -> DiskFullError:
    """`place` is a file or folder on that disk, if one is known."""
    disk = f"The disk that holds {place}" if place else "The disk"
    return DiskFullError(f"{disk} is full", fix="free some space there, and run this again")


def exit_code(error: Exception) -> Exit:
    if isinstance(error, InputError):
        return Exit.BAD_INPUT
    return Exit.PERSON_NEEDED if isinstance(error, PersonNeededError) else Exit.FAILED


def will_recur(error: Exception) -> bool:
    """Whether the next game would fail alike, or reopen a window that the user has just closed."""
    return isinstance(error, BrowserError | BrowserGoneError | DiskFullError) or exit_code(error) != Exit.FAILED


def explained(error: Exception) -> ExplainedError:
    """Any error, as a cause and a fix."""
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
    """What to tell the user about any error."""
    return str(explained(error))
