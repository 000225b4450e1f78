"""Reading text: the shipped YAML files, and files that people saved in whatever way their editor chose."""

import codecs
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from autordle.configs.errors import InputError

MAX_MEGABYTES = 5
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def shipped_yaml(name: str) -> Any:
    text = files("autordle.configs").joinpath(name).read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def read_text(path: Path) -> str:
    """A user's file, in UTF-8, UTF-16 or Windows-1252, with every line ending as a newline."""
    limit = MAX_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}); check the path.") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {MAX_MEGABYTES} MB; check that it is the right file.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{path} is not a text file; save it as plain text or CSV.")
    # DOS tools end a file with Ctrl-Z, and a file saved twice can carry two marks.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
