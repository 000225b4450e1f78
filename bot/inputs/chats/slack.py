"""Slack's export, which has a JSON list for each channel and day, and the names in users.json."""

import html
from collections.abc import Iterable, Iterator, Mapping

from autordle.bot.inputs.chats.message import BY_A_BOT, IN_A_NOTICE, Message, Record, account_of, iso_time

_WRITTEN_BY_PEOPLE = (None, "thread_broadcast", "file_share", "me_message")


def is_own(record: Record) -> bool:
    return "ts" in record and not record.keys().isdisjoint({"user", "bot_id", "subtype"})


def messages(records: Iterable[Record], users: Mapping[str, Record]) -> Iterator[Message]:
    """Yield the records' messages. `users` holds the entries of users.json by their ids, if that file was found."""
    for record in records:
        user = users.get(user_id := str(record.get("user") or ""), {})
        names = map(_name_in, [user.get("profile"), user, record.get("user_profile"), record.get("bot_profile")])
        is_bot = record.get("bot_id") or user.get("is_bot") or user_id == "USLACKBOT"
        fault = BY_A_BOT if is_bot else None if record.get("subtype") in _WRITTEN_BY_PEOPLE else IN_A_NOTICE
        text, sent = html.unescape(str(record.get("text") or "")), iso_time(record.get("ts"))
        yield Message(next(filter(None, names), user_id), text, account_of("slack", user_id), sent, fault)


def _name_in(profile: object) -> str:
    """Return the best name in a profile or a user's entry, or "" if it has none."""
    fields = profile if isinstance(profile, dict) else {}
    return str(fields.get("display_name") or fields.get("real_name") or fields.get("name") or "")
