"""Records on disk the processes that each run starts, so that the next run can end those that a killed run left."""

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
    """Return the key of the process `pid`, or of the current process by default."""
    process = psutil.Process(pid)
    return [process.pid, process.create_time()]


def _live_process(key: ProcessKey) -> psutil.Process | None:
    """Return the process that `key` identifies, or `None` if it has ended."""
    with suppress(psutil.Error):
        process = psutil.Process(int(key[0]))
        if abs(process.create_time() - key[1]) < 1 and is_alive(process):
            return process
    return None


@dataclass
class ProcessRecord:
    """The processes that one run has started, saved as JSON in `file`."""

    file: str
    profile: str | None
    throwaway: bool
    """Whether the profile is temporary, and so must be deleted if the run is killed."""
    owner: ProcessKey = field(default_factory=_process_key)
    """The process of the run itself. Once it has ended, the started processes are orphans."""
    started: list[ProcessKey] = field(default_factory=list)

    def add(self, pid: int) -> None:
        """Add the process `pid`, if it exists, and save the record atomically."""
        with suppress(psutil.Error, ValueError):
            if (key := _process_key(pid)) not in self.started:
                self.started.append(key)
        partial = Path(self.file).with_suffix(".partial")
        partial.write_text(json.dumps(asdict(self)), encoding="utf-8")
        partial.replace(self.file)

    def processes(self) -> list[psutil.Process]:
        """Return the recorded driver and the browser on the recorded profile, if alive, and their descendants."""
        alive = filter(None, map(_live_process, self.started))
        roots = [root for root in alive if _is_driver(root) or self.is_browser(root)]
        return list(dict.fromkeys(process for root in roots for process in tree_of(root.pid)))

    def is_browser(self, process: psutil.Process) -> bool:
        """Return whether `process` is the main process of a browser on the recorded profile."""
        return self.profile is not None and uses_profile(process, self.profile)


def _is_driver(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return "driver" in " ".join(process.cmdline()[:2]).lower()
    return False


def _records_folder() -> Path:
    return paths.data_folder() / "running"


@contextmanager
def recording_processes(profile: Path | None, *, throwaway: bool = False) -> Iterator[ProcessRecord]:
    """Yield a new `ProcessRecord` for a browser on `profile`, and delete its file when the block ends."""
    _records_folder().mkdir(parents=True, exist_ok=True)
    file = _records_folder() / f"{uuid.uuid4().hex}.json"
    try:
        yield ProcessRecord(str(file), str(profile) if profile else None, throwaway)
    finally:
        file.unlink(missing_ok=True)
        file.with_suffix(".partial").unlink(missing_ok=True)


def close_orphans(notify: Callable[[str], None]) -> None:
    """End the browsers and drivers left by runs that have died, and delete their temporary profiles.

    All other processes are left alone.
    """
    for file in _records_folder().glob("*.json"):
        try:
            record = ProcessRecord(**json.loads(file.read_text(encoding="utf-8")))
            if _live_process(record.owner):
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
