"""What the colours of played tiles mean. Every meaning is weighed, and one is believed only if no other comes close.

A meaning has a cost: 0 for the most natural, and about 1 more for each factor of e by which it is less likely.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from typing import Protocol, TypeVar

from autordle.bot.vision.shades import Colour, distance, shade_of
from autordle.bot.vision.themes import Themes, state_in
from autordle.configs.rules import ANY_THEME, theme_names
from autordle.solvers.history import History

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
_AGAINST_A_THEME = 3.0
_STATE_NAMES = {"g": "green", "y": "yellow", "b": "black"}

_Costs = dict[str, float]


@dataclass(frozen=True)
class Unreadable:
    """The tiles have stopped changing, but cannot be understood."""

    reason: str


class _ShowsRows(Protocol):
    @property
    def history(self) -> History: ...


Reading = TypeVar("Reading", bound=_ShowsRows)


def _costs(face: Face) -> _Costs:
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
        dark = shade.lightness < 0.45 or shade.is_dull
        costs = {"g": _UNFAMILIAR, "y": 3 if blue else _UNFAMILIAR, "b": 0 if dark or reddish else 6}
    if hint.islower():  # A label decides the state, unless the colour clearly belongs to another state.
        return {} if costs["b"] == costs[hint] == _PLAIN_TO_SEE else {hint: 0}
    for state in costs:
        too_dull = 0 if state == "b" else dullness
        against_class = _AGAINST_A_CLASS if hint and state != hint.lower() else 0
        costs[state] += too_dull + against_class
    return {state: cost - min(costs.values()) for state, cost in costs.items()}


def _costs_in_theme(face: Face, state: str | None) -> _Costs:
    """The costs when a theme gives the face a state. No theme makes a plain green mean yellow, or the reverse."""
    costs = _costs(face)
    if state is None:
        return costs
    as_black = {"b": costs["b"] + _AGAINST_A_THEME}
    return as_black if costs[state] > _FAR_FETCHED + _AGAINST_A_CLASS else as_black | {state: 0}


def meanings(faces: Iterable[Face], themes: Themes) -> Iterator[tuple[float, Meaning]]:
    """Every way to read the faces that is not far-fetched, with its cost."""
    groups: dict[Face, list[Face]] = {}
    for face in sorted(set(faces)):
        alike = (first for first in groups if first[1] == face[1] and distance(first[0], face[0]) < _ALIKE)
        groups.setdefault(next(alike, face), []).append(face)
    if len(groups) > _MOST_COLOURS:
        return
    strong = {colour for colour, hint in groups if not (hint.islower() or shade_of(colour).is_dull)}

    def in_theme(states: Mapping[Colour, str]) -> Iterator[tuple[float, Meaning]]:
        given = {face: None if face[1].islower() else states.get(face[0]) for face in groups}
        return _combined(groups, [_costs_in_theme(face, state) for face, state in given.items()])

    if themes.named != ANY_THEME:
        yield from in_theme({colour: state_in(themes.named, colour) for colour in strong})
        return
    matches = list(themes.matches(strong))
    sure = [states for states, is_sure in matches if is_sure]
    by_hue = list(in_theme({}))
    for states in sure or [states for states, _ in matches]:
        yield from in_theme(states)
    # A theme that may be on show is as likely as the best meaning by hue. One that surely is outranks them all.
    lead = min((cost for cost, _ in by_hue), default=0) if matches else 0
    for cost, meaning in by_hue:
        yield cost + _AGAINST_A_THEME if sure else cost - lead, meaning


def _combined(groups: Mapping[Face, list[Face]], costs: list[_Costs]) -> Iterator[tuple[float, Meaning]]:
    """Each choice of a state for every group of like faces."""
    costs = [{state: cost for state, cost in one.items() if cost <= _FAR_FETCHED + _CLEAR_LEAD} for one in costs]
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
    faces: Iterable[Face],
    reading: Callable[[Meaning], Reading | None],
    fits: Callable[[History], bool],
    themes: Themes,
) -> tuple[Reading, Meaning] | Unreadable | None:
    """The one reading of the boards that can be trusted, or `None` if they are between two states.

    `reading` gives the boards under a meaning, and `fits` says whether they leave a legal word on every board.
    """
    weighed = sorted(meanings(faces, themes), key=lambda pair: pair[0])
    if not weighed or weighed[0][0] > _FAR_FETCHED:
        if themes.named != ANY_THEME:
            return Unreadable(f"the tiles' colours are not those of --theme {themes.named}")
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
                return Unreadable(
                    "the tiles' colours can be read in more than one way: "
                    f"{_in_words(best[2], meaning)}, or {_in_words(meaning, best[2])}"
                )
            best = best or (cost, ready, meaning)
    if best is None:
        return Unreadable(NO_WORD_FITS) if whole else None
    return best[1], best[2]


def _in_words(meaning: Meaning, rival: Meaning) -> str:
    """Where `meaning` differs from its rival, and the option that chooses it, if there is one."""
    own = {colour: state for (colour, hint), state in meaning.items() if state != rival[colour, hint]}
    words = sorted({f"{shade_of(colour).name} as {_STATE_NAMES[state]}" for colour, state in own.items()})
    for name in theme_names():
        if all(not shade_of(colour).is_dull and state_in(name, colour) == state for colour, state in own.items()):
            return f"{' and '.join(words)} (--theme {name})"
    return " and ".join(words)
