"""Importing people's results from share texts and chat exports."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from autordle.bot.core.records import ME, PlayerResult
from autordle.bot.core.settings import notify_no_effect
from autordle.bot.events import busy
from autordle.bot.home.context import Context
from autordle.bot.home.players import tidy_name
from autordle.bot.inputs.chats.files import ChatSource
from autordle.bot.inputs.chats.message import KNOWN_FORMS, NAMELESS
from autordle.bot.inputs.chats.results import Posted, posted_results
from autordle.bot.inputs.share_text import Aside
from autordle.bot.store import Store
from autordle.bot.store.results import Added
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules

_REASONS = {
    Added.DIFFERING: "it differs from the first result, which stands",
    Added.REMOVED: "it was removed, and `autordle players --restore` brings it back",
}
_HEARSAY: dict[Aside | None, int] = {Aside.BEFORE_TALK: 1, Aside.IN_TALK: 2, Aside.SUMMARY: 2}
_OUTRANKED = "it is only a score in talk or in a summary, and the player has another result for that puzzle"


@dataclass(frozen=True)
class ImportRequest:
    sources: tuple[ChatSource, ...]
    """The files, folders and open streams to read."""
    player: str | None = None
    """The owner of results that have no sender, or whose sender is "me"."""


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
    owner = ME if request.player is None else tidy_name(request.player)
    if not owner:
        raise InputError("--as names nobody", fix="give a name, or drop it")
    posted = _read_sources(context, request)
    if request.player and all(one.sender not in (None, ME) for one in posted):
        notify_no_effect(["--as"], "as every share has a sender", context.notify)

    found, skipped = [], defaultdict[str, list[str]](list)
    for sender, account, share, fault in posted:
        player = owner if sender in (None, ME) and not account else tidy_name(sender or "") or NAMELESS
        if share and share.day and not fault:
            facts = share.rules, share.day, share.solved_at, share.hard, share.grids
            found.append((account, PlayerResult(player, *facts, hearsay=_HEARSAY.get(share.aside, 0))))
        else:
            whose = None if sender is None else player
            skipped[str(fault)].append(
                _describe(whose, share.rules if share else None, share.number if share else None)
            )

    store, added, known = context.store, Counter[str](), 0
    merged = store.merged_names()
    earlier_players = {merged.get(name, name) for name in store.names()}
    results = sorted(_under_lasting_names(store, found), key=lambda result: result.hearsay)
    for result, verdict in zip(results, store.add_results(results), strict=True):
        player = merged.get(result.player, result.player)
        if verdict is Added.NEW:
            added[player] += 1
        elif verdict is Added.KNOWN:
            known += 1
        else:
            reason = _OUTRANKED if verdict is Added.DIFFERING and result.hearsay else _REASONS[verdict]
            skipped[reason].append(_describe(player, result.rules, result.rules.number_on(result.day)))
    return ImportResult(dict(added.most_common()), known, dict(skipped), _namesakes(added, earlier_players))


def _read_sources(context: Context, request: ImportRequest) -> list[Posted]:
    """Return all that looks like a result. A source with nothing is a notice, or an error if all have nothing."""
    posted, empty = [], []
    with busy(context.tell, "Reading"):
        for source in request.sources:
            if found := posted_results(source, context.notify, has_owner=request.player is not None):
                posted += found
            else:
                empty.append(str(source))
    cause = f"There is no share text in {' or '.join(empty)}"
    if not posted:
        raise InputError(cause, fix=f"give one with its title, such as Wordle 1,282 3/6, or {KNOWN_FORMS}")
    if empty:
        context.notify(f"{cause}.")
    return posted


def _under_lasting_names(store: Store, found: Sequence[tuple[str, PlayerResult]]) -> list[PlayerResult]:
    """Give each result that came with a chat account the name which that account keeps from one import to the next."""
    by_account = defaultdict(list)
    for account, result in found:
        by_account[account].append(result)
    names = {account: store.name_account(account, results) for account, results in by_account.items() if account}
    return [replace(result, player=names[account]) if account else result for account, result in found]


def _namesakes(players: Iterable[str], earlier_players: Collection[str]) -> tuple[tuple[str, str], ...]:
    """Pair each new player with an earlier one whose name differs only in its capitals."""
    spellings = {player.casefold(): player for player in earlier_players}
    return tuple(
        (player, first)
        for player in players
        if player not in earlier_players and (first := spellings.setdefault(player.casefold(), player)) != player
    )


def _describe(player: str | None, rules: Rules | None, number: int | None) -> str:
    """Name something that was skipped, such as "Ann's Wordle #1282"."""
    whose = "a" if player is None else "your" if player == ME else f"{player}'s"
    return f"{whose} {rules.title if rules else 'result'}" + ("" if number is None else f" #{number}")
