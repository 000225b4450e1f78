"""Firefox's WebSocket behind a proxy. `.ci/firefox` tries it in the real browser."""

import os
from datetime import date
from unittest import mock
from urllib.request import proxy_bypass_environment

import pytest

from autordle.bot.browser.tab import Tab
from autordle.bot.core.errors import BrowserGoneError


@pytest.mark.parametrize("exempt", [{}, {"no_proxy": ""}, {"no_proxy": "intranet"}, {"NO_PROXY": "intranet"}])
@pytest.mark.parametrize("fails", [False, True])
def test_the_socket_avoids_the_proxy_and_the_environment_is_put_back(exempt, fails):
    direct = []

    def connect():
        direct.extend(filter(proxy_bypass_environment, ["127.0.0.1", "intranet", "elsewhere"]))
        if fails:
            raise ConnectionError
        return mock.MagicMock()

    driver = mock.MagicMock(caps={"webSocketUrl": "ws://127.0.0.1:9/session"})
    driver.name, type(driver).script = "firefox", mock.PropertyMock(side_effect=connect)
    with mock.patch.dict(os.environ, {"http_proxy": "http://127.0.0.1:9", **exempt}, clear=True):
        before = dict(os.environ)
        if fails:
            with pytest.raises(BrowserGoneError):
                Tab(driver).set_date(date(2023, 5, 2))
        else:
            Tab(driver).set_date(date(2023, 5, 2))
        assert dict(os.environ) == before
    assert direct == ["127.0.0.1", *filter(None, exempt.values())]
