"""iMessage: the text export of imessage-exporter, and messages that were copied from Messages on a Mac."""

import re

from autordle.bot.core.records import ME
from autordle.bot.inputs.chats.message import NAMELESS, Header, display_name

_TIME = re.compile(r"\s*([A-Z][a-z]{2}\s\d\d?,\s\d{4})\s+\d\d?:\d\d:\d\d\s[AP]M(?:\s\(Read\sby\s.*\))?\s*(.*)")
_COPIED_NAME = re.compile(r"(\S.{0,99}):\s*$")


def header_of(line: str, following: str) -> Header | None:
    """Return the header of an exported message, whose time and sender each have a line. A reply's are indented.

    A notice follows its time on the same line.
    """
    if not (time := _TIME.match(line)):
        return None
    if time[2]:
        return Header("", time[1], f"{time[2]}\n")
    name = display_name(following)
    return Header(ME if name == "Me" else name, time[1], lines=2)


def copied_header_of(line: str, following: str) -> Header | None:
    """Return the header of a copied message: a line with the name and a colon, and then the text after a tab.

    Without the tab the line may or may not be a name, so what follows has no sender.
    """
    if not (named := _COPIED_NAME.match(line)):
        return None
    return Header((display_name(named[1]) or NAMELESS) if following.startswith("\t") else None, "")
