"""The standings in the terminal, as JSON, as CSV and as a text to share."""

from pathlib import Path

from rich.text import Text

from autordle.bot.analysis.ranking import RANKING_RULE
from autordle.bot.analysis.standings import Standing, Standings, Table, UnknownDays
from autordle.bot.core.spans import span
from autordle.bot.core.text import counted, on_one_line
from autordle.bot.views import charts
from autordle.bot.views.exports import write_csv
from autordle.bot.views.output import Output

_COLUMNS = [
    *("player", "game", "mode", "days", "ahead", "tied", "behind", "gap", "error", "assisted"),
    *("rank", "played", "wins", "mean", "adjusted", "shared", "firsts", "won_latest"),
]
"""Users' programs read the CSV by position, so a new column goes at the end."""

RANKING_KEY = (
    RANKING_RULE,
    "Wins are puzzles solved, and firsts are days won against other people.",
    "A loss counts as the limit plus one.",
)


def show_standings(output: Output, standings: Standings, csv: Path | None) -> None:
    """Show each mode's tables and the days that the bot lacks, and write the rows to `csv` if that is given."""
    entries = [row.as_json() for row in standings.rows]
    unknown = [
        {"game": rules.game, "mode": rules.mode, "days": len(one.days)} for rules, one in standings.unknown.items()
    ]
    latest = [
        {"game": table.rules.game, "mode": table.rules.mode, "date": str(last.day), "winners": last.winners}
        for table in standings.tables
        if (last := table.latest)
    ]
    output.data({"standings": entries, "unknown": unknown, "latest": latest})
    if csv:
        write_csv(csv, _COLUMNS, ([*map(entry.get, _COLUMNS)] for entry in entries))
    output.share(standings.share_text())
    for table in standings.tables:
        _show_ranking(output, table)
        _show_against_bot(output, table)
    output.show(*RANKING_KEY)
    if any(row.days for row in standings.rows):
        output.show("The gap is a player's guesses less the bot's, on average.")
    for days in standings.unknown.values():
        for sentence in unknown_days_text(days):
            output.notify(sentence)


def _show_ranking(output: Output, table: Table) -> None:
    output.show(Text(f"{table.rules.title}, {span(table.days)}", "bold"))
    if latest := table.latest_text(on_one_line):
        output.show(Text(latest))
    output.show()
    for heading, rows in table.groups.items():
        cells = [
            [
                row.rank or "-",
                _name(row),
                *(f"{count:,}" for count in (len(row.turns), row.wins, row.firsts)),
                f"{row.mean:.2f}",
                "" if row.adjusted is None else f"{row.adjusted:.2f}",
            ]
            for row in rows
        ]
        ranking = charts.table(["Rank", "Player", "Played", "Wins", "Firsts", "Mean", "Adjusted"], cells, left=2)
        output.show(*filter(None, [heading]), ranking, "")


def _show_against_bot(output: Output, table: Table) -> None:
    cells = [
        [
            _name(row),
            *(f"{count:,}" for count in (len(row.days), row.ahead, row.tied, row.behind)),
            f"{row.gap:+z.2f}",
            "" if row.error is None else f"{row.error:.2f}",
        ]
        for row in table.rows
        if row.days
    ]
    if cells:
        output.show(charts.table(["Against the bot", "Days", "Ahead", "Tied", "Behind", "Gap", "Error"], cells), "")


def _name(row: Standing) -> str:
    return f"{row.player} (assisted)" if row.assisted else row.player


def unknown_days_text(unknown: UnknownDays) -> list[str]:
    """Return sentences that count the days with no known answers, and give the commands that get them."""
    rules = unknown.rules
    sentences = [f"The bot has no score for {counted(len(unknown.days), 'day')} of {rules.title}."]
    if unknown.command:
        sentences.append(f"Run `autordle {unknown.command}`.")
        sentences += [] if "--puzzles" in unknown.command else ["Or give `versus` the answers with --puzzles."]
    if unknown.has_today:
        sentences.append(f"Today's needs `autordle play {rules.arguments}`, which shows the words.")
    return sentences
