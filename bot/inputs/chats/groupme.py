"""GroupMe's message.json."""

from collections.abc import Iterable, Iterator

from autordle.bot.inputs.chats.message import BY_A_BOT, IN_A_NOTICE, Message, Record, account_of, iso_time

_FAULTS = {"user": None, "bot": BY_A_BOT}


def is_own(record: Record) -> bool:
    return record.keys() >= {"name", "text"} and not record.keys().isdisjoint({"sender_id", "sender_type", "group_id"})


def messages(records: Iterable[Record]) -> Iterator[Message]:
    for record in records:
        fault = (
            IN_A_NOTICE if record.get("system") else _FAULTS.get(str(record.get("sender_type", "user")), IN_A_NOTICE)
        )
        account = account_of("groupme", record.get("sender_id") or record.get("user_id"))
        name, text = str(record.get("name") or ""), str(record.get("text") or "")
        yield Message(name, text, account, iso_time(record.get("created_at")), fault)
