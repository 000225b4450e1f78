"""Games under real consent managers. `.ci/consent` installs them and names this file, which pytest otherwise leaves."""

import os
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from rig import ANSWERS, assert_true_boards, autordle, configure, page

pytestmark = pytest.mark.usefixtures("short_games")

SET_UP = Path(__file__).parents[1] / "pages" / "managers.js"


@pytest.fixture
def publisher(server):
    """The address of a site that serves the practice pages with a consent manager added to each."""
    practice = build_opener(ProxyHandler({}))
    packages = os.environ["CONSENT_PACKAGES"]

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=packages)

        def do_GET(self):
            if self.path.startswith("/packages/"):
                self.path = self.path.removeprefix("/packages")
                return super().do_GET()
            try:
                with practice.open(server.url() + self.path[1:]) as answer:
                    kind, body = answer.headers["Content-Type"], answer.read()
            except HTTPError as error:
                return self.send_error(error.code)
            if "html" in kind:
                body = body.replace(b"</body>", b'<script type="module">%s</script></body>' % SET_UP.read_bytes())
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            return self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as serving:
        Thread(target=serving.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{serving.server_port}/"
        serving.shutdown()


@pytest.mark.parametrize(
    ("manager", "game", "agrees"),
    [
        ("cookieconsent", "wordle", "#cc-main [data-role=all]"),
        ("klaro", "wordle", ".klaro .cm-btn-success"),
        ("orejime", "quordle", ".orejime-Modal-saveButton"),
        ("tarteaucitron", "wordle", "#tarteaucitronPersonalize2"),
    ],
)
def test_the_manager_stores_a_refusal_though_a_rule_of_the_site_would_agree(server, publisher, manager, game, agrees):
    configure(sites={game: {"overlays": {"careless": {"control": agrees}}}})
    address = page(server, game, manager=manager, screens=None).replace(server.url(), publisher)
    run = autordle("play", game, "--url", address, "--json", "--verbose")
    assert_true_boards(run.json, ANSWERS[game])
    assert {event for event in server.events if event.startswith("consent")} == {"consent false"}, run.err
