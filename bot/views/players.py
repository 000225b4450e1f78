"""The results of `import` and `players`, in the terminal and as JSON."""

from autordle.bot.core.text import counted
from autordle.bot.home.importing import ImportResult
from autordle.bot.home.players import PlayersResult
from autordle.bot.views.charts import table
from autordle.bot.views.output import Output


def show_import(output: Output, result: ImportResult) -> None:
    added, skipped = sum(result.added.values()), sum(map(len, result.skipped.values()))
    for reason, shares in result.skipped.items():
        such_as = shares[0] if len(shares) == 1 else f"{counted(len(shares), 'share')}, such as {shares[0]}"
        output.notify(f"Skipping {such_as}: {reason}.")
    for new, earlier in result.namesakes:
        output.notify(f"{new} and {earlier} count as two players; if they are one, use `autordle players --merge`.")
    output.data({"added": added, "known": result.known, "skipped": skipped})
    output.show(f"Added {counted(added, 'result')}; {result.known:,} known already, {skipped:,} skipped.")
    if added:
        output.show(", ".join(f"{player} {count:,}" for player, count in result.added.items()))
        output.show("`autordle versus` compares them with the bot's.")


def show_players(output: Output, result: PlayersResult) -> None:
    if result.merged:
        name, player = result.merged
        output.show(f"{name} now counts as {player}.")
    if result.removed:
        player, count = result.removed
        output.show(f"Removed {counted(count, 'result')} of {player}'s.")
    entries = [{"player": one.name, "results": one.results, "merged": one.merged_names} for one in result.players]
    output.data({"players": entries})
    rows = [(one.name, ", ".join(one.merged_names), f"{one.results:,}") for one in result.players]
    output.show(table(["Player", "Also called", "Results"], rows, left=2) if rows else "No results are imported.")
