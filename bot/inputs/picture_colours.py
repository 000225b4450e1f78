"""Decides what the colours of a screenshot's tiles mean, and whether its last row has been entered at all."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from autordle.bot.inputs.colours import BoardColours, history_of
from autordle.bot.vision.alphabet import UNSEEN
from autordle.bot.vision.boards import Board
from autordle.bot.vision.palette import Face, Meaning, Unreadable, choose_meaning
from autordle.bot.vision.shades import Colour, distance, shade_of
from autordle.bot.vision.themes import ThemeHints
from autordle.configs.errors import InputError
from autordle.solvers.history import History

_SAME_COLOUR_DISTANCE = 0.04
"""Colours nearer than this in Oklab count as one.

It is more than JPEG shifts a tile's colour, and less than the distance from a typed tile to a black one.
"""
_JPEG_COLOUR_SHIFT = 0.02
"""How far in Oklab JPEG can move the median colour of the tiles that were drawn in one colour."""
_ORANGE_HUES = range(38, 64)
"""The hues that colour-blind themes use in place of green. JPEG can push them towards amber."""


def last_row_is_entered(boards: Sequence[Board]) -> bool | None:
    """Return whether the last row has been entered and not only typed, or `None` if the two would look alike.

    A typed row is all in one dull colour, which on most pages is not that of an absent letter.
    """
    faces, count = _group_colours(boards), max(len(board.rows) for board in boards)
    longest = [board for board in boards if len(board.rows) == count]
    last = {faces[colour][0] for board in longest for colour in board.rows[-1].colours}
    earlier = {faces[colour][0] for board in boards for row in board.rows[: count - 1] for colour in row.colours}
    if not all(shade_of(colour).is_dull for colour in last):
        return True
    if not any(tile and tile.inked for board in longest for tile in board.rows[-1].tiles):
        return None
    below = longest[0].colour_below
    looks_empty = below is not None and all(distance(below, colour) < _SAME_COLOUR_DISTANCE for colour in last)
    if last & earlier:
        return None if looks_empty else True
    if len(last) > 1:
        return True
    if len(longest) > 1 or looks_empty or any(shade_of(colour).is_dull for colour in earlier):
        return False
    return None if below is None else True


class _Reading(NamedTuple):
    """The boards under one meaning of the colours, in the form that `choose_meaning` needs."""

    history: History


def grids_of(
    name: str, boards: Sequence[Board], words: Sequence[str], fits: Callable[[History], bool], game: str, theme: str
) -> list[BoardColours]:
    """Return each board's rows as g, y, b and `UNSEEN`. Raise `InputError` if the meaning of the colours is uncertain.

    `words` has an entry for each row, and `fits` says whether rows leave a legal word on each of their boards.
    """
    faces, themes = _group_colours(boards), ThemeHints(game, theme, _JPEG_COLOUR_SHIFT)

    def grids(meaning: Meaning) -> list[BoardColours]:
        return [
            ["".join(meaning[faces[tile.colour]] if tile else UNSEEN for tile in row.tiles) for row in board.rows]
            for board in boards
        ]

    def reading(meaning: Meaning) -> _Reading | None:
        # Two colours that both mean black would be a half-revealed row, or a picture that has lost its colours.
        return _Reading(history_of(words, grids(meaning))) if [*meaning.values()].count("b") <= 1 else None

    used = set(faces.values())
    by_colour_alone = choose_meaning(used, reading, lambda _: True, themes)
    # The words are used only if the colours alone are unclear. They never overrule the colours, as a guess could be
    # mistyped or misread.
    verdict = by_colour_alone if isinstance(by_colour_alone, tuple) else choose_meaning(used, reading, fits, themes)
    if not isinstance(verdict, tuple):
        why = f", as {verdict.reason}" if isinstance(verdict, Unreadable) else ""
        first = "choose the right theme" if "--theme" in why else "take it again"
        raise InputError(
            f"The colours in {name} cannot be told for certain{why}",
            fix=f"{first}, or enter the words and colours yourself",
        )
    return grids(verdict[1])


def _group_colours(boards: Sequence[Board]) -> dict[Colour, Face]:
    """Map each tile's colour to the face that it was drawn in, before compression shifted it.

    Similar colours are replaced by their median. An orange face gets a hint that it stands for green.
    """
    groups: list[list[Colour]] = []
    for colour in (colour for board in boards for row in board.rows for colour in row.colours):
        if group := next((group for group in groups if distance(group[0], colour) < _SAME_COLOUR_DISTANCE), None):
            group.append(colour)
        else:
            groups.append([colour])
    faces: dict[Colour, Face] = {}
    for group in groups:
        red, green, blue = np.median(group, axis=0).astype(int).tolist()
        shade = shade_of((red, green, blue))
        is_orange = int(shade.hue) in _ORANGE_HUES and shade.chroma > 0.1
        faces |= dict.fromkeys(group, ((red, green, blue), "G" if is_orange else ""))
    return faces
