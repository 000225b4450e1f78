"""The JSON of DiscordChatExporter."""

from collections.abc import Iterable, Iterator

from autordle.bot.inputs.chats.discord_app import Summaries
from autordle.bot.inputs.chats.message import BY_A_BOT, FORWARDED, IN_A_NOTICE, Message, Record, account_of

_WRITTEN_BY_PEOPLE = ("Default", "Reply", 0, 19)


def is_own(record: Record) -> bool:
    return record.keys() >= {"author", "content"}


def messages(records: Iterable[Record]) -> Iterator[Message]:
    """Yield the records' messages, and then the results in the daily summaries of Discord's Wordle app."""
    summaries = Summaries()
    for record in records:
        author = record["author"] if isinstance(record.get("author"), dict) else {"name": record.get("author")}
        fault = None if record.get("type", 0) in _WRITTEN_BY_PEOPLE else IN_A_NOTICE
        if author.get("isBot") or author.get("bot"):
            fault = BY_A_BOT
        elif isinstance(reference := record.get("reference"), dict) and reference.get("type") == "Forward":
            fault = FORWARDED
        (name, account), sent = _user_in(author), str(record.get("timestamp") or "")
        message = Message(name, str(record.get("content") or ""), account, sent, fault)
        mentions = record["mentions"] if isinstance(record.get("mentions"), list) else []
        if not summaries.take(message, [_user_in(one) for one in mentions if isinstance(one, dict)]):
            yield message
    yield from summaries.results()


def _user_in(user: Record) -> tuple[str, str]:
    """Return a user's name and account."""
    name = user.get("nickname") or user.get("name") or user.get("global_name") or user.get("username")
    return str(name or ""), account_of("discord", user.get("id"))
