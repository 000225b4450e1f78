"""The states that a page can be in. Every look at it gives exactly one."""

from dataclasses import dataclass

from autordle.bot.vision.palette import Unreadable
from autordle.solvers.history import History


@dataclass(frozen=True)
class Ready:
    """The boards can be read, and the page should take keys."""

    history: History
    draft: str = ""
    """The letters in the active row, with a space for any hole between them."""
    refusal: str = ""
    """The page's reason for refusing a word."""
    maybe_played: bool = False
    """The draft may be a played row that is black all over, on a page where black looks like typed."""

    def differs_from(self, other: "Ready | None") -> bool:
        return other is None or (self.history, self.draft) != (other.history, other.draft)


@dataclass(frozen=True)
class Loading:
    """No board is there, or not yet."""


@dataclass(frozen=True)
class Wall:
    """A bot check, a login or a paywall, which only a person may pass."""

    kind: str


@dataclass(frozen=True)
class Covered:
    """An overlay is in the way."""

    name: str | None = None
    """That of its rule, if it has one."""
    beneath: Ready | None = None


@dataclass(frozen=True)
class Revealing:
    """Tiles are changing, so keys would be dropped."""

    beneath: Ready | None = None


@dataclass(frozen=True)
class AnotherGame:
    """The boards are not those of the game being played: the route has changed, or the rows do not continue it."""


State = Loading | Wall | Covered | Revealing | AnotherGame | Ready | Unreadable


def boards_in(state: State) -> Ready | None:
    """What the boards say. That can be plain under an overlay, or while a last tile comes to rest."""
    if isinstance(state, Covered | Revealing):
        return state.beneath
    return state if isinstance(state, Ready) else None
