#!/usr/bin/env python3
"""Run autordle from a checkout, with nothing installed but Python.

    python3 run.py [ARGUMENTS]    the autordle command; `play` if there are only options
    python3 run.py test           the tests; further arguments go to pytest

On Windows write `py -3` for `python3`. The first run makes .venv, and gets a browser if there is none.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
MAC_COPY = Path("~/Library/Application Support/autordle/program")
"""macOS keeps scheduled programs out of folders such as Downloads, where a checkout may be, so they run this copy."""
MINIMUM_PYTHON = (3, 11)
TOO_NEW_FOR_INTEL_MACS = (3, 14)  # Their last Numba, which pyproject.toml names, ends at Python 3.13.
BROWSER_COMMANDS = {"play", "replay", "login", "doctor", "schedule", "test"}
OWN_OPTIONS = {"-h", "--help", "--version", "--install-completion", "--show-completion"}
HAS_BROWSER = """
from autordle.bot.browser.discovery import installed_browser
from autordle.configs.loader import load_config
raise SystemExit(installed_browser(load_config().browser) is None)
"""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def step(command: "list[str]", failure: str) -> None:
    """Run a set-up command, keeping its output off standard output, which may be wanted as JSON."""
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if subprocess.call(command, stdout=sys.stderr, stdin=subprocess.DEVNULL, env=environment):
        say(failure)
        sys.exit(3)


def can_use_apt() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get") is not None


def apt_install(*packages: str) -> None:
    names = " and ".join(packages)
    say(f"Installing {names} with apt.")
    failure = f"apt could not install {names}; check the network, or install them yourself."
    step(["apt-get", "update", "-qq"], failure)
    step(["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages], failure)


def python_in(venv: Path) -> str:
    return str(venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install_into(venv: Path, *target: str) -> None:
    say(f"Installing autordle and what it needs into {venv}.")
    if find_spec("ensurepip") is None and can_use_apt():
        apt_install("python3-venv")
    step([sys.executable, "-m", "venv", str(venv)], "Python cannot make an environment; install python3-venv.")
    install = [python_in(venv), "-m", "pip", "install", "--quiet", "--prefer-binary", *target]
    step(install, "pip failed for the reason that it gives above; check the network and the free space.")


def make_environment(extra: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    if Path(python_in(VENV)).exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    install_into(VENV, "--editable", f"{ROOT}[{extra}]" if extra else str(ROOT))
    stamp.write_text(wanted)


def get_browser(python: str) -> None:
    """Install Debian's browser if there is none. Elsewhere autordle itself asks Selenium Manager for one."""
    if not can_use_apt() or (shutil.which("chromium") and shutil.which("chromedriver")):
        return
    release = Path("/etc/os-release")
    if release.exists() and "ubuntu" in release.read_text().lower():
        return  # Ubuntu's packages only point to a snap.
    if shutil.which("chromium") or subprocess.call([python, "-c", HAS_BROWSER]):
        apt_install("chromium", "chromium-driver")


def main(arguments: "list[str]") -> None:
    if sys.version_info < MINIMUM_PYTHON:
        say(f"autordle needs Python 3.11 or newer, and this is {sys.version.split()[0]}; run it with a newer one.")
        sys.exit(2)
    if (sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info >= TOO_NEW_FOR_INTEL_MACS:
        say(
            f"autordle needs Numba, which has no build for Python {sys.version.split()[0]} on an Intel Mac; "
            "install Python 3.13 and run `python3.13 run.py`."
        )
        sys.exit(2)
    first = next((argument for argument in arguments if argument not in ("-v", "--verbose")), "-")
    if first.startswith("-") and first not in OWN_OPTIONS:
        first, arguments = "play", ["play", *arguments]
    testing, flags = arguments[0] == "test", {argument.partition("=")[0] for argument in arguments}
    schedules = first == "schedule" and "install" in arguments and not flags & {"--help", "-h", "--print"}
    venv = MAC_COPY.expanduser() if schedules and sys.platform == "darwin" else VENV
    if venv == VENV:
        make_environment("test" if testing else "plot" if "--plot" in flags else "")
    else:
        install_into(venv, str(ROOT))
    python = python_in(venv)
    if (first in BROWSER_COMMANDS or "--browser" in flags) and not flags & {"--no-browser", "--help"}:
        get_browser(python)
    if testing:
        os.chdir(ROOT)
        command = [python, "-m", "pytest", "--numprocesses=4", *arguments[1:]]
    else:
        command = [python, "-m", "autordle.bot", *arguments]
    if os.name != "nt":
        os.execv(python, command)  # Signals then go straight to the program.
    with subprocess.Popen(command) as child:
        while True:
            try:
                sys.exit(child.wait())
            except KeyboardInterrupt:
                continue  # The child got the same Ctrl-C, and is closing its browser.


if __name__ == "__main__":
    main(sys.argv[1:])
