"""The order in which drivers are found. Downloads are stood in for, as tests stay off the network."""

import os
from pathlib import Path

import pytest
from rig import configure

from autordle.bot.browser import drivers
from autordle.bot.browser.discovery import Browser, installed_browser
from autordle.bot.errors import BrowserError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in programs are shell scripts")


def program(path, version):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\necho Program {version}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def downloads(monkeypatch, home):
    """What each source would hand over."""
    offers = {}
    monkeypatch.setattr(drivers, "download", lambda config, source, *_: offers.get(source))
    monkeypatch.setenv("PATH", str(home / "bin"))
    monkeypatch.delenv("SE_CHROMEDRIVER", raising=False)
    return offers


def settings(**browser):
    return configure(browser={"name": "auto", "binary": None, "driver": None, "download": True, **browser})


def test_each_source_gives_way_to_the_one_before_it(home, downloads):
    browser = Browser("chrome", program(home / "app/chrome", "120.0.1"))

    def found(**keys):
        return drivers.find_driver(browser, settings(**keys), print)

    program(home / "bin/chromedriver", "119.0.1")
    with pytest.raises(BrowserError, match=r"version 119.0.1 but Chrome is 120.0.1 and none could be downloaded"):
        found()
    downloads["webdriver-manager"] = home / "THIRD_PARTY_NOTICES.chromedriver"
    downloads["selenium-driver"] = program(home / "selenium", "120.0.2")
    assert found() == home / "selenium"
    downloads["webdriver-manager"] = program(home / "wdm", "120.0.3")
    assert found() == home / "wdm"
    program(home / "bin/chromedriver", "120.0.4")
    assert found() == home / "bin/chromedriver"
    assert found(driver=str(program(home / "mine", "120.0.5"))) == home / "mine"


def test_a_missing_browser_is_downloaded_after_saying_so(monkeypatch, downloads):
    monkeypatch.setattr(drivers, "installed_browser", lambda _: None)
    said = []
    with pytest.raises(BrowserError, match="No browser was found; install"):
        drivers.find_browser(settings(download=False), said.append)
    assert not said
    downloads["selenium-browser"] = Path("chrome")
    assert drivers.find_browser(settings(), said.append) == Browser("chrome", Path("chrome"))
    assert "Selenium Manager" in said[0]


def test_installing_another_browser_does_not_lose_the_streak(home, downloads):
    program(home / "bin/google-chrome", "120.0")
    program(home / "bin/firefox", "130.0")
    assert installed_browser(settings().browser).name == "chrome"
    (home / "profiles/firefox").mkdir(parents=True)
    assert installed_browser(settings().browser).name == "firefox"
