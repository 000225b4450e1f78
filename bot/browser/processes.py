"""Finding processes and ending them."""

import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

# Windows' creation flags: to open no console in a scheduled run, and to be out of reach of the terminal's Ctrl-C.
if sys.platform == "win32":
    NO_WINDOW, OWN_GROUP = subprocess.CREATE_NO_WINDOW, subprocess.CREATE_NEW_PROCESS_GROUP
else:
    NO_WINDOW = OWN_GROUP = 0


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def tree_of(pid: int) -> list[psutil.Process]:
    """A process and all its descendants, parents first."""
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except (psutil.Error, ValueError):
        return []


def wait_for(processes: Iterable[psutil.Process], seconds: float) -> list[psutil.Process]:
    """Wait for processes to end, and return those that have not. `psutil.wait_procs` would wait for zombies too."""
    deadline, alive = time.monotonic() + seconds, list(processes)
    while (alive := [process for process in alive if is_alive(process)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    return alive


def stop(processes: list[psutil.Process]) -> None:
    """Ask processes to end, and kill those that do not."""
    for signal_them in (psutil.Process.terminate, psutil.Process.kill):
        for process in processes:
            with suppress(psutil.Error):
                signal_them(process)
        processes = wait_for(processes, 3)


def close_browser(process: psutil.Process) -> None:
    """Have a browser's main process save its profile and end. Chromium skips the saving on SIGTERM."""
    with suppress(psutil.Error):
        chromium = psutil.POSIX and "--user-data-dir=" in " ".join(process.cmdline())
        process.send_signal(signal.SIGINT if chromium else signal.SIGTERM)
    wait_for([process], 10)


def stop_tree(pid: int) -> None:
    stop(tree_of(pid))


def uses_profile(process: psutil.Process, profile: str) -> bool:
    """Whether this is a browser's main process, started on `profile`."""
    try:
        line = " ".join(process.cmdline()) + " "
    except psutil.Error:
        return False
    return " --type=" not in line and (f"--user-data-dir={profile} " in line or f" -profile {profile} " in line)
