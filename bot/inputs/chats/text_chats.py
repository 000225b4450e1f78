"""Splits a chat in plain text into messages, at the lines that some chat program begins a message with."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from autordle.bot.inputs.chats import imessage, telegram, whatsapp
from autordle.bot.inputs.chats.message import GARBLED, IN_A_NOTICE, Header, Message, with_quotations_apart
from autordle.bot.inputs.share_text import game_in_title

LONGEST_PART = 1 << 16
"""A text that is longer than this many characters is yielded in parts."""
_TIME = re.compile(r"\d(?:[:.]|\sh\s)\d")


def messages(lines: Iterable[str]) -> Iterator[Message]:
    """Yield the messages in `lines`, which keep their line endings. Text before the first header has no sender.

    The first header decides whether the chat has times, since people paste lines of one chat into another.
    """
    header: Header | None = None
    body, size, header_lines = list[str](), 0, 0
    for line, following in pairwise(chain(lines, [""])):
        if (header_lines := header_lines - 1) > 0:
            continue
        if header is None:
            new = dated_header_of(line, following) or imessage.copied_header_of(line, following)
            new = new if new and new.sender is not None else None
        elif header.sent:
            new = dated_header_of(line, following)
            if new and header.lines > 1 and not size:  # iMessage begins an edited text with its time, like a notice.
                line, new = new.text, None
        else:
            new = imessage.copied_header_of(line, following)
        if new:
            yield from _messages_of(header, body)
            header, line, header_lines, body, size = new, new.text, new.lines, [], 0
        elif size > LONGEST_PART and (game_in_title(line) or size > 2 * LONGEST_PART):
            yield from _messages_of(header, body)
            body, size = [], 0
        body.append(line)
        size += len(line)
    yield from _messages_of(header, body)


def dated_header_of(line: str, following: str = "") -> Header | None:
    """Return the header that begins at `line`, if it is one with a time."""
    readers = (whatsapp.header_of, telegram.header_of, imessage.header_of) if _TIME.search(line) else ()
    header = next(filter(None, (read(line.lstrip(GARBLED), following) for read in readers)), None)
    # A bad byte may have spoilt a header. Its message must not pass for more of the one before.
    if not header and GARBLED in (start := line[:24]) and sum(map(str.isdigit, start)) >= 6 and ": " in line:
        return Header(GARBLED, start, line)
    return header


def _messages_of(header: Header | None, body: list[str]) -> Iterator[Message]:
    if not (text := "".join(body).strip()):
        return
    if header and header.sender is not None:
        fault = None if header.sender else IN_A_NOTICE
        yield from with_quotations_apart(Message(header.sender, text, sent=header.sent, fault=fault))
    else:
        yield Message(None, text)
