"""What the largest tables cost to read or refuse: `python benchmarks/table_growth.py [NAME...]`.

Each file goes to both readers, each in a new process, and is at or past a limit. It fails past 2 s or 400 MB.
Times are CPU seconds of the whole process, and memory is its peak; Windows gives neither.
"""

import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from pathlib import Path

from openpyxl import Workbook

from autordle.wordlists import load

MOST_SECONDS, MOST_MEGABYTES = 2, 400
WORDS = load("classic_answers")
READ = """
import sys
from pathlib import Path
from autordle.bot.inputs.puzzle_file import read_puzzles
from autordle.bot.inputs.word_list import read_words
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for
reader, path = sys.argv[1], Path(sys.argv[2])
try:
    print("read", len(read_words(path) if reader == "list" else read_puzzles(path, rules_for("wordle")).puzzles))
except InputError:
    print("refused")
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


def swollen(old: bytes, new: bytes) -> bytes:
    """A small workbook with `old` replaced in its XML."""
    source, stream = zipfile.ZipFile(io.BytesIO(workbook(1, [("A1", "crane"), ("A2", "metal")]))), io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new))
    return stream.getvalue()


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
    "300 sheets of a far cell": lambda: workbook(300, [("XFD1048576", "crane")]),
    "199 sheets of a far cell": lambda: workbook(199, [("XFD1048576", "crane")]),
    "19,000 cells": lambda: workbook(1, ((f"A{at + 1}", WORDS[at % 1000]) for at in range(19_000))),
    "huge dimensions": lambda: swollen(b"A1:A2", b"A1:XFD1048576"),
    "a huge string": lambda: swollen(b"crane", b"crane " * 4_000_000),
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
        for name in sys.argv[1:] or FILES:
            path.write_bytes(FILES[name]())
            for reader in ("puzzles", "list"):
                outcome, seconds, megabytes = cost(reader, path)
                print(f"{name}, as {reader}: {outcome} in {seconds:.1f} s and {megabytes:.0f} MB", flush=True)
                failed |= seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES
    sys.exit(failed)


if __name__ == "__main__":
    main()
