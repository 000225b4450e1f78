"""All that a remedy's test goes by: the last look, and how long things have been as they are."""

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
RESUME_SECONDS = 2.5
"""A resumed Wordle shows its old rows as merely typed for up to 2.3 s."""
FROZEN_SECONDS = 5.0
"""A reveal that stands still for this long has broken off."""


class Need(Enum):
    """What a wait is for, which decides how much is done about a page that does not oblige."""

    NOTHING = auto()
    """Only watch: a person is using the page, or a dialog of ours is open."""
    TIDINESS = auto()
    """Leave known overlays, and no more."""
    BOARDS = auto()
    KEYS = auto()


class Ages(NamedTuple):
    """The time, and the seconds since each of four things last happened."""

    now: float
    page: float
    """It was loaded."""
    state: float
    """It became another kind of state."""
    look: float
    """Anything on it changed."""
    progress: float
    """The game was seen to go on, or an obstacle went away."""


class Timeline:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._times: dict[str, float] = {}
        self._kind: type[State] = Loading
        self._look = Look()

    def restart(self) -> None:
        self.mark("page", "state", "look", "progress")

    def mark(self, *moments: Literal["page", "state", "look", "progress"]) -> None:
        self._times |= dict.fromkeys(moments, self._clock.now())

    def notice(self, state: State, look: Look) -> None:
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
    """A look that was not what the table is waiting for."""

    state: State
    look: Look
    need: Need
    overdue: float
    """The seconds that were allowed, once they are up; 0 until then."""
    rules: Rules
    history: History
    has_read: bool
    """The boards have been read at least once."""
    by_eye: bool
    is_unnamed: bool
    ignored_tries: int
    """Tries in a row to type that have had no effect."""
    ages: Ages

    @property
    def is_stalled(self) -> bool:
        return self.ages.progress > STALLED_AFTER

    @property
    def is_blocked(self) -> bool:
        """Whether the game has stalled, or has ignored the last two tries to type."""
        return self.is_stalled or self.ignored_tries >= 2

    @property
    def keys_are_useless(self) -> bool:
        """Every way of typing has been tried on boards that nothing covers."""
        return self.ignored_tries >= TRIES_OF_EVERY_WAY and isinstance(self.state, Ready) and not self.look.covered
