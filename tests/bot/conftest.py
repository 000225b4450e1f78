import json
import os
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import answer_service
import fake
import pytest
from filelock import FileLock
from rig import EIGHT, SETTINGS, write_config
from shared_browser import SharedBrowser

from autordle.bot.browser.drivers import find_browser, find_driver
from autordle.bot.browser.tab import Tab
from autordle.bot.core.errors import BrowserError
from autordle.bot.play import session
from autordle.bot.practice.server import PracticeServer
from autordle.configs.loader import load_config


def needs_browser(item):
    """Whether a test is marked so, or serves a real page and has no fake one to play on."""
    fixtures = set(item.fixturenames)
    marked = {mark.name for mark in item.iter_markers()} & {"browser", "own_browser"}
    return bool(marked or "users_browser" in fixtures or (fixtures & {"server", "pages"} and "site" not in fixtures))


def skip_for_want_of_a_browser(*_):
    pytest.skip("needs a browser")


def pytest_runtest_setup(item):
    if item.config.getoption("--no-browser") and needs_browser(item):
        skip_for_want_of_a_browser()


@pytest.fixture(scope="session")
def chromium(pytestconfig, tmp_path_factory):
    """Finds the browser, downloading one if need be. With none, only the tests that need it fail."""
    if "AUTORDLE_TEST_BROWSER" not in os.environ and not pytestconfig.getoption("--no-browser"):
        with FileLock(tmp_path_factory.getbasetemp().parent / "browser.lock"), suppress(BrowserError):
            browser = find_browser(load_config(), print)
            driver = find_driver(browser, load_config(), print)
            found = {"name": browser.name, "binary": str(browser.binary), "driver": str(driver)}
            os.environ["AUTORDLE_TEST_BROWSER"] = json.dumps(found)
    shared = SharedBrowser()
    with shared.cleanup:
        yield shared


@pytest.fixture(autouse=True)
def configured(request, monkeypatch, chromium, home):
    write_config()
    if request.config.getoption("--no-browser"):
        monkeypatch.setattr(session.Session, "_start", skip_for_want_of_a_browser)
    elif not request.node.get_closest_marker("own_browser"):
        monkeypatch.setattr(session, "find_driver", chromium.find_driver)
        monkeypatch.setattr(session, "running_browser", chromium.running_browser)


@pytest.fixture
def quick_solver(configured, monkeypatch):
    """For tests that are not about the guesses: a strategy that does not search."""
    monkeypatch.setitem(SETTINGS, "solver", {"strategy": "weighted"})
    write_config()


@pytest.fixture
def short_games(quick_solver, home, monkeypatch):
    """The same, with the usual test answers as its whole list: an opener, and then one guess for each board."""
    (home / "answers.txt").write_text(f"{EIGHT},metal")
    monkeypatch.setitem(SETTINGS, "solver", {"strategy": "weighted", "answer_list": str(home / "answers.txt")})
    write_config()


@pytest.fixture
def no_kernels(short_games, monkeypatch):
    """The same for child processes, each of which would spend a second on loading Numba."""
    monkeypatch.setitem(SETTINGS["solver"], "strategy", "trish")
    write_config()


@pytest.fixture
def server():
    with PracticeServer() as running:
        yield running
    assert not [event for event in running.events if event.startswith("forbidden")]


@pytest.fixture
def showing(server, chromium):
    """Shows some markup, and gives the tab. The page keeps `log`."""
    with chromium.lent() as driver:
        tab = Tab(driver)

        def show(markup):
            tab.open(server.url())
            tab.run("window.log = []; document.body.innerHTML = arguments[0]", markup)
            return tab

        yield show


@pytest.fixture
def pages():
    """The address of the small pages in `pages/`."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=Path(__file__).with_name("pages"))) as serving:
        threading.Thread(target=serving.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{serving.server_port}/"
        serving.shutdown()


@pytest.fixture
def nyt(configured):
    """The server of past answers, which the config then names."""
    with ThreadingHTTPServer(("127.0.0.1", 0), answer_service.Handler) as server:
        server.asked, server.faults, server.gap = [], [], ()
        server.before_reply = lambda day: None
        server.url = f"http://127.0.0.1:{server.server_port}/{{date}}.json"
        write_config(sync={"url": server.url, "pause": 0})
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def site(monkeypatch):
    """Makes a fake page, which is then what every address leads to."""

    def make(*arguments, visible=False, **keywords):
        page = fake.FakePage(*arguments, **keywords)
        fake.install(monkeypatch, lambda _: page, visible=visible)
        return page

    return make


@pytest.fixture
def a_window(monkeypatch):
    """The bot believes that a person can see its headless browser."""
    monkeypatch.setattr(session, "has_display", lambda: True)
