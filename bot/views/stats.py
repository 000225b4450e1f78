"""The stored games' totals: in the terminal, as JSON and as CSV."""

from dataclasses import asdict
from pathlib import Path

from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source
from autordle.bot.core.text import counted
from autordle.bot.home.stats import Stats
from autordle.bot.views.charts import bars
from autordle.bot.views.exports import write_csv
from autordle.bot.views.output import Output

_COLUMNS = [
    *("id", "game", "mode", "source", "date", "number", "finished", "won", "hard", "score", "seconds"),
    *("guesses", "profile", "player", "strategy", "answers", "origin"),
]
"""Users' programs read the CSV by position, so a new column goes at the end."""


def show_stats(output: Output, stats: Stats, csv: Path | None) -> None:
    """Show each series with its totals, and write the games to `csv` if that is given."""
    if output.as_json:
        output.data(_stats_json(stats))
    if csv:
        write_csv(csv, _COLUMNS, (_csv_row(stats, entry) for entry in stats.games))
    if not stats.dailies:
        output.show("No daily game is stored yet; `autordle play` plays today's, and shows its words.")
        if not stats.request.everything:
            output.show("--all adds replayed and other games.")
    for series, figures in stats.series:
        is_daily, unfinished = series.source == Source.DAILY, sum(not one.finished for one in series.games)
        facts = [f"{figures.played:,} played", f"{figures.win_rate:.0%} won"] if figures.played else []
        if is_daily and figures.played:
            facts.append(f"streak {figures.current_streak} (best {figures.best_streak})")
        facts += [f"{figures.mean_guesses:.2f} guesses per win"] if figures.mean_guesses else []
        facts += [f"{unfinished:,} unfinished"] if unfinished else []
        output.show(f"{series.rules.title}{'' if is_daily else f' ({series.kind})'}: {', '.join(facts)}")
        if figures.played:
            counts = {str(length): count for length, count in figures.distribution.items()}
            output.show(bars(counts | {"X": figures.played - figures.won}, output), "")
    if csv:
        output.show(f"Wrote {counted(len(stats.games), 'game')} to {csv}.")


def _stats_json(stats: Stats) -> dict[str, object]:
    data: dict[str, object] = {"stats": [*map(asdict, stats.dailies)], "games": [one.as_json() for one in stats.games]}
    others = [{"source": one.source, **asdict(figures)} for one, figures in stats.series if one.source != Source.DAILY]
    return data | ({"others": others} if stats.request.everything else {})


def _csv_row(stats: Stats, entry: StoredGame) -> list[object]:
    """Return a game's row. It holds the answers, so that the file can also be given to --puzzles."""
    cells = entry.as_json() | {
        "guesses": " ".join(entry.outcome.guesses),
        "answers": " ".join(word or "?" for word in stats.answers[entry.id]),
        "origin": entry.origin and entry.origin.name.lower(),
    }
    return [*map(cells.get, _COLUMNS)]
