"""The players: their names, and the user's corrections to them and their results, each of which can be undone."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from autordle.bot.core.records import ME, PlayerResult
from autordle.bot.core.text import counted, on_one_line, without_invisible
from autordle.bot.home.context import Context
from autordle.bot.home.filters import days_by_mode, modes_named
from autordle.bot.home.people import games_that_count, results_by_day
from autordle.bot.store import Store
from autordle.configs.errors import InputError

LONGEST_NAME = 100


class Change(StrEnum):
    """A change to one player, named as its option is."""

    MERGE = "merge"
    UNMERGE = "unmerge"
    REMOVE = "remove"
    RESTORE = "restore"
    ASSISTED = "assisted"
    UNAIDED = "unaided"


@dataclass(frozen=True)
class PlayersRequest:
    """Lists the players, after making any `change` to the one called `name`."""

    change: Change | None = None
    name: str = ""
    target: str = ""
    """In a merge, the player that `name` is to count as."""
    game: str | None = None
    """`game`, `when` and `mode` narrow a change to some of the player's results."""
    when: str | None = None
    mode: str | None = None

    def __post_init__(self) -> None:
        if self.change in (None, Change.MERGE, Change.UNMERGE) and (self.game or self.mode):
            raise InputError(
                "A game, days and --mode choose the results to change",
                fix="add --remove, --restore, --assisted or --unaided, with the player",
            )
        if self.mode and not self.game:
            raise InputError("--mode is a mode of one game", fix="name the game")
        if self.change in (Change.ASSISTED, Change.UNAIDED) and not self.when:
            raise InputError(f"--{self.change} marks the results of certain days", fix="add the game and the days")


@dataclass(frozen=True)
class PlayerSummary:
    name: str
    merged_names: tuple[str, ...]
    results: int
    """The number of puzzles on which the player has a result that counts."""
    overruled: int
    """The number of those on which they also have a different result."""
    removed: int


@dataclass(frozen=True)
class Changed:
    """What a request changed, with the names as they are stored."""

    change: Change
    player: str
    other: str = ""
    """The player that a name now counts as, or counted as until now."""
    results: int = 0


@dataclass(frozen=True)
class PlayersResult:
    players: tuple[PlayerSummary, ...]
    changed: Changed | None


def players(context: Context, request: PlayersRequest) -> PlayersResult:
    before = _summaries(context) if request.change is Change.MERGE else ()
    changes: dict[Change | None, Callable[[Context, PlayersRequest], Changed | None]] = {
        None: lambda *_: None,
        Change.MERGE: _merge,
        Change.UNMERGE: _unmerge,
    }
    changed, after = changes.get(request.change, _mark)(context, request), _summaries(context)
    if before and (differing := sum(one.overruled for one in after) - sum(one.overruled for one in before)) > 0:
        context.notify(
            f"Both had {counted(differing, 'puzzle')} with different results; the first to be imported counts, "
            "and the other is kept in case you --unmerge."
        )
    return PlayersResult(after, changed)


def tidy_name(name: str) -> str:
    """Return the one spelling under which a name is stored, however a chat program wrote its accents and spaces."""
    visible = without_invisible(name.encode(errors="replace").decode(), keep_joiners=True)
    return " ".join(on_one_line(unicodedata.normalize("NFC", visible)).split())[:LONGEST_NAME].rstrip()


def player_named(name: str, store: Store, *others: str) -> str:
    """Return the player that a typed name means: one who has imported results, or one of `others`."""
    merged = store.merged_names()
    names = {*store.names(), *others}
    names |= {one for pair in merged.items() for one in pair}
    found = _spelling(name, names, "player", sorted({merged.get(one, one) for one in names}), merged)
    return merged.get(found, found)


def _spelling(typed: str, names: set[str], noun: str, choices: list[str], merged: dict[str, str]) -> str:
    """Return the one of `names` that was typed. Capitals matter only where they tell two players apart."""
    wanted = tidy_name(typed)
    alike = [wanted] if wanted in names else sorted(one for one in names if one.casefold() == wanted.casefold())
    if len({merged.get(one, one) for one in alike}) != 1:
        fix = f"choose from {', '.join(alike or choices)}" if choices else "`autordle players` lists the names"
        raise InputError(f"There is no {noun} {typed[:LONGEST_NAME]!r}", fix=fix)
    return alike[0]


def _summaries(context: Context) -> tuple[PlayerSummary, ...]:
    store, known = context.store, context.known_answers()
    results, overruled, removed = Counter[str](), Counter[str](), Counter[str]()
    for rules in modes_named(None, "all"):
        said = results_by_day(store, rules)
        games = games_that_count(store, known, rules, said)
        results.update(player for (player, _), game in games.items() if game.result.finished)
        overruled.update(player for (player, _), game in games.items() if game.overruled)
        removed.update(player for (player, _), its in said.items() if any(one.marks.removed for one in its))
    merged = sorted(store.merged_names().items())
    return tuple(
        PlayerSummary(
            one, tuple(name for name, its in merged if its == one), results[one], overruled[one], removed[one]
        )
        for one in sorted(results | removed)
    )


def _merge(context: Context, request: PlayersRequest) -> Changed:
    """Count one player as another. A new target renames the player."""
    store, merged = context.store, context.store.merged_names()
    name, wanted = player_named(request.name, store, ME), tidy_name(request.target)
    names = {ME, *store.names(), *merged, *merged.values()}
    others = sorted(one for one in names if merged.get(one, one) != name and one.casefold() == wanted.casefold())
    target = others[0] if others and wanted not in names else wanted
    if (typed := tidy_name(request.name)) in merged and target != typed:
        raise InputError(f"{typed} already counts as {name}", fix="to part them, use --unmerge")
    if not target or target == name:
        raise InputError(f"{name} would be merged with nobody else", fix="give two different names")
    store.merge(name, target)
    return Changed(Change.MERGE, name, store.player_for(name))


def _unmerge(context: Context, request: PlayersRequest) -> Changed:
    merged = context.store.merged_names()
    name = _spelling(request.name, set(merged), "merged name", sorted(merged), {})
    context.store.unmerge(name)
    if not context.store.names_of(name) & {ME, *context.store.names()}:
        context.notify(
            f"No result is stored under {name}. Any that an earlier version merged stay with {merged[name]}; "
            "to part those, remove that player and import the chat again."
        )
    return Changed(Change.UNMERGE, name, merged[name])


def _mark(context: Context, request: PlayersRequest) -> Changed:
    """Remove, restore or mark those results of a player that the request chooses. Removing them all erases them."""
    assert request.change
    store, change = context.store, request.change
    player, chosen = player_named(request.name, store, ME), list[PlayerResult]()
    modes = modes_named(request.game, request.mode or ("daily" if request.when else "all"))
    days = days_by_mode(request.when, modes) if request.when else None
    for rules in modes:
        for (_, day), said in results_by_day(store, rules, player).items():
            if days is None or day in days[rules]:
                # Only the latest removal is undone, as an earlier one may have made way for a corrected result.
                removed = max(1, *(one.marks.removed for one in said)) if change is Change.RESTORE else 0
                chosen += [one for one in said if one.finished and one.marks.removed == removed]
    erases = change is Change.REMOVE and not request.game
    if not (chosen or erases):
        which = "removed result" if change is Change.RESTORE else "result"
        raise InputError(f"{player} has no such {which}", fix="check the game, its --mode and the days")
    if change in (Change.REMOVE, Change.RESTORE):
        store.mark(chosen, "removed", change is Change.REMOVE)
    else:
        store.mark(chosen, "assisted", change is Change.ASSISTED)
    if erases:
        store.erase_player(player)
        if own := sum(bool(one.stored) for one in chosen):
            context.notify(
                f"{counted(own, 'game')} of your own, not imported, will no longer count; "
                f"`autordle players --restore {ME}` undoes that."
            )
    return Changed(change, player, results=len({(one.rules, one.day) for one in chosen}))
