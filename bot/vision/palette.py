"""What the colours of played tiles mean. Every meaning is weighed, and one is believed only if no other comes close.

A meaning has a cost: 0 for the most natural, and about 1 more for each factor of e by which it is less likely.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from typing import Protocol, TypeVar

import numpy as np

from autordle.solvers.history import History

Colour = tuple[int, int, int]
Face = tuple[Colour, str]
"""A tile's colour, and the state that the page gives it.

The state is g, y or b from a label, G, Y or B if only a class name suggests it, or empty if nothing does.
"""
Meaning = Mapping[Face, str]

NO_WORD_FITS = "no known word fits the tiles' colours"

_ALIKE = 0.045
"""Colours this near in Oklab are one colour."""
_MOST_COLOURS = 7
_PLAIN_TO_SEE, _UNFAMILIAR = 16.0, 7.0
_AGAINST_A_CLASS = 6.0
_SECOND_BLACK, _NO_BLACK = 5.0, 5.0
_FAR_FETCHED = 9.0
"""A meaning that costs more is not believed, even if it is the only one to leave a word."""
_CLEAR_LEAD = 2.5
# Linear sRGB to Oklab's cone responses, and those to lightness and two axes of colour (Björn Ottosson, 2020).
_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_AXES = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])


@dataclass(frozen=True)
class Unreadable:
    """The tiles have stopped changing, but cannot be understood."""

    reason: str


class _ShowsRows(Protocol):
    @property
    def history(self) -> History: ...


Reading = TypeVar("Reading", bound=_ShowsRows)


@dataclass(frozen=True)
class Shade:
    """A colour as the eye sees it: lightness, chroma and hue."""

    lightness: float
    chroma: float
    hue: float

    def degrees_from(self, hue: float) -> float:
        return abs((self.hue - hue + 180) % 360 - 180)

    def is_a_shade_of(self, other: "Shade") -> bool:
        """Whether the two could be one colour, drawn lighter or darker."""
        dull, strong = sorted((self.chroma, other.chroma))
        return strong < 0.036 or (self.degrees_from(other.hue) < 22 and strong < 1.9 * dull)


@lru_cache(maxsize=4096)
def _oklab(colour: Colour) -> tuple[float, float, float]:
    channels = np.array(colour) / 255
    linear = np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)
    lightness, a, b = (_AXES @ np.cbrt(_CONES @ linear)).tolist()
    return lightness, a, b


def distance(one: Colour, other: Colour) -> float:
    """How different two colours look: 1 from black to white."""
    return math.dist(_oklab(one), _oklab(other))


@lru_cache(maxsize=4096)
def shade_of(colour: Colour) -> Shade:
    lightness, a, b = _oklab(colour)
    return Shade(lightness, math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360)


def _costs(face: Face) -> dict[str, float]:
    """The cost of reading this face as each state, without regard to the other tiles."""
    shade, hint = shade_of(face[0]), face[1]
    dullness = min(max(0.0, 0.035 - shade.chroma) * 800, _PLAIN_TO_SEE)
    strength = min(max(0.0, shade.chroma - 0.03) * 300, _PLAIN_TO_SEE)
    if 57 <= shade.hue < 185:  # from amber to green
        to_green = min((shade.degrees_from(min(max(shade.hue, 135), 185)) / 8) ** 2, _PLAIN_TO_SEE)
        to_yellow = min((shade.degrees_from(min(shade.hue, 110)) / 8) ** 2, _PLAIN_TO_SEE)
        # Amber is close to the orange that colour-blind themes use in place of green.
        costs = {"g": min(to_green, 3 + (shade.hue - 57) ** 2 / 40), "y": to_yellow, "b": strength}
    elif 38 <= shade.hue < 57:  # orange
        costs = {"g": 0, "y": 3, "b": min(strength, _UNFAMILIAR)}
    else:
        blue, reddish = 225 <= shade.hue < 270, shade.hue < 38 or shade.hue > 355
        dark = shade.lightness < 0.45 or shade.chroma < 0.055
        costs = {"g": _UNFAMILIAR, "y": 3 if blue else _UNFAMILIAR, "b": 0 if dark or reddish else 6}
    if hint.islower():  # A label decides the state, unless the colour clearly belongs to another state.
        return {} if costs["b"] == costs[hint] == _PLAIN_TO_SEE else {hint: 0}
    for state in costs:
        too_dull = 0 if state == "b" else dullness
        against_class = _AGAINST_A_CLASS if hint and state != hint.lower() else 0
        costs[state] += too_dull + against_class
    return {state: cost - min(costs.values()) for state, cost in costs.items()}


def meanings(faces: Iterable[Face]) -> Iterator[tuple[float, Meaning]]:
    """Every way to read the faces that is not far-fetched, with its cost."""
    groups: dict[Face, list[Face]] = {}
    for face in sorted(set(faces)):
        alike = (first for first in groups if first[1] == face[1] and distance(first[0], face[0]) < _ALIKE)
        groups.setdefault(next(alike, face), []).append(face)
    if len(groups) > _MOST_COLOURS:
        return
    costs = [
        {state: cost for state, cost in _costs(first).items() if cost <= _FAR_FETCHED + _CLEAR_LEAD} for first in groups
    ]
    for states in product(*costs):
        cost = sum(choices[state] for choices, state in zip(costs, states, strict=True))
        for (one, state), (other, same) in combinations(zip(groups, states, strict=True), 2):
            labelled = one[1].islower() and other[1].islower()
            if state == same and not (labelled or shade_of(one[0]).is_a_shade_of(shade_of(other[0]))):
                cost += _SECOND_BLACK if state == "b" else math.inf
        # Most tiles of most games are black, so a dull colour is more likely black than a pale yellow.
        dull = any(not hint and shade_of(colour).chroma < 0.05 for colour, hint in groups)
        if dull and "b" not in states:
            cost += _NO_BLACK
        if cost <= _FAR_FETCHED + _CLEAR_LEAD:
            yield cost, {face: state for alike, state in zip(groups.values(), states, strict=True) for face in alike}


def believed(
    faces: Iterable[Face], reading: Callable[[Meaning], Reading | None], fits: Callable[[History], bool]
) -> tuple[Reading, Meaning] | Unreadable | None:
    """The one reading of the boards that can be trusted, or `None` if they are between two states.

    `reading` gives the boards under a meaning, and `fits` says whether they leave a legal word on every board.
    """
    weighed = sorted(meanings(faces), key=lambda pair: pair[0])
    if not weighed or weighed[0][0] > _FAR_FETCHED:
        return Unreadable("the tiles' colours are too many, or disagree with their labels")
    best: tuple[float, Reading, Meaning] | None = None
    whole = False
    for cost, meaning in weighed:
        if cost > (best[0] + _CLEAR_LEAD if best else _FAR_FETCHED):
            break
        ready = reading(meaning)
        whole |= ready is not None
        if ready and fits(ready.history):
            if best and best[1].history != ready.history:
                return Unreadable("the tiles' colours are unfamiliar and can be read in more than one way")
            best = best or (cost, ready, meaning)
    if best is None:
        return Unreadable(NO_WORD_FITS) if whole else None
    return best[1], best[2]
