"""iMessage: the text export of imessage-exporter, and messages that were copied from Messages on a Mac."""

import re

from autordle.bot.core.records import ME
from autordle.bot.inputs.chats.message import NAMELESS, Header, display_name

_TIME = re.compile(r"\s*([A-Z][a-z]{2} \d\d?, \d{4})\s+\d\d?:\d\d:\d\d\s[AP]M(?: \(Read by .*\))?\s*$")
_COPIED_NAME = re.compile(r"(\S.{0,99}):\s*$")


def header_of(line: str, following: str) -> Header | None:
    """Return the header of an exported message, whose time and sender each have a line. A reply's are indented."""
    if not (time := _TIME.match(line)):
        return None
    name = display_name(following) or NAMELESS
    return Header(ME if name == "Me" else name, time[1], lines=2)


def copied_header_of(line: str, following: str) -> Header | None:
    """Return the header of a copied message: a line with the name and a colon, and then the text after a tab."""
    named = following.startswith("\t") and _COPIED_NAME.match(line)
    return Header(display_name(named[1]) or NAMELESS, "") if named else None
