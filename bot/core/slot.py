"""Where a game came from, and which puzzle it is."""

from dataclasses import dataclass
from datetime import date
from enum import IntEnum, StrEnum

from autordle.configs.rules import Rules


class Source(StrEnum):
    """Where a game came from. Only dailies count in figures and weights."""

    DAILY = "daily"
    PRACTICE = "practice"
    ARCHIVE = "archive"
    """A replay on the official site."""
    REPLAY = "replay"
    LOCAL = "local"
    URL = "url"
    TERMINAL = "terminal"
    ASSIST = "assist"
    """The person's own game, played elsewhere and told to `assist`."""


class Origin(IntEnum):
    """Where a puzzle's answers came from. A higher value is trusted more."""

    TYPED = 1
    """Words that the user typed."""
    SHIFTED = 2
    """A site that was shown a past date. It avoids more words than it did then, so it may deal other answers."""
    FILE = 3
    """A user's dated file."""
    OFFICIAL = 4


REPLAYS = Source.ARCHIVE, Source.REPLAY
ORIGINS: dict[Source, Origin] = {
    Source.ASSIST: Origin.TYPED,
    Source.REPLAY: Origin.FILE,
    Source.ARCHIVE: Origin.OFFICIAL,
    Source.DAILY: Origin.OFFICIAL,
}
"""The sources whose games can be the puzzle of their day, and how far each is trusted at most."""


def trust_in(source: str, origin: Origin | None) -> Origin:
    """Return how far a game's answers are trusted. Replaying them never makes them more trusted than they were."""
    most = next((limit for one, limit in ORIGINS.items() if one == source), Origin.TYPED)
    return min(most, origin or most)


@dataclass(frozen=True)
class TakenDay:
    """The day whose puzzle a game is taken for. The default is a practice game, which has none."""

    day: date | None = None
    is_assumed: bool = False
    """Nothing names the day, so it is only the day on which the game was entered."""
    is_contradicted: bool = False
    """The game does not fit that day's known answers, so it is practice after all."""

    @property
    def puzzle_day(self) -> date | None:
        return None if self.is_contradicted else self.day


def replay_place(solver: str, puzzle: str) -> str:
    """Return the `place` of a replay, from one word that identifies its solver and one that identifies its puzzle."""
    return f"replay {solver} {puzzle}"


def solver_in(place: str) -> str | None:
    """Return the word that identifies the solver in a `replay_place`, or `None` for a place from before format 8."""
    return words[1] if len(words := place.split()) == 3 else None


@dataclass(frozen=True)
class Slot:
    """Identifies the puzzle that a game is stored under."""

    rules: Rules
    source: Source
    day: date | None = None
    place: str = ""
    """Tells apart the games of one day and source, such as those at two addresses."""
    profile: str = ""
    """The browser profile, and so the account, that the game is played in. It is empty for a throwaway profile."""
    given_answers: tuple[str, ...] = ()
    """The answers, if we gave them to the practice page or the referee."""
    origin: Origin | None = None
    """Where the answers came from, if they were given or the page was shown a past date."""

    @property
    def columns(self) -> tuple[str, str, str, str | None, str, str]:
        """The values of the database columns that identify the slot."""
        day = str(self.day) if self.day else None
        return self.rules.game, self.rules.mode, self.source.value, day, self.place, self.profile
