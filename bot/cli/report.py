"""`report`: the stored games as a page."""

from pathlib import Path
from typing import Annotated

from typer import Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import only
from autordle.bot.core.options import SolverOptions
from autordle.configs.errors import InputError


def report(
    game: options.AnyGame = None,
    when: options.AnyDays = None,
    file: Annotated[Path, Option("--output", "-o", metavar="FILE.html", help="Where to write the page.")] = Path(
        "autordle-report.html"
    ),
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
    autordle report --output games.html
    autordle report wordle 2026-03 --output march.html
    autordle report wordle 2026-03 --strategy best,trish --output duel.html
    ```
    """
    from contextlib import closing
    from dataclasses import asdict

    from autordle.bot.analysis.comparison import strategy_names
    from autordle.bot.analysis.report import Scope, report_of
    from autordle.bot.core.files import check_destination
    from autordle.bot.core.settings import settings_from
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.store.journal import Journal
    from autordle.bot.views.exports import write_text
    from autordle.bot.views.output import Output
    from autordle.bot.views.report import page_of
    from autordle.bot.views.results import Results
    from autordle.solvers.bench import summary

    game, when = options.game_and_days(game, when)
    output, names = Output(as_json=as_json), strategy_names(strategy or [])
    check_destination(file, [".html", ".htm"])
    if solver_options.given() and not names:
        raise InputError("--opener and --effort are for the strategies that are compared", fix="add --strategy")
    if names and mode and mode.lower() == "practice" and not puzzles:
        raise InputError("Practice games have no days to compare strategies on", fix="use `autordle bench`")
    if puzzles and not (names and game):
        raise InputError(
            "--puzzles gives the days on which strategies are compared", fix="name the game, and add --strategy"
        )
    settings = settings_from(config, solver_options, compared=names).solver
    scope = Scope(game, when, mode, profile, everything, names, puzzles)
    exit_on_signals()  # so that a comparison's workers end too
    with closing(Journal(output.notify)) as journal:
        with Results(output) as results:
            facts = report_of(scope, settings, settings_from(config).solver, journal, results.hear)
        with output.busy("Writing the page"):
            write_text(file, page_of(facts, settings))

    stored = sum(len(series.games) for series in facts.series)
    compared = [
        {"game": rules.game, "mode": rules.mode, "results": [asdict(summary(*pair)) for pair in played.items()]}
        for rules, played in facts.contests.items()
    ]
    standings = [row.as_json() for row in facts.standings.rows] if facts.standings else []
    output.data({"file": str(file), "games": stored, "comparisons": compared, "standings": standings})
    parts = [f"{stored:,} stored {'game' if stored == 1 else 'games'}"] if stored else []
    parts += ["the standings"] if facts.standings else []
    parts += [f"a comparison of {', '.join(names)}"] if names else []
    written = ", ".join(parts[:-1]) + (" and " if parts[1:] else "") + parts[-1]
    output.show(f"Wrote {written} to {file}; open it in a browser.")
