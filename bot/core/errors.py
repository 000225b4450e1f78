"""Failures and their exit codes. Each message is one sentence with the cause and the fix."""

from enum import IntEnum

from autordle.configs.errors import InputError


class Exit(IntEnum):
    OK = 0
    LOST = 1
    BAD_INPUT = 2
    FAILED = 3
    PERSON_NEEDED = 4


class BotError(Exception):
    """The browser, the network or the page failed."""


class BrowserError(BotError):
    """No browser could be started."""


class BrowserGoneError(BotError):
    """The window was closed, or the browser died."""


class NetworkError(BotError):
    """An address could not be loaded, which may pass."""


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


def exit_code(error: Exception) -> Exit:
    if isinstance(error, InputError):
        return Exit.BAD_INPUT
    return Exit.PERSON_NEEDED if isinstance(error, PersonNeededError) else Exit.FAILED


def will_recur(error: Exception) -> bool:
    """Whether the next game would fail alike, or reopen a window that the user has just closed."""
    return isinstance(error, BrowserError | BrowserGoneError) or exit_code(error) != Exit.FAILED


def sentence(error: Exception) -> str:
    """What to tell the user about any error."""
    if isinstance(error, InputError | BotError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"Cannot use {error.filename} ({error.strerror}); check the path, its permissions and the free space."
    return f"Something unexpected went wrong ({error!r:.200}); run again with --verbose and report what it shows."
