"""How slowly a game is played on a page."""

from dataclasses import dataclass
from typing import Self

from autordle.configs.schema import Config


@dataclass(frozen=True)
class Pace:
    """The pauses in a game, in seconds."""

    after_key: float = 0
    before_word: float = 0
    at_the_end: float = 0

    @classmethod
    def of(cls, config: Config, *, is_watched: bool) -> Self:
        """Return the config's pace or, by default, one that a person who watches can follow.

        They are given time to see the result at any pace but full speed.
        """
        pace = config.browser.pace
        if not is_watched or pace == 0:
            return cls(pace or 0)
        return cls(0.08, 1, 4) if pace is None else cls(pace, 0, 4)
