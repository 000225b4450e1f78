"""What the largest tables cost to read or refuse: `python benchmarks/table_growth.py [NAME...]`.

Each file goes to both readers, each in a new process. A file is the largest that people bring, or is at or past a
limit. The run fails past 400 MB, past 2 s (10 s for a hostile workbook), or if a workbook that people bring is refused.
Times are CPU seconds of the reader and its child process, and memory is the peak of the larger of the two. Windows
gives neither.
"""

import io
import json
import os
import struct
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from itertools import chain, repeat
from pathlib import Path

from openpyxl import Workbook

from autordle.wordlists import load

MOST_SECONDS, MOST_HOSTILE_SECONDS, MOST_MEGABYTES = 2, 10, 400
WORDS = load("classic_answers")
READ = """
import sys
from pathlib import Path
from autordle.bot.inputs.puzzle_file import read_puzzles
from autordle.bot.inputs.tables import read_tables
from autordle.bot.inputs.word_list import read_words
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for
reader, path = sys.argv[1], Path(sys.argv[2])
readers = {
    "list": lambda: read_words(path),
    "puzzles": lambda: read_puzzles(path, rules_for("wordle")).puzzles,
    "table": lambda: [row for table in read_tables(path) for row in table.rows()],
}
try:
    print("read", len(readers[reader]()))
except InputError as error:
    print(f"refused ({error.cause.replace(str(path), 'it')[:70]})")
"""


def lines(form: str, rows: int) -> bytes:
    days = ((date(2021, 6, 19) + timedelta(days=at % 4000), at) for at in range(rows))
    return "".join(form.format(day=day, number=at, word=WORDS[at % 1000]) + "\n" for day, at in days).encode()


def workbook(sheets: int, cells: Iterable[tuple[str, object]]) -> bytes:
    book, stream, cells = Workbook(), io.BytesIO(), list(cells)
    for _ in range(sheets):
        sheet = book.create_sheet()
        for place, value in cells:
            sheet[place] = value
    book.save(stream)
    return stream.getvalue()


def filled(rows: Iterable[list[object]]) -> bytes:
    book, stream = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def swollen(old: bytes, new: Iterable[bytes]) -> bytes:
    """Return a small workbook in whose XML the pieces `new` replace `old`."""
    source, stream = zipfile.ZipFile(io.BytesIO(workbook(1, [("A1", "crane"), ("A2", "metal")]))), io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            before, found, after = source.read(name).partition(old)
            with archive.open(name, "w") as part:
                part.writelines(chain([before], new if found else [], [after]))
    return stream.getvalue()


def with_rows(row: bytes, thousands: int) -> bytes:
    return swollen(b"</row></sheetData>", chain([b"</row>"], repeat(row * 1000, thousands), [b"</sheetData>"]))


def understated(data: bytes) -> bytes:
    """Return the workbook with each large part declared as 1,000 bytes long."""
    for member in zipfile.ZipFile(io.BytesIO(data)).infolist():
        if member.file_size > 1e6:
            sizes = struct.pack("<II", member.compress_size, member.file_size)
            data = data.replace(sizes, struct.pack("<II", member.compress_size, 1000))
    return data


DAYS = [date(2021, 6, 19) + timedelta(days=at) for at in range(1890)]
PLAYERS = [f"Player {at}" for at in range(30)]
BROUGHT: dict[str, tuple[str, Callable[[], bytes]]] = {
    "14,855 words and counts": ("list", lambda: filled([word, at] for at, word in enumerate(load("nyt_guesses")))),
    "1,890 days and answers": ("puzzles", lambda: filled([day, WORDS[at]] for at, day in enumerate(DAYS))),
    "1,890 days by 30 players": ("table", lambda: filled([day, *[4] * len(PLAYERS)] for day in DAYS)),
    "56,700 scores": ("table", lambda: filled([day, player, 4] for day in DAYS for player in PLAYERS)),
}
"""The workbooks that must be read, each with the reader that it is meant for."""
FILES: dict[str, Callable[[], bytes]] = {
    "CSV, 15,000 rows": lambda: lines("{day},{number},{word}", 15_000),
    "prose, 15,000 rows": lambda: lines("{day:%b %d %Y} Day {number} {word}", 15_000),
    "long dates, 15,000 rows": lambda: lines("{day:%A %d %B %Y};{word}", 15_000),
    "CSV, 5 MB": lambda: lines("{day},{number},{word}", 210_000),
    "prose, 5 MB": lambda: lines("{day:%b %d %Y} Day {number} {word}", 170_000),
    "counts, 5 MB": lambda: lines("{word},{number}", 390_000),
    "frequencies, 330,000 rows": lambda: b"".join(
        f"{WORDS[at % 1000]}{'s' * (at % 8)},{at % 999}\n".encode() for at in range(330_000)
    ),
    "bare, 500,000 lines": lambda: lines("{word}", 500_000),
    "one line, 5 MB": lambda: b"crane,7," * 600_000,
    "JSON, 5 MB": lambda: lines('{{"date": "{day}", "word": "{word}"}}', 115_000),
    "JSON, 199,000 words": lambda: json.dumps([WORDS[at % 1000] for at in range(199_000)]).encode(),
    "JSON, deep": lambda: b"[" * 100_000,
    "JSON, many lists": lambda: json.dumps({f"list {at}": [[]] for at in range(49_000)}).encode(),
    "JSON, tiny entries": lambda: b"[" + b"[]," * 99_000 + b"[]]",
    "glossary, 5 MB": lambda: lines("{number}. {word} - large, white", 170_000),
    "dashes, 5 MB": lambda: b"crane-" * 830_000,
}
HOSTILE: dict[str, Callable[[], bytes]] = {
    "300 sheets of a far cell": lambda: workbook(300, [("XFD1048576", "crane")]),
    "199 sheets of a far cell": lambda: workbook(199, [("XFD1048576", "crane")]),
    "a near and a far cell": lambda: workbook(1, [("A1", "crane"), ("XFD1048576", "metal")]),
    "a grid of 3 GB": lambda: workbook(1, [("A1", "crane"), ("XFD6000", "metal")]),
    "a cell in the last row": lambda: workbook(1, [("A1", "crane"), ("A1048576", "metal")]),
    "huge dimensions": lambda: swollen(b"A1:A2", [b"A1:XFD1048576"]),
    "a huge string": lambda: swollen(b"crane", repeat(b"crane " * 1000, 16_000)),
    "499,000 rows": lambda: with_rows(b"<row><c><v>1</v></c></row>", 499),
    "3,000,000 rows": lambda: with_rows(b"<row><c><v>1</v></c></row>", 3000),
    "4,800,000 cells": lambda: with_rows(b"<row>" + b"<c><v>1</v></c>" * 60 + b"</row>", 80),
    "10,000,000 styles": lambda: swollen(b"</cellXfs>", chain(repeat(b"<xf/>" * 1000, 10_000), [b"</cellXfs>"])),
    "a zip bomb": lambda: swollen(b"crane", repeat(b"a" * 1_000_000, 1000)),
    "a zip bomb with a wrong size": lambda: understated(swollen(b"crane", repeat(b"a" * 1_000_000, 1000))),
    "empty rows with a wrong size": lambda: understated(with_rows(b"<row/>" * 100, 1500)),
}


def cost(reader: str, path: Path) -> tuple[str, float, float]:
    process = subprocess.Popen([sys.executable, "-c", READ, reader, str(path)], stdout=subprocess.PIPE, text=True)
    _, status, used = os.wait4(process.pid, 0)
    if status or not process.stdout:
        sys.exit(f"The {reader} reader crashed.")
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return process.stdout.read().strip(), used.ru_utime + used.ru_stime, megabytes


def main() -> None:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        for name in sys.argv[1:] or [*BROUGHT, *FILES, *HOSTILE]:
            path.write_bytes(BROUGHT[name][1]() if name in BROUGHT else (FILES | HOSTILE)[name]())
            for reader in [BROUGHT[name][0]] if name in BROUGHT else ["puzzles", "list"]:
                outcome, seconds, megabytes = cost(reader, path)
                print(f"{name}, as {reader}: {outcome} in {seconds:.1f} s and {megabytes:.0f} MB", flush=True)
                failed |= seconds > (MOST_HOSTILE_SECONDS if name in HOSTILE else MOST_SECONDS)
                failed |= megabytes > MOST_MEGABYTES
                failed |= name in BROUGHT and outcome.startswith("refused")
    sys.exit(failed)


if __name__ == "__main__":
    main()
