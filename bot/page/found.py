"""What has been found out about a page that no layout describes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from autordle.bot.page.look import Geometry

if TYPE_CHECKING:  # These modules are slow to import, and most runs take no screenshot.
    from autordle.bot.vision.glyphs import Glyph
    from autordle.bot.vision.places import FoundBoards


@dataclass(frozen=True)
class Pictured:
    """The boards as typing showed them in screenshots."""

    boards: "FoundBoards"
    words: Sequence[str]
    """The words of the rows that are played already."""
    glyphs: "dict[str, Glyph]"
    """How each letter looks, as far as that is known."""

    @property
    def shape(self) -> tuple[int, int]:
        """The number of boards, and of rows on each. The rows are 0 if they appear one at a time."""
        return len(self.boards.places), self.boards.rows


@dataclass(frozen=True)
class Found:
    """The result of the search for the boards. It stays empty on a page that a layout fits beyond doubt."""

    geometry: Geometry | None = None
    """Where typed letters appeared in the markup."""
    in_box: bool = False
    """The game takes its guesses in a text box."""
    pictured: Pictured | None = None
    """Where typed letters appeared in screenshots."""
    needs_proof: bool = False
    """No letters have been seen to land on a board, so what looks like one may be a sample."""
    any_spelling: bool = False
    """The game's answer is in none of our lists."""

    @property
    def takes_letters(self) -> bool:
        """Whether some place is known that takes letters: the boards, a text box or a line apart from the boards."""
        return bool(self.geometry or self.in_box or self.pictured)

    @property
    def has_located_boards(self) -> bool:
        return bool(self.pictured or (self.geometry and self.geometry.pitch))
