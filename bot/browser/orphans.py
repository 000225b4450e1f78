"""A note on disk of the processes that each run starts, so that the next run can end what a killed one left."""

import json
import logging
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

import psutil

from autordle.bot.browser.processes import close_browser, is_alive, stop, tree_of, uses_profile
from autordle.bot.core import paths

log = logging.getLogger(__name__)

ProcessKey = list[float]
"""A process id and its start time. The id alone is not enough, as the system reuses ids."""


def _process_key(pid: int | None = None) -> ProcessKey:
    process = psutil.Process(pid)
    return [process.pid, process.create_time()]


def _alive(key: ProcessKey) -> psutil.Process | None:
    with suppress(psutil.Error):
        process = psutil.Process(int(key[0]))
        if abs(process.create_time() - key[1]) < 1 and is_alive(process):
            return process
    return None


@dataclass
class Record:
    file: str
    profile: str | None
    throwaway: bool
    owner: ProcessKey = field(default_factory=_process_key)
    started: list[ProcessKey] = field(default_factory=list)

    def add(self, pid: int) -> None:
        with suppress(psutil.Error, ValueError):
            if (key := _process_key(pid)) not in self.started:
                self.started.append(key)
        partial = Path(self.file).with_suffix(".partial")
        partial.write_text(json.dumps(asdict(self)), encoding="utf-8")
        partial.replace(self.file)

    def processes(self) -> list[psutil.Process]:
        """The recorded driver and the browser on the recorded profile, if still alive, and their children."""
        roots = [root for root in map(_alive, self.started) if root and (_is_driver(root) or self.is_browser(root))]
        return list(dict.fromkeys(process for root in roots for process in tree_of(root.pid)))

    def is_browser(self, process: psutil.Process) -> bool:
        return self.profile is not None and uses_profile(process, self.profile)


def _is_driver(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return "driver" in " ".join(process.cmdline()[:2]).lower()
    return False


def _folder() -> Path:
    return paths.data_folder() / "running"


@contextmanager
def recorded(profile: Path | None, *, throwaway: bool = False) -> Iterator[Record]:
    _folder().mkdir(parents=True, exist_ok=True)
    file = _folder() / f"{uuid.uuid4().hex}.json"
    try:
        yield Record(str(file), str(profile) if profile else None, throwaway)
    finally:
        file.unlink(missing_ok=True)
        file.with_suffix(".partial").unlink(missing_ok=True)


def reclaim_orphans(notify: Callable[[str], None]) -> None:
    """End the browsers and drivers of our runs that are no longer alive. All others are left alone."""
    for file in _folder().glob("*.json"):
        try:
            record = Record(**json.loads(file.read_text(encoding="utf-8")))
            if _alive(record.owner):
                continue
            processes = record.processes()
        except (OSError, ValueError, TypeError, LookupError):
            log.info("cannot read %s", file)
            continue
        if processes:
            notify("Closing the browser that an interrupted run left behind.")
            for browser in filter(record.is_browser, processes):
                close_browser(browser)
            stop(processes)
        if record.profile and record.throwaway:
            shutil.rmtree(record.profile, ignore_errors=True)
        file.unlink(missing_ok=True)
