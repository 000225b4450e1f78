"""Runs the page's requests against one `Home`, and turns what goes wrong into a sentence."""

import logging
from collections.abc import Callable
from contextvars import ContextVar
from http import HTTPStatus
from pathlib import Path

from anyio import CapacityLimiter, to_thread
from starlette.responses import HTMLResponse, JSONResponse, Response

from autordle.bot.core.errors import sentence
from autordle.bot.events import Busy, Event, Notice, Progress
from autordle.bot.home import Home
from autordle.bot.views import app as views
from autordle.bot.views.app import Values
from autordle.configs.errors import InputError
from autordle.solvers import ContradictionError

log = logging.getLogger(__name__)

_notices: ContextVar[list[str]] = ContextVar("notices")


class Desk:
    """Calls `Home` on worker threads, so that the server still answers while the solver thinks."""

    def __init__(self, config: Path | None) -> None:
        self.home = Home(config, self._hear)
        self.doing = ""
        """What the current long task is doing, in words for the user."""
        # Searches and pictures take turns. That bounds the memory, and a double tap cannot store a game twice.
        self._one_at_a_time = CapacityLimiter(1)

    async def screen(self, name: str, values: Callable[[], Values]) -> Response:
        """Return a whole screen, or the failure in its place."""
        found, status = await to_thread.run_sync(self._attempt, values)
        return HTMLResponse(views.screen("failure" if "error" in found else name, found), status)

    async def reply(self, values: Callable[[], Values], *, waits: bool = True) -> Response:
        """Return JSON for the page's script. Its `messages` are the notices and any failure, as HTML."""
        found, status = await to_thread.run_sync(self._attempt, values, limiter=self._one_at_a_time if waits else None)
        return JSONResponse(found | {"messages": views.part("messages", found)}, status)

    def _attempt(self, values: Callable[[], Values]) -> tuple[Values, HTTPStatus]:
        _notices.set(notices := list[str]())
        self.home.journal.forget_failure()  # Each request says so if the database cannot be used.
        try:
            found, status = values(), HTTPStatus.OK
        except Exception as error:
            log.debug("a request failed", exc_info=True)
            found = {"error": sentence(error)}
            if isinstance(error, ContradictionError):
                found["misfit"] = {"board": error.board, "rows": error.rows}
            status = HTTPStatus.BAD_REQUEST if isinstance(error, InputError) else HTTPStatus.INTERNAL_SERVER_ERROR
        return found | {"notices": [*dict.fromkeys(notices)]}, status

    def notify(self, text: str) -> None:
        """Add a notice to the reply of the current request."""
        _notices.get([]).append(text)

    def _hear(self, event: Event) -> None:
        match event:
            case Notice(text):
                self.notify(text)
            case Busy(text):
                self.doing = text
            case Progress(task, done, total):
                self.doing = f"{task}: {done:,} of {total:,} days" if done < total else ""
