"""What has been learnt about a page that no layout describes. It outlasts a reload."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING

from autordle.bot.page.look import Geometry

if TYPE_CHECKING:
    from autordle.bot.page.readers.pixels import PixelReader


class Way(Enum):
    """How letters get into the game."""

    KEYS = "key events"
    SCREEN = "the on-screen keys"
    BOX = "the text box"


@dataclass
class Knowledge:
    unnamed: bool = False
    """Nobody has said which game it is."""
    has_more_words: bool = False
    """Its answer is in none of our lists, so any spelling may fit."""
    way: Way = Way.KEYS
    geometry: Geometry | None = None
    pixels: "PixelReader | None" = None
    """Set once the boards are being read from screenshots."""
    tried: list[str] = field(default_factory=list)
    """The ways of finding the boards that came to nothing."""
    searched: bool = False
    """Every way has been tried, or one has worked."""
    typing: str | None = None
    """The word that is being typed, until Enter is pressed."""
    entered: str | None = None
    """The last word that Enter was pressed on."""
    stored: Sequence[Sequence[str]] = ()
    """The guesses of the stored games that this page may still be showing."""

    @property
    def found_boards(self) -> bool:
        return bool(self.geometry or self.pixels or self.way is Way.BOX)
