"""The signals that end a program: cleaning up on them, and holding them back meanwhile."""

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
    """Hold back Ctrl-C and its kin until the block is over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    ours = [number for number in STOP_SIGNALS if signal.getsignal(number) is not None]  # Others could not be put back.
    before = {number: signal.signal(number, lambda number, _: held.append(number)) for number in ours}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if held:
        signal.raise_signal(held[0])


@contextmanager
def around_suspension(away: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    """If Ctrl-Z comes during the block, the program stands still inside `away`."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def suspend(_number: int, _frame: FrameType | None) -> None:
        with away():
            signal.raise_signal(signal.SIGSTOP)

    before = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, before)
