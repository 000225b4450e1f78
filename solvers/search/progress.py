"""Telling whoever waits how far the compiler has come. This module does not import Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], object]] = ContextVar("listener", default=lambda _: None)


@contextmanager
def compiling_told_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Within the block, `listener` gets a line of text for each kernel that is compiled, and "" when that is over."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tell(text: str) -> None:
    _listener.get()(text)
