import threading

import pytest
from web_rig import Page, Person

from autordle.bot.web.network import LOOPBACK
from autordle.bot.web.server import open_server


@pytest.fixture
def app(configured):
    """The real server, on a thread of this process. It reads the config when it is first asked something."""
    with open_server(None, [LOOPBACK], 0, renew=False) as server:
        thread = threading.Thread(target=server.serve_until_stopped)
        thread.start()
        yield server
        server.should_exit = True
        thread.join()


@pytest.fixture
def page(app):
    with Page(app.address(LOOPBACK)) as session:
        yield session


@pytest.fixture(params=["375 touch", "375 keyboard", "1280 touch", "1280 keyboard"])
def person(request, app, chromium):
    """Returns a function that opens the page, so that a test can first store games and change the config."""
    width, how = request.param.split()
    with chromium.lent() as driver:
        yield lambda: Person(driver, app.address(LOOPBACK), int(width), how == "touch")
        loaded = driver.execute_script("return performance.getEntriesByType('resource').map((one) => one.name)")
        assert all(address.startswith(f"http://{LOOPBACK}:") for address in loaded)
