"""The result of `bench`: in the terminal, as JSON, as CSV and as a plot."""

from dataclasses import asdict
from pathlib import Path

from autordle.bot.core.text import counted
from autordle.bot.home.bench import BenchResult
from autordle.bot.views.charts import bars, table
from autordle.bot.views.exports import plot_distributions, write_csv
from autordle.bot.views.output import Output
from autordle.solvers.bench import Summary, Trial


def show_bench(output: Output, result: BenchResult, csv: Path | None, plot: Path | None) -> None:
    """Show each entrant's figures, and write the games to `csv` and the distributions to `plot` if those are given."""
    rules, summaries, heading = result.request.rules, [one.summary for one in result.entrants], _heading(result)
    figures = [{**asdict(one.summary), **one.settings} for one in result.entrants]
    output.data({"game": rules.game, "mode": rules.mode, "skipped": result.skipped, "results": figures})
    _show_summaries(output, heading, summaries)
    if csv:
        rows = (_csv_row(one.summary.strategy, trial) for one in result.entrants for trial in one.trials)
        write_csv(csv, ["strategy", "date", "answers", "length", "won", "score", "cpu_seconds", "guesses"], rows)
    if plot:
        plot_distributions(plot, heading, {entry.strategy: entry.distribution for entry in summaries})


def _heading(result: BenchResult) -> str:
    request, skipped = result.request, result.skipped
    lacking = counted(skipped, "row") if request.puzzles else f"{counted(skipped, 'day')} with no stored answer"
    games = len(result.entrants[0].trials)
    return f"{request.rules.title}, {games:,} games" + (f" ({lacking} skipped)" if skipped else "")


def _csv_row(strategy: str, trial: Trial) -> list[object]:
    game, puzzle = trial.game, trial.puzzle
    answers, guesses = " ".join(puzzle.answers), " ".join(game.guesses)
    return [strategy, puzzle.day, answers, len(game.history), game.won, game.score, f"{trial.cpu_seconds:.4f}", guesses]


def _show_summaries(output: Output, heading: str, summaries: list[Summary]) -> None:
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
        output.show(*figures)  # A comparison's table comes last, so that it stays on the screen.
