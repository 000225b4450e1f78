"""Writing the files that the user asks for: pages, CSV tables and plots."""

import csv
import importlib.util
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from autordle.bot.core.files import replacing
from autordle.bot.core.text import on_one_line
from autordle.configs.errors import InputError

STANDARD_OUTPUT = Path("-")


def require_extra(module: str, extra: str) -> None:
    """Raise `InputError` if an optional package is missing, and name the extra that installs it."""
    if importlib.util.find_spec(module) is None:
        raise InputError(
            f"--{extra} needs an optional package", fix=f"install autordle again as '.[{extra}]', the same way"
        )


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")


def write_csv(path: Path, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table to a file, or to standard output if `path` is "-"."""
    with ExitStack() as opened:
        stream = sys.stdout
        if path != STANDARD_OUTPUT:
            stream = opened.enter_context(opened.enter_context(replacing(path)).open("w", newline="", encoding="utf-8"))
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(headings)
        writer.writerows([_as_text(cell) for cell in row] for row in rows)


def _as_text(cell: object) -> object:
    """Escape a cell that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    text = on_one_line(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _label(name: str) -> str:
    """Escape a label. Matplotlib reads dollars as mathematics, and hides a label that starts with an underscore."""
    return " " + on_one_line(name).replace("$", r"\$")


def plot_distributions(path: Path, title: str, series: Mapping[str, Mapping[int, int]]) -> None:
    """Save a bar chart of how many guesses the games took, with one colour for each entry of `series`."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes, width = figure.subplots(), 0.8 / len(series)
    for number, (name, counts) in enumerate(series.items()):
        places = [guesses - 0.4 + width * (number + 0.5) for guesses in counts]
        axes.bar(places, [100 * count / sum(counts.values()) for count in counts.values()], width, label=_label(name))
    axes.set(title=title, xlabel="Guesses", ylabel="Games (%)", xticks=sorted(set().union(*series.values())))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    with replacing(path) as draft:
        figure.savefig(draft, dpi=120)
