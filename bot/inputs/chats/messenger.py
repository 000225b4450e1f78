"""Messenger's JSON: the download from Facebook, and the one of chats with end-to-end encryption."""

from collections.abc import Iterable, Iterator

from autordle.bot.inputs.chats.message import Message, Record, iso_time


def is_own(record: Record) -> bool:
    return "sender_name" in record or "senderName" in record


def messages(records: Iterable[Record]) -> Iterator[Message]:
    for record in records:
        name, text = record.get("sender_name") or record.get("senderName"), record.get("content") or record.get("text")
        sent = iso_time(f"{record.get('timestamp_ms') or record.get('timestamp')}e-3")
        yield Message(_repaired(name), _repaired(text), sent=sent)


def _repaired(value: object) -> str:
    """Undo Facebook's habit of writing each byte of UTF-8 as a character. Text that is not so written is kept."""
    text = str(value or "")
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text
