"""Reads the cells of a workbook as text, in a child process that ends itself if it takes too much memory or time.

The library holds each sheet as a full grid and aborts when memory runs out. A workbook of a few kilobytes can ask for
gigabytes in more ways than a check beforehand could list, so the cost itself is what is limited.
"""

import io
import os
import pickle
import subprocess
import sys
import threading
import time
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil
from python_calamine import CalamineError, CalamineWorkbook

from autordle.configs.errors import InputError

MAX_COLUMNS = 64
MAX_SHEETS, MAX_ROWS, MAX_CELLS = 200, 500_000, 5_000_000
"""The limits on a whole workbook. Rows and cells are counted from A1 to each sheet's last filled row and column."""
MAX_UNPACKED_MEGABYTES, MAX_MEMORY_MEGABYTES, MAX_CPU_SECONDS = 100, 300, 20
_MAX_CELL_CHARACTERS = 1_000
_OVER_LIMIT = 75
"""The child's exit status when its standard error names a limit that the workbook is over."""

NamedRows = tuple[str, list[tuple[int, list[str]]]]
"""A sheet's title, and the number and cells of each of its rows."""


def read_workbook(path: Path, data: bytes) -> list[NamedRows]:
    """Return the sheets and rows that are not empty. Raise `InputError` if the workbook is damaged or over a limit."""
    child = subprocess.run([sys.executable, "-P", "-m", __name__], input=data, capture_output=True)
    if child.returncode == _OVER_LIMIT:
        raise InputError(
            f"{path} is over the limit of {child.stderr.decode(errors='replace').splitlines()[-1]}",
            fix="delete any cells far from the table, or save only the table that you mean, as CSV",
        )
    if child.returncode:
        raise InputError(f"{path} is not a text file or a sound workbook", fix="save it as CSV or .xlsx")
    sheets: list[NamedRows] = pickle.loads(child.stdout)
    return sheets


def _require(is_within: bool, limit: str) -> None:
    """End the child process and name `limit`, unless the workbook is within it. Any thread may call this."""
    if not is_within:
        os.write(sys.stderr.fileno(), f"\n{limit}".encode())
        os._exit(_OVER_LIMIT)


def _watch_cost(process: psutil.Process) -> None:
    """End the child process once it has taken too much memory or time."""
    while True:
        _require(process.memory_info().rss <= MAX_MEMORY_MEGABYTES * 1e6, f"{MAX_MEMORY_MEGABYTES} MB of memory")
        _require(time.process_time() <= MAX_CPU_SECONDS, f"{MAX_CPU_SECONDS} seconds to read")
        time.sleep(0.005)


def _filled_sheets(data: bytes) -> list[NamedRows]:
    """Return the sheets and rows that are not empty, or end the child process if the workbook is over a limit."""
    unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    _require(unpacked <= MAX_UNPACKED_MEGABYTES * 1e6, f"{MAX_UNPACKED_MEGABYTES} MB unpacked")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    _require(len(book.sheet_names) <= MAX_SHEETS, f"{MAX_SHEETS} sheets")
    cell_limit, cell_count, row_count = f"{MAX_CELLS:,} cells, counting empty ones", 0, 0
    sheets = []
    for title in book.sheet_names:
        try:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        except CalamineError as error:
            _require("limit exceeded" not in str(error), cell_limit)  # The library's own limit is far above ours.
            raise
        if not (sheet.start and sheet.end):
            continue
        row_count += sheet.end[0] + 1
        cell_count += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        _require(row_count <= MAX_ROWS, f"{MAX_ROWS:,} rows, counting empty ones")
        _require(cell_count <= MAX_CELLS, cell_limit)
        rows, margin = [], [""] * sheet.start[1]  # The library leaves out the empty columns on the left.
        all_rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for number, values in enumerate(all_rows, 1):
            if values.count("") < len(values):
                cells = [*map(_cell_text, [*margin, *values][:MAX_COLUMNS])]
                while cells and not cells[-1]:
                    cells.pop()
                rows.append((number, cells))
        if rows:
            sheets.append((title, rows))
    return sheets


def _cell_text(value: object) -> str:
    """Return a cell's value as text: a whole number with no fraction, a date as ISO, and an error as in `#REF!`."""
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(getattr(value, "value", value))[:_MAX_CELL_CHARACTERS]


if __name__ == "__main__":
    threading.Thread(target=_watch_cost, args=[psutil.Process()], daemon=True).start()
    pickle.dump(_filled_sheets(sys.stdin.buffer.read()), sys.stdout.buffer)
