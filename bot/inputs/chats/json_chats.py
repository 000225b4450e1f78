"""Streams the messages out of a chat in JSON, by the reader of whichever program's form its records have."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import accumulate, chain
from typing import IO

import ijson

from autordle.bot.inputs.chats import discord, groupme, messenger, slack, telegram
from autordle.bot.inputs.chats.message import KNOWN_FORMS, Message, Record, UnknownFormError, with_quotations_apart
from autordle.configs.errors import InputError

MAX_DEPTH = 100
"""The limit on nested lists and objects. Real chats have about ten, and the parser's memory grows with its square."""
_CHUNK_SIZE = 1 << 16
_PLACES = {"about": "chats.list.item.messages.item", "chats": "chats.list.item.messages.item"}
"""The place of the messages, by an object's first key. Telegram's export of a whole account lists its chats."""
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n"))
"""JSON allows none of these, and a stray one must not cost the whole chat."""


def is_json(start: str) -> bool:
    return re.match(r'\[\s*[][{"]|\{\s*["}]', start) is not None


def messages(text: IO[str], start: str, name: str, slack_users: Mapping[str, Record]) -> Iterator[Message]:
    """Yield the messages of a JSON text that begins with `start`. Raise `UnknownFormError` if no form fits them."""
    forms: list[tuple[Callable[[Record], bool], Callable[[Iterable[Record]], Iterator[Message]]]] = [
        (discord.is_own, discord.messages),
        (telegram.is_own, telegram.messages),
        (slack.is_own, partial(slack.messages, users=slack_users)),
        (messenger.is_own, messenger.messages),
        (groupme.is_own, groupme.messages),
    ]
    first_key = re.match(r'\{\s*"(\w*)', start)
    found = records(text, name, _PLACES.get(first_key[1], "messages.item") if first_key else "item")
    for record in found:
        if read := next((read for is_own, read in forms if is_own(record)), None):
            for message in read(chain([record], found)):
                yield from with_quotations_apart(message)
            return
    raise UnknownFormError(f"{name} is JSON, but holds no messages in a known form", fix=f"give {KNOWN_FORMS}")


def records(text: IO[str], name: str, place: str = "item") -> Iterator[Record]:
    """Stream the objects at the ijson path `place`, without loading the whole file."""
    texts = iter(partial(text.read, _CHUNK_SIZE), "")
    chunks = (chunk.replace("\ufeff", "").encode().translate(None, _CONTROL_BYTES) for chunk in texts)
    items = ijson.items(ijson.from_iter(_within_depth(chunks, name)), place, multiple_values=True)
    try:
        yield from (record for record in items if isinstance(record, dict))
    except (ijson.JSONError, UnicodeError) as error:
        raise InputError(f"{name} is damaged or cut short", fix="export the chat again") from error


def _within_depth(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """Pass on the chunks of a JSON text, and raise `InputError` before one that nests too deep."""
    depth, unfinished = 0, b""
    for chunk in chunks:
        plain = (unfinished + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        parts = plain.translate(None, _ALL_BUT_STRUCTURE).replace(b'""', b"").split(b'"')
        depths = [*accumulate((1 if one in b"[{" else -1 for one in b"".join(parts[::2])), initial=depth)]
        if max(depths) > MAX_DEPTH:
            raise InputError(
                f"{name} is nested deeper than the limit of {MAX_DEPTH} levels", fix="give the chat's export as it came"
            )
        # The chunk may end inside a string, or between a backslash and what it escapes.
        depth, unfinished = depths[-1], b'"' * (len(parts) % 2 == 0) + b"\\" * plain.endswith(b"\\")
        yield chunk
