"""The facts from which a remedy decides whether it applies: the latest look, and how long ago things changed."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from autordle.bot.page.driver import Clock
from autordle.bot.page.keyboard import TRIES_OF_EVERY_WAY
from autordle.bot.page.look import Look
from autordle.bot.page.state import Loading, Ready, Revealing, State
from autordle.configs.rules import Rules
from autordle.solvers.history import History

STALLED_AFTER = 1.5
"""The game counts as stalled after this many seconds without progress."""
RESUME_SECONDS = 2.5
"""How long a page gets to redraw a game. A resumed Wordle shows its old rows as merely typed for up to 2.3 s."""
FROZEN_SECONDS = 5.0
"""A reveal counts as frozen once the page has not changed for this long."""


class Need(Enum):
    """What a wait needs from the page. This decides which remedies may be applied during the wait."""

    NOTHING = auto()
    """No remedy is applied, because the user is playing or the bot has opened a dialog on purpose."""
    NO_KNOWN_OVERLAYS = auto()
    """Known overlays are closed, and nothing else is done."""
    BOARDS = auto()
    """The boards must be readable. Any remedy may be applied."""
    KEYS = auto()
    """The page must also accept keys, so an overlay is closed even if the boards can be read under it."""


class Ages(NamedTuple):
    """The current time, and the seconds since each of four events last happened."""

    now: float
    page: float
    """The seconds since the page was loaded."""
    state: float
    """The seconds since the page entered its current kind of state."""
    look: float
    """The seconds since a look last differed from the one before."""
    progress: float
    """The seconds since the state was last `Ready` or `Revealing`, or an obstacle was cleared."""


class Timeline:
    """Records when each of the events in `Ages` last happened."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._times: dict[str, float] = {}
        self._kind: type[State] = Loading
        self._look = Look()

    def restart(self) -> None:
        self.mark("page", "state", "look", "progress")

    def mark(self, *moments: Literal["page", "state", "look", "progress"]) -> None:
        """Record that these events happened just now."""
        self._times |= dict.fromkeys(moments, self._clock.now())

    def notice(self, state: State, look: Look) -> None:
        """Record the events that a new look shows."""
        if type(state) is not self._kind:
            self.mark("state")
        if look != self._look:
            self.mark("look")
        if isinstance(state, Ready | Revealing):
            self.mark("progress")
        self._kind, self._look = type(state), look

    def ages(self) -> Ages:
        now = self._clock.now()
        return Ages(now, **{moment: now - then for moment, then in self._times.items()})


@dataclass(frozen=True)
class Situation:
    """What the remedies are told when a look does not show the state that the table is waiting for."""

    state: State
    look: Look
    need: Need
    expired_timeout: float
    """The wait's timeout in seconds if it has expired, and otherwise 0."""
    rules: Rules
    history: History
    has_read: bool
    """Whether the boards have been read at least once."""
    by_eye: bool
    """Whether the boards are read by their appearance, and not by a layout."""
    is_unnamed: bool
    """Whether the user gave only an address, without saying which game it holds."""
    ignored_tries: int
    """The number of consecutive attempts to type that have had no effect."""
    ages: Ages

    @property
    def is_stalled(self) -> bool:
        return self.ages.progress > STALLED_AFTER

    @property
    def is_blocked(self) -> bool:
        """Whether the game has stalled, or has ignored the last two tries to type."""
        return self.is_stalled or self.ignored_tries >= 2

    @property
    def all_keys_ignored(self) -> bool:
        """Whether every way of typing has been ignored, although the boards are ready and nothing covers them."""
        return self.ignored_tries >= TRIES_OF_EVERY_WAY and isinstance(self.state, Ready) and not self.look.covered
