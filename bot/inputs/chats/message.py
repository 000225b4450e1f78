"""The message that every chat program's reader yields, and what those readers share."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from autordle.bot.core.text import without_invisible
from autordle.bot.inputs.share_text import Share, scan
from autordle.configs.errors import InputError

KNOWN_FORMS = (
    "an export from WhatsApp, iMessage, Telegram, Messenger, GroupMe, Slack or Discord, "
    "or a sheet with the columns Date, Player and Guesses"
)
NAMELESS = "No name"
"""The name given to a sender whose own name has no visible character."""

GARBLED = "\ufffd"
"""The character that a byte is read as if it is not valid in the file's encoding."""

# These are the reasons why a result in a message is not its sender's.
BY_A_BOT = "a bot posted it"
FORWARDED = "it was forwarded"
IN_A_NOTICE = "it is in a notice of the chat program"
QUOTED = "it is a quotation"

_QUOTED_LINES = re.compile(r"^ *>>> ((?s:.*))|^ *>(?![:_.<])(.*)", re.MULTILINE)

Record = dict[str, Any]
"""One message, as a chat's JSON has it."""


class UnknownFormError(InputError):
    """A file is not a chat that can be read, so a folder may leave it out. None of its messages has been yielded."""


class Message(NamedTuple):
    sender: str | None
    """The name as the chat shows it, or `ME` for the owner of an export that has no name for them.

    It is empty in a notice, and `None` in pasted text.
    """
    text: str
    account: str = ""
    """The program and the sender's id in it, such as "slack:U1", if the export has ids."""
    sent: str = ""
    """The date and time, as the export writes them. In JSON it is an ISO time, so that messages can be sorted."""
    fault: str | None = None
    """Why any result in the message cannot be stored as its sender's."""
    share: Share | None = None
    """The result, if the export states it in a form of its own and not as share text."""
    is_row: bool = False
    """The message stands for a row of a sheet that gives no result, for the reason in `fault`."""

    def scan(self) -> tuple[list[Share], int]:
        """Return the message's results, and the number of other things in it that look like one."""
        return ([self.share], 0) if self.share else scan(self.text, self.sent, may_quote=bool(self.sender))


class Header(NamedTuple):
    """The start of a message in a text chat."""

    sender: str | None
    """This is empty for a notice, and `None` if it is not clear."""
    sent: str
    text: str = ""
    """The first line of the message, if it follows on the header's line."""
    lines: int = 1


@lru_cache(maxsize=4096)
def display_name(name: str) -> str:
    """Return the name without invisible characters, extra spaces or the tilde that marks a WhatsApp non-contact."""
    return re.sub(r"^~ ", "", " ".join(without_invisible(name, keep_joiners=True).split()))


def account_of(program: str, account_id: object) -> str:
    return f"{program}:{account_id}" if account_id else ""


def iso_time(seconds: object) -> str:
    """Return a Unix time as an ISO time, or "" if it is not one."""
    try:
        return datetime.fromtimestamp(float(str(seconds)), UTC).isoformat(timespec="microseconds")
    except (ValueError, OverflowError, OSError):
        return ""


def with_quotations_apart(message: Message) -> Iterator[Message]:
    """Yield the sender's own text and, as another message, what they quote with `>` or `>>>`."""
    if ">" in message.text and (quoted := _QUOTED_LINES.findall(message.text)):
        yield message._replace(text="\n".join(map("".join, quoted)), fault=QUOTED)
        message = message._replace(text=_QUOTED_LINES.sub("", message.text))
    yield message
