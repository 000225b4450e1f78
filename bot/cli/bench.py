"""`bench`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import without
from autordle.bot.core.options import SolverOptions
from autordle.configs.errors import InputError

if TYPE_CHECKING:
    from autordle.bot.views.output import Output
    from autordle.solvers.bench import Summary, Trial
    from autordle.solvers.referee import Puzzle
    from autordle.solvers.solver import Solver

STANDARD_SEED = 2022
STANDARD_GAMES = 5000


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
        int, Option(metavar="N", help="Seeds the sample; the default gives the standard one.")
    ] = STANDARD_SEED,
    all_words: options.AllWords = False,
    puzzles: options.Puzzles = None,
    prefilled: options.Prefilled = None,
    when: Annotated[
        str | None, Option(metavar="DAYS", help="A day, a month or A..B, from --puzzles or else the stored answers.")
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
    from contextlib import closing
    from dataclasses import asdict, replace
    from datetime import date

    from autordle.bot.analysis import comparison
    from autordle.bot.answers.days import days_to_play, puzzle_file
    from autordle.bot.answers.known import KnownAnswers
    from autordle.bot.core.files import check_destination
    from autordle.bot.core.settings import say_idle
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.core.text import counted
    from autordle.bot.inputs.dates import days_in
    from autordle.bot.play.solver_setup import checked_maker, legal_in
    from autordle.bot.store.journal import Journal
    from autordle.bot.views import exports
    from autordle.bot.views.results import Results
    from autordle.configs.rules import rules_for
    from autordle.solvers.bench import summary

    rules, output = rules_for(game, mode), options.output_for(as_json, csv)
    names = comparison.strategy_names(strategy or [])
    if all_words and (puzzles or prefilled or when):
        raise InputError("--all-words deals answers, and real days have their own", fix="choose one")
    asked = replace(solver_options, opener=opener and opener[0])
    make = checked_maker(config, asked, rules, output.notify, names, all_words=all_words)
    names = names or [make.keywords["strategy"]]
    openers = [*dict.fromkeys(",".join(make(strategy=names[0], opener=one).openers) for one in opener or [])]
    entrants = comparison.entrants_of(make, names, openers if openers[1:] else [])
    solvers = [entrant() for entrant in entrants.values()]
    check_destination(plot, [".png", ".svg", ".pdf"])
    if plot:
        exports.require_extra("matplotlib", "plot")
    earlier, skipped, file = None, 0, puzzle_file(rules, puzzles, prefilled)
    if file or when:
        say_idle([] if seed == STANDARD_SEED else ["--seed"], "on real days, which are not dealt", output.notify)
        with closing(Journal(output.notify)) as journal:
            known = KnownAnswers(journal)
            days = days_to_play(known, rules, days_in(when, rules, date.today()) if when else None, file)
            if solver_options.past and rules.publishes_answers:
                earlier = {} if new_install else known.by_number(rules)
        days = replace(days, chosen=days.chosen[:sample]).solvable(legal_in(solvers[0]))
        for notice in days.notices:
            output.notify(notice)
        if not days.chosen:
            raise comparison.no_answers(rules, puzzles)
        chosen, skipped = days.puzzles, days.skipped
    else:
        chosen = _dealt(solvers[0], sample, seed)
    if new_install and earlier is None:
        raise InputError(
            "--new-install weighs Wordle's dated puzzles", fix="give --when or --puzzles, and drop --no-past"
        )

    exit_on_signals()  # so that the workers end too
    with Results(output) as results:
        played = comparison.compare(entrants, chosen, earlier, jobs, results.hear)
    summaries = [summary(name, games) for name, games in played.items()]
    lacking = counted(skipped, "row") if puzzles else f"{counted(skipped, 'day')} with no stored answer"
    heading = f"{rules.title}, {len(chosen):,} games" + (f" ({lacking} skipped)" if skipped else "")
    who = {name: {key: entrant.keywords[key] for key in ("strategy", "opener")} for name, entrant in entrants.items()}
    figures = [asdict(entry) | who[entry.strategy] for entry in summaries]
    output.data({"game": rules.game, "mode": rules.mode, "skipped": skipped, "results": figures})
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
    figures = heading, "", table(["Strategy", "Mean", "Std. error", "Total", "Lost", "Score", "CPU ms a game"], rows)
    if len(summaries) == 1:
        output.show(*figures, "")
    for entry in summaries:
        output.show(f"{entry.strategy}: games by guesses")
        output.show(bars({str(length): count for length, count in entry.distribution.items()}, output))
        for worst in entry.worst[:3]:
            output.show(f"Longest: {' '.join(worst['answers']).upper()} took {' '.join(worst['guesses'])}")
        if len(summaries) > 1:
            output.show("")
    if len(summaries) > 1:
        output.show(*figures)  # Last, where it stays on the screen.
