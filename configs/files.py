"""Reading text: the shipped YAML files, and files that people saved in whatever way their editor chose."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from autordle.configs.errors import InputError

MAX_MEGABYTES = 5
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
"""The last encoding has a character for every byte, so a note in another code page is garbled, and spoils no row."""


def shipped_yaml(name: str) -> Any:
    text = files("autordle.configs").joinpath(name).read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def is_shipped(name: str) -> bool:
    return files("autordle.configs").joinpath(name).is_file()


def read_text(path: Path) -> str:
    return text_of(path, read_bytes(path))


def read_bytes(
    path: Path, megabytes: int = MAX_MEGABYTES, *, fix_if_larger: str = "check that it is the right file"
) -> bytes:
    """Read a user's file. Raise `InputError` if that fails, or if it is larger than `megabytes`."""
    limit = megabytes * 1_000_000
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror})", fix="check the path") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {megabytes} MB", fix=fix_if_larger)
    return data


def text_of(path: Path, data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and turn every line ending into a newline."""
    from charset_normalizer import from_bytes

    # Every byte must decode. Only the start is judged for looking like text, and leniently, because tables and YAML
    # look like noise compared with prose.
    match = from_bytes(
        data, steps=1, chunk_size=20, threshold=10, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(
            f"{path} is not a text file in UTF-8, UTF-16 or Windows-1252", fix="save it as plain text or CSV"
        )
    # DOS tools end a file with Ctrl-Z, and a file saved twice can start with two byte order marks.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
