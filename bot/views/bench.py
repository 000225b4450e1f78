"""The result of `bench`: in the terminal, as JSON, as CSV and as a plot."""

from dataclasses import asdict
from pathlib import Path

from rich.text import Text

from autordle.bot.analysis.comparison import Difference, Verdict
from autordle.bot.analysis.differences import CONFIDENCE
from autordle.bot.core.text import counted, listed, on_one_line
from autordle.bot.home.bench import BenchResult, MoreGames
from autordle.bot.views.charts import bars, table
from autordle.bot.views.exports import plot_distributions, write_csv
from autordle.bot.views.output import Output
from autordle.solvers.bench import Summary, Trial

_MORE_GAMES = {
    MoreGames.LARGER_SAMPLE: "To settle a close call, play more games with --sample.",
    MoreGames.EVERY_ANSWER: "To settle a close call, drop --sample: every answer is then played once.",
    MoreGames.OTHER_DAYS: "Those days are too few to settle a close call: add days, or play seeded games.",
    MoreGames.NOWHERE: "Every answer was played, so there are no more games to settle a close call.",
}


def show_bench(output: Output, result: BenchResult, csv: Path | None, plot: Path | None) -> None:
    """Show each entrant's figures, and write the games to `csv` and the distributions to `plot` if those are given."""
    rules, summaries, heading = result.request.rules, [one.summary for one in result.entrants], _heading(result)
    figures = [{**result_json(one.summary, one.difference), **one.settings} for one in result.entrants]
    output.data({"game": rules.game, "mode": rules.mode, "skipped": result.skipped, "results": figures})
    _show_summaries(output, heading, summaries)
    _show_differences(output, result)
    if csv:
        rows = (_csv_row(one.summary.strategy, trial) for one in result.entrants for trial in one.trials)
        write_csv(csv, ["strategy", "date", "answers", "length", "won", "score", "cpu_seconds", "guesses"], rows)
    if plot:
        plot_distributions(plot, heading, {entry.strategy: entry.distribution for entry in summaries})


def result_json(summary: Summary, difference: Difference | None) -> dict[str, object]:
    """Return an entrant's figures as the JSON of `bench` and `report` holds them."""
    return {**asdict(summary), "difference": difference and asdict(difference)}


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
        output.show(*figures)  # A comparison's tables come last, so that they stay on the screen.


def _show_differences(output: Output, result: BenchResult) -> None:
    differences = {one.summary.strategy: one.difference for one in result.entrants if one.difference}
    if not differences:
        return
    one, *_ = differences.values()
    notes = [f"Differences are in {one.measure} a game, against {one.baseline} on the same puzzles."]
    if any(difference.exact for difference in differences.values()):
        notes.append("Every answer was played once, so an exact difference owes nothing to chance.")
    if not all(difference.exact for difference in differences.values()):
        together = ", for all the rows together" if len(differences) > 1 else ""
        notes.append(f"Better and worse are called with {CONFIDENCE:.0%} confidence{together}.")
    if names := result.random_entrants:
        notes.append(f"Random picks affect {listed(names)}: another draw may give other results.")
    if any(difference.games_to_settle for difference in differences.values()):
        notes.append("Games to settle is a rough total, which supposes that the difference holds.")
    if result.more_games:
        notes.append(_MORE_GAMES[result.more_games])
    headings = ["Strategy", "Difference", "Std. error", "Verdict"]
    rows = [[one.baseline, "", "", "baseline"], *([name, *_difference_cells(own)] for name, own in differences.items())]
    headings += ["Games to settle"] if result.more_games else []
    output.show("", *(Text(on_one_line(note)) for note in notes), "", table(headings, rows))


def _difference_cells(difference: Difference) -> list[str]:
    error, needed = difference.standard_error, difference.games_to_settle
    cells = [f"{difference.mean:+.4f}", "exact" if difference.exact else "unknown" if error is None else f"{error:.4f}"]
    if difference.verdict is Verdict.TOO_CLOSE:
        return [*cells, difference.verdict, f"about {needed:,}" if needed else "unknown"]
    return [*cells, difference.verdict]
