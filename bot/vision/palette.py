"""Decides which colours on a board stand for green, yellow and black.

Every possible assignment, called a meaning, is given a cost: 0 for the most natural, and about 1 more for each factor
of e by which it is less likely. A meaning is accepted only if no other comes close to it.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from typing import Protocol, TypeVar

from autordle.bot.vision.shades import Colour, distance, shade_of
from autordle.bot.vision.themes import ThemeHints, state_in_theme
from autordle.configs.rules import ANY_THEME, theme_names
from autordle.solvers.history import History

Face = tuple[Colour, str]
"""A tile's colour, and the state that the page gives it.

The state is g, y or b from a label, G, Y or B if only a class name suggests it, or empty if nothing does.
"""
Meaning = Mapping[Face, str]
"""The state (g, y or b) that is assigned to each face."""

NO_WORD_FITS = "no known word fits the tiles' colours"

_SAME_COLOUR_DISTANCE = 0.045
"""Colours nearer than this in Oklab count as one colour."""
_MAX_COLOURS = 7
_CLEARLY_WRONG_COST, _UNFAMILIAR_HUE_COST = 16.0, 7.0
_CLASS_MISMATCH_COST = 6.0
_SECOND_BLACK_COST, _NO_BLACK_COST = 5.0, 5.0
_MAX_COST = 9.0
"""A meaning that costs more is rejected, even if it is the only one that leaves a legal word."""
_MIN_LEAD = 2.5
"""The best meaning is accepted only if every rival that leaves a legal word costs over this much more."""
_THEME_MISMATCH_COST = 3.0
_STATE_NAMES = {"g": "green", "y": "yellow", "b": "black"}

_Costs = dict[str, float]


@dataclass(frozen=True)
class Unreadable:
    """The result for tiles that have stopped changing but cannot be interpreted. `reason` is shown to the user."""

    reason: str


class _HasHistory(Protocol):
    @property
    def history(self) -> History: ...


Reading = TypeVar("Reading", bound=_HasHistory)


def _state_costs(face: Face) -> _Costs:
    """Return the cost of reading this face as each state, without regard to the other tiles.

    A face with a label gets only the label's state, or no state if its colour clearly contradicts the label.
    """
    shade, hint = shade_of(face[0]), face[1]
    dullness = min(max(0.0, 0.035 - shade.chroma) * 800, _CLEARLY_WRONG_COST)
    strength = min(max(0.0, shade.chroma - 0.03) * 300, _CLEARLY_WRONG_COST)
    if 57 <= shade.hue < 185:  # from amber to green
        to_green = min((shade.degrees_from(min(max(shade.hue, 135), 185)) / 8) ** 2, _CLEARLY_WRONG_COST)
        to_yellow = min((shade.degrees_from(min(shade.hue, 110)) / 8) ** 2, _CLEARLY_WRONG_COST)
        # Amber is close to the orange that colour-blind themes use in place of green.
        costs = {"g": min(to_green, 3 + (shade.hue - 57) ** 2 / 40), "y": to_yellow, "b": strength}
    elif 38 <= shade.hue < 57:  # orange
        costs = {"g": 0, "y": 3, "b": min(strength, _UNFAMILIAR_HUE_COST)}
    else:
        blue, reddish = 225 <= shade.hue < 270, shade.hue < 38 or shade.hue > 355
        dark = shade.lightness < 0.45 or shade.is_dull
        costs = {"g": _UNFAMILIAR_HUE_COST, "y": 3 if blue else _UNFAMILIAR_HUE_COST, "b": 0 if dark or reddish else 6}
    if hint.islower():  # A label decides the state, unless the colour clearly belongs to another state.
        return {} if costs["b"] == costs[hint] == _CLEARLY_WRONG_COST else {hint: 0}
    for state in costs:
        too_dull = 0 if state == "b" else dullness
        against_class = _CLASS_MISMATCH_COST if hint and state != hint.lower() else 0
        costs[state] += too_dull + against_class
    return {state: cost - min(costs.values()) for state, cost in costs.items()}


def _state_costs_in_theme(face: Face, state: str | None) -> _Costs:
    """Return the cost of each state for a face that a theme assigns to `state`, or to none if that is `None`.

    The face is then either that state or, at a higher cost, black. The theme's state is dropped if the hue rules it
    out, since no theme makes a plain green mean yellow, or the reverse.
    """
    costs = _state_costs(face)
    if state is None:
        return costs
    as_black = {"b": costs["b"] + _THEME_MISMATCH_COST}
    return as_black if costs[state] > _MAX_COST + _CLASS_MISMATCH_COST else as_black | {state: 0}


def _candidate_meanings(faces: Iterable[Face], themes: ThemeHints) -> Iterator[tuple[float, Meaning]]:
    """Yield each plausible meaning of the faces with its cost, or nothing if there are too many colours.

    If the user chose a theme, only that theme is tried. Otherwise the known themes compete with the meanings that hue
    alone suggests.
    """
    groups: dict[Face, list[Face]] = {}
    for face in sorted(set(faces)):
        similar = (
            first for first in groups if first[1] == face[1] and distance(first[0], face[0]) < _SAME_COLOUR_DISTANCE
        )
        groups.setdefault(next(similar, face), []).append(face)
    if len(groups) > _MAX_COLOURS:
        return
    saturated = {colour for colour, hint in groups if not (hint.islower() or shade_of(colour).is_dull)}

    def meanings_given(states: Mapping[Colour, str]) -> Iterator[tuple[float, Meaning]]:
        """Return the meanings and their costs, given the states that a theme assigns to colours."""
        given = {face: None if face[1].islower() else states.get(face[0]) for face in groups}
        return _combine_states(groups, [_state_costs_in_theme(face, state) for face, state in given.items()])

    if themes.chosen != ANY_THEME:
        yield from meanings_given({colour: state_in_theme(themes.chosen, colour) for colour in saturated})
        return
    matches = list(themes.matches(saturated))
    certain = [states for states, is_certain in matches if is_certain]
    by_hue = list(meanings_given({}))
    for states in certain or [states for states, _ in matches]:
        yield from meanings_given(states)
    # A possible theme is as likely as the best meaning by hue. A certain theme outranks every meaning by hue.
    best_hue_cost = min((cost for cost, _ in by_hue), default=0) if matches else 0
    for cost, meaning in by_hue:
        yield cost + _THEME_MISMATCH_COST if certain else cost - best_hue_cost, meaning


def _combine_states(groups: Mapping[Face, list[Face]], costs: list[_Costs]) -> Iterator[tuple[float, Meaning]]:
    """Yield each way to assign one state to every group of similar faces, with its total cost, unless that is too high.

    Two unrelated colours may share a state only if both are labelled so, or, at an extra cost, if the state is black.
    """
    costs = [{state: cost for state, cost in one.items() if cost <= _MAX_COST + _MIN_LEAD} for one in costs]
    for states in product(*costs):
        cost = sum(choices[state] for choices, state in zip(costs, states, strict=True))
        for (one, state), (other, other_state) in combinations(zip(groups, states, strict=True), 2):
            labelled = one[1].islower() and other[1].islower()
            if state == other_state and not (labelled or shade_of(one[0]).is_a_shade_of(shade_of(other[0]))):
                cost += _SECOND_BLACK_COST if state == "b" else math.inf
        # Most tiles of most games are black, so a dull colour is more likely black than a pale yellow.
        has_dull_colour = any(not hint and shade_of(colour).chroma < 0.05 for colour, hint in groups)
        if has_dull_colour and "b" not in states:
            cost += _NO_BLACK_COST
        if cost <= _MAX_COST + _MIN_LEAD:
            yield cost, {face: state for group, state in zip(groups.values(), states, strict=True) for face in group}


def choose_meaning(
    faces: Iterable[Face],
    reading: Callable[[Meaning], Reading | None],
    fits: Callable[[History], bool],
    themes: ThemeHints,
) -> tuple[Reading, Meaning] | Unreadable | None:
    """Choose the one meaning of the colours that can be trusted, and return the boards' reading with that meaning.

    `reading` returns the boards under a meaning, or `None` if they would be between two states, as when a row is half
    revealed. `fits` says whether rows leave a legal word on every board.

    Return `Unreadable` if no meaning is plausible, if none leaves a legal word, or if two are nearly as likely. Return
    `None` if the boards are between two states under every plausible meaning.
    """
    ranked = sorted(_candidate_meanings(faces, themes), key=lambda pair: pair[0])
    if not ranked or ranked[0][0] > _MAX_COST:
        if themes.chosen != ANY_THEME:
            return Unreadable(f"the tiles' colours are not those of --theme {themes.chosen}")
        return Unreadable("the tiles' colours are too many, or disagree with their labels")
    best: tuple[float, Reading, Meaning] | None = None
    has_reading = False
    for cost, meaning in ranked:
        if cost > (best[0] + _MIN_LEAD if best else _MAX_COST):
            break
        candidate = reading(meaning)
        has_reading |= candidate is not None
        if candidate and fits(candidate.history):
            if best and best[1].history != candidate.history:
                return Unreadable(
                    "the tiles' colours can be read in more than one way: "
                    f"{_describe_difference(best[2], meaning)}, or {_describe_difference(meaning, best[2])}"
                )
            best = best or (cost, candidate, meaning)
    if best is None:
        return Unreadable(NO_WORD_FITS) if has_reading else None
    return best[1], best[2]


def _describe_difference(meaning: Meaning, rival: Meaning) -> str:
    """Describe where `meaning` differs from `rival`, as in "amber as green", with any --theme that selects it."""
    differing = {colour: state for (colour, hint), state in meaning.items() if state != rival[colour, hint]}
    phrases = sorted({f"{shade_of(colour).name} as {_STATE_NAMES[state]}" for colour, state in differing.items()})
    for name in theme_names():
        if all(
            not shade_of(colour).is_dull and state_in_theme(name, colour) == state
            for colour, state in differing.items()
        ):
            return f"{' and '.join(phrases)} (--theme {name})"
    return " and ".join(phrases)
