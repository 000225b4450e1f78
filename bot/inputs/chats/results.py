"""Finds the results in a chat's messages, and decides whose each is. A result is never given to a guessed sender."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from autordle.bot.core.records import ME
from autordle.bot.core.settings import Notify
from autordle.bot.inputs.chats.files import ChatSource, read_messages
from autordle.bot.inputs.chats.message import GARBLED, KNOWN_FORMS, NAMELESS, QUOTED, Message, display_name
from autordle.bot.inputs.share_text import Aside, Share, holds_only_shares, may_hold_result
from autordle.configs.errors import InputError

_ASIDE_FAULTS = {Aside.QUOTED: QUOTED, Aside.OTHER_GAME: "its title looks like that of another game"}
_NO_TITLE = "it has no title and score of a known game"
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\dT")


class Posted(NamedTuple):
    """Something in a chat that looks like a result."""

    sender: str | None
    account: str
    share: Share | None
    fault: str | None
    """Why it cannot be stored. If this is `None`, there is a share with a day and a score."""


def posted_results(source: ChatSource, notify: Notify, *, has_owner: bool) -> list[Posted]:
    """Return all that looks like a result in a chat, oldest first.

    Results with no sender are one person's if the user named one, so that the text `has_owner`. Otherwise they must be
    a single result, or have nothing else among them; if not, this raises `InputError`.
    """
    messages, senders, has_talk = [], set[str](), False
    for message in read_messages(source, notify):
        if message.sender:
            senders.add(message.sender)
        has_talk = has_talk or (message.sender is None and not holds_only_shares(message.text))
        if message.share or message.is_row or may_hold_result(message.text):
            messages.append(message)
    # Some programs put the newest first, and an export may have several files. A text chat is in order already.
    messages.sort(key=lambda message: message.sent if _ISO_TIME.match(message.sent) else "")
    names = {*map(display_name, senders)}
    posted = [one for message in messages for one in _posted_in(message, names)]
    if has_owner:
        return posted
    if senders:
        fault = "it has no sender, which --as would give"
        return [one._replace(fault=one.fault or fault) if one.sender is None else one for one in posted]
    if has_talk and sum(one.share is not None for one in posted) > 1:
        raise InputError(
            f"{source} holds several results among other text, and it is not clear who sent each",
            fix=f"say whose they are (--as NAME) if all are one person's, or else give {KNOWN_FORMS}",
        )
    return posted


def _posted_in(message: Message, names: set[str]) -> Iterator[Posted]:
    """Yield the results in one message. `names` are those of all the chat's senders."""
    fault = message.fault
    is_senderless = message.sender is None or (fault and not message.sender)
    sender = None if is_senderless else display_name(message.sender or "") or NAMELESS
    if sender and GARBLED in sender:
        fault = fault or "its sender is garbled by a byte that is not UTF-8"
    shares, strays = message.scan()
    for share in shares:
        is_anothers = sender and _is_about_another(share, sender, names)
        own_fault = "it is a score in talk about another player" if is_anothers else _fault_of(share)
        yield Posted(sender, message.account, share, fault or own_fault)
    yield from [Posted(sender, message.account, None, fault or _NO_TITLE)] * (strays + message.is_row)


def _is_about_another(share: Share, sender: str, names: set[str]) -> bool:
    """Return whether the clause that holds a title begins with another sender's name, as "Wow, Bob got Wordle" does."""
    if not (clause := re.split(r"[,.!?;]", share.lead)[-1].strip()):
        return False
    others = names - {sender, ME}
    others |= {name.partition(" ")[0] for name in others} - {sender.partition(" ")[0]}
    return any(clause.startswith(name) and not clause[len(name) :][:1].isalnum() for name in others if name[1:])


def _fault_of(share: Share) -> str | None:
    if share.aside in _ASIDE_FAULTS:
        return _ASIDE_FAULTS[share.aside]
    if share.rules.daily and not share.rules.epoch:
        return f"results of {share.rules.title} are not imported, as its puzzles have no known numbers"
    if share.fault or (share.day and share.solved_at):
        return share.fault
    return "it is a practice game" if share.number is None else "it states no score"
