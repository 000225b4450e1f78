"""Turns a user's picture file into pixels, within limits on its size."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageCms, ImageFilter, ImageOps, UnidentifiedImageError

from autordle.bot.vision.picture import Picture
from autordle.configs.errors import InputError
from autordle.configs.files import read_bytes

MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 40
_MAX_FULL_SIZE_PIXELS = 10_000_000
"""A larger picture is read at half its width and height, to bound the time and memory that it takes."""
_STRIP_HEIGHT = 256
_SPECK_CONTRAST = 8
"""A speck is a pixel that is lighter than its four neighbours by more than this."""
_BLOCK, _MIN_SPECKS = 16, 24
"""A block of this side is dithered if it has this many specks. A GIF's tiles have about 100, and text has a few."""


class PictureFile(NamedTuple):
    """The bytes of a picture, and the name by which messages refer to it."""

    name: str
    data: bytes

    @classmethod
    def at(cls, path: Path) -> "PictureFile":
        """Read a file. Raise `InputError` if that fails, or if it is too large."""
        return cls(str(path), read_bytes(path, MAX_MEGABYTES, fix_if_larger="crop it to the boards"))


def load_picture(file: PictureFile) -> Picture:
    """Decode a PNG or JPEG file, upright, in sRGB and without dithering.

    Raise `InputError` if the file is too large, damaged or in another format.
    """
    name, data = file
    too_large = InputError(
        f"{name} is larger than the limit of {MAX_MEGAPIXELS} megapixels", fix="crop it to the boards"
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
            return np.asarray(_without_dithering(small))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise InputError(f"{name} is not a PNG or JPEG picture", fix="save the screenshot as one of those") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{name} is damaged ({error})", fix="save the screenshot again") from error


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


def _without_dithering(image: Image.Image) -> Image.Image:
    """Blur the parts of the image where specks of several colours stand for one, as they do in a frame of a GIF."""
    if min(image.size) < _BLOCK:
        return image
    grey = np.asarray(image.convert("L"))
    around = np.maximum(np.maximum(grey[:-2, 1:-1], grey[2:, 1:-1]), np.maximum(grey[1:-1, :-2], grey[1:-1, 2:]))
    specks = np.maximum(grey[1:-1, 1:-1], around) - around > _SPECK_CONTRAST
    density = Image.fromarray(specks).convert("L").reduce(_BLOCK)
    dithered = density.point(lambda share: 255 * (share * _BLOCK**2 >= 255 * _MIN_SPECKS))
    if dithered.getbbox():
        # The blocks around are blurred too, since one that holds a letter or an edge has fewer specks.
        mask = dithered.filter(ImageFilter.MaxFilter(5)).resize(image.size, Image.Resampling.NEAREST)
        image.paste(image.filter(ImageFilter.BoxBlur(0.5)), mask=mask)
    return image
