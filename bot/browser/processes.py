"""Finds processes, waits for them and ends them."""

import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

# These are Windows' process creation flags. NO_WINDOW keeps a scheduled run from opening a console. NEW_PROCESS_GROUP
# keeps the terminal's Ctrl-C from reaching the child.
if sys.platform == "win32":
    NO_WINDOW, NEW_PROCESS_GROUP = subprocess.CREATE_NO_WINDOW, subprocess.CREATE_NEW_PROCESS_GROUP
else:
    NO_WINDOW = NEW_PROCESS_GROUP = 0


def is_alive(process: psutil.Process) -> bool:
    """Return whether `process` is running. A zombie counts as ended."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def tree_of(pid: int) -> list[psutil.Process]:
    """Return the process `pid` and all its descendants, parents first. The list is empty if it has ended."""
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except (psutil.Error, ValueError):
        return []


def wait_for(processes: Iterable[psutil.Process], seconds: float) -> list[psutil.Process]:
    """Wait up to `seconds` for the processes to end, and return those that are still alive.

    `psutil.wait_procs` is not used, because it would wait for zombies too.
    """
    deadline, alive = time.monotonic() + seconds, list(processes)
    while (alive := [process for process in alive if is_alive(process)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    return alive


def stop(processes: list[psutil.Process]) -> None:
    """Terminate the processes, and kill those that are still alive after a short wait."""
    for send_signal in (psutil.Process.terminate, psutil.Process.kill):
        for process in processes:
            with suppress(psutil.Error):
                send_signal(process)
        processes = wait_for(processes, 3)


def close_browser(process: psutil.Process) -> None:
    """Signal a browser's main process to save its profile and exit, and wait for it.

    On POSIX, Chromium gets SIGINT, because it does not save its profile on SIGTERM.
    """
    with suppress(psutil.Error):
        chromium = psutil.POSIX and "--user-data-dir=" in " ".join(process.cmdline())
        process.send_signal(signal.SIGINT if chromium else signal.SIGTERM)
    wait_for([process], 10)


def stop_tree(pid: int) -> None:
    """Stop the process `pid` and all its descendants."""
    stop(tree_of(pid))


def uses_profile(process: psutil.Process, profile: str) -> bool:
    """Return whether `process` is the main process of a browser that was started on `profile`."""
    try:
        line = " ".join(process.cmdline()) + " "
    except psutil.Error:
        return False
    return " --type=" not in line and (f"--user-data-dir={profile} " in line or f" -profile {profile} " in line)
