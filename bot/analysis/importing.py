"""From chat messages to stored results."""

import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from autordle.bot.core.text import on_one_line, without_invisible
from autordle.bot.inputs.chats import NAMELESS, messages_in
from autordle.bot.inputs.share_text import Share, shares_in
from autordle.bot.store.results import Added, PlayerResult, ResultStore
from autordle.configs.errors import InputError

LONGEST_NAME = 100


@dataclass
class Imported:
    added: Counter[str] = field(default_factory=Counter)
    """By player."""
    known: int = 0
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """For each reason, the shares that it kept out."""
    unsigned: int = 0
    """The shares that had no sender."""
    barren: list[Path | None] = field(default_factory=list)
    """The files that held no share text. `None` is standard input."""
    namesakes: list[tuple[str, str]] = field(default_factory=list)
    """Each new player whose name differs from an earlier one's only in its capitals, with that one."""


def import_results(files: Iterable[Path | None], default_player: str) -> Imported:
    """Nothing is stored unless every message could be read."""
    imported, results = Imported(), []
    for file in files:
        shares = [
            (sender, share) for sender, text in messages_in(file or sys.stdin.buffer) for share in shares_in(text)
        ]
        imported.barren += [] if shares else [file]
        for sender, share in shares:
            player = default_player if sender is None else tidy_name(sender) or NAMELESS
            imported.unsigned += sender is None
            day = None if share.number is None else share.rules.day_of(share.number)
            if day and share.solved_at and not share.fault:
                results.append(PlayerResult(player, share.rules, day, share.solved_at, share.hard, share.grids))
            else:
                imported.skipped.setdefault(_fault_of(share), []).append(_named(player, share))
    with closing(ResultStore()) as store:
        merged, earlier = store.merged_names(), store.players()
        for result, verdict in zip(results, store.add(results), strict=True):
            player = merged.get(result.player, result.player)
            if verdict is Added.NEW:
                imported.added[player] += 1
            elif verdict is Added.KNOWN:
                imported.known += 1
            else:
                share_name = f"{player}'s {result.rules.title} #{result.rules.number_on(result.day)}"
                imported.skipped.setdefault("it differs from the first result, which stands", []).append(share_name)
    spellings = {player.casefold(): player for player in earlier}
    for player in imported.added:
        if player not in earlier and (first := spellings.setdefault(player.casefold(), player)) != player:
            imported.namesakes.append((player, first))
    return imported


def tidy_name(name: str) -> str:
    """One spelling for a name, however a chat program wrote its accents and spaces."""
    seen = without_invisible(name.encode(errors="replace").decode(), keep_joiners=True)
    return " ".join(on_one_line(unicodedata.normalize("NFC", seen)).split())[:LONGEST_NAME].rstrip()


def player_named(name: str, players: Iterable[str], store: ResultStore) -> str:
    """The stored player that a typed name means. Capitals matter only where they tell two apart."""
    wanted, players = store.name_of(tidy_name(name)), sorted(players)
    alike = [wanted] if wanted in players else [one for one in players if one.casefold() == wanted.casefold()]
    if len(alike) != 1:
        choices = f"choose from {', '.join(alike or players)}" if players else "run `autordle import` first"
        raise InputError(f"There is no player {name[:LONGEST_NAME]!r}", fix=choices)
    return alike[0]


def _fault_of(share: Share) -> str:
    return share.fault or ("it is a practice game" if share.number is None else "it states no score")


def _named(player: str, share: Share) -> str:
    return f"{player}'s {share.rules.title}" + ("" if share.number is None else f" #{share.number}")
