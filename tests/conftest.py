import gc
import os
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

# Compiled kernels are shared by all tests, and must be placed before Numba is imported.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / ".pytest_cache" / "kernels"))

# As in the command's own `main`, which the tests bypass: no idle BLAS threads, and fewer sweeps for garbage.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(200_000)

# A shell's background jobs ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-browser", action="store_true", help="skip the tests that need a browser, and look for none")


def pytest_configure(config):
    """Compile the kernels once, and not in each worker."""
    config.addinivalue_line("markers", "own_browser: the bot starts a real browser, and is not lent the shared one")
    config.addinivalue_line("markers", "browser: needs a real browser, though none of its fixtures says so")
    if "PYTEST_XDIST_WORKER" not in os.environ:
        from autordle.solvers import Solver

        Solver("quordle").warm_up()


@pytest.fixture(autouse=True)
def home(monkeypatch):
    with tempfile.TemporaryDirectory(prefix="autordle-", ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("AUTORDLE_HOME", folder)
        monkeypatch.setenv("COLUMNS", "100")
        monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
        yield Path(folder)


@pytest.fixture
def saved(tmp_path):
    """Saves text as a user's file, and gives its path."""

    def save(text, encoding="utf-8", name="file.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save
