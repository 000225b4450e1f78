"""`app`: the web page."""

import gc
from typing import Annotated

from typer import Option

from autordle.bot.cli import options

_GARBAGE_THRESHOLD = 700
"""Python's usual one. With the higher one that suits a short command, a server would pile up discarded solvers."""


def app(
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="The port, or 0 for any free one (default: 8643 if free)."),
    ] = None,
    opens: Annotated[bool, Option("--open/--no-open", help="Show the page in your browser.")] = True,
    phone: Annotated[bool, Option("--phone", help="Serve it to the home network too, and print a QR code.")] = False,
    new_token: Annotated[bool, Option("--new-token", help="Renew the token, which signs every browser out.")] = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Serve one page with today's results, hints, grades and the standings, until you press Ctrl-C.

    ```
    autordle app
    autordle app --phone --no-open
    ```
    """
    import threading
    import webbrowser
    from contextlib import suppress

    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.play.warm_up import WarmUp
    from autordle.bot.views.addresses import show_address, show_phone_addresses
    from autordle.bot.views.output import Output
    from autordle.bot.web.network import LOOPBACK, home_addresses
    from autordle.bot.web.server import open_server
    from autordle.solvers import Solver

    output, at_home = Output(), home_addresses() if phone else []
    exit_on_signals()
    gc.set_threshold(_GARBAGE_THRESHOLD)
    with suppress(KeyboardInterrupt), open_server(config, [LOOPBACK, *at_home], port, renew=new_token) as server:

        def open_browser() -> None:
            if not webbrowser.open(server.address(LOOPBACK, once=True)):
                output.notify("No browser was found to open the page in.")

        show_address(output, server.address(LOOPBACK))
        if at_home:
            show_phone_addresses(output, [*map(server.address, at_home)])
        if opens:
            threading.Thread(target=open_browser, daemon=True).start()  # Some browsers return only when they close.
        warm_up = WarmUp(Solver("quordle"))
        try:
            server.serve_until_stopped()
        finally:
            warm_up.cancel()
