"""What has been found out about a page that no layout describes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from autordle.bot.page.look import Geometry

if TYPE_CHECKING:
    from autordle.bot.page.readers.pixels import Pictured


@dataclass(frozen=True)
class Found:
    """On a page that a layout fits beyond doubt, nothing is looked for."""

    geometry: Geometry | None = None
    """Where typed letters appeared in the markup."""
    in_box: bool = False
    """The game takes its guesses in a text box."""
    pictured: "Pictured | None" = None
    """Where they appeared in screenshots."""
    is_unasked: bool = False
    """Letters may be typed to see where the boards are, and none have been yet."""
    any_spelling: bool = False
    """Its answer is in none of our lists."""

    @property
    def has_boards(self) -> bool:
        return bool(self.geometry or self.in_box or self.pictured)
