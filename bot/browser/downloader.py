"""Downloads a driver or a browser into the working directory. `drivers.download` runs this module as a subprocess.

It prints the downloaded path, or a failure's cause and fix, as JSON. The JSON is ASCII, so it survives any code page.
"""

import json
import os
import re
import sys
import tarfile
import traceback
import zipfile
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from filelock import FileLock

from autordle.bot.core.errors import NO_ROOM

Failure = tuple[str, str]
"""The cause of a failed download, and its fix."""

_FIX_RETRY_LATER = "try again later"
_FIX_CHECK_NETWORK = "check the network and any proxy"
_DAMAGED = "what arrived is damaged", _FIX_CHECK_NETWORK


class _HttpClient:
    """An HTTP client for webdriver-manager, whose own client hides the HTTP status and why a connection failed."""

    def get(self, url: str, **options: Any) -> requests.Response:
        from webdriver_manager.core.config import ssl_verify

        response = requests.get(url, verify=ssl_verify(), **options)
        response.raise_for_status()
        return response


def from_webdriver_manager(name: str, version: str) -> str:
    """Download the driver for the browser `name` with webdriver-manager, and return its path.

    `version` is the browser's version, or "" if that is unknown.
    """
    os.environ["PYTHON_DOTENV_DISABLED"] = "1"  # Otherwise importing the library loads any .env file that it finds.
    from webdriver_manager.chrome import ChromeDriverManager
    from webdriver_manager.core.download_manager import WDMDownloadManager
    from webdriver_manager.core.driver_cache import DriverCacheManager
    from webdriver_manager.core.os_manager import ChromeType, OperationSystemManager
    from webdriver_manager.firefox import GeckoDriverManager
    from webdriver_manager.microsoft import EdgeChromiumDriverManager

    # This runs only when no cached driver matches, so the library's index could only name a bad one. Any lock file was
    # left by a run that was stopped. Delete both.
    for pattern in (".wdm/**/drivers.json", ".wdm/**/.wdm-lock-*"):
        for leftover in Path.cwd().glob(pattern):
            leftover.unlink()
    system = OperationSystemManager()
    if version:  # Unless given the version, the library looks in the usual places and may miss the configured browser.
        system.get_browser_version_from_os = lambda browser_type=None: ".".join(version.split(".")[:3])
    shared = {
        "cache_manager": DriverCacheManager(root_dir=str(Path.cwd()), os_system_manager=system),
        "download_manager": WDMDownloadManager(_HttpClient()),
        "os_system_manager": system,
    }
    if name == "firefox":
        return str(GeckoDriverManager(**shared).install())
    if name == "edge":
        return str(EdgeChromiumDriverManager(**shared).install())
    kind = ChromeType.CHROMIUM if name == "chromium" else ChromeType.GOOGLE
    return str(ChromeDriverManager(chrome_type=kind, **shared).install())


def from_selenium_manager(name: str, binary: str, wanted: str) -> str:
    """Download a driver or browser with Selenium Manager, and return its path.

    `wanted` is "driver_path" or "browser_path". `binary` is the browser that the driver must match, or "" for none.
    """
    from selenium.webdriver.common.selenium_manager import SeleniumManager

    os.environ["SE_AVOID_STATS"] = "true"
    arguments = [
        "--browser",
        "chrome" if name == "chromium" else name,
        "--cache-path",
        str(Path.cwd() / "selenium"),
    ]
    arguments += ["--skip-driver-in-path", *(["--browser-path", binary] if binary else [])]
    return str(SeleniumManager().binary_paths(arguments)[wanted])


def explain(error: Exception) -> Failure:
    """Return the cause and fix of a failed download. A `requests` error is never quoted: it may hold a password."""
    if isinstance(error, requests.RequestException):
        return _explain_request(error)
    if isinstance(error, OSError):
        if error.errno in NO_ROOM:
            return _disk_full()
        return f"{error.filename or Path.cwd()} cannot be used: {error.strerror or error}", "check its permissions"
    if isinstance(error, zipfile.BadZipFile | tarfile.TarError | zlib.error | EOFError):
        return _DAMAGED
    if isinstance(error, IndexError) and isinstance(error.__context__, Exception):
        # When unpacking fails, webdriver-manager's own handler fails too. The first error is the real cause.
        return explain(error.__context__)
    return _explain_message(str(error))


def _explain_request(error: requests.RequestException) -> Failure:
    """Return the cause and fix of a failed HTTP request."""
    host = urlsplit(getattr(error.request, "url", "")).hostname or "the server"
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"{host} answered HTTP {error.response.status_code}", _FIX_RETRY_LATER
    if isinstance(error, requests.exceptions.ProxyError | requests.exceptions.InvalidProxyURL):
        return "the proxy let no request through", "correct or unset https_proxy"
    if isinstance(error, requests.exceptions.SSLError):
        return f"no secure connection to {host} could be made", "check the clock, and any proxy's certificate"
    if isinstance(error, requests.ConnectionError):
        return f"{host} could not be reached", _FIX_CHECK_NETWORK
    return "the transfer broke off", _FIX_CHECK_NETWORK


def _explain_message(text: str) -> Failure:
    """Return the cause and fix of a failure, judged by its error message alone.

    Selenium Manager gives nothing but a message, and at times neither does webdriver-manager.
    """
    message = re.search(r"""'message': (['"])(.*?)\1, '""", text)
    text = message[2] if message else text.strip().partition("\n")[0]
    address = re.search(r"https?://[^\s)]+", text)
    host = urlsplit(address[0]).hostname if address else "the server"
    if re.search(r"os error (28|112|122)\)", text):
        return _disk_full()
    if status := re.search(r"Unsuccessful response \((\d+)", text):
        return f"{host} answered HTTP {status[1]}", _FIX_RETRY_LATER
    if "error sending request" in text:
        return f"{host} could not be reached", _FIX_CHECK_NETWORK
    if re.search("Error parsing JSON|Could not parse", text):
        return f"{host} sent something other than its list of versions", _FIX_CHECK_NETWORK
    if re.search("(?i)zip archive|checksum|corrupt|Wrong browser/driver version", text):
        return _DAMAGED
    if re.search("not available for download|Could not find (a compatible|GeckoDriver)|No such driver", text):
        return "none is published for this version and system", "try again after the browser's next update"
    return text[:160].rstrip(".") or "no reason was given", _FIX_RETRY_LATER


def _disk_full() -> Failure:
    return f"the disk that holds {Path.cwd()} is full", "free some space there"


def main(source: str, name: str, binary: str = "", version: str = "") -> None:
    """Download while holding a lock, and print the result as one line of JSON.

    `source` is "webdriver-manager", "selenium-driver" or "selenium-browser". The other arguments describe the browser.
    """
    try:
        with FileLock("download.lock"):
            if source == "webdriver-manager":
                path = from_webdriver_manager(name, version)
            else:
                path = from_selenium_manager(name, binary, source.removeprefix("selenium-") + "_path")
        print(json.dumps({"path": path}))
    except Exception as error:
        traceback.print_exc()
        print(json.dumps({"failure": explain(error)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
