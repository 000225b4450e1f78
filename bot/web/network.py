"""The addresses and sockets on which the page is served."""

import errno
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from ipaddress import IPv4Address

import psutil

from autordle.configs.errors import InputError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8643


def home_addresses() -> list[str]:
    """Return this computer's private IPv4 addresses, with the likeliest to be on the home network first.

    Most routers hand out addresses in 192.168. One that ends in .1 usually belongs to a virtual machine's adapter.
    """
    up = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    entries = (one for name, own in psutil.net_if_addrs().items() if name in up for one in own)
    addresses = {IPv4Address(one.address) for one in entries if one.family == socket.AF_INET}
    private = [str(one) for one in addresses if one.is_private and not (one.is_loopback or one.is_link_local)]
    if not private:
        raise InputError("This computer is on no home network", fix="join the phone's Wi-Fi, or drop --phone")
    return sorted(private, key=lambda one: (one.endswith(".1"), not one.startswith("192.168."), one))


@contextmanager
def listening(addresses: Sequence[str], port: int | None) -> Iterator[list[socket.socket]]:
    """Yield a listening socket for each address, all on one port. With no `port`, that is the usual or any free one."""
    with ExitStack() as stack:
        try:
            sockets = _listen(stack, addresses, USUAL_PORT if port is None else port)
        except InputError:
            if port is not None:
                raise
            stack.close()
            sockets = _listen(stack, addresses, 0)
        yield sockets


def _listen(stack: ExitStack, addresses: Sequence[str], port: int) -> list[socket.socket]:
    sockets = []
    for address in addresses:
        try:
            sockets.append(stack.enter_context(socket.create_server((address, port))))
        except OSError as error:
            why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
            raise InputError(f"Port {port} of {address} {why}", fix="give another with --port") from error
        port = sockets[-1].getsockname()[1]
    return sockets
