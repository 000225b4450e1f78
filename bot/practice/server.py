"""Serves the practice pages, chooses their puzzles and writes their share texts. The pages colour the guesses."""

import json
import logging
import random
import socketserver
import threading
from collections import deque
from datetime import date
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from types import TracebackType
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

from autordle.bot.core.share import share_text
from autordle.configs.rules import Rules, games, rules_for
from autordle.solvers.colours import checked_word
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee, deal, puzzle_of
from autordle.wordlists import load

log = logging.getLogger(__name__)

CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "json": "application/json"}
_STALL_SECONDS = 600
_PAGES = files("autordle.bot.practice") / "pages"


def has_practice_page(rules: Rules) -> bool:
    return (_PAGES / f"{rules.game}.js").is_file()


def puzzle_for(query: dict[str, str]) -> dict[str, object]:
    """Return the reply to /puzzle: the answers, rules and legal words that a page needs to run a game.

    The answers are those in the query, if it has any. Otherwise they are drawn at random, seeded by the query's `seed`
    or else by the date. In a mode that is not daily, each `round` of a seed is another puzzle.
    """
    rules = rules_for(query["game"], query["mode"])
    day = date.fromisoformat(query["date"])
    if "number" in query:
        day = rules.day_of(int(query["number"])) or day
    if "answers" in query:
        puzzle = puzzle_of(rules, query["answers"].split(","), day, query.get("prefilled", "").split())
    else:
        round_ = "0" if rules.daily else query.get("round", "0")
        puzzle = deal(rules, random.Random(f"{rules.title} {query.get('seed', day)} {round_}"))
    legal = {*load("nyt_guesses" if rules.game == "wordle" else "classic_guesses"), *puzzle.answers}
    return {
        "answers": puzzle.answers,
        "prefilled": puzzle.prefilled,
        "title": rules.title,
        "heading": rules.heading,
        "limit": rules.guesses,
        "sequence": rules.sequence,
        "number": rules.number_on(day),
        "words": " ".join(legal - set(query.get("refuse", "").split(","))),
    }


def share_text_for(query: dict[str, str]) -> dict[str, object]:
    """Return the reply to /share: the share text of a game. The query's guesses include any pre-filled ones."""
    rules = rules_for(query["game"], query["mode"])
    referee = Referee(rules, Puzzle(puzzle_of(rules, query["answers"].split(",")).answers))
    for word in query["guesses"].split(","):
        referee.submit(checked_word(word))
    return {"text": share_text(Game(rules, referee.read()), None, hard="hard" in query, practice=True)}


class Reply(NamedTuple):
    body: bytes
    content_type: str
    status: HTTPStatus = HTTPStatus.OK


def reply_to(path: str, query: dict[str, str]) -> Reply | None:
    """Answer a request for a page, one of its files, /puzzle, /share or /event. Return `None` for any other path."""
    first, _, rest = path.lstrip("/").partition("/")
    if first == "event":
        return Reply(b"{}", CONTENT_TYPES["json"])
    if endpoint := {"puzzle": puzzle_for, "share": share_text_for}.get(first):
        try:
            return Reply(json.dumps(endpoint(query)).encode(), CONTENT_TYPES["json"])
        except (KeyError, ValueError, OverflowError) as error:
            return Reply(json.dumps({"error": str(error)}).encode(), CONTENT_TYPES["json"], HTTPStatus.BAD_REQUEST)
    if not first or (first in games() and has_practice_page(rules_for(first))):
        page = (_PAGES / ("game.html" if first else "home.html")).read_bytes()
        # The "endless" fault adds a script that never arrives. It comes after the game's own script, so the game runs
        # but the page never finishes loading.
        is_endless = "endless" in query.get("faults", "").split(",")
        stall = b'<script defer src="/stall"></script>' if is_endless else b""
        return Reply(page.replace(b"</body>", stall + b"</body>"), CONTENT_TYPES["html"])
    if first == "pages" and rest in {page.name for page in _PAGES.iterdir()}:
        return Reply((_PAGES / rest).read_bytes(), CONTENT_TYPES[rest.rpartition(".")[2]])
    return None


class PracticeServer(ThreadingHTTPServer):
    """Serves the practice pages on 127.0.0.1, from a background thread, for the length of a `with` block.

    It listens on `port`, or on any free port if that one is taken.
    """

    def __init__(self, port: int = 0) -> None:
        self.events: deque[str] = deque(maxlen=10_000)
        """The events that the pages have reported: guesses, colours and clicks on overlays."""
        self.closing = threading.Event()
        """Set when the server stops, to release the requests that are waiting on /stall."""
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError:
            super().__init__(("127.0.0.1", 0), _Handler)

    def server_bind(self) -> None:
        """Bind the socket without `HTTPServer`'s host name lookup, which can stall."""
        socketserver.TCPServer.server_bind(self)

    def url(self, game: str = "", route: str = "", **query: object) -> str:
        """Return the address of a game's page, or of the home page. `route` is the same as on the real site."""
        path, mark, fragment = route.partition("#")
        options = urlencode({name: value for name, value in query.items() if value is not None}, safe=",{}")
        base = f"http://127.0.0.1:{self.server_address[1]}/{game and game + '/'}"
        return f"{base}{path}{options and ('&' if '?' in path else '?')}{options}{mark}{fragment}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        log.debug("a request to the practice server failed", exc_info=True)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    """Sends each `Reply`, keeps the events that the pages report, and never answers /stall."""

    server: PracticeServer

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        if address.path == "/event":
            self.server.events.append(query.get("text", ""))
        if address.path == "/stall":
            self.server.closing.wait(_STALL_SECONDS)
        elif reply := reply_to(address.path, query):
            self.send_response(reply.status)
            self.send_header("Content-Type", f"{reply.content_type}; charset=utf-8")
            self.send_header("Content-Length", str(len(reply.body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(reply.body)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, because requests hold answers."""
