"""Telegram Desktop's JSON export, and messages that were copied from it."""

import re
from collections.abc import Iterable, Iterator

from autordle.bot.core.text import without_invisible
from autordle.bot.inputs.chats.message import FORWARDED, IN_A_NOTICE, Header, Message, Record, account_of, display_name
from autordle.bot.inputs.chats.whatsapp import TIMESTAMP

_COPIED = re.compile(rf"(.{{1,130}}), \[({TIMESTAMP})\]\s*$")


def header_of(line: str, _: str) -> Header | None:
    """Return the header of a copied message, such as `Ann, [22.12.2024 07:41]`."""
    copied = ", [" in line and _COPIED.match(without_invisible(line, keep_joiners=True))
    return Header(display_name(copied[1]), copied[2]) if copied else None


def is_own(record: Record) -> bool:
    return "text" in record and isinstance(record.get("from", record.get("actor", 0)), str | None)


def messages(records: Iterable[Record]) -> Iterator[Message]:
    for record in records:
        name, account = record.get("from") or record.get("actor"), account_of("telegram", record.get("from_id"))
        if account.startswith("telegram:channel") and record.get("author"):  # A channel's post may be signed.
            name, account = record["author"], ""
        fault = FORWARDED if "forwarded_from" in record else None if "from" in record else IN_A_NOTICE
        sent = str(record.get("date") or "")
        yield Message(str(name or "Deleted account"), _text_of(record.get("text") or ""), account, sent, fault)


def _text_of(text: object) -> str:
    """Join the pieces of a formatted text. Any block quotes go last, after the `>>>` that marks a quotation."""
    if not isinstance(text, list):
        return str(text)
    own, quoted = "", ""
    for piece in (one if isinstance(one, dict) else {"text": one} for one in text):
        if piece.get("type") == "blockquote":
            quoted += f"{piece.get('text', '')}\n"
        else:
            own += str(piece.get("text", ""))
    return f"{own}\n>>> {quoted}" if quoted else own
