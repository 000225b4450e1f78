"""Reads the messages and their senders from pasted text or an export of WhatsApp, Telegram, Slack or Discord.

Exports are read as a stream, since a long one may not fit in memory.
"""

import html
import io
import json
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache, partial
from itertools import chain, groupby
from pathlib import Path, PurePath
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import ijson

from autordle.bot.core.text import without_invisible
from autordle.bot.inputs.colours import expand_emoji_names
from autordle.bot.inputs.share_text import game_in_title, starts_with_title
from autordle.configs.errors import InputError

MAX_CHAT_MEGABYTES = 1000
NAMELESS = "No name"
"""The name given to a sender whose own name has no visible character."""
_CHUNK_SIZE = 1 << 16

_DIGIT = re.compile(r"\d")
_QUOTED = re.compile(r"^ *>>> (?s:.*)|^ *>.*", re.MULTILINE)
_SLACK_DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.json")
_MAIN_CHAT_FILE = re.compile(r"_chat\.txt|.*whatsapp.*\.txt|result\.json", re.IGNORECASE)

# These patterns match a date and a time in any language. Only their shape matters, since the day of a shared game
# comes from its puzzle number.
_FILLER = r"[^\d\[\]:]"
_DATE = rf"(?:\d{{1,4}}{_FILLER}{{1,12}}\d{{1,4}}|[^\W\d]{{3,9}}\.? \d\d?)(?:{_FILLER}{{1,2}}\d{{1,4}})?"
_TIME = r"\d\d?(?:[:.]|\sh\s)\d\d(?:(?:[:.]|\smin\s)\d\d)?"
_TIMESTAMP = rf"(?:{_DATE}{_FILLER}{{1,16}}{_TIME}|{_FILLER}{{0,6}}{_TIME}{_FILLER}{{1,16}}{_DATE}){_FILLER}{{0,20}}?"
_ANDROID_DATE = r"\d{1,4}(?:[./年년-]\s?\d\d?[./月월-]\s?|\.?[ /-][^\W\d]{3,9}\.?[ /-])\d{1,4}"
_HEADER = re.compile(
    rf"\s*(?:(?P<bracket>\[){_TIMESTAMP}\]\s(?:-\s)?|{_ANDROID_DATE}{_FILLER}{{1,16}}{_TIME}{_FILLER}{{0,20}}?\s[-\u2013]\s)"
)
_TELEGRAM_HEADER = re.compile(rf"(.{{1,130}}), \[{_TIMESTAMP}\]\s*$")
_SENDER = re.compile(r"(.*?):(?:\s|$)")
# A colon inside a quotation belongs to a notice, such as: Ann changed the subject to "Wordle: the group".
_OPEN_QUOTATION = re.compile(r'\s["“„«][^"“”„«»]*$')


ChatSource = Path | IO[bytes]
"""A file, a folder, or an open stream such as standard input."""


class Message(NamedTuple):
    sender: str | None
    """The name as the chat shows it; None for pasted text."""
    text: str


class _File(NamedTuple):
    """A file in a folder or a zip archive, which can be measured without being opened."""

    path: PurePath
    size: int
    open: Callable[[], IO[bytes]]


def read_messages(source: ChatSource) -> Iterator[Message]:
    """Yield the messages that people wrote themselves, oldest first, without notices, quotations or forwards.

    Raise `InputError` if the source is unreadable, damaged, too large or in an unsupported format.
    """
    name = str(source) if isinstance(source, Path) else "Standard input"
    try:
        if isinstance(source, Path) and source.is_dir():
            files = [_disk_file(one) for one in source.rglob("*") if one.is_file()]
            yield from _read_files(files + _find_slack_users(source), name)
        elif isinstance(source, Path) and _SLACK_DAY_FILE.fullmatch(source.name):
            yield from _read_files([_disk_file(source), *_find_slack_users(source.parent)], name)
        else:
            with _seekable(source, name) as stream:
                yield from _read_zip_or_file(stream, name)
    except OSError as error:
        raise InputError(f"Cannot read {name} ({error.strerror or error})", fix="check the path") from error
    except UnicodeError as error:
        raise InputError(f"{name} is not text in UTF-8 or UTF-16", fix="give the chat's export as it came") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ijson.JSONError) as error:
        raise InputError(f"{name} is damaged or cut short", fix="export the chat again") from error


def _check_size(size: int, name: str) -> None:
    """Raise `InputError` if `size`, in bytes, is over the limit for a chat."""
    if size > MAX_CHAT_MEGABYTES * 1_000_000:
        raise InputError(
            f"{name} holds more than the limit of {MAX_CHAT_MEGABYTES:,} MB of chat", fix="export a shorter period"
        )


@contextmanager
def _seekable(given: ChatSource, name: str) -> Iterator[IO[bytes]]:
    """Open the source as a seekable stream, copying it to a temporary file unless it is the path of a regular file."""
    if isinstance(given, Path) and given.is_file():
        with given.open("rb") as stream:
            yield stream
        return
    with TemporaryFile() as copy, given.open("rb") if isinstance(given, Path) else nullcontext(given) as source:
        if source.seekable():
            start = source.tell()
            _check_size(source.seek(0, io.SEEK_END) - start, name)
            source.seek(start)
        # Stop at the first short read. A terminal signals the end of input only once, so another read would block.
        while copy.write(source.read(_CHUNK_SIZE)) == _CHUNK_SIZE:
            _check_size(copy.tell(), name)
        copy.seek(0)
        yield copy


def _disk_file(path: Path) -> _File:
    return _File(path, path.stat().st_size, lambda: path.open("rb"))


def _find_slack_users(folder: Path) -> list[_File]:
    """Return Slack's users.json from `folder` or its parent, as a list of at most one file.

    Slack keeps that file, which holds the names, one folder above a channel's daily files.
    """
    candidates = (folder / "users.json", folder.resolve().parent / "users.json")
    return [_disk_file(path) for path in candidates if path.is_file()][:1]


def _read_zip_or_file(stream: IO[bytes], name: str) -> Iterator[Message]:
    """Yield the messages in a stream that holds either a zip archive or a single file."""
    if stream.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
        _check_size(stream.seek(0, io.SEEK_END), name)
        yield from _read_file(stream, name)
        return
    with zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise InputError(f"{name} is locked with a password", fix="unpack it, and give the folder")
        files = [_File(PurePath(one.filename), one.file_size, partial(archive.open, one)) for one in members]
        yield from _read_files(files, name)


def _read_files(files: list[_File], name: str) -> Iterator[Message]:
    """Pick out the chat among the files of a folder or zip archive, and yield its messages.

    Slack's daily files are preferred, then files with an export's usual name, then any text or JSON. Pictures and other
    attachments are neither read nor counted towards the size limit.
    """
    users = [file for file in files if file.path.name == "users.json"][:1]
    texts = [
        file
        for file in sorted(files, key=lambda file: (file.path.name, file.path))
        if file.path.suffix.lower() in (".txt", ".json") and not file.path.name.startswith((".", "users.json"))
    ]
    days = [file for file in texts if _SLACK_DAY_FILE.fullmatch(file.path.name)]
    chats = days or [file for file in texts if _MAIN_CHAT_FILE.fullmatch(file.path.name)] or texts
    if not chats:
        raise InputError(f"{name} holds no chat as text or JSON", fix="export the chat in one of those forms")
    _check_size(sum(file.size for file in chats + users), name)
    if days:
        names = _SenderNames()
        for user in _json_records_in_files(users):
            names.slack_names_by_id[str(user.get("id"))] = _slack_name(user.get("profile")) or _slack_name(user)
        for _, channels in groupby(days, lambda file: file.path.name):
            yield from _messages_by_time(_json_records_in_files(channels), names)
        return
    for file in chats:
        with file.open() as stream:
            yield from _read_file(stream, f"{file.path.name} in {name}")


def _as_text(stream: IO[bytes]) -> IO[str]:
    """Rewind the stream and wrap it as text, detecting the Unicode encoding from its first bytes."""
    stream.seek(0)
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding)


def _read_file(stream: IO[bytes], name: str) -> Iterator[Message]:
    """Yield the messages in one file, detecting its format from its first characters."""
    with _as_text(stream) as text:
        start = text.read(1000).lstrip("\ufeff \t\n")
        text.seek(0)
        if "\0" in start:
            raise UnicodeError
        if re.match(r"<!doctype html|<html|\W?AuthorID\b", start, re.IGNORECASE):
            raise InputError(f"{name} is an export as HTML or CSV", fix="export the chat again, and choose JSON")
        if re.match(r"\[\s*[{\]]", start):
            yield from _messages_by_time(_json_records(text, "item"), _SenderNames())
        elif first_key := re.match(r'\{\s*"(\w*)', start):
            # Telegram's export of a whole account lists its chats.
            prefix = "chats.list.item.messages.item" if first_key[1] in ("about", "chats") else "messages.item"
            records, names = _json_records(text, prefix), _SenderNames()
            if (first := next(records, None)) is None:
                raise InputError(f"{name} holds no messages", fix="give an export from Telegram, Slack or Discord")
            yield from filter(None, (_parse_record(record, names) for record in chain([first], records)))
        elif re.search(r'"messages":\s*\[|"ts":\s*"', start):
            raise InputError(f"{name} has other text before its JSON", fix="give the chat's export as it came")
        else:
            yield from _read_lines(iter(partial(text.readline, _CHUNK_SIZE), ""))


def _read_lines(lines: Iterable[str]) -> Iterator[Message]:
    """Yield the messages in a plain text chat, where a line with a time and a name begins a new message.

    Text before the first such line has no sender. The lines must keep their line endings.
    """
    sender: str | None = None
    is_notice, size = False, 0
    body: list[str] = []

    def flush() -> Iterator[Message]:
        """Yield the message collected so far, unless it is empty or a notice."""
        text = "".join(body).strip()
        if text and not is_notice:
            yield Message(sender, _strip_quotations(text) if sender else text)

    for line in lines:
        if header := _parse_header(line):
            yield from flush()
            sender, line = header
            is_notice, body, size = not sender, [], 0
        elif size > _CHUNK_SIZE and (game_in_title(line) or size > 2 * _CHUNK_SIZE):  # Yield a long text in parts.
            yield from flush()
            body, size = [], 0
        body.append(line)
        size += len(line)
    yield from flush()


def _strip_quotations(text: str) -> str:
    """Remove the lines that quote another message with `>`, and everything from `>>>` on."""
    return _QUOTED.sub("", text) if ">" in text else text


def _parse_header(line: str) -> tuple[str, str] | None:
    """Return the sender and the text if the line begins a message, or else `None`. A notice has an empty sender."""
    if not _DIGIT.search(line):
        return None
    plain = without_invisible(line, keep_joiners=True)
    if not (header := _HEADER.match(plain)):
        copied = ", [" in plain and _TELEGRAM_HEADER.match(plain)
        return (_display_name(copied[1]), "") if copied else None
    rest = plain[header.end() :]
    if not (named := _SENDER.match(rest)) or _OPEN_QUOTATION.search(named[1]):
        # Discord's plain export has the name alone on this line.
        return _display_name(rest) if header["bracket"] and not named and "\u200e" not in line else "", ""
    sender, text = _display_name(named[1]) or NAMELESS, rest[named.end() :]
    # WhatsApp on an iPhone puts a left-to-right mark before text that it wrote itself, such as a notice. If there is an
    # attachment, it also puts one before the whole line.
    if header["bracket"] and ": \u200e" in line and line[0] != "\u200e" and line.endswith(f"\u200e{text}"):
        return sender if starts_with_title(text) else "", text
    return sender, text


@lru_cache(maxsize=4096)
def _display_name(name: str) -> str:
    """Return the name without invisible characters, extra spaces or the tilde that marks a WhatsApp non-contact."""
    return re.sub(r"^~ ", "", " ".join(without_invisible(name, keep_joiners=True).split()))


class _SenderNames:
    """Gives each account a distinct name. If two accounts are both called "Ann", the second becomes "Ann (2)"."""

    def __init__(self) -> None:
        self.slack_names_by_id: dict[str, str] = {}
        self._accounts: defaultdict[str, dict[str, int]] = defaultdict(dict)

    def unique_name(self, name: object, account: object) -> str:
        """Return the name to show for `account`, numbered if an earlier account has the same name."""
        shown = _display_name(str(name or "")) or "Deleted account"
        accounts = self._accounts[shown]
        count = accounts.setdefault(str(account), len(accounts) + 1) if account else 1
        return shown if count == 1 else f"{shown} ({count})"


def _json_records(text: IO[str], prefix: str) -> Iterator[dict[str, Any]]:
    """Stream the JSON objects at the ijson path `prefix`, without loading the whole file."""
    chunks = (chunk.replace("\ufeff", "").encode() for chunk in iter(partial(text.read, _CHUNK_SIZE), ""))
    return (record for record in ijson.items(ijson.from_iter(chunks), prefix) if isinstance(record, dict))


def _json_records_in_files(files: Iterable[_File]) -> Iterator[dict[str, Any]]:
    """Yield the objects of each file in turn, where every file holds one JSON array."""
    for file in files:
        with file.open() as stream, _as_text(stream) as text:
            yield from _json_records(text, "item")


def _messages_by_time(records: Iterable[dict[str, Any]], names: _SenderNames) -> Iterator[Message]:
    """Return the records' messages, oldest first.

    Slack's times are seconds with ten digits, and Discord's are ISO dates, so both can be sorted as text.
    """
    timestamped = (
        (str(record.get("ts") or record.get("timestamp")), _parse_record(record, names)) for record in records
    )
    return (message for _, message in sorted(timestamped, key=lambda pair: pair[0]) if message)


def _parse_record(record: dict[str, Any], names: _SenderNames) -> Message | None:
    """Return the message in a Discord, Slack or Telegram record, or `None` if it has no text that its sender wrote."""
    parse = (
        _parse_discord
        if "author" in record
        else _parse_slack
        if "ts" in record or "user" in record
        else _parse_telegram
    )
    message = parse(record, names)
    return (
        Message(message.sender, _strip_quotations(expand_emoji_names(message.text)))
        if message and message.text
        else None
    )


def _parse_telegram(record: dict[str, Any], names: _SenderNames) -> Message | None:
    """Return a Telegram record's message without its block quotes, or `None` for a forward or a notice."""
    if "forwarded_from" in record or "from" not in record:  # A notice has an "actor" instead.
        return None
    text = record.get("text") or ""
    pieces = (
        piece if isinstance(piece, dict) else {"text": piece} for piece in (text if isinstance(text, list) else [text])
    )
    own_text = "".join(str(piece.get("text", "")) for piece in pieces if piece.get("type") != "blockquote")
    return Message(names.unique_name(record["from"], record.get("from_id")), own_text)


def _parse_discord(record: dict[str, Any], names: _SenderNames) -> Message | None:
    """Return a Discord record's message, or `None` for a notice, a forward or a bot's message."""
    author = record["author"] if isinstance(record["author"], dict) else {"name": record["author"]}
    is_forward = isinstance(reference := record.get("reference"), dict) and reference.get("type") == "Forward"
    if record.get("type", 0) not in ("Default", "Reply", 0, 19) or is_forward or author.get("isBot"):
        return None
    name = author.get("nickname") or author.get("name") or author.get("global_name") or author.get("username")
    return Message(names.unique_name(name, author.get("id")), str(record.get("content") or ""))


def _parse_slack(record: dict[str, Any], names: _SenderNames) -> Message | None:
    """Return a Slack record's message, or `None` for a notice."""
    if record.get("subtype") not in (None, "thread_broadcast", "file_share", "me_message"):
        return None
    user = record.get("user")
    name = names.slack_names_by_id.get(str(user)) or _slack_name(record.get("user_profile")) or user
    return Message(names.unique_name(name, user), html.unescape(str(record.get("text") or "")))


def _slack_name(profile: object) -> str:
    """Return the best name in a Slack profile or user record, or an empty string if it has none."""
    fields = profile if isinstance(profile, dict) else {}
    return str(fields.get("display_name") or fields.get("real_name") or fields.get("name") or "")
