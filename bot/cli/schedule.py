"""`schedule install`, `status` and `remove`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from autordle.bot.cli import commands, options
from autordle.bot.cli.commands import without
from autordle.bot.core.options import BrowserOptions, SolverOptions, Where

_NONE = "No daily run is installed."
_VISIBLE = "It plays in a window, or headless if there is no desktop or the screen is locked."


def make_app(*, with_commands: bool) -> typer.Typer:
    """Build the `schedule` group. Its commands are left out when another command is run, to start more quickly."""
    app = typer.Typer(
        cls=commands.Group, no_args_is_help=True, help="Play every morning, by the system's own scheduler."
    )
    if with_commands:
        for command in (install, status, remove):
            commands.add(app, command)
        app.command(hidden=True, context_settings={"allow_interspersed_args": False})(run)
    return app


def install(
    games: options.Games = None,
    mode: Annotated[str, Option(metavar="NAME", help=f"{options.MODES}, or all of the day's.")] = "daily",
    at: Annotated[str, Option(metavar="HH:MM", help="The time of day, by this computer's clock.")] = "07:15",
    show: Annotated[bool, Option("--print", help="Show the entry, and install nothing.")] = False,
    scheduler: Annotated[str | None, Option(metavar="NAME", help="systemd, cron, launchd or windows.")] = None,
    where: options.TodaysPlace = Where(),
    solver: Annotated[SolverOptions, without("seed")] = SolverOptions(),
    browser: Annotated[BrowserOptions, without("panel", "record", "keep_open")] = BrowserOptions(),
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Play every day, headless unless --visible; the config's games if none is named. This replaces any schedule.

    ```
    autordle schedule install
    autordle schedule install wordle --hard --at 06:30
    autordle schedule install --visible --at 08:00
    autordle schedule install --mode all --print
    ```
    """
    from autordle.bot.play.request import Request
    from autordle.bot.schedule import schedulers
    from autordle.bot.schedule.entry import parse_time_of_day
    from autordle.bot.schedule.preparing import schedule_for
    from autordle.bot.views.output import Output

    moment, chosen, output = parse_time_of_day(at), schedulers.choose(scheduler), Output()
    request = Request(tuple(games or ()), mode, where, solver)
    schedule, modes, location_error = schedule_for(request, browser, config, moment, chosen, output.notify)
    if show:
        print(chosen.entry(schedule))
        if location_error:
            output.notify(f"This entry would not run: {location_error}")
        return
    if location_error:
        raise location_error
    schedulers.install(chosen, schedule, output.notify)
    titles = ", ".join(rules.title for rules in modes)
    output.show(f"Installed in {chosen.name}: {titles}, every day at {moment:%H:%M}.", chosen.caveat)
    if schedule.visible:
        output.show(_VISIBLE)
    output.show(f"Next run: {schedule.next_run(datetime.now(), done_today=False):%Y-%m-%d %H:%M}")
    if fault := chosen.fault():
        output.notify(fault)


def status(as_json: options.Json = False, verbose: options.Verbose = False) -> None:
    """Show the next run, and how the last one went.

    ```
    autordle schedule status --json
    ```
    """
    from autordle.bot.schedule import health, scheduled_run, schedulers
    from autordle.bot.schedule.entry import Schedule
    from autordle.bot.views.output import Output

    output, now = Output(as_json=as_json), datetime.now()
    facts: dict[str, object] = dict.fromkeys(["scheduler", "at", "play", "visible", "next_run", "problem"])
    if not (entries := schedulers.entries(output.notify)):
        last = scheduled_run.last_result()
        output.show(_NONE)
    else:
        scheduler, command = entries[0]
        schedule = Schedule.from_command(command)
        schedule.enter()
        last, fault = scheduled_run.last_result(), scheduler.fault()
        if not Path(schedule.python).exists():
            fault = f"{schedule.python} is gone; run `autordle schedule install` again."
        coming = schedule.next_run(now, done_today=last is not None and last.completed(schedule, now.date()))
        facts |= {"scheduler": scheduler.name, "at": f"{schedule.at:%H:%M}", "play": schedule.play}
        facts["visible"] = schedule.visible
        problems = health.problems(scheduler, schedule, last, now)
        problem = " ".join(filter(None, [fault, *problems])) or None
        facts |= {"next_run": None if fault else coming.isoformat(), "problem": problem}
        output.show(f"Installed in {scheduler.name}, every day at {facts['at']}: autordle {' '.join(schedule.play)}")
        if schedule.visible:
            output.show(_VISIBLE)
        output.show(f"Next run: none. {fault}" if fault else f"Next run: {coming:%Y-%m-%d %H:%M}")
        for text in problems:
            output.show(f"Problem: {text}")
    output.data({"installed": bool(entries), **facts, "last_run": last and last.model_dump(mode="json")})
    if last:
        output.show(f"Last run: {last.started:%Y-%m-%d %H:%M}", *(f"  {line}" for line in last.lines()))
        output.show(f"Log: {last.log}")
    elif entries:
        output.show("Last run: none yet")


def remove(verbose: options.Verbose = False) -> None:
    """Stop playing every day. Stored games and logs stay.

    ```
    autordle schedule remove
    ```
    """
    from autordle.bot.schedule import schedulers
    from autordle.bot.views.output import Output

    output = Output()
    entries = schedulers.entries(output.notify)
    for scheduler, _ in entries:
        scheduler.remove()
        output.show(f"The daily run is removed from {scheduler.name}.")
    if not entries:
        output.show(_NONE)


def run(arguments: list[str]) -> None:
    """Do one scheduled run: HH:MM [NAME=VALUE]... play [ARGUMENTS]. Installed entries hold this form, so keep it."""
    from autordle.bot.schedule.start import start

    raise typer.Exit(start(arguments))
