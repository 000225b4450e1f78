"""`report`: the stored games as a page."""

from pathlib import Path
from typing import Annotated

from typer import Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import only
from autordle.bot.core.options import SolverOptions


def report(
    named: options.GameAndDays = None,
    file: Annotated[Path, Option("--output", "-o", metavar="FILE.html", help="Where to write the page.")] = Path(
        "autordle-report.html"
    ),
    opens: Annotated[bool, Option("--open", help="Show the page in your browser.")] = False,
    mode: options.OnlyMode = None,
    profile: options.OnlyProfile = None,
    everything: Annotated[bool, Option("--all", help="Add practice, assisted and all other games.")] = False,
    strategy: Annotated[
        list[str] | None, Option(metavar="A,B", help="Play these on the same days, and compare them; or `all`.")
    ] = None,
    puzzles: options.Puzzles = None,
    solver_options: Annotated[SolverOptions, only("opener", "effort")] = SolverOptions(),
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Write daily and replayed games as one page: a calendar, streaks, each game turn by turn, and the standings.

    ```
    autordle report "last month" --open
    autordle report wordle 2026-03 --output march.html
    autordle report wordle 2026-03 --strategy best,trish --output duel.html
    ```
    """
    from autordle.bot.analysis.comparison import strategy_names
    from autordle.bot.core.files import check_destination
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.home.report import ReportRequest
    from autordle.bot.views.output import Output
    from autordle.bot.views.report import show_report

    game, when = options.game_and_days(named)
    output, strategies = Output(as_json=as_json), strategy_names(strategy or [])
    check_destination(file, [".html", ".htm"])
    request = ReportRequest(game, when, mode, profile, everything, strategies, puzzles, solver_options)
    exit_on_signals()  # A signal then ends a comparison's worker processes too.
    with options.open_home(config, output) as home:
        result = home.report(request)
    show_report(output, result, file, opens=opens)
