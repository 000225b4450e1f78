"""Models of what the page scripts return. A page cannot be trusted, so its data is validated here."""

from typing import Annotated

from pydantic import BaseModel, Field

from autordle.bot.vision.shades import Colour

EncodedRow = Annotated[str, Field(pattern=r"^([a-z][gybtp]|  ){5}$")]
"""A row of five tiles, each written as its letter and its state, or as two spaces if it is empty.

The state is g, y or b for a colour, t for a letter that is only typed, or p ("plain") for one that may be either black
or typed.
"""
Cell = tuple[Annotated[str, Field(pattern="^[a-z ]$")], Annotated[str, Field(pattern="^[gybtGYBT]?$")], Colour]
"""A tile's letter, its hint and its colour. The hint is the state that the markup gives the tile, if any.

A hint is in lower case if a label states it, and in upper case if it is only suggested, as by a class name.
"""


class Look(BaseModel):
    """A snapshot of the page: its boards, its message, and any overlays."""

    address: str = ""
    """The page's address. It is empty if the game is in a frame."""
    loaded_at: float = 0
    """When the page was loaded, by the browser's clock."""
    layout: str | None = None
    """The name of the layout that matched, if any."""
    boards: list[list[EncodedRow]] = []
    """The rows of each board, as the layout read them."""
    miscoloured: bool = False
    """Whether a tile that the layout reads as black or typed is drawn in colour, as when a selector is out of date."""
    doubtful: bool = False
    """Whether the layout may have matched a sample board, such as one with a second copy or without a keyboard."""
    grids: list[list[list[Cell]]] = []
    """The boards as found without a layout, for the visual reader. Each is a list of rows of cells."""
    draft: Annotated[str, Field(pattern="^[a-z?]*$")] | None = None
    """The typed letters, if the page shows them apart from the boards, as in a text box."""
    pictured: bool = False
    """Whether the boards are being read from screenshots."""
    busy: bool = False
    """Whether the layout's `busy` selector matches, which means that the page would drop keys."""
    moving: bool = False
    """Whether a tile is still animating."""
    finished: bool = False
    """Whether the layout's `finished` selector matches, which means that the game is over."""
    saving: bool = False
    """Whether the page has called its server during the game, but has completed no call since the last Enter."""
    unproven: bool = False
    """Whether the page shows what may be a sample board. The watcher sets this, and leaves such boards out."""
    message: str = ""
    """The page's message to the player, such as "Not in word list"."""
    seen: list[str] = []
    """The names of the known overlays that are in the way. An overlay is known if the site's config describes it."""
    offered: list[str] = []
    """The names of the known overlays whose control is showing and may be clicked."""
    covered: bool = False
    """Whether any overlay, known or not, lies over the boards."""
    inert: bool = False
    """Whether the game is inside an element with the `inert` attribute, as it may be behind a dialog."""

    @property
    def shows_game(self) -> bool:
        return bool(self.boards or self.grids or self.pictured or self.draft is not None)


class Geometry(BaseModel):
    """Where typed letters appeared in the markup. `asked.js` measures this, and later finds the boards by it."""

    boards: int
    """The number of boards on which the letters appeared."""
    pitch: float = 0
    """The distance in pixels from one tile to the next, or 0 if the letters appeared apart from the boards."""
    seam: int = 0
    """The depth in the DOM of the common ancestor of two boards that are stacked vertically, or 0 if none are."""
    x: float = 0
    y: float = 0
    """With `x`, the position on the page of the first typed letter."""
    ink: str = ""
    """The CSS colour and opacity of a typed letter."""
    grows: bool = False
    """Whether the page adds rows one at a time."""
    line: list[int] | None = None
    """The child indexes that lead from the body to the element that shows the draft, if that is not on a board."""
    label: str = ""
    """The letters that this element shows before the draft, such as "yourguess"."""


class PageSummary(BaseModel):
    """What a page shows besides its tiles. It is used to choose a way to type, and to explain a failure."""

    canvas: bool = False
    """Whether the page has a large canvas."""
    frames: list[str] = []
    """The hosts of the page's large frames."""
    keyboard: bool = False
    """Whether the page has an on-screen keyboard."""
    box: bool = False
    """Whether the page has a text box for guesses."""
    language: str | None = None
    """The page's language code or a phrase such as "with the letters ñ", or `None` if the page seems English."""
    markup: str | None = None
    """A selector for a tile and its parent, for bug reports."""
    focus_thief: str | None = None
    """A description of the dialog, frame or text field that has taken the focus from the game, if any."""


class Dismissal(BaseModel):
    """The result of one attempt to leave an unknown overlay."""

    clicked: str | None = None
    """The label of the control that was clicked, if any."""
    overlay: bool = False
    """Whether an overlay was found."""
    offers_choice: bool = False
    """Whether the overlay offers several answers, none of which is known to decline."""
    must_consent: bool = False
    """Whether the overlay is a consent dialog that blocks the game and offers no way to refuse."""
    refusing: bool = False
    """Whether the bot is partway through a consent dialog, so that Escape would undo its progress."""

    @property
    def found_nothing_to_click(self) -> bool:
        return self.overlay and not self.clicked
