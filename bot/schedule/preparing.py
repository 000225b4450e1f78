"""From a request to the schedule that plays it every day."""

import contextlib
import os
import shutil
import sys
from datetime import time
from pathlib import Path

from autordle.bot.browser.discovery import installed_browser
from autordle.bot.core import paths
from autordle.bot.core.options import BrowserOptions
from autordle.bot.core.settings import Notify, check_browser_options, settings_from
from autordle.bot.events import Notice
from autordle.bot.play.planner import Planner
from autordle.bot.play.request import Request
from autordle.bot.schedule.entry import Schedule
from autordle.bot.store.journal import Journal
from autordle.configs.rules import Rules
from autordle.configs.schema import Config

# Proxies are left out: their addresses can hold passwords, and anybody can read a command line.
_CARRIED = (
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"),
    *("SE_CHROMEDRIVER", "SE_EDGEDRIVER", "SE_GECKODRIVER"),
    "PYTHONPATH",
)


def schedule_for(
    request: Request, browser: BrowserOptions, config: Path | None, at: time, notify: Notify
) -> tuple[Schedule, list[Rules]]:
    """The schedule, and the modes that it plays. What `play` would refuse is refused now, while somebody is here."""
    config, solver, browser = config and config.expanduser().absolute(), request.solver.absolute(), browser.absolute()
    settings = settings_from(config, solver, browser)
    check_browser_options(browser, settings, request.where, notify)

    def tell(event: object) -> None:
        if isinstance(event, Notice):
            notify(event.text)

    plan = Planner(request, settings, Journal(notify), tell, lambda *_, **__: "").plan()
    environment = environment_for(settings)
    with contextlib.chdir(Path(sys.executable).parent):
        has_relative_paths = settings_from(config, solver, browser) != settings
    if has_relative_paths or ":" in str(settings.solver.strategy):
        environment["PWD"] = str(Path.cwd())
    play = ["play", *request.games, "--mode", request.mode or "daily"]
    play += [*solver.arguments(), *browser.arguments(), *request.where.arguments()]
    if config:
        play += ["--config", str(config)]
    schedule = Schedule(sys.executable, at, environment, [*play, "--headless", "--unattended"])
    return schedule, [job.rules for job in plan.jobs]


def environment_for(config: Config) -> dict[str, str]:
    """What a scheduler's bare environment lacks for finding the same files, browser and driver as this one."""
    environment = {"AUTORDLE_HOME": str(home)} if (home := paths.home()) else {}
    for name in filter(os.environ.get, _CARRIED):
        environment[name] = os.pathsep.join(map(os.path.abspath, os.environ[name].split(os.pathsep)))
    browser = installed_browser(config.browser)
    programs = [browser and browser.binary, *map(shutil.which, ("chromedriver", "msedgedriver", "geckodriver"))]
    needed = {Path(program).parent for program in programs if program} - {*map(Path, os.defpath.split(os.pathsep))}
    folders = [str(folder.absolute()) for folder in dict.fromkeys(map(Path, os.get_exec_path())) if folder in needed]
    return environment | ({"PATH": os.pathsep.join(folders)} if folders else {})
