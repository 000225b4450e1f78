"""Downloads a driver or a browser into the working directory and prints its path. `drivers.py` runs this."""

import os
import sys
import time
from pathlib import Path

STALE_LOCK_SECONDS = 300


def from_webdriver_manager(name: str, version: str) -> str:
    os.environ["PYTHON_DOTENV_DISABLED"] = "1"  # or importing it would load any .env file that it finds
    from webdriver_manager.chrome import ChromeDriverManager
    from webdriver_manager.core.driver_cache import DriverCacheManager
    from webdriver_manager.core.os_manager import ChromeType, OperationSystemManager
    from webdriver_manager.firefox import GeckoDriverManager
    from webdriver_manager.microsoft import EdgeChromiumDriverManager

    for lock in Path.cwd().glob(".wdm/**/*lock*"):
        if lock.is_file() and time.time() - lock.stat().st_mtime > STALE_LOCK_SECONDS:
            lock.unlink()
    system = OperationSystemManager()
    if version:  # Left to itself, it asks the usual install places and may miss the configured browser.
        system.get_browser_version_from_os = lambda browser_type=None: ".".join(version.split(".")[:3])
    cache = DriverCacheManager(root_dir=str(Path.cwd()), valid_range=3650, os_system_manager=system)
    shared = {"cache_manager": cache, "os_system_manager": system}
    if name == "firefox":
        return str(GeckoDriverManager(**shared).install())
    if name == "edge":
        return str(EdgeChromiumDriverManager(**shared).install())
    kind = ChromeType.CHROMIUM if name == "chromium" else ChromeType.GOOGLE
    return str(ChromeDriverManager(chrome_type=kind, **shared).install())


def from_selenium_manager(name: str, binary: str, wanted: str) -> str:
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


def main(source: str, name: str, binary: str = "", version: str = "") -> None:
    if source == "webdriver-manager":
        print(from_webdriver_manager(name, version))
    else:
        print(from_selenium_manager(name, binary, source.removeprefix("selenium-") + "_path"))


if __name__ == "__main__":
    main(*sys.argv[1:])
