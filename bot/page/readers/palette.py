"""What rendered colours mean. Where convention does not say, every meaning is kept open."""

import colorsys
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import product

from autordle.bot.page.look import Colour


@lru_cache(maxsize=1024)
def hue_name(colour: Colour) -> str:
    hue, lightness, _ = colorsys.rgb_to_hls(*(channel / 255 for channel in colour))
    degrees, chroma = hue * 360, max(colour) - min(colour)
    # Many greys lean to blue, while even a faint green or yellow is meant as one.
    if chroma < (16 if 33 <= degrees < 175 else 50):
        return "grey"
    if 185 <= degrees < 250:
        return "blue" if lightness > 0.38 else "navy"
    names = {12: "red", 33: "orange", 68: "yellow", 175: "green", 185: "cyan", 295: "purple", 345: "pink", 361: "red"}
    return next(name for limit, name in names.items() if degrees < limit)


def meanings(names: Collection[str]) -> Iterator[dict[str, str]]:
    """Every way to read the hues that are on the boards as green, yellow and black."""
    known = {
        "grey": "b",
        "green": "g",
        "yellow": "y",
        # Colour-blind themes put orange for green and blue for yellow; beside green, orange is a dark yellow.
        "orange": "y" if "green" in names else "g",
        "blue": "gb" if "yellow" in names else "y",
        "red": "gyb" if "grey" in names else "b",
    }
    ordered = sorted(names)
    for states in product(*(known.get(name, "gyb") for name in ordered)):
        if len(set(states)) == len(states):
            yield dict(zip(ordered, states, strict=True))
