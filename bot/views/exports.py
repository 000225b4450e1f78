"""Files that the user asks for: pages, CSV tables and plots."""

import csv
import importlib.util
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from autordle.bot.core.files import replacing
from autordle.bot.core.text import on_one_line
from autordle.configs.errors import InputError

if TYPE_CHECKING:
    from autordle.bot.answers.known import KnownAnswers
    from autordle.bot.store.games import StoredGame

STANDARD_OUTPUT = Path("-")


def require_extra(module: str, extra: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise InputError(
            f"--{extra} needs an optional package", fix=f"install autordle again as '.[{extra}]', the same way"
        )


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")


def write_csv(path: Path, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with ExitStack() as opened:
        stream = sys.stdout
        if path != STANDARD_OUTPUT:
            stream = opened.enter_context(opened.enter_context(replacing(path)).open("w", newline="", encoding="utf-8"))
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(headings)
        writer.writerows([_as_text(cell) for cell in row] for row in rows)


def write_games(path: Path, stored: "Iterable[StoredGame]", known: "KnownAnswers") -> None:
    """A table that is also a puzzle file. New columns go at its end."""
    columns = ["id", "game", "mode", "source", "date", "number", "finished", "won", "hard", "score", "seconds"]
    columns += ["guesses", "profile", "player", "strategy", "answers", "origin"]

    def row(entry: "StoredGame") -> list[object]:
        words = {"guesses": entry.outcome.guesses, "answers": [word or "?" for word in known.of_game(entry)]}
        cells = entry.as_json() | {name: " ".join(cell) for name, cell in words.items()}
        cells["origin"] = entry.origin and entry.origin.name.lower()
        return [*map(cells.get, columns)]

    write_csv(path, columns, map(row, stored))


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = on_one_line(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _label(name: str) -> str:
    """Matplotlib reads dollars as mathematics, and leaves out a label that starts with an underscore."""
    return " " + on_one_line(name).replace("$", r"\$")


def plot_distributions(path: Path, title: str, series: Mapping[str, Mapping[int, int]]) -> None:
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
