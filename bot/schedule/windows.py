"""Schedules the daily run as a task of the user's in Windows' Task Scheduler."""

import getpass
import json
import os
import re
import shutil
import subprocess
import tempfile
from datetime import date
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from autordle.bot.schedule.entry import DESCRIPTION, NAME, Schedule, Scheduler, run_tool, run_tool_checked
from autordle.configs.errors import InputError

# A time with no zone follows the local clock. Priority 5 is a normal program's, and the default is lower.
_TRIGGER = """
    <CalendarTrigger>
      <StartBoundary>{day}T{time}</StartBoundary>
      <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>
    </CalendarTrigger>"""
_TASK = """<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.3" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>
    <Description>{description}</Description>
    <Documentation>{record}</Documentation>
  </RegistrationInfo>
  <Triggers>{triggers}
  </Triggers>
  <Principals>
    <Principal id="Author">
      <LogonType>InteractiveToken</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>"{program}"</Command>
      <Arguments>{arguments}</Arguments>
    </Exec>
  </Actions>
</Task>"""


class TaskScheduler(Scheduler):
    name = "windows"
    caveat = "It runs while you are signed in."

    def is_available(self) -> bool:
        return shutil.which("schtasks") is not None

    def entry(self, schedule: Schedule) -> str:
        python, *arguments = command = schedule.command()
        for name in re.findall(r"(?=%([^%]+)%)", " ".join(command)):
            if name.upper() in os.environ:
                raise InputError(f"Task Scheduler would replace %{name}% in a path, and has no escape", fix="rename it")
        return _TASK.format(
            description=escape(DESCRIPTION),
            # schtasks prints a task in the console's code page, which can lose characters. This ASCII copy of the
            # command comes back whole.
            record=escape(json.dumps(command)),
            triggers="".join(_TRIGGER.format(day=date.today(), time=moment) for moment in schedule.times),
            program=escape(str(PureWindowsPath(python).with_name("pythonw.exe"))),
            arguments=escape(subprocess.list2cmdline(arguments)),
        )

    def install(self, schedule: Schedule) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "task.xml")
            file.write_text(self.entry(schedule), encoding="utf-16")
            run_tool_checked("schtasks", "/Create", "/F", "/TN", _task_name(), "/XML", str(file))

    def installed(self) -> list[str] | None:
        task = _installed_task()
        return None if task is None else json.loads(task.findtext(".//{*}Documentation") or "[]")

    def fault(self) -> str | None:
        task = _installed_task()
        if task is not None and task.findtext("{*}Settings/{*}Enabled") == "false":
            return "The task is disabled; run `autordle schedule install` again."
        return None

    def remove(self) -> None:
        run_tool_checked("schtasks", "/Delete", "/F", "/TN", _task_name())


def _task_name() -> str:
    """Return the task's name. It includes the user's name, because all users of a computer share one list of tasks."""
    return f"{NAME}-{getpass.getuser()}"


def _installed_task() -> ElementTree.Element | None:
    """Return the XML of our installed task, or `None` if the query fails, as it does when there is no task."""
    result = run_tool("schtasks", "/Query", "/TN", _task_name(), "/XML")
    return None if result.returncode else ElementTree.fromstring(result.stdout.decode("ascii", "ignore").strip())
