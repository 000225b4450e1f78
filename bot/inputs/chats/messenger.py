"""Messenger's JSON: the download from Facebook, and the one of chats with end-to-end encryption."""

import re
from collections.abc import Iterable, Iterator

from autordle.bot.inputs.chats.message import Message, Record, iso_time

_BYTES_OF_A_CHARACTER = re.compile("[\xc2-\xf4][\x80-\xbf]+")


def is_own(record: Record) -> bool:
    return "sender_name" in record or "senderName" in record


def messages(records: Iterable[Record]) -> Iterator[Message]:
    for record in records:
        sent = iso_time(f"{record.get('timestamp_ms') or record.get('timestamp')}e-3")
        if "senderName" in record:
            yield Message(str(record["senderName"]), str(record.get("text") or ""), sent=sent)
        else:
            yield Message(_repaired(record.get("sender_name")), _repaired(record.get("content")), sent=sent)


def _repaired(value: object) -> str:
    """Undo Facebook's habit of writing each byte of UTF-8 as a character."""
    return _BYTES_OF_A_CHARACTER.sub(
        lambda found: found[0].encode("latin-1").decode(errors="replace"), str(value or "")
    )
