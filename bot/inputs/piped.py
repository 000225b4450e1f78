"""Reads share texts from standard input, for commands to which that input is optional."""

import select
import sys
from collections.abc import Callable

from autordle.bot.inputs.chats.files import NamedStream, read_messages
from autordle.bot.inputs.share_text import Aside, Share, untitled_grids
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules

STDIN_TIMEOUT = 2.0
"""How many seconds to wait for standard input, since a script may leave a pipe open and never write to it."""


def piped_shares(rules: Rules, notify: Callable[[str], None]) -> list[tuple[str | None, Share]]:
    """Return the shared results, of any game, that are piped to standard input, each with its sender if it has one.

    A grid without a title is read as a game of `rules`. Return nothing if standard input is a terminal, is empty or
    times out. Raise `InputError` if it holds text but no share text.
    """
    if sys.stdin is None or sys.stdin.isatty():
        return []
    if _stdin_timed_out():
        notify("Going on without standard input, as nothing came from it.")
        return []
    found: list[tuple[str | None, Share]] = []
    has_text = False
    for message in read_messages(NamedStream(sys.stdin.buffer), notify):
        has_text = True
        shares, _ = message.scan()
        if not shares and message.sender is None and (grids := untitled_grids(message.text, rules)):
            shares = [Share(rules, None, (), grids=grids)]
        found += ((message.sender, one) for one in shares if not (message.fault or one.aside is Aside.QUOTED))
    if has_text and not found:
        raise InputError(
            "There is no share text in standard input", fix="give one such as Wordle 1,282 3/6, or no input"
        )
    return found


def _stdin_timed_out() -> bool:
    """Wait for standard input to become readable, and return whether the timeout passed first."""
    try:
        return not select.select([sys.stdin], [], [], STDIN_TIMEOUT)[0]
    except (OSError, ValueError):  # On Windows, select() works only on sockets.
        return False
