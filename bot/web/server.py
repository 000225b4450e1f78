"""Puts the page's routes, its guard and its sockets together."""

import logging
import socket
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette

from autordle.bot.core.settings import settings_from
from autordle.bot.web.guard import Guard
from autordle.bot.web.network import listening
from autordle.bot.web.routes import Site
from autordle.bot.web.tokens import random_token, save_token

_SHUTDOWN_SECONDS = 1


class Server(uvicorn.Server):
    """A server whose sockets already listen, so that a browser may be opened before it runs."""

    def __init__(self, site: Site, sockets: list[socket.socket], token: str) -> None:
        self._sockets, self._token, self._ticket = sockets, token, random_token()
        self._port = sockets[0].getsockname()[1]
        names = ["localhost", *(one.getsockname()[0] for one in sockets)]
        guard = Guard(Starlette(routes=site.routes()), [*map(self._host, names)], self._ticket)
        # The access log would hold the token. No proxy stands in front, so none of a proxy's headers is believed.
        config = uvicorn.Config(
            guard,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level=logging.CRITICAL,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    def address(self, name: str, *, once: bool = False) -> str:
        """Return the page's address on one of the computer's own, with the token or with one that works `once`."""
        return f"http://{self._host(name)}/?token={self._ticket if once else self._token}"

    def serve_until_stopped(self) -> None:
        self.run(self._sockets)

    def _host(self, name: str) -> str:
        return name if self._port == 80 else f"{name}:{self._port}"


@contextmanager
def open_server(config: Path | None, addresses: Sequence[str], port: int | None, *, renew: bool) -> Iterator[Server]:
    """Yield a server for the page. Leaving the block stops any run of the bot, and closes the database."""
    settings_from(config)  # A faulty config is refused now, and not by every screen.
    token = save_token(renew=renew)
    with listening(addresses, port) as sockets, closing(Site(config)) as site:
        yield Server(site, sockets, token)
