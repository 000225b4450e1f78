"""Matches tile colours against the games' known themes, to tell which colour stands for green and which for yellow."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from autordle.bot.vision.shades import Colour, distance, shade_of
from autordle.configs.rules import ANY_THEME, Theme, themes

_SAME_THEME_DISTANCE = 0.055
"""A green and a yellow match one of the game's themes if both are within this distance of its colours in Oklab."""
_SAME_HUE_DEGREES = 17
"""Two colours whose hues are this near to a theme's pair may be that theme, drawn lighter or darker."""


class ThemeHints(NamedTuple):
    """The hints about the theme that are known before any tile is read: the game, and the user's --theme."""

    game: str = ""
    chosen: str = ANY_THEME
    tolerance: float = 0.006
    """How far in Oklab a colour may be from what was drawn. The default suits a page, which is not compressed."""

    def matches(self, colours: Collection[Colour]) -> Iterator[tuple[dict[Colour, str], bool]]:
        """Yield a match for each known theme that could have drawn these saturated colours.

        A match holds the state of each colour in that theme, and whether the theme is certain. It is certain only if it
        belongs to this game and its colours are close.
        """
        for theme in themes():
            states = {colour: _state_by_hue(colour, [theme]) for colour in colours}
            pairs = [(colour, theme.colours[state]) for colour, state in states.items()]
            max_distance = max((distance(*pair) for pair in pairs), default=1.0)
            if len(set(states.values())) == 2:
                is_close = max_distance < _SAME_THEME_DISTANCE
                is_possible = is_close or all(_hue_difference(*pair) < _SAME_HUE_DEGREES for pair in pairs)
            else:  # A single colour must match more closely, as another game's yellow may be this game's green.
                is_close, is_possible = max_distance < 2 * self.tolerance, max_distance < self.tolerance
            if (is_certain := is_close and theme.game == self.game) or is_possible:
                yield states, is_certain


def state_in_theme(name: str, colour: Colour) -> str:
    """Return the state of a saturated colour in the themes called `name`, whichever game they belong to."""
    return _state_by_hue(colour, [theme for theme in themes() if theme.name == name])


def _state_by_hue(colour: Colour, candidates: list[Theme]) -> str:
    """Return the state of the theme colour whose hue is nearest to that of `colour`."""
    return min(
        (_hue_difference(colour, known), state) for theme in candidates for state, known in theme.colours.items()
    )[1]


def _hue_difference(one: Colour, other: Colour) -> float:
    return shade_of(one).degrees_from(shade_of(other).hue)
