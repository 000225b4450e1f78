"""WhatsApp's export, from an iPhone or from Android. Discord's plain text export has headers of the same shape."""

import re

from autordle.bot.core.text import without_invisible
from autordle.bot.inputs.chats.message import NAMELESS, Header, display_name
from autordle.bot.inputs.share_text import game_in_title, starts_with_title

# These patterns match a date and a time in any language. Only their shape matters, since the day of a shared game
# comes from its puzzle number.
_FILLER = r"[^\d\[\]:]"
_DATE = rf"(?:\d{{1,4}}{_FILLER}{{1,12}}\d{{1,4}}|[^\W\d]{{3,9}}\.? \d\d?)(?:{_FILLER}{{1,2}}\d{{1,4}})?"
_TIME = r"\d\d?(?:[:.]|\sh\s)\d\d(?:(?:[:.]|\smin\s)\d\d)?"
TIMESTAMP = rf"(?:{_DATE}{_FILLER}{{1,16}}{_TIME}|{_FILLER}{{0,6}}{_TIME}{_FILLER}{{1,16}}{_DATE}){_FILLER}{{0,20}}?"
_ANDROID_DATE = r"\d{1,4}(?:[./年년-]\s?\d\d?[./月월-]\s?|\.?[ /-][^\W\d]{3,9}\.?[ /-])\d{1,4}"
_HEADER = re.compile(
    rf"\s*(?:\[(?P<bracketed>{TIMESTAMP})\]\s(?:-\s)?"
    rf"|(?P<date>{_ANDROID_DATE}){_FILLER}{{1,16}}{_TIME}{_FILLER}{{0,20}}?\s[-\u2013]\s)"
)
_SENDER = re.compile(r"(.*?):(?:\s|$)")
# A colon inside a quotation belongs to a notice, such as: Ann changed the subject to "Wordle: the group".
_OPEN_QUOTATION = re.compile(r'\s["“„«][^"“”„«»]*$')


def header_of(line: str, _: str) -> Header | None:
    """Return the header of a line such as `[22/12/2024, 07:41:03] Ann: hi` or `2/3/26, 9:05 AM - Ann: hi`."""
    plain = without_invisible(line, keep_joiners=True)
    if not (header := _HEADER.match(plain)):
        return None
    rest, sent = plain[header.end() :], header["bracketed"] or header["date"]
    if not (named := _SENDER.match(rest)) or _OPEN_QUOTATION.search(named[1]):
        # Discord's export has the name alone on this line.
        is_discord = header["bracketed"] and not named and "\u200e" not in line and not game_in_title(rest)
        return Header(display_name(rest).removesuffix(" (pinned)"), sent) if is_discord else Header("", sent, rest)
    sender, text = display_name(named[1]) or NAMELESS, rest[named.end() :]
    # WhatsApp on an iPhone puts a left-to-right mark before text that it wrote itself, such as a notice. If there is an
    # attachment, it also puts one before the whole line.
    is_marked = header["bracketed"] and ": \u200e" in line and line[0] != "\u200e" and line.endswith(f"\u200e{text}")
    return Header("" if is_marked and not starts_with_title(text) else sender, sent, text)
