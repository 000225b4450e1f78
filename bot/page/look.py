"""What one look at a page returns. A page is not trusted, so its shape is checked here."""

from typing import Annotated

from pydantic import BaseModel, Field

from autordle.bot.vision.shades import Colour

EncodedRow = Annotated[str, Field(pattern=r"^([a-z][gybtp]|  ){5}$")]
"""Five tiles of two characters: the letter, then g, y or b, t if only typed, or p if that cannot be told."""
Cell = tuple[Annotated[str, Field(pattern="^[a-z ]$")], Annotated[str, Field(pattern="^[gybtGYBT]?$")], Colour]
"""A letter, the state that its labels give (in capitals if only its class does), and its colour."""


class Look(BaseModel):
    address: str = ""
    """The page's address. It is empty where the game is in a frame."""
    loaded_at: float = 0
    """When the page was loaded, by the browser's clock."""
    layout: str | None = None
    boards: list[list[EncodedRow]] = []
    miscoloured: bool = False
    """The layout calls a tile black or typed that is drawn green or yellow."""
    doubtful: bool = False
    """What has the layout's markup may be a sample: there is a second copy, or it has no keyboard."""
    grids: list[list[list[Cell]]] = []
    """For the visual reader: boards of rows of cells."""
    draft: Annotated[str, Field(pattern="^[a-z?]*$")] | None = None
    """What has been typed, where that shows apart from the boards."""
    pictured: bool = False
    """The boards are being read from screenshots."""
    busy: bool = False
    moving: bool = False
    """A tile is still animating."""
    finished: bool = False
    saving: bool = False
    """The page calls its server during a game, and has completed no such call since the last Enter."""
    unproven: bool = False
    """The page shows what may be a sample board. The watcher sets this, and leaves such boards out."""
    message: str = ""
    seen: list[str] = []
    """The known overlays that are in the way."""
    offered: list[str] = []
    """The known overlays whose control is showing."""
    covered: bool = False
    """Something floats over the boards."""
    inert: bool = False

    @property
    def shows_game(self) -> bool:
        return bool(self.boards or self.grids or self.pictured or self.draft is not None)


class Geometry(BaseModel):
    """Where typed letters appeared. `asked.js` makes it, and finds the boards by it."""

    boards: int
    pitch: float = 0
    """From one tile to the next."""
    seam: int = 0
    """How deep in the markup two boards that stand on one another part."""
    x: float = 0
    y: float = 0
    ink: str = ""
    """How a typed letter is drawn."""
    grows: bool = False
    """Rows appear one at a time."""
    line: list[int] | None = None
    """The way to the element that shows the draft, if that is apart from the boards."""
    label: str = ""


class PageSummary(BaseModel):
    """What a page shows besides its tiles."""

    canvas: bool = False
    frames: list[str] = []
    """The hosts of its large frames."""
    keyboard: bool = False
    box: bool = False
    """It has a text box for guesses."""
    language: str | None = None
    """Unless it seems to be English."""
    markup: str | None = None
    """A tile and its parent, as selectors."""
    focus_thief: str | None = None
    """What has the focus, in words, if it is not the game."""


class Dismissal(BaseModel):
    """What came of a try to leave an unknown overlay."""

    clicked: str | None = None
    overlay: bool = False
    """Something stood in the middle of the page."""
    offers_choice: bool = False
    """It offers a choice, and no side of that choice is known to refuse."""
    must_consent: bool = False
    """It is a consent wall that offers no way to refuse."""
    refusing: bool = False
    """A consent dialog is being worked through, and Escape would undo that."""

    @property
    def left_an_overlay_standing(self) -> bool:
        return self.overlay and not self.clicked
