"""`bench`: measure strategies and openers."""

from pathlib import Path
from typing import Annotated

from typer import Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import without
from autordle.bot.core.options import SolverOptions


def bench(
    game: options.GameArgument,
    strategy: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat it, or use commas, to compare several; or `all`.")
    ] = None,
    opener: Annotated[
        list[str] | None,
        Option(metavar="W1,W2,...", help="The first guess, or the first several. Repeat it to compare openers."),
    ] = None,
    sample: Annotated[
        int | None,
        Option(
            "--sample",
            "--games",
            "-n",
            min=1,
            max=10**6,
            metavar="N",
            help="Play N seeded games (default: every Wordle answer, or 5,000).",
        ),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Seeds the sample (default: 2022, which gives the standard one).")
    ] = None,
    all_words: options.AllWords = False,
    puzzles: options.Puzzles = None,
    prefilled: options.Prefilled = None,
    when: Annotated[
        str | None,
        Option(metavar="DAYS", help=f"Play real days, from --puzzles or the stored answers: {options.DAYS}."),
    ] = None,
    new_install: Annotated[
        bool, Option("--new-install", help="Know only the shipped past answers, and no later ones.")
    ] = False,
    mode: options.Mode = "daily",
    solver_options: Annotated[SolverOptions, without("strategy", "opener", "seed")] = SolverOptions(),
    jobs: Annotated[int | None, Option(min=1, metavar="N", help="Processes to use (default: all cores).")] = None,
    csv: options.Csv = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the distributions (PNG, SVG or PDF).")] = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Measure strategies or openers side by side on the same games.

    ```
    autordle bench wordle --words classic --strategy best,weighted
    autordle bench wordle --opener salet --opener crane --opener stale,round
    autordle bench octordle --sample 500 --objective score --plot score.png
    autordle bench wordle --when 2026-03 --strategy best,trish
    autordle bench wordle --puzzles wordle.csv --when 1564..1890
    ```
    """
    from autordle.bot.analysis.comparison import strategy_names
    from autordle.bot.core.files import check_destination
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.home.bench import BenchRequest
    from autordle.bot.views.bench import show_bench
    from autordle.bot.views.exports import require_extra
    from autordle.configs.rules import rules_for

    rules, output = rules_for(game, mode), options.output_for(as_json, csv)
    request = BenchRequest(
        rules,
        strategies=strategy_names(strategy or []),
        openers=tuple(opener or ()),
        solver=solver_options,
        sample=sample,
        seed=seed,
        all_words=all_words,
        when=when,
        puzzles=puzzles,
        prefilled=prefilled,
        new_install=new_install,
        jobs=jobs,
    )
    check_destination(plot, [".png", ".svg", ".pdf"])
    if plot:
        require_extra("matplotlib", "plot")
    exit_on_signals()  # A signal then ends the worker processes too.
    with options.open_home(config, output) as home:
        result = home.bench(request)
    show_bench(output, result, csv, plot)
