"""Reads the colours of a game's boards from a user's screenshot files.

The user gives the guesses, so the letters in a picture are never recognised, only compared with one another.
"""

import io
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from autordle.bot.inputs.colours import BoardColours, history_of
from autordle.bot.vision.glyphs import could_spell
from autordle.bot.vision.letter_rows import Stack, find_stacks
from autordle.bot.vision.palette import Face, Meaning, Unreadable, choose_meaning
from autordle.bot.vision.picture import Picture
from autordle.bot.vision.shades import Colour, distance, shade_of
from autordle.bot.vision.themes import ThemeHints
from autordle.configs.errors import InputError
from autordle.configs.files import read_bytes
from autordle.configs.rules import Rules
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import History

MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 40
_MAX_FULL_SIZE_PIXELS = 10_000_000
"""A larger picture is read at half its width and height, to bound the time and memory that it takes."""
_STRIP_HEIGHT = 256

_SAME_COLOUR_DISTANCE = 0.04
"""Colours nearer than this in Oklab count as one.

It is more than JPEG shifts a tile's colour, and less than the distance from a typed tile to a black one.
"""
_JPEG_COLOUR_SHIFT = 0.02
"""How far in Oklab JPEG can move the median colour of the tiles that were drawn in one colour."""
_ORANGE_HUES = range(38, 64)
"""The hues that colour-blind themes use in place of green. JPEG can push them towards amber."""

_Fits = Callable[[History], bool]
_Band = list[BoardColours]
"""The colours of boards that stand side by side, from left to right."""


def grids_in_pictures(
    paths: Sequence[Path], guesses: Sequence[str], rules: Rules, fits: _Fits, theme: str
) -> list[BoardColours]:
    """Return the colours of each board that some picture shows completely, in reading order.

    Each picture continues the one before, and boards in their overlap are counted once. `fits` says whether rows leave
    a legal word on each of their boards. Raise `InputError` if a picture cannot be read or does not match the guesses.
    """
    bands: list[_Band] = []
    for path in paths:
        new_bands = _read_bands(path, guesses, rules, fits, ThemeHints(rules.game, theme, _JPEG_COLOUR_SHIFT))
        overlap = max(count for count in range(len(new_bands) + 1) if bands[len(bands) - count :] == new_bands[:count])
        bands += new_bands[overlap:]
    return [grid for band in bands for grid in band]


def _read_bands(path: Path, guesses: Sequence[str], rules: Rules, fits: _Fits, themes: ThemeHints) -> list[_Band]:
    """Return the complete boards in one picture, grouped into bands from the top.

    A last row that was typed but not submitted is ignored, unless it is one of the guesses, which is an error.
    """
    picture = _load_picture(path)
    boards = _find_boards(find_stacks(picture), guesses, rules)
    if not boards:
        raise InputError(
            f"{path} shows no board with a played row", fix="give a screenshot of the game, with no dialog open"
        )
    faces, longest = _group_colours(boards), max(boards, key=len)
    if _last_row_is_unsubmitted(picture, boards, faces):
        if len(longest) <= len(guesses):
            raise InputError(
                f"Row {len(longest)} in {path} has no colours yet", fix="enter it, or leave that guess out"
            )
        boards = [board[: len(longest) - 1] for board in boards]
    shown = max(map(len, boards))
    count_mismatch = f"{path} shows {shown} row(s) and {len(guesses)} guess(es) were given"
    if shown > len(guesses):
        raise InputError(count_mismatch, fix="give them all, close any dialog, and erase a word that is not entered")
    if not could_spell([tile.glyph for row in longest[:shown] for tile in row.tiles], "".join(guesses[:shown]), {}):
        cut_off = ", or rows are cut off" if shown < len(guesses) else ""
        raise InputError(
            f"The letters in {path} are not those of the guesses{cut_off}", fix="check the words and their order"
        )
    bands: dict[float, dict[float, BoardColours]] = {}
    for board, grid in zip(boards, _interpret_colours(path, boards, faces, guesses, fits, themes), strict=True):
        if len(grid) == len(guesses) or grid[-1] == SOLVED:
            band_y = next((y for y in bands if abs(y - board[0].y) < board[0].pitch), board[0].y)
            bands.setdefault(band_y, {})[board[0].x] = grid
    if not bands:
        raise InputError(count_mismatch, fix="check the guesses, and that no row is cut off")
    return [[band[x] for x in sorted(band)] for _, band in sorted(bands.items())]


def _load_picture(path: Path) -> Picture:
    """Load a PNG or JPEG file, upright and in sRGB.

    Raise `InputError` if the file is unreadable, too large, damaged or in another format.
    """
    data = read_bytes(path, MAX_MEGABYTES, fix_if_larger="crop it to the boards")
    too_large = InputError(
        f"{path} is larger than the limit of {MAX_MEGAPIXELS} megapixels", fix="crop it to the boards"
    )
    try:
        # Pillow warns of large pictures, which are refused here, and of odd metadata, which does no harm.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG", "JPEG"]) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            small = _at_half_size(image) if image.width * image.height > _MAX_FULL_SIZE_PIXELS else image.convert("RGB")
            image.close()
            ImageOps.exif_transpose(small, in_place=True)
            _convert_to_srgb(small)
            return np.asarray(small)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise InputError(f"{path} is not a PNG or JPEG picture", fix="save the screenshot as one of those") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path} is damaged ({error})", fix="save the screenshot again") from error


def _at_half_size(image: Image.Image) -> Image.Image:
    """Return the image at half its width and height, in RGB and with its metadata.

    To avoid a full-size copy, a JPEG is decoded at the smaller size, and a PNG is converted in strips.
    """
    whole = image.size
    image.draft("RGB", (max(1, image.width // 2), max(1, image.height // 2)))
    if image.size != whole:
        return image.convert("RGB")
    half = Image.new("RGB", ((image.width + 1) // 2, (image.height + 1) // 2))
    for top in range(0, image.height, _STRIP_HEIGHT):
        strip = image.crop((0, top, image.width, min(top + _STRIP_HEIGHT, image.height)))
        half.paste(strip.convert("RGB").reduce(2), (0, top // 2))
    half.info = image.info
    return half


def _convert_to_srgb(image: Image.Image) -> None:
    """Convert the image to sRGB in place, since phones and Macs save screenshots in their display's colour space.

    A colour profile that cannot be used is ignored.
    """
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)


def _find_boards(stacks: list[Stack], guesses: Sequence[str], rules: Rules) -> list[Stack]:
    """Split the stacks into boards, and return the largest set that show the same words from the first row on."""
    parts: list[Stack] = []
    for stack in stacks:
        parts.append(stack[:1])
        for row in stack[1:]:
            height = len(parts[-1])
            # With no empty row between two boards, the first guess shows where the lower one begins.
            starts_new_board = (
                rules.boards > 1 and row.has_same_word(stack[0]) and guesses[0] not in guesses[height : height + 1]
            )
            if starts_new_board or height == rules.guesses:
                parts.append([])
            parts[-1].append(row)

    def boards_matching(model: Stack) -> list[Stack]:
        """Return the boards whose tiles are the size of `model`'s, and whose words are its first words."""
        same_size = (
            part for part in parts if len(part) <= len(model) and abs(part[0].pitch / model[0].pitch - 1) < 0.1
        )
        return [
            part
            for part in same_size
            if all(row.has_same_word(counterpart) for row, counterpart in zip(part, model, strict=False))
        ]

    return max(map(boards_matching, parts), key=lambda boards: (sum(map(len, boards)), boards[0][0].pitch), default=[])


def _group_colours(boards: list[Stack]) -> dict[Colour, Face]:
    """Map each tile's colour to the face that it was drawn in, before compression shifted it.

    Similar colours are replaced by their median. An orange face gets a hint that it stands for green.
    """
    groups: list[list[Colour]] = []
    for colour in (colour for board in boards for row in board for colour in row.colours):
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


def _last_row_is_unsubmitted(picture: Picture, boards: list[Stack], faces: dict[Colour, Face]) -> bool:
    """Return whether the last row has been typed but not submitted.

    Such a row is all in one dull colour that is not the colour of an absent letter.
    """
    last = max(map(len, boards)) - 1
    rows = [board[last] for board in boards if len(board) > last]
    last_colours = {faces[colour][0] for row in rows for colour in row.colours}
    earlier_colours = {faces[colour][0] for board in boards for row in board[:last] for colour in row.colours}
    if len(last_colours) > 1 or last_colours <= earlier_colours or not shade_of(*last_colours).is_dull:
        return False
    if len(rows) > 1 or any(shade_of(colour).is_dull for colour in earlier_colours):
        return True
    # There is no absent letter to compare with, so see whether the tile looks like the empty one under it.
    x, y = round(rows[0].x + rows[0].pitch), round(rows[0].y + rows[0].pitch)
    return y < len(picture) and distance(tuple(picture[y, x].tolist()), *last_colours) < _SAME_COLOUR_DISTANCE


class _Reading(NamedTuple):
    """The boards under one meaning of the colours, in the form that `choose_meaning` needs."""

    history: History


def _interpret_colours(
    path: Path, boards: list[Stack], faces: dict[Colour, Face], guesses: Sequence[str], fits: _Fits, themes: ThemeHints
) -> list[BoardColours]:
    """Return each board's rows as g, y and b. Raise `InputError` if the meaning of the colours is uncertain."""

    def grids(meaning: Meaning) -> list[BoardColours]:
        return [["".join(meaning[faces[colour]] for colour in row.colours) for row in board] for board in boards]

    def reading(meaning: Meaning) -> _Reading | None:
        # Two colours that both mean black would be a half-revealed row, or a picture that has lost its colours.
        return _Reading(history_of(guesses, grids(meaning))) if [*meaning.values()].count("b") <= 1 else None

    used = {faces[colour] for board in boards for row in board for colour in row.colours}
    by_colour_alone = choose_meaning(used, reading, lambda _: True, themes)
    # The words are used only if the colours alone are unclear. They never overrule the colours, as a guess could be
    # mistyped.
    verdict = by_colour_alone if isinstance(by_colour_alone, tuple) else choose_meaning(used, reading, fits, themes)
    if not isinstance(verdict, tuple):
        why = f", as {verdict.reason}" if isinstance(verdict, Unreadable) else ""
        first = "give the right --theme" if "--theme" in why else "take it again"
        raise InputError(
            f"The colours in {path} cannot be told for certain{why}", fix=f"{first}, or type them as salet:bybbg"
        )
    return grids(verdict[1])
