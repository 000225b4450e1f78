"""Opens a chat, which may be a file, a folder, a zip archive or a stream, and hands each file to its form's reader."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path, PurePath
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from autordle.bot.core.settings import Notify
from autordle.bot.core.text import counted, listed, on_one_line
from autordle.bot.inputs.chats import json_chats, sheet, text_chats
from autordle.bot.inputs.chats.message import KNOWN_FORMS, Message, Record, UnknownFormError
from autordle.bot.inputs.share_text import may_hold_result
from autordle.configs.errors import InputError
from autordle.configs.files import MAX_MEGABYTES

MAX_CHAT_MEGABYTES = 1000
_CHUNK_SIZE = 1 << 16
_SUFFIXES = (".txt", ".json", ".csv", ".tsv", ".xlsx", ".zip")
"""The files of a folder that are read. Pictures and other attachments do not count towards the limit."""
_MOST_NAMED = 8


class NamedStream(NamedTuple):
    """An open stream, such as standard input or an upload, and the name by which messages refer to it."""

    stream: IO[bytes]
    name: str = "Standard input"

    def __str__(self) -> str:
        return self.name


ChatSource = Path | NamedStream
"""A file, a folder, or an open stream."""


class _File(NamedTuple):
    """A file in a folder or a zip archive, which can be measured without being opened."""

    path: PurePath
    size: int
    open: Callable[[], IO[bytes]]


def read_messages(source: ChatSource, notify: Notify) -> Iterator[Message]:
    """Yield the messages of each file in turn, and tell `notify` of any files that are left out.

    Raise `InputError` if the source is unreadable, damaged, too large or in no known form.
    """
    name = str(source)
    try:
        if isinstance(source, Path) and source.is_dir():
            files = [_disk_file(one, source) for one in source.rglob("*") if one.is_file()]
            yield from _read_files(files, _slack_users(files, source), name, notify)
        else:
            users = _slack_users([], source.parent) if isinstance(source, Path) and source.match("2*-*-*.json") else {}
            with _seekable(source, name) as stream:
                yield from _read_zip_or_file(stream, users, name, notify)
    except OSError as error:
        raise InputError(f"Cannot read {name} ({error.strerror or error})", fix="check the path") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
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
    with TemporaryFile() as copy, given.open("rb") if isinstance(given, Path) else nullcontext(given.stream) as source:
        if source.seekable():
            start = source.tell()
            _check_size(source.seek(0, io.SEEK_END) - start, name)
            source.seek(start)
        # Stop at the first short read. A terminal signals the end of input only once, so another read would block.
        while copy.write(source.read(_CHUNK_SIZE)) == _CHUNK_SIZE:
            _check_size(copy.tell(), name)
        copy.seek(0)
        yield copy


def _disk_file(path: Path, folder: Path) -> _File:
    return _File(path.relative_to(folder), path.stat().st_size, lambda: path.open("rb"))


def _slack_users(files: list[_File], folder: Path | None = None) -> dict[str, Record]:
    """Return the entries of Slack's users.json by id. It is among `files`, or one folder above a channel's days."""
    nearby = [one for one in (folder, folder.resolve().parent) if (one / "users.json").is_file()] if folder else []
    for file in [*files, *(_disk_file(one / "users.json", one) for one in nearby)]:
        if file.path.name == "users.json":
            _check_size(file.size, file.path.name)
            with file.open() as stream, _as_text(stream) as text:
                return {str(user.get("id")): user for user in json_chats.records(text, file.path.name)}
    return {}


def _read_zip_or_file(stream: IO[bytes], users: Mapping[str, Record], name: str, notify: Notify) -> Iterator[Message]:
    """Yield the messages in a stream that holds a zip archive, a workbook or a single file."""
    if stream.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
        _check_size(stream.seek(0, io.SEEK_END), name)
        yield from _read_file(stream, users, name)
        return
    with zipfile.ZipFile(stream) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if any(member.flag_bits & 1 for member in members):
            raise InputError(f"{name} is locked with a password", fix="unpack it, and give the folder")
        if "[Content_Types].xml" in archive.namelist():
            yield from _read_sheet(stream, name)
            return
        files = [_File(PurePath(one.filename), one.file_size, partial(archive.open, one)) for one in members]
        yield from _read_files(files, _slack_users(files), name, notify, is_archive=True)


def _read_files(
    files: list[_File], users: Mapping[str, Record], name: str, notify: Notify, *, is_archive: bool = False
) -> Iterator[Message]:
    """Yield the messages of all the chats among the files of a folder or an archive, and name the other files.

    Hidden files are the operating system's own. An archive inside an archive could unpack without end.
    """
    files = sorted(
        (file for file in files if not file.path.name.startswith((".", "~$")) and file.path.name != "users.json"),
        key=lambda file: (file.path.name, file.path),
    )
    suffixes = [suffix for suffix in _SUFFIXES if suffix != ".zip" or not is_archive]
    chats = [file for file in files if file.path.suffix.lower() in suffixes]
    _check_size(sum(file.size for file in chats), name)
    unknown, errors = [], []
    for file in chats:
        is_a_chat = False
        try:
            with file.open() as stream:
                for message in _read_zip_or_file(stream, users, on_one_line(str(Path(name) / file.path)), notify):
                    is_a_chat = is_a_chat or message.sender is not None or may_hold_result(message.text)
                    yield message
        except UnknownFormError as error:
            errors.append(error)
        if not is_a_chat:
            unknown.append(file)
    if len(errors) == len(chats):
        raise errors[0] if errors else UnknownFormError(f"{name} holds no chat", fix=f"give {KNOWN_FORMS}")
    others = [file for file in files if file.path.suffix.lower() not in suffixes]
    for left_out, why in ((unknown, "in no known form"), (others, "of another type")):
        if left_out:
            notify(f"Leaving out {counted(len(left_out), 'file')} of {name} {why}: {_names_of(left_out)}.")


def _names_of(files: list[_File]) -> str:
    """List the first files of each type, since hundreds of pictures must not hide the one file that is a chat."""
    by_suffix: dict[str, list[str]] = {}
    for file in files:
        by_suffix.setdefault(file.path.suffix.lower(), []).append(on_one_line(str(file.path)))
    each = max(1, _MOST_NAMED // len(by_suffix))
    named = [name for names in by_suffix.values() for name in names[:each]]
    return listed([*named, *([f"{len(files) - len(named):,} more"] if len(files) > len(named) else [])])


def _as_text(stream: IO[bytes]) -> IO[str]:
    """Rewind the stream and wrap it as text, in the Unicode encoding that its first bytes show."""
    stream.seek(0)
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, errors="replace")


def _read_file(stream: IO[bytes], users: Mapping[str, Record], name: str) -> Iterator[Message]:
    """Yield the messages in one file, whose first characters show its form."""
    with _as_text(stream) as text:
        start = text.read(4000).lstrip("\ufeff \t\n")
        text.seek(0)
        if start.count("\0") > 1:
            raise UnknownFormError(f"{name} is not text in UTF-8 or UTF-16", fix=f"give {KNOWN_FORMS}")
        if re.match(r"<!doctype html|<html|\W?AuthorID\b", start, re.IGNORECASE):
            raise UnknownFormError(f"{name} is an export as HTML or CSV", fix="export the chat again, and choose JSON")
        is_dated = any(map(text_chats.dated_header_of, start.splitlines()))
        if json_chats.is_json(start):
            yield from json_chats.messages(text, start, name, users)
        elif not is_dated and re.search(r'"messages":\s*\[|"ts":\s*"', start):
            raise InputError(f"{name} has other text before its JSON", fix="give the chat's export as it came")
        elif not is_dated and (delimiter := sheet.delimiter_of(start)):
            yield from _read_sheet(stream, name, delimiter)
        else:
            yield from text_chats.messages(iter(partial(text.readline, text_chats.LONGEST_PART), ""))


def _read_sheet(stream: IO[bytes], name: str, delimiter: str | None = None) -> Iterator[Message]:
    stream.seek(0)
    if len(data := stream.read(MAX_MEGABYTES * 1_000_000 + 1)) > MAX_MEGABYTES * 1_000_000:
        raise UnknownFormError(f"{name} is larger than the limit of {MAX_MEGABYTES} MB for a sheet", fix="split it")
    return sheet.messages(name, data, delimiter)
