"""A launch agent of the user's, on macOS."""

import os
import plistlib
import shutil
from datetime import datetime
from pathlib import Path

import tenacity

from autordle.bot.schedule.entry import NAME, Schedule, Scheduler, ask, modified, tell, written


class Launchd(Scheduler):
    name = "launchd"
    caveat = "It runs while you are logged in, and starts now if today's time has passed."

    def is_available(self) -> bool:
        return shutil.which("launchctl") is not None

    def entry(self, schedule: Schedule) -> str:
        agent = {
            "Label": NAME,
            "ProgramArguments": schedule.command(),
            "StartCalendarInterval": [{"Hour": moment.hour, "Minute": moment.minute} for moment in schedule.times],
            # launchd catches up on a run missed in sleep, but not on one missed while the computer was off.
            "RunAtLoad": True,
            "StandardErrorPath": str(self.errors_file()),
            "ProcessType": "Interactive",  # or it would throttle the browser
        }
        return plistlib.dumps(agent).decode().rstrip()

    def install(self, schedule: Schedule) -> None:
        with written({_file(): self.entry(schedule) + "\n"}):
            ask("launchctl", "bootout", _service())
            tell("launchctl", "enable", _service())
            # bootout can return before the old agent has gone.
            retrying = tenacity.Retrying(stop=tenacity.stop_after_attempt(4), wait=tenacity.wait_fixed(1), reraise=True)
            retrying(tell, "launchctl", "bootstrap", _domain(), str(_file()))

    def installed(self) -> list[str] | None:
        return plistlib.loads(_file().read_bytes()).get("ProgramArguments", []) if _file().exists() else None

    def fault(self) -> str | None:
        if ask("launchctl", "print", _service()).returncode:
            return "The agent is not loaded; allow it under Login Items, and run `autordle schedule install` again."
        return None

    def remove(self) -> None:
        ask("launchctl", "bootout", _service())  # It fails if the agent is not loaded.
        _file().unlink()

    def written_at(self) -> datetime:
        return modified(_file())

    def errors_file(self) -> Path:
        """launchd may not start an agent whose file it cannot open, so it is in a folder that every Mac has."""
        return Path.home() / "Library" / "Logs" / f"{NAME}.log"

    def closed_folders(self) -> list[Path]:
        own = ("Documents", "Desktop", "Downloads", "Library/Mobile Documents", "Library/CloudStorage")
        return [*(Path.home() / name for name in own), Path("/Volumes")]


def _file() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{NAME}.plist"


def _domain() -> str:
    return f"gui/{os.getuid()}"


def _service() -> str:
    return f"{_domain()}/{NAME}"
