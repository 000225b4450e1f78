"""Importing people's results from share texts and chat exports."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from autordle.bot.core.records import ME, PlayerResult
from autordle.bot.core.settings import notify_no_effect
from autordle.bot.events import busy
from autordle.bot.home.context import Context
from autordle.bot.home.players import tidy_name
from autordle.bot.inputs.chats import NAMELESS, ChatSource, read_messages
from autordle.bot.inputs.share_text import Share, parse_shares
from autordle.bot.store.results import Added
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules

_REASONS = {
    Added.DIFFERING: "it differs from the first result, which stands",
    Added.REMOVED: "it was removed, and `autordle players --restore` brings it back",
}


@dataclass(frozen=True)
class ImportRequest:
    sources: tuple[Path | IO[bytes], ...]
    """The files, folders and open streams to read."""
    player: str | None = None
    """The owner of results that have no sender, if that is not the user."""


@dataclass(frozen=True)
class ImportResult:
    added: Mapping[str, int]
    """The number of new results of each player, with the most first."""
    known: int
    """The number of results that were stored already."""
    skipped: Mapping[str, Sequence[str]]
    """For each reason to skip a share, a short description of each share that was skipped for it."""
    namesakes: tuple[tuple[str, str], ...]
    """Pairs of a new player and an earlier one whose names differ only in their capitals."""


def import_results(context: Context, request: ImportRequest) -> ImportResult:
    default_player = ME if request.player is None else tidy_name(request.player)
    if not default_player:
        raise InputError("--as names nobody", fix="give a name, or drop it")
    shares = _read_shares(context, request.sources)
    if request.player and all(sender is not None for sender, _ in shares):
        notify_no_effect(["--as"], "as every share has a sender", context.notify)

    results, skipped = [], defaultdict[str, list[str]](list)
    for sender, share in shares:
        player = default_player if sender is None else tidy_name(sender) or NAMELESS
        if share.day and share.solved_at and not share.fault:
            results.append(PlayerResult(player, share.rules, share.day, share.solved_at, share.hard, share.grids))
        else:
            reason = share.fault or ("it is a practice game" if share.number is None else "it states no score")
            skipped[reason].append(_describe(player, share.rules, share.number))

    store, added, known = context.store, Counter[str](), 0
    merged = store.merged_names()
    earlier_players = {merged.get(name, name) for name in store.names()}
    for result, verdict in zip(results, store.add_results(results), strict=True):
        player = merged.get(result.player, result.player)
        if verdict is Added.NEW:
            added[player] += 1
        elif verdict is Added.KNOWN:
            known += 1
        else:
            skipped[_REASONS[verdict]].append(_describe(player, result.rules, result.rules.number_on(result.day)))
    return ImportResult(dict(added.most_common()), known, dict(skipped), _namesakes(added, earlier_players))


def _read_shares(context: Context, sources: Iterable[ChatSource]) -> list[tuple[str | None, Share]]:
    """Return every share text with its sender. A source with none is a notice, or an error if all have none."""
    shares, empty = [], []
    with busy(context.tell, "Reading"):
        for source in sources:
            if found := [(sender, share) for sender, text in read_messages(source) for share in parse_shares(text)]:
                shares += found
            else:
                empty.append(str(source) if isinstance(source, Path) else "the text")
    cause = f"There is no share text in {' or '.join(empty)}"
    if not shares:
        raise InputError(cause, fix="give one with its title, such as Wordle 1,282 3/6")
    if empty:
        context.notify(f"{cause}.")
    return shares


def _namesakes(players: Iterable[str], earlier_players: Collection[str]) -> tuple[tuple[str, str], ...]:
    """Pair each new player with an earlier one whose name differs only in its capitals."""
    spellings = {player.casefold(): player for player in earlier_players}
    return tuple(
        (player, first)
        for player in players
        if player not in earlier_players and (first := spellings.setdefault(player.casefold(), player)) != player
    )


def _describe(player: str, rules: Rules, number: int | None) -> str:
    whose = "your" if player == ME else f"{player}'s"
    return f"{whose} {rules.title}" + ("" if number is None else f" #{number}")
