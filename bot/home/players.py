"""The players whose results are imported: their names, merging two of them, and removing results."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from autordle.bot.core.records import ME
from autordle.bot.core.text import counted, on_one_line, without_invisible
from autordle.bot.home.context import Context
from autordle.bot.home.filters import days_by_mode, modes_named
from autordle.bot.store import Store
from autordle.configs.errors import InputError

LONGEST_NAME = 100


@dataclass(frozen=True)
class PlayersRequest:
    merge: tuple[str, str] | None = None
    """A name, and the player that it is to count as."""
    remove: str | None = None
    """A player whose results are to be removed. `game`, `when` and `mode` narrow them, if they are given."""
    game: str | None = None
    when: str | None = None
    mode: str | None = None

    def __post_init__(self) -> None:
        if self.merge and self.remove is not None:
            raise InputError("--merge and --remove are two changes", fix="make one at a time")
        if self.remove is None and (self.game or self.mode):
            raise InputError("A game, days and --mode choose the results to remove", fix="add --remove PLAYER")
        if self.mode and not self.game:
            raise InputError("--mode is a mode of one game", fix="name the game")


@dataclass(frozen=True)
class PlayerSummary:
    name: str
    merged_names: tuple[str, ...]
    results: int


@dataclass(frozen=True)
class PlayersResult:
    players: tuple[PlayerSummary, ...]
    merged: tuple[str, str] | None
    """The name that this request merged, and the player that it now counts as."""
    removed: tuple[str, int] | None
    """The player whose results this request removed, and their number."""


def players(context: Context, request: PlayersRequest) -> PlayersResult:
    store = context.store
    merged = _merge(context, *request.merge) if request.merge else None
    removed = None if request.remove is None else _remove(store, request.remove, request)
    counts, aliases = Counter(result.player for result in store.results()), sorted(store.merged_names().items())
    summaries = tuple(
        PlayerSummary(player, tuple(name for name, target in aliases if target == player), counts[player])
        for player in sorted(counts)
    )
    return PlayersResult(summaries, merged, removed)


def tidy_name(name: str) -> str:
    """Return the one spelling under which a name is stored, however a chat program wrote its accents and spaces."""
    visible = without_invisible(name.encode(errors="replace").decode(), keep_joiners=True)
    return " ".join(on_one_line(unicodedata.normalize("NFC", visible)).split())[:LONGEST_NAME].rstrip()


def player_named(name: str, players: Iterable[str], store: Store) -> str:
    """Return the one of `players` that a typed name means. Capitals matter only where they tell two players apart."""
    wanted, players = store.player_for(tidy_name(name)), sorted(players)
    alike = [wanted] if wanted in players else [one for one in players if one.casefold() == wanted.casefold()]
    if len(alike) != 1:
        choices = f"choose from {', '.join(alike or players)}" if players else "run `autordle import` first"
        raise InputError(f"There is no player {name[:LONGEST_NAME]!r}", fix=choices)
    return alike[0]


def _merge(context: Context, typed_name: str, typed_target: str) -> tuple[str, str]:
    """Count one player as another, and return both names as they are stored. A new target renames the player."""
    store, names = context.store, context.store.players()
    name = player_named(typed_name, names | {store.player_for(ME)}, store)
    spellings = {one.casefold(): one for one in names - {name}} | {one: one for one in names}
    wanted = tidy_name(typed_target)
    target = spellings.get(wanted) or spellings.get(wanted.casefold()) or wanted
    if store.player_for(target) != name:  # Otherwise the merge is reversed: the player takes an earlier name again.
        target = store.player_for(target)
    if (typed := tidy_name(typed_name)) in store.merged_names() and target != typed:
        raise InputError(f"{typed} already counts as {name}", fix=f"to part them, remove {name} and import again")
    if not target or target == name:
        raise InputError(f"{name} would be merged with nobody else", fix="give two different names")
    if differing := store.merge_players(name, target):
        context.notify(f"Both had {counted(differing, 'puzzle')} with different results; the first stands.")
    return name, target


def _remove(store: Store, typed_name: str, request: PlayersRequest) -> tuple[str, int]:
    """Remove those results of a player that the request chooses. Return the player, and how many were removed."""
    player = player_named(typed_name, store.players(), store)
    chosen = [result for result in store.results() if result.player == player]
    if request.game:
        modes = modes_named(request.game, request.mode or ("daily" if request.when else "all"))
        days = days_by_mode(request.when, modes) if request.when else None
        chosen = [one for one in chosen if one.rules in modes and (days is None or one.day in days[one.rules])]
    if not chosen:
        raise InputError(f"{player} has no such result", fix="check the game, its --mode and the days")
    store.remove_results(chosen)
    return player, len(chosen)
