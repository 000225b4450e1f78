"""What a run is asked to play."""

from dataclasses import dataclass
from pathlib import Path

from autordle.bot.core.options import SolverOptions, Where


@dataclass(frozen=True)
class PastDays:
    """The days of a replay: those that `when` names, or else all the days in the file `puzzles`."""

    when: str | None = None
    puzzles: Path | None = None
    prefilled: Path | None = None
    in_browser: bool = False
    """The user has asked for a browser, so days with known answers are played in one, however many they are."""
    is_watched: bool = False
    """The user has asked to see the games, so they are not hurried, however many they are."""


@dataclass(frozen=True)
class Request:
    """The games that a run is to play, where, and with which solver."""

    games: tuple[str, ...] = ()
    """If no game is named, the config's games are played."""
    mode: str | None = None
    where: Where = Where()
    solver: SolverOptions = SolverOptions()
    answers: tuple[str, ...] | None = None
    count: int = 1
    notifies: bool = True
    past_days: PastDays | None = None
    """If this is `None`, today's puzzles are played."""
    sends_later: bool = False
    """The notification is only queued, for the next run to send."""
