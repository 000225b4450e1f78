"""The standings in the terminal."""

from datetime import date
from itertools import groupby

from autordle.bot.analysis.standings import Standings
from autordle.bot.core.text import counted
from autordle.bot.views.charts import table
from autordle.bot.views.output import Output
from autordle.configs.loader import load_config
from autordle.configs.rules import Rules


def show_standings(output: Output, standings: Standings) -> None:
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


def left_out(rules: Rules, days: list[date]) -> str:
    """A sentence on days with no known answers, with the command that gets them."""
    mode = "" if rules.mode == "daily" else f" --mode {rules.mode}"
    past = [day for day in days if day < rules.first_day(date.today())]
    span = "..".join(map(str, dict.fromkeys(past[:1] + past[-1:])))
    site = load_config().site(rules.game)
    commands = []
    if past and rules.publishes_answers:
        commands.append(f"sync {span}")
    elif past and (site.follows_clock or rules.mode in site.archive):
        commands.append(f"replay {rules.game} {span}{mode}")
    elif past:  # The site shows none of this mode's past puzzles.
        commands.append(f"versus {rules.game}{mode} --puzzles FILE")
    commands += [f"play {rules.game}{mode}"] if len(past) < len(days) else []
    fix = " and ".join(f"`autordle {command}`" for command in commands)
    other = "" if "--puzzles" in fix else ", or give --puzzles"
    return f"Leaving out {counted(len(days), 'day')} of {rules.title} with no known answers; run {fix}{other}."
