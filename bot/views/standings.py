"""The standings in the terminal, as JSON, as CSV and as a text to share."""

from itertools import groupby
from pathlib import Path

from autordle.bot.analysis.standings import Standings, UnknownDays
from autordle.bot.core.text import counted
from autordle.bot.views.charts import table
from autordle.bot.views.exports import write_csv
from autordle.bot.views.output import Output

_COLUMNS = ["player", "game", "mode", "days", "ahead", "tied", "behind", "gap", "error", "assisted"]


def show_standings(output: Output, standings: Standings, csv: Path | None) -> None:
    """Show a table for each mode and the days that are left out, and write the rows to `csv` if that is given."""
    entries = [row.as_json() for row in standings.rows]
    unknown = [
        {"game": rules.game, "mode": rules.mode, "days": len(one.days)} for rules, one in standings.unknown.items()
    ]
    output.data({"standings": entries, "unknown": unknown})
    if csv:
        write_csv(csv, _COLUMNS, ([*map(entry.get, _COLUMNS)] for entry in entries))
    if standings.rows:
        output.share(standings.share_text())
        _show_tables(output, standings)
    for days in standings.unknown.values():
        output.notify(unknown_days_text(days))


def _show_tables(output: Output, standings: Standings) -> None:
    for rules, rows in groupby(standings.rows, lambda row: row.rules):
        cells = [
            [
                f"{row.player} (assisted)" if row.assisted else row.player,
                *(f"{count:,}" for count in (len(row.days), row.ahead, row.tied, row.behind)),
                f"{row.gap:+z.2f}",
                "" if row.error is None else f"{row.error:.2f}",
            ]
            for row in rows
        ]
        output.show(table([rules.title, "Days", "Ahead", "Tied", "Behind", "Gap", "Error"], cells), "")
    output.show("The gap is a player's guesses less the bot's, on average.", "A loss counts as the limit plus one.")


def unknown_days_text(unknown: UnknownDays) -> str:
    """Return a sentence that counts the days with no known answers, and gives the commands that get them."""
    fix = " and ".join(f"`autordle {command}`" for command in unknown.commands)
    other = "" if "--puzzles" in fix else ", or give --puzzles"
    days = counted(len(unknown.days), "day")
    return f"Leaving out {days} of {unknown.rules.title} with no known answers; run {fix}{other}."
