"""A screenshot as people save it."""

import io
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from autordle.bot.vision.picture import Picture
from autordle.configs.errors import InputError

MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 40
_MOST_PIXELS_READ = 10_000_000
"""A larger picture is read at half its width and height, to bound the time and memory that it takes."""
_STRIP = 256


def picture_in(path: Path) -> Picture:
    """A PNG or JPEG file, upright and in sRGB."""
    limit = MAX_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror})", fix="check the path") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {MAX_MEGABYTES} MB", fix="crop it to the boards")
    too_large = InputError(
        f"{path} is larger than the limit of {MAX_MEGAPIXELS} megapixels", fix="crop it to the boards"
    )
    try:
        # Pillow warns of large pictures, which are refused here, and of odd metadata, which does no harm.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG", "JPEG"]) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            small = _halved(image) if image.width * image.height > _MOST_PIXELS_READ else image.convert("RGB")
            image.close()
            ImageOps.exif_transpose(small, in_place=True)
            _to_srgb(small)
            return np.asarray(small)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise InputError(f"{path} is not a PNG or JPEG picture", fix="save the screenshot as one of those") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path} is damaged ({error})", fix="save the screenshot again") from error


def _halved(image: Image.Image) -> Image.Image:
    """In RGB, with its metadata. A JPEG is decoded small, and a PNG is converted in strips, so as not to be copied."""
    whole = image.size
    image.draft("RGB", (max(1, image.width // 2), max(1, image.height // 2)))
    if image.size != whole:
        return image.convert("RGB")
    half = Image.new("RGB", ((image.width + 1) // 2, (image.height + 1) // 2))
    for top in range(0, image.height, _STRIP):
        strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
        half.paste(strip.convert("RGB").reduce(2), (0, top // 2))
    half.info = image.info
    return half


def _to_srgb(image: Image.Image) -> None:
    """Convert to sRGB, as phones and Macs save screenshots in their display's colours.

    A colour profile that cannot be used is ignored.
    """
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
