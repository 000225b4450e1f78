"""What a run is asked to play."""

from dataclasses import dataclass
from pathlib import Path

from autordle.bot.core.options import SolverOptions, Where


@dataclass(frozen=True)
class PastDays:
    """The days of a replay: those of `when`, or else all of the file's."""

    when: str | None = None
    puzzles: Path | None = None
    prefilled: Path | None = None


@dataclass(frozen=True)
class Request:
    games: tuple[str, ...] = ()
    """With none, those of the config."""
    mode: str | None = None
    where: Where = Where()
    solver: SolverOptions = SolverOptions()
    answers: tuple[str, ...] | None = None
    count: int = 1
    notifies: bool = True
    past_days: PastDays | None = None
    """Without them, today's puzzles are played."""
