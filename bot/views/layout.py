"""What the views of boards share: tiles, columns of short entries, and the room that a screen has."""

import sys
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from autordle.bot.views.output import Output

UNLIMITED = sys.maxsize
"""The height of a pipe."""
GAP = 2
_STYLES = {"g": "bold bright_white on green4", "y": "bold black on gold3", "b": "bold bright_white on grey35"}


def tile(letter: str, colour: str, size: int, plain: bool) -> Text:
    """Draw one tile. In plain text, green is a capital, yellow has `*` after it, and black is lower case."""
    if plain:
        return Text({"g": letter.upper(), "y": f"{letter}*", "b": letter}[colour].ljust(size))
    return Text(letter.upper().center(size), _STYLES[colour])


def room(output: Output, other_lines: int) -> int:
    """Return the number of lines that stay on the screen together with `other_lines`."""
    return output.console.height - other_lines if output.console.is_terminal else UNLIMITED


def height_of(text: Text | str, width: int) -> int:
    """Return the number of lines that a text takes on a screen of this width."""
    return sum(max(1, -(-cell_len(line) // width)) for line in str(text).split("\n"))


def side_by_side(columns: Sequence[Sequence[Text]], gap: int = GAP) -> Text:
    """Put columns of lines beside each other, each as wide as its longest line. Empty lines are left out."""
    spans = [max(map(len, column), default=0) + gap for column in columns]
    lines = []
    for at in range(max(map(len, columns), default=0)):
        cells = [column[at] if at < len(column) else Text() for column in columns]
        if any(cells):
            padded = [cell + " " * (span - len(cell)) for cell, span in zip(cells[:-1], spans, strict=False)]
            lines.append(Text().join([*padded, cells[-1]]))
    return Text("\n").join(lines)


def flowed(parts: Sequence[Text], width: int, indent: int = 0) -> list[Text]:
    """Join parts with spaces into lines of this width, without breaking a part. Later lines are indented."""
    lines = [Text() + parts[0]]
    for part in parts[1:]:
        if len(lines[-1]) + 1 + len(part) <= width:
            lines[-1] += Text(" ") + part
        else:
            lines.append(Text(" " * indent) + part)
    return lines


def in_columns(entries: Sequence[Sequence[Text]], width: int, height: int) -> Text:
    """List entries down the fewest columns that fit `height`, or else as low as `width` allows.

    An entry is a list of parts. If it is too long for its column, it goes on under its second part.
    """
    lowest = [[line for entry in entries for line in _wrapped(entry, width)]]
    for across in range(2, len(entries) + 1):
        if max(map(len, lowest)) <= height:
            break
        down = -(-len(entries) // across)
        groups = [entries[first : first + down] for first in range(0, len(entries), down)]
        # Columns may differ in width. Only if they do not fit like that does each get an equal share.
        for span in (width, (width + GAP) // across - GAP):
            columns = [[line for entry in group for line in _wrapped(entry, span)] for group in groups]
            if sum(max(map(len, column)) + GAP for column in columns) - GAP <= width:
                lowest = min(lowest, columns, key=lambda layout: max(map(len, layout)))
                break
        else:
            break
    return side_by_side(lowest)


def _wrapped(entry: Sequence[Text], width: int) -> list[Text]:
    return flowed(entry, width, indent=len(entry[0]) + 1)
