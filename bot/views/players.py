"""The results of `import` and `players`, in the terminal and as JSON."""

from collections.abc import Iterator

from autordle.bot.core.text import counted
from autordle.bot.home.importing import ImportResult
from autordle.bot.home.players import Change, PlayersResult
from autordle.bot.views.charts import table
from autordle.bot.views.output import Output

_CHANGES = {
    Change.MERGE: "{player} now counts as {other}.",
    Change.UNMERGE: "Undid the merge that counted {player} as {other}.",
    Change.REMOVE: "Removed {results} of {player}.",
    Change.RESTORE: "Brought back {results} of {player}.",
    Change.ASSISTED: "Marked {results} of {player} as assisted.",
    Change.UNAIDED: "Marked {results} of {player} as unaided.",
}


def show_import(output: Output, result: ImportResult) -> None:
    for notice in import_notices(result):
        output.notify(notice)
    output.data(_import_counts(result))
    output.show(*import_summary(result))
    if result.added:
        output.show("`autordle versus` compares them with the bot's.")


def import_notices(result: ImportResult) -> Iterator[str]:
    for reason, shares in result.skipped.items():
        such_as = shares[0] if len(shares) == 1 else f"{counted(len(shares), 'share')}, such as {shares[0]}"
        yield f"Skipping {such_as}: {reason}."
    for new, earlier in result.namesakes:
        yield f"{new} and {earlier} count as two players; if they are one, use `autordle players --merge`."


def import_summary(result: ImportResult) -> Iterator[str]:
    """Yield a line that counts the results and, if any are new, one that says whose they are."""
    added, known, skipped = _import_counts(result).values()
    yield f"Added {counted(added, 'result')}; {known:,} known already, {skipped:,} skipped."
    if added:
        yield ", ".join(f"{player} {count:,}" for player, count in result.added.items())


def _import_counts(result: ImportResult) -> dict[str, int]:
    skipped = sum(map(len, result.skipped.values()))
    return {"added": sum(result.added.values()), "known": result.known, "skipped": skipped}


def show_players(output: Output, result: PlayersResult) -> None:
    if changed := result.changed:
        results = counted(changed.results, "result")
        output.show(_CHANGES[changed.change].format(player=changed.player, other=changed.other, results=results))
    entries = [
        {
            "player": one.name,
            "results": one.results,
            "merged": one.merged_names,
            "overruled": one.overruled,
            "removed": one.removed,
        }
        for one in result.players
    ]
    output.data({"players": entries})
    headings, extras = ["Player", "Also called", "Results"], {"overruled": "Overruled", "removed": "Removed"}
    shown = ["results", *(key for key in extras if any(entry[key] for entry in entries))]
    rows = [
        (one.name, ", ".join(one.merged_names), *(f"{entry[key]:,}" for key in shown))
        for one, entry in zip(result.players, entries, strict=True)
    ]
    headings += [extras[key] for key in shown[1:]]
    output.show(table(headings, rows, left=2) if rows else "No results are imported.")
