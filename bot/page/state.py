"""The states that a page can be in. Each look at the page gives exactly one of them."""

from dataclasses import dataclass

from autordle.bot.vision.palette import Unreadable
from autordle.solvers.history import History


@dataclass(frozen=True)
class Ready:
    """The boards can be read, and the page should accept keys."""

    history: History
    draft: str = ""
    """The letters typed in the active row, with a space for each empty tile between them."""
    refusal: str = ""
    """The page's reason for refusing a word, if it shows one."""
    maybe_played: bool = False
    """Whether the draft may really be a played, all-black row, on a page where black and typed tiles look alike."""

    def differs_from(self, other: "Ready | None") -> bool:
        """Return whether `other` is missing, or has a different history or draft."""
        return other is None or (self.history, self.draft) != (other.history, other.draft)


@dataclass(frozen=True)
class Loading:
    """The page shows no board, perhaps because it is still loading."""


@dataclass(frozen=True)
class Wall:
    """The page shows a barrier that the bot must not pass by itself, such as a bot check, a login or a paywall."""

    kind: str


@dataclass(frozen=True)
class Covered:
    """An overlay is in the way."""

    name: str | None = None
    """The overlay's name in the site's config, or `None` if it is unknown."""
    beneath: Ready | None = None
    """The boards, if they can be read under the overlay."""


@dataclass(frozen=True)
class Revealing:
    """The tiles are changing, so the page would drop keys."""

    beneath: Ready | None = None
    """The boards, if they can be read already."""


@dataclass(frozen=True)
class AnotherGame:
    """The boards are not those of the game being played: the route has changed, or the rows do not continue it."""


State = Loading | Wall | Covered | Revealing | AnotherGame | Ready | Unreadable


def boards_in(state: State) -> Ready | None:
    """Return the boards of a state, if they could be read. That may be so even under an overlay or during a reveal."""
    if isinstance(state, Covered | Revealing):
        return state.beneath
    return state if isinstance(state, Ready) else None
