"""Lets in only the user's own browsers, and only when the page itself is asking."""

import hashlib
import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from autordle.bot.web.tokens import stored_token

_COOKIE_SECONDS = 365 * 24 * 3600
_READING = ("GET", "HEAD")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_USE_THE_ADDRESS = "open the address that `autordle app` printed, or scan its QR code."


class Guard:
    """ASGI middleware that refuses a request before any of its body is read.

    Args:
        hosts: the names under which the server is reached, each with its port. Any other name may belong to a site
            that has pointed it at this computer.
        ticket: stands in for the token once. Other users of the computer can see the address that a browser is started
            with, so that address holds the ticket.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], ticket: str | None = None) -> None:
        self._app, self._hosts, self._ticket = app, hosts, ticket

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, token = Request(scope), stored_token()  # It is read each time, so that a new one takes effect at once.
        # A cookie is sent to every port of its host. It is named after this one, and does not give the token away.
        name, value = f"autordle-{scope['server'][1]}", token and hashlib.sha256(token.encode()).hexdigest()
        refusal = self._foreignness(request)
        signs_in = bool(not refusal and token and self._gives_token(request, token))
        if not (refusal or signs_in or _is_same(request.cookies.get(name), value)):
            refusal = f"This browser has no valid token; {_USE_THE_ADDRESS}"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if signs_in:
                    # A strict cookie would be left out after another app, such as a camera, has opened the address.
                    headers["Set-Cookie"] = f"{name}={value}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
            await send(message)

        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send_with_headers)

    def _foreignness(self, request: Request) -> str | None:
        """Return why a request is not the page's own, or `None`. Another site may only link to the page."""
        host, origin, site = map(request.headers.get, ("Host", "Origin", "Sec-Fetch-Site"))
        if host not in self._hosts:
            return f"The page is not served under this name; {_USE_THE_ADDRESS}"
        is_reading = request.method in _READING
        is_link = is_reading and request.headers.get("Sec-Fetch-Dest") == "document"
        # Browsers give the origin of every change. They say which site is asking only to 127.0.0.1 and localhost.
        is_own_origin = origin == f"http://{host}" or (origin is None and is_reading)
        if not is_own_origin or not (is_link or site in (None, "same-origin", "none")):
            return "This request did not come from the page itself; use the page."
        return None

    def _gives_token(self, request: Request, token: str) -> bool:
        given = request.query_params.get("token")
        if _is_same(given, self._ticket):
            self._ticket = None
            return True
        return _is_same(given, token)


def _is_same(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and secrets.compare_digest(given.encode(errors="replace"), secret.encode()))
