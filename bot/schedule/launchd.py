"""Schedules the daily run as a launch agent of the user's, on macOS."""

import os
import plistlib
import shutil
from datetime import datetime
from pathlib import Path

import tenacity

from autordle.bot.schedule.entry import (
    NAME,
    Schedule,
    Scheduler,
    modified_at,
    run_tool,
    run_tool_checked,
    writing_with_rollback,
)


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
            "ProcessType": "Interactive",  # Otherwise launchd would throttle the browser.
        }
        return plistlib.dumps(agent).decode().rstrip()

    def install(self, schedule: Schedule) -> None:
        with writing_with_rollback({_plist_file(): self.entry(schedule) + "\n"}):
            run_tool("launchctl", "bootout", _service_target())
            run_tool_checked("launchctl", "enable", _service_target())
            # Retry, because bootout can return before the old agent has been unloaded.
            retrying = tenacity.Retrying(stop=tenacity.stop_after_attempt(4), wait=tenacity.wait_fixed(1), reraise=True)
            retrying(run_tool_checked, "launchctl", "bootstrap", _domain_target(), str(_plist_file()))

    def installed(self) -> list[str] | None:
        return (
            plistlib.loads(_plist_file().read_bytes()).get("ProgramArguments", []) if _plist_file().exists() else None
        )

    def fault(self) -> str | None:
        if run_tool("launchctl", "print", _service_target()).returncode:
            return "The agent is not loaded; allow it under Login Items, and run `autordle schedule install` again."
        return None

    def remove(self) -> None:
        run_tool("launchctl", "bootout", _service_target())  # This fails harmlessly if the agent is not loaded.
        _plist_file().unlink()

    def written_at(self) -> datetime:
        return modified_at(_plist_file())

    def errors_file(self) -> Path:
        """Return a file in ~/Library/Logs, a folder that every Mac has.

        launchd may not start an agent whose error file it cannot open.
        """
        return Path.home() / "Library" / "Logs" / f"{NAME}.log"

    def protected_folders(self) -> list[Path]:
        own = ("Documents", "Desktop", "Downloads", "Library/Mobile Documents", "Library/CloudStorage")
        return [*(Path.home() / name for name in own), Path("/Volumes")]


def _plist_file() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{NAME}.plist"


def _domain_target() -> str:
    """Return launchctl's name for the user's login session."""
    return f"gui/{os.getuid()}"


def _service_target() -> str:
    """Return launchctl's name for our agent."""
    return f"{_domain_target()}/{NAME}"
