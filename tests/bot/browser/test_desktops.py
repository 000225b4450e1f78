"""What Windows, macOS, a minimised window and a full disk need, as far as any system can check it."""

import errno
import os
import shutil
import struct
from pathlib import Path
from types import SimpleNamespace

import pytest
from rig import autordle, configure

from autordle.bot.browser import login
from autordle.bot.browser.discovery import Browser
from autordle.bot.browser.launch import command_line
from autordle.bot.browser.orphans import ProcessRecord
from autordle.bot.page.driver import Address
from autordle.bot.play.session import Borrowed

posix = pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a shell script")


def stand_in(home, name, script):
    (home / name).write_text(f"#!/bin/sh\n{script}\n")
    (home / name).chmod(0o755)
    return configure(browser={"name": name, "binary": str(home / name)})


def test_a_pending_update_does_not_change_the_version(home):
    resource = "VS_VERSION_INFO\0\0".encode("utf-16-le") + struct.pack("<II4H", 0xFEEF04BD, 0x10000, 0, 140, 10, 7339)
    (home / "chrome.exe").write_bytes(b"MZ" + resource)
    (home / "141.0.7390.55").mkdir()
    assert Browser("chrome", home / "chrome.exe").version == "140.0.7339.10"


@pytest.mark.parametrize("name", ["chrome", "edge"])
def test_the_browser_neither_asks_questions_nor_restarts(home, name):
    flags = set(command_line(Browser(name, Path(name)), configure(), home))
    assert {"--disable-search-engine-choice-screen", "--no-default-browser-check", "--do-not-de-elevate"} <= flags
    assert ("--edge-skip-compat-layer-relaunch" in flags) == (name == "edge")


@posix
@pytest.mark.parametrize(("system", "words"), [("darwin", "Command-Q"), ("win32", "close it"), ("linux", "close it")])
def test_login_waits_for_the_browser_on_each_system(home, monkeypatch, system, words):
    config, said = stand_in(home, "firefox", f'echo "$@" > {home}/arguments'), []
    monkeypatch.setenv("DISPLAY", ":99")
    monkeypatch.setattr(login, "sys", SimpleNamespace(platform=system))
    login.open_for_login(config, "about:blank", said.append)
    assert words in said[0]
    assert ("-wait-for-browser" in (home / "arguments").read_text()) == (system == "win32")


@posix
def test_a_full_disk_is_not_blamed_on_the_browser(home, monkeypatch):
    stand_in(home, "chromium", "exit 1")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    for command in (["play", "wordle", "--local"], ["login"]):
        run = autordle(*command, env={"DISPLAY": ":99"})
        run.fails(3, "is full; free some space")
        assert "browser.binary" not in run.err


@pytest.mark.own_browser
def test_a_spent_quota_is_a_full_disk(monkeypatch):
    def add(*_):
        raise OSError(errno.EDQUOT, "Disk quota exceeded")

    monkeypatch.setattr(ProcessRecord, "add", add)
    autordle("play", "wordle", "--local").fails(3, "is full; free some space")


def test_a_tab_stays_awake_behind_another_until_it_is_given_back(chromium):
    with chromium.lent() as driver:
        borrowed = Borrowed(driver, configure())
        borrowed.page(Address("about:blank", local=True))
        driver.execute_cdp_cmd("Target.createTarget", {"url": "about:blank"})
        assert driver.execute_script("return [document.visibilityState, document.hasFocus()]") == ["visible", True]
        borrowed.close()
        assert not driver.execute_script("return document.hasFocus()")
