"""Tables, bars and heat maps for the terminal."""

from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from autordle.bot.core.text import on_one_line
from autordle.bot.views.output import Output


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, left: int = 1) -> Table:
    """Return a table whose first `left` columns are text, and whose other columns are figures."""
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, heading in enumerate(headings):
        result.add_column(Text(on_one_line(heading)), justify="left" if number < left else "right", overflow="fold")
    for row in rows:
        result.add_row(*(cell if isinstance(cell, Text) else Text(on_one_line(str(cell))) for cell in row))
    return result


def bars(counts: Mapping[str, int], output: Output) -> Text:
    """Draw a bar for each label. The longest fills about half the screen."""
    block, room = "█" if output.emoji else "#", min(40, output.console.width - 20)
    longest, margin = max([*counts.values(), 1]), max(map(len, counts), default=0)
    lines = [
        Text.assemble(f"{label:>{margin}} ", (block * -(-count * room // longest), "green4"), f" {count:,}")
        for label, count in counts.items()
    ]
    return Text("\n").join(lines)


def heat(chance: float, hottest: float, *, plain: bool) -> Text:
    """Draw a percentage on a background that gets greener as it nears `hottest`."""
    warmth = (chance / hottest) ** 0.7 if hottest else 0
    if plain:
        return Text(f"{chance:6.1%} {'#' * round(4 * warmth):4}")
    colour = f"rgb({int(30 + 20 * warmth)},{int(34 + 150 * warmth)},{int(40 + 50 * warmth)})"
    return Text(f" {chance:6.1%} ", f"white on {colour}")
