"""The bridge to the scripts that run in a page. What they return is checked here."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from autordle.bot.browser.tab import Tab
from autordle.bot.errors import PageError
from autordle.bot.sites.palette import Colour
from autordle.configs.errors import ConfigError

TileRow = Annotated[str, Field(pattern=r"^([a-z][gybtp]|  ){5}$")]
"""Five tiles of two characters: the letter, then g, y or b, t if only typed, or p if that cannot be told."""
Cell = tuple[Annotated[str, Field(pattern="^[a-z ]$")], Annotated[str, Field(pattern="^[gybtGYBT]?$")], Colour]
"""A letter, the state that its labels give (in capitals if only its class does), and its colour."""


class Snapshot(BaseModel):
    """One look at a page."""

    layout: str | None = None
    boards: list[list[TileRow]] = []
    busy: bool = False
    finished: bool = False
    message: str = ""
    seen: list[str] = []
    """The known overlays that are in the way."""
    clicked: str | None = None
    covered: bool = False
    inert: bool = False
    suspect: bool = False
    """The layout calls a tile black or typed that is drawn green or yellow."""
    grids: list[list[list[Cell]]] = []
    """From the visual reader: boards of rows of cells."""
    moving: bool = False
    """A tile is still animating."""

    @property
    def shows_game(self) -> bool:
        return bool(self.boards or self.grids)


_SCRIPTS = ("dom", "colour", "layout", "grids", "visual", "obstacles", "evidence", "commands")
# The scripts are sent once for each load of the page, and kept there.
_ENTRY = 'window[Symbol.for("autordle.call")]'
_CALL = f"return {_ENTRY} ? {_ENTRY}(...arguments) : {{absent: true}};"


@cache
def _installer() -> str:
    folder = files("autordle.bot.sites") / "scripts"
    source = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    return f"{_ENTRY} = (() => {{{source}}})(); {_CALL}"


class Page:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    def call(self, command: str, **arguments: object) -> Any:
        """Run one of the commands in `commands.js`. The result is `None` while the page is between loads."""
        result = self.tab.run(_CALL, command, arguments) or {}
        if "absent" in result:
            result = self.tab.run(_installer(), command, arguments) or {}
        if "badSelector" in result:
            raise ConfigError(f"The selector {result['badSelector']!r} is not valid CSS; correct it in the config.")
        return result.get("value")

    def look(self, **arguments: object) -> Snapshot:
        try:
            return Snapshot.model_validate(self.call("look", **arguments) or {})
        except ValidationError as error:
            raise PageError("The page gave a reading that makes no sense; check the address.") from error
