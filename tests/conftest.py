import json
import os
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

# Compiled kernels are shared by all tests, and must be placed before Numba is imported.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / ".pytest_cache" / "kernels"))

# A shell's background jobs ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_configure(config):
    """Find the browser, downloading one if need be, and compile the kernels: once, and not in each worker."""
    if "AUTORDLE_TEST_BROWSER" in os.environ:
        return
    from autordle.bot.browser.drivers import find_browser, find_driver
    from autordle.configs.loader import load_config
    from autordle.solvers import Solver

    Solver("quordle").warm_up()
    defaults = load_config()
    browser = find_browser(defaults, print)
    found = {
        "name": browser.name,
        "binary": str(browser.binary),
        "driver": str(find_driver(browser, defaults, print)),
    }
    os.environ["AUTORDLE_TEST_BROWSER"] = json.dumps(found)


@pytest.fixture(autouse=True)
def home(monkeypatch):
    from rig import configure

    with tempfile.TemporaryDirectory(prefix="autordle-", ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("AUTORDLE_HOME", folder)
        monkeypatch.setenv("COLUMNS", "100")
        monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
        configure()
        yield Path(folder)


@pytest.fixture
def quick_solver(home, monkeypatch):
    """For tests that are not about the guesses: a strategy that loads no kernels."""
    from rig import SETTINGS, configure

    monkeypatch.setitem(SETTINGS, "solver", {"strategy": "weighted"})
    configure()


@pytest.fixture
def server():
    from autordle.bot.practice.server import PracticeServer

    with PracticeServer() as running:
        yield running
    assert not [event for event in running.events if event.startswith("forbidden")]
