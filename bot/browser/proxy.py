"""Keeping traffic with the browser away from the user's proxy."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def unproxied(url: str) -> Iterator[None]:
    """Add the host of `url` to `no_proxy`, for the length of the block.

    Selenium's WebSocket obeys `http_proxy` even on loopback, and takes no setting but the environment.
    """
    before = os.environ.get("no_proxy")
    exempt = os.environ.get("NO_PROXY") if before is None else before
    os.environ["no_proxy"] = ",".join(filter(None, [exempt, urlsplit(url).hostname]))
    try:
        yield
    finally:
        if before is None:
            del os.environ["no_proxy"]
        else:
            os.environ["no_proxy"] = before
