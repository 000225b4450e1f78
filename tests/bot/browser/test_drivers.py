"""The order in which drivers are found. Downloads are stood in for; `test_downloads.py` runs them."""

import os
from pathlib import Path

import pytest
from rig import configure

from autordle.bot.browser import drivers
from autordle.bot.browser.discovery import Browser, installed_browser
from autordle.bot.core.errors import BrowserError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in programs are shell scripts")


def program(path, version):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho Program {version}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def downloads(monkeypatch, home):
    """What each source would hand over."""
    offers = {}

    def download(folder, seconds, source, *_):
        if source not in offers:
            raise drivers.DownloadError(f"{source} failed in {seconds:g} s", fix="wait")
        return offers[source]

    monkeypatch.setattr(drivers, "download", download)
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


def test_a_whole_browser_gets_longer_than_a_driver(monkeypatch, home, downloads):
    monkeypatch.setattr(drivers, "installed_browser", lambda _: None)
    with pytest.raises(BrowserError, match=r"\(selenium-browser failed in 600 s\); wait, or install"):
        drivers.find_browser(settings(), print)
    with pytest.raises(BrowserError, match=r"\(webdriver-manager failed in 120 s\); wait, or install"):
        drivers.find_driver(Browser("chrome", program(home / "app/chrome", "120.0.1")), settings(), print)


def test_the_cache_serves_only_the_browsers_version(home, downloads):
    cached = {major: program(home / f"cache/downloads/{major}/chromedriver", f"{major}.0") for major in (119, 120)}
    for major, driver in cached.items():
        assert drivers.find_driver(Browser("chrome", home / "chrome", f"{major}.1"), settings(), pytest.fail) == driver
    with pytest.raises(BrowserError, match="No chromedriver was found"):
        drivers.find_driver(Browser("chrome", home / "chrome", "121.1"), settings(), print)


def test_a_new_firefox_gets_a_new_driver_or_else_the_old_one(home, downloads):
    old = program(home / "cache/downloads/firefox-130/geckodriver", "0.35")
    firefox = Browser("firefox", home / "firefox", "131.0")
    assert drivers.find_driver(firefox, settings(), print) == old
    downloads["webdriver-manager"] = program(home / "new", "0.36")
    assert drivers.find_driver(firefox, settings(), print) == home / "new"


def test_installing_another_browser_does_not_lose_the_streak(home, downloads):
    program(home / "bin/google-chrome", "120.0")
    program(home / "bin/firefox", "130.0")
    assert installed_browser(settings().browser).name == "chrome"
    (home / "profiles/firefox").mkdir(parents=True)
    assert installed_browser(settings().browser).name == "firefox"
