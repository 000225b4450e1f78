"""Handling the signals that stop or suspend the program, so that it can clean up first."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Stopped(SystemExit):
    """A signal is ending the program."""


def exit_on_signals() -> None:
    """Turn the signals that end a program into `SystemExit`, so that clean-up code runs."""

    def leave(number: int, _frame: FrameType | None) -> None:
        raise Stopped(128 + number)

    for number in STOP_SIGNALS:
        if number != signal.SIGINT and signal.getsignal(number) != signal.SIG_IGN:  # respect nohup
            signal.signal(number, leave)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Delay Ctrl-C and the other stop signals until the block has ended."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    # A handler that was not installed from Python shows as None, and could not be restored.
    ours = [number for number in STOP_SIGNALS if signal.getsignal(number) is not None]
    before = {number: signal.signal(number, lambda number, _: held.append(number)) for number in ours}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if held:
        signal.raise_signal(held[0])


@contextmanager
def around_suspension(while_suspended: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    """On Ctrl-Z during the block, enter `while_suspended`, suspend the program, and leave it again on resuming."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def suspend(_number: int, _frame: FrameType | None) -> None:
        with while_suspended():
            signal.raise_signal(signal.SIGSTOP)

    before = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, before)
