"""Turning a request into the schedule that plays it every day."""

import contextlib
import os
import shutil
import sys
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path

from autordle.bot.browser.discovery import has_display, installed_browser
from autordle.bot.core import paths
from autordle.bot.core.options import BrowserOptions, SolverOptions
from autordle.bot.core.settings import Notify, check_browser_options, settings_from
from autordle.bot.events import Notice
from autordle.bot.home import Home
from autordle.bot.play.planner import Planner
from autordle.bot.play.request import Request
from autordle.bot.schedule.entry import DESKTOP_VARIABLES, INSTALLED_AT_VARIABLE, Schedule, Scheduler
from autordle.bot.schedule.places import location_error
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import Config

# These variables are copied into the entry. Proxies are left out, because their addresses can hold passwords
# and anybody can read a command line.
_CARRIED = (
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"),
    *("SE_CHROMEDRIVER", "SE_EDGEDRIVER", "SE_GECKODRIVER"),
    "PYTHONPATH",
)


def schedule_for(
    request: Request, browser: BrowserOptions, config: Path | None, at: time, scheduler: Scheduler, notify: Notify
) -> tuple[Schedule, list[Rules], InputError | None]:
    """Return the schedule, the modes that it plays, and any reason why `scheduler` could not run it.

    The request is planned once, so that anything that `play` would refuse is refused now, while the user can see it.
    """
    config, solver, browser = config and config.expanduser().absolute(), request.solver.absolute(), browser.absolute()
    settings = settings_from(config, solver, browser)
    check_browser_options(browser, settings, request.where, notify)

    def tell(event: object) -> None:
        if isinstance(event, Notice):
            notify(event.text)

    with contextlib.closing(Home(config, tell)) as home:
        plan = Planner(request, settings, home.known_answers(), tell, lambda *_, **__: "").plan_today()
    environment = environment_for(settings) | {INSTALLED_AT_VARIABLE: f"{datetime.now():%Y-%m-%dT%H:%M:%S}"}
    if _has_relative_paths(config, solver, browser) or ":" in str(settings.solver.strategy):
        environment["PWD"] = str(Path.cwd())
    if visible := browser.headless is False:
        environment |= {name: os.environ[name] for name in DESKTOP_VARIABLES if os.environ.get(name)}
        if not has_display():
            notify("This shell has no desktop, so a window may never open; install again from a terminal on yours.")
    play = ["play", *request.games, "--mode", request.mode or "daily"]
    play += [*solver.arguments(), *replace(browser, headless=None).arguments(), *request.where.arguments()]
    if config:
        play += ["--config", str(config)]
    play += ["--visible" if visible else "--headless", "--unattended"]
    schedule = Schedule(sys.executable, at, environment, play, scheduler.errors_file())
    return schedule, [job.rules for job in plan.jobs], location_error(scheduler, schedule, settings)


def needs_working_folder(schedule: Schedule) -> bool:
    """Return whether the schedule has a relative path, which would mean another file in another folder."""
    config = Path(named) if (named := schedule.option("--config")) else None
    solver = SolverOptions(strategy=schedule.option("--strategy"))
    source = str(settings_from(config, solver).solver.strategy).rpartition(":")[0]
    is_strategy_relative = bool(source) and not Path(source).expanduser().is_absolute()
    return is_strategy_relative or _has_relative_paths(config, solver, BrowserOptions())


def _has_relative_paths(config: Path | None, solver: SolverOptions, browser: BrowserOptions) -> bool:
    """Return whether the settings come out differently when they are loaded from another folder."""
    here = settings_from(config, solver, browser)
    with contextlib.chdir(Path(sys.executable).parent):
        return settings_from(config, solver, browser) != here


def environment_for(config: Config) -> dict[str, str]:
    """Return the variables that a scheduled run needs, to find the same files, browser and driver as this process."""
    environment = {"AUTORDLE_HOME": str(home)} if (home := paths.home()) else {}
    for name in filter(os.environ.get, _CARRIED):
        environment[name] = os.pathsep.join(map(os.path.abspath, os.environ[name].split(os.pathsep)))
    browser = installed_browser(config.browser)
    programs = [browser and browser.binary, *map(shutil.which, ("chromedriver", "msedgedriver", "geckodriver"))]
    needed = {Path(program).parent for program in programs if program} - {*map(Path, os.defpath.split(os.pathsep))}
    folders = [str(folder.absolute()) for folder in dict.fromkeys(map(Path, os.get_exec_path())) if folder in needed]
    return environment | ({"PATH": os.pathsep.join(folders)} if folders else {})
