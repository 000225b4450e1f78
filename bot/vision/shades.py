"""Measures colours in Oklab, a colour space in which distances match what the eye perceives."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

Colour = tuple[int, int, int]

_HUE_BY_NAME = {
    "pink": 355,
    "red": 27,
    "orange": 50,
    "amber": 72,
    "yellow": 98,
    "green": 148,
    "teal": 200,
    "blue": 252,
    "purple": 305,
}
# Linear sRGB to Oklab's cone responses, and those to lightness and two axes of colour (Björn Ottosson, 2020).
_RGB_TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_CONES_TO_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])


@dataclass(frozen=True)
class Shade:
    """A colour's perceived lightness (0 to 1), chroma (0 for grey) and hue (in degrees)."""

    lightness: float
    chroma: float
    hue: float

    @property
    def is_dull(self) -> bool:
        """Whether the colour is grey or nearly so."""
        return self.chroma < 0.055

    @property
    def name(self) -> str:
        """The everyday name of the nearest hue, or "grey", for use in messages."""
        return (
            "grey" if self.chroma < 0.02 else min(_HUE_BY_NAME, key=lambda name: self.degrees_from(_HUE_BY_NAME[name]))
        )

    def degrees_from(self, hue: float) -> float:
        """Return the angle between this colour's hue and `hue`, from 0 to 180."""
        return abs((self.hue - hue + 180) % 360 - 180)

    def is_a_shade_of(self, other: "Shade") -> bool:
        """Return whether the two could be one colour, drawn lighter or darker."""
        low_chroma, high_chroma = sorted((self.chroma, other.chroma))
        return high_chroma < 0.036 or (self.degrees_from(other.hue) < 22 and high_chroma < 1.9 * low_chroma)


@lru_cache(maxsize=4096)
def _oklab(colour: Colour) -> tuple[float, float, float]:
    """Convert an sRGB colour to Oklab."""
    channels = np.array(colour) / 255
    linear = np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)
    lightness, a, b = (_CONES_TO_OKLAB @ np.cbrt(_RGB_TO_CONES @ linear)).tolist()
    return lightness, a, b


def distance(one: Colour, other: Colour) -> float:
    """Return how different two colours look, as a distance in Oklab. From black to white it is 1."""
    return math.dist(_oklab(one), _oklab(other))


@lru_cache(maxsize=4096)
def shade_of(colour: Colour) -> Shade:
    """Convert an sRGB colour to lightness, chroma and hue."""
    lightness, a, b = _oklab(colour)
    return Shade(lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360)
