"""`bench`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError

if TYPE_CHECKING:
    from autordle.bot.views.output import Output
    from autordle.solvers.bench import Summary, Trial
    from autordle.solvers.referee import Puzzle
    from autordle.solvers.solver import Solver

STANDARD_SEED = 2022
STANDARD_GAMES = 5000


def bench(
    context: Context,
    game: options.GameArgument,
    strategy: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat it, or use commas, to compare several; or `all`.")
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
        int, Option(metavar="N", help="Seeds the sample; the default gives the standard one.")
    ] = STANDARD_SEED,
    puzzles: options.Puzzles = None,
    prefilled: options.Prefilled = None,
    when: Annotated[
        str | None, Option(metavar="DAYS", help="A day, a month or A..B, from --puzzles or else the stored answers.")
    ] = None,
    past: options.Past = True,
    new_install: Annotated[
        bool, Option("--new-install", help="Know only the shipped past answers, and no later ones.")
    ] = False,
    mode: options.Mode = "daily",
    words: options.Words = None,
    hard: options.Hard = None,
    objective: options.Objective = None,
    opener: options.Opener = None,
    effort: options.Effort = None,
    answer_list: options.AnswerList = None,
    guess_list: options.GuessList = None,
    jobs: Annotated[int | None, Option(min=1, metavar="N", help="Processes to use (default: all cores).")] = None,
    csv: options.Csv = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the distributions (PNG, SVG or PDF).")] = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Measure strategies side by side on the same games.

    ```
    autordle bench wordle --words classic --strategy best,weighted
    autordle bench octordle --sample 500 --objective score --plot score.png
    autordle bench wordle --when 2026-03 --strategy best,trish
    autordle bench wordle --puzzles wordle.csv --when 1564..1890
    ```
    """
    from contextlib import closing
    from dataclasses import asdict
    from datetime import date
    from itertools import compress

    from autordle.bot.analysis import comparison
    from autordle.bot.core.files import check_destination
    from autordle.bot.inputs.dates import days_in
    from autordle.bot.play.solver_setup import solvable, solver_maker
    from autordle.bot.store.journal import Journal
    from autordle.bot.views import exports
    from autordle.configs.rules import rules_for
    from autordle.solvers.bench import summary

    rules, output = rules_for(game, mode), options.output_for(as_json, csv)
    names = comparison.strategy_names(strategy or [])
    settings = options.solver_settings(
        config,
        rules,
        strategy=comparison.keenest(names),
        objective=objective,
        hard=hard,
        opener=opener,
        effort=effort,
        answer_list=answer_list,
        guess_list=guess_list,
    )
    names = names or [settings.strategy]
    make = solver_maker(settings, rules, words=words)
    solvers = [make(strategy=name) for name in names]
    check_destination(plot, [".png", ".svg", ".pdf"])
    if plot:
        exports.require_extra("matplotlib", "plot")
    dated, skipped = None, 0
    if prefilled and not puzzles:
        raise InputError("--prefilled goes with the answers of a file", fix="add --puzzles")
    if puzzles or when:
        days = days_in(when, rules, date.today()) if when else None
        with closing(Journal(output.notify)) as journal:
            known = comparison.known_days(rules, days, puzzles, prefilled, journal)
        chosen, skipped = known.puzzles[:sample], known.skipped
        options.say_idle(context, {"seed"}, "on real days, which are not dealt")
        for notice in known.notices:
            output.notify(notice)
        if not chosen:
            raise comparison.no_answers(rules.game, puzzles)
        kept = solvable(solvers[0], chosen, output.notify)
        chosen, skipped = list(compress(chosen, kept)), skipped + kept.count(False)
        if past and known.dated_answers is not None:
            dated = {} if new_install else known.dated_answers
    else:
        chosen = _dealt(solvers[0], sample, seed)
    if new_install and dated is None:
        raise InputError(
            "--new-install weighs Wordle's dated puzzles", fix="give --when or --puzzles, and drop --no-past"
        )

    played = comparison.play_all(make, names, chosen, dated, jobs, output)
    summaries = [summary(name, games) for name, games in played.items()]
    lacking = (
        ("row" if skipped == 1 else "rows") if puzzles else f"{'day' if skipped == 1 else 'days'} with no stored answer"
    )
    heading = f"{rules.title}, {len(chosen):,} games" + (f" ({skipped} {lacking} skipped)" if skipped else "")
    output.data({"game": rules.game, "mode": rules.mode, "skipped": skipped, "results": [*map(asdict, summaries)]})
    _show(output, heading, summaries)
    if csv:
        rows = (_csv_row(name, trial) for name, games in played.items() for trial in games)
        exports.write_csv(
            csv, ["strategy", "date", "answers", "length", "won", "score", "cpu_seconds", "guesses"], rows
        )
    if plot:
        exports.plot_distributions(plot, heading, {entry.strategy: entry.distribution for entry in summaries})


def _dealt(solver: "Solver", count: int | None, seed: int) -> "list[Puzzle]":
    import random

    from autordle.solvers.referee import Puzzle, deal
    from autordle.wordlists import load

    if solver.rules.boards == 1 and count is None:
        return [Puzzle((word,)) for word in solver.listed_answers or load("classic_answers")]
    rng = random.Random(seed)
    return [deal(solver.rules, rng, solver.listed_answers) for _ in range(count or STANDARD_GAMES)]


def _csv_row(strategy: str, trial: "Trial") -> list[object]:
    game, puzzle = trial.game, trial.puzzle
    answers, guesses = " ".join(puzzle.answers), " ".join(game.guesses)
    return [strategy, puzzle.day, answers, len(game.history), game.won, game.score, f"{trial.cpu_seconds:.4f}", guesses]


def _show(output: "Output", heading: str, summaries: "list[Summary]") -> None:
    from autordle.bot.views.charts import bars, table

    rows = [
        [
            entry.strategy,
            f"{entry.mean:.4f}",
            f"{entry.standard_error:.4f}",
            f"{entry.total:,}",
            entry.losses,
            f"{entry.score:.2f}",
            f"{entry.cpu_seconds * 1000:.1f}",
        ]
        for entry in summaries
    ]
    output.show(heading, "", table(["Strategy", "Mean", "Std. error", "Total", "Lost", "Score", "CPU ms a game"], rows))
    for entry in summaries:
        output.show("", f"{entry.strategy}: games by guesses")
        output.show(bars({str(length): count for length, count in entry.distribution.items()}, output))
        for worst in entry.worst[:3]:
            output.show(f"Longest: {' '.join(worst['answers']).upper()} took {' '.join(worst['guesses'])}")
