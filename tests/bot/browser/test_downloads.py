"""Both downloaders, really run, against a mirror on 127.0.0.1. It is also their proxy, and lets nothing through."""

import errno
import io
import json
import os
import platform
import sys
import tarfile
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from rig import configure, leftovers

from autordle.bot.browser import downloader, drivers
from autordle.bot.browser.discovery import Browser
from autordle.bot.core.errors import BrowserError

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="the mirror holds shell scripts for linux64"
)

VERSION = "140.0.1.2"
PROGRAM = f"#!/bin/sh\necho Program {VERSION}\n".encode()
# webdriver-manager's addresses are fixed, so the downloader's Python is given this to run first.
REDIRECT = """
import os, re, sys
import requests

def stay_local(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        os._exit(99)

sys.addaudithook(stay_local)
get = requests.get
requests.get = lambda url, **options: get(re.sub("^https://", os.environ["WDM_MIRROR"], url), **options)
"""


def archive(name, program):
    packed = io.BytesIO()
    if name.endswith(".tar.gz"):
        entry = tarfile.TarInfo("geckodriver")
        entry.size = len(program)
        with tarfile.open(fileobj=packed, mode="w:gz") as tar:
            tar.addfile(entry, io.BytesIO(program))
    else:
        command = "msedgedriver" if name.startswith("edge") else name.partition("-")[0]
        entry = zipfile.ZipInfo(f"{command}-linux64/{command}")
        entry.external_attr = 0o100755 << 16
        with zipfile.ZipFile(packed, "w") as file:
            file.writestr(entry, program)
    return packed.getvalue()


def listing(url):
    """Every list of versions in one."""
    files = {name: [{"platform": "linux64", "url": f"{url}{name}-linux64.zip"}] for name in ("chrome", "chromedriver")}
    version = {"channel": "Stable", "version": VERSION, "revision": "1", "downloads": files}
    gecko = "geckodriver-v1.0-linux64.tar.gz"
    return {
        "timestamp": "",
        "versions": [version],
        "builds": {"140.0.1": version},
        "channels": dict.fromkeys(["Stable", "Beta", "Dev", "Canary"], version),
        "tag_name": "v1.0",
        "assets": [{"name": gecko, "browser_download_url": url + gecko}],
    }


class Mirror(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.server.refused.append(self.path)
        self.send_error(403)

    def do_GET(self):
        name, fault = self.path.rpartition("/")[2], self.server.fault
        self.server.asked.append(name)
        if not name.endswith((".zip", ".tar.gz")):
            body = VERSION if name.startswith("LATEST") else json.dumps(listing(self.server.url))
            return self.reply(b"<p>Sign in to this network" if fault == "portal" else body.encode())
        if fault == "503":
            return self.send_error(503)
        body = archive(name, b"\0" if fault == "foreign" else PROGRAM)
        damaged = {"cut": body[:60], "flipped": body.replace(b"echo", b"ohce")}
        return self.reply(damaged.get(fault, body), stall=fault == "stall")

    def reply(self, body, stall=False):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body[:10] if stall else body)
            if stall:
                self.server.stalled.set()
                self.rfile.read()

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch, home):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.url, server.fault = f"http://127.0.0.1:{server.server_port}/", None
        server.asked, server.refused, server.stalled = [], [], threading.Event()
        (home / "sitecustomize.py").write_text(REDIRECT)
        for name in list(os.environ):
            if name.upper().startswith(("SE_", "WDM_", "GH_")) or name.upper().endswith("_PROXY"):
                monkeypatch.delenv(name)
        for name in ("WDM_MIRROR", "SE_DRIVER_MIRROR_URL", "SE_BROWSER_MIRROR_URL", "http_proxy", "https_proxy"):
            monkeypatch.setenv(name, server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PYTHONPATH", str(home), prepend=os.pathsep)
        monkeypatch.setenv("PATH", str(home / "nothing"))
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
    assert not server.refused


def settings():
    return configure(browser={"name": "chrome", "binary": None, "driver": None, "download": True})


def browser(home, name="chrome", version=VERSION):
    (home / name).write_text(f"#!/bin/sh\necho Program {version}\n")
    (home / name).chmod(0o755)
    return Browser(name, home / name)


def go_offline(mirror):
    mirror.shutdown()
    mirror.server_close()


@pytest.mark.parametrize("name", ["chrome", "edge", "firefox"])
def test_a_driver_is_downloaded_once_and_then_used_offline_in_silence(home, mirror, monkeypatch, name):
    monkeypatch.setenv("AUTORDLE_HOME", str(home / "Łukasz 王"))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    said = []
    driver = drivers.find_driver(browser(home, name), settings(), said.append)
    assert driver.read_bytes() == PROGRAM
    assert ".wdm" in driver.parts
    assert len(said) == 1
    go_offline(mirror)
    assert drivers.find_driver(browser(home, name), settings(), pytest.fail) == driver


def test_selenium_manager_steps_in_and_its_driver_is_cached_too(home, mirror, monkeypatch):
    monkeypatch.setenv("WDM_MIRROR", "http://127.0.0.1:9/")
    driver = drivers.find_driver(browser(home), settings(), print)
    assert driver.read_bytes() == PROGRAM
    assert "selenium" in driver.parts
    go_offline(mirror)
    assert drivers.find_driver(browser(home), settings(), pytest.fail) == driver


def test_a_browser_is_downloaded_once_and_then_used_offline_in_silence(mirror, monkeypatch):
    monkeypatch.setattr(drivers, "installed_browser", lambda _: None)
    monkeypatch.setenv("SE_FORCE_BROWSER_DOWNLOAD", "true")  # or it would find this machine's own
    monkeypatch.setenv("SE_TTL", "0")
    found = drivers.find_browser(settings(), print)
    assert found.version == VERSION
    assert "chrome-linux64.zip" in mirror.asked
    go_offline(mirror)
    assert drivers.find_browser(settings(), pytest.fail) == found
    assert drivers.find_driver(found, settings(), pytest.fail).name == "chromedriver"


@pytest.mark.parametrize("source", ["webdriver-manager", "selenium-driver"])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("503", "127.0.0.1 answered HTTP 503"),
        ("cut", "what arrived is damaged"),
        ("flipped", "what arrived is damaged"),
        ("portal", "sent something other than its list of versions"),
        ("offline", "127.0.0.1 could not be reached"),
        ("unpublished", "none is published for this version"),
    ],
)
def test_a_failure_names_its_cause(home, mirror, source, fault, cause):
    mirror.fault, chrome = fault, browser(home, version="150.0.1.2" if fault == "unpublished" else VERSION)
    if fault == "offline":
        go_offline(mirror)
    with pytest.raises(drivers.DownloadError) as failure:
        drivers.download(home / "downloads", 60, source, "chrome", str(chrome.binary), chrome.version)
    assert cause in failure.value.cause


@pytest.mark.parametrize("source", ["webdriver-manager", "selenium-driver"])
def test_a_stall_is_ended_and_does_not_block_the_next_download(home, mirror, source):
    mirror.fault, arguments = "stall", (source, "chrome", str(browser(home).binary), VERSION)
    for seconds in (2, 8, 30):  # A busy machine needs longer to get as far as the stall.
        with pytest.raises(drivers.DownloadError, match=f"had not finished after {seconds} s.*timeouts.download"):
            drivers.download(home / "downloads", seconds, *arguments)
        if mirror.stalled.is_set():
            break
    assert mirror.stalled.is_set()
    assert not leftovers()
    mirror.fault = None
    assert drivers.download(home / "downloads", 50, *arguments).read_bytes() == PROGRAM


def test_a_download_that_does_not_run_is_named_and_later_replaced(home, mirror):
    mirror.fault = "foreign"
    with pytest.raises(BrowserError, match=r"none could be downloaded \(the download .* does not run\)"):
        drivers.find_driver(browser(home), settings(), print)
    mirror.fault = None
    assert drivers.find_driver(browser(home), settings(), print).read_bytes() == PROGRAM


def test_a_refusing_proxy_is_named_without_its_password(home, mirror, monkeypatch):
    monkeypatch.setenv("WDM_MIRROR", "https://mirror.invalid/")
    monkeypatch.setenv("https_proxy", mirror.url.replace("//", "//me:secret@"))
    mirror.fault = "503"
    with pytest.raises(BrowserError, match=r"\(the proxy let no request through\); correct or unset") as failure:
        drivers.find_driver(browser(home), settings(), print)
    assert "secret" not in str(failure.value)
    assert mirror.refused.pop() == "mirror.invalid:443"


@pytest.mark.parametrize(
    "error", [OSError(errno.ENOSPC, "No space left on device"), Exception("No space left on device (os error 28)")]
)
def test_a_full_disk_is_named(error):
    assert downloader.explain(error)[0].endswith("is full")
