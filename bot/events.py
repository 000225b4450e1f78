"""A run is a stream of these. The terminal, the store and the recording listen; so can a program."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game


@dataclass(frozen=True)
class Planned:
    """A run begins."""

    games: int
    skipped: int
    """Days that were asked for, and whose answers are not known."""


@dataclass(frozen=True)
class Begun:
    """The run has come to its next game."""

    rules: Rules


@dataclass(frozen=True)
class Opened:
    """A game is about to be played. `game` has any rows that were there already."""

    game: Game
    day: date | None
    number: int | None
    words_left: list[int | None]
    likeliest: list[list[tuple[str, float]]]
    """These two are as in a `Turn`."""


@dataclass(frozen=True)
class Chose:
    """The solver has picked its next word. The page may yet refuse it."""

    guess: str
    strategy: str
    why: str
    is_advice: bool = False
    """A person is playing."""


@dataclass(frozen=True)
class Changed:
    """The boards have changed, or it has become clear which puzzle they are."""

    slot: Slot
    outcome: Outcome


@dataclass(frozen=True)
class Turn:
    """A row has been played."""

    number: int
    guess: str
    colours: tuple[str | None, ...]
    """By board; `None` where a board shows nothing."""
    words_left: list[int | None]
    """The likely words, by board: 0 if it is solved, `None` if it is hidden."""
    game: Game = field(repr=False)
    likeliest: list[list[tuple[str, float]]] = field(repr=False)
    """The first few of those words, by board, with their chances."""
    strategy: str = ""
    why: str = ""
    """Both are empty unless the solver chose this word."""


@dataclass(frozen=True)
class Looked:
    """The bot has looked at its page, or pressed a key there. It comes many times a second."""

    screenshot: Callable[[], bytes]
    draw_panel: Callable[[Mapping[str, object]], None]


@dataclass(frozen=True)
class Finished:
    outcome: Outcome
    profile: str = ""
    """The browser profile that it was played in; empty for a throwaway one."""


@dataclass(frozen=True)
class Failed:
    rules: Rules
    day: date | None
    error: Exception
    evidence: Path | None
    profile: str = ""


@dataclass(frozen=True)
class Notice:
    """Something that the person should know, or is asked to do."""

    text: str


@dataclass(frozen=True)
class Busy:
    """What the bot is doing now; with no text, nothing worth telling."""

    text: str = ""


@dataclass(frozen=True)
class Progress:
    task: str
    done: int
    total: int


Event = Planned | Begun | Opened | Chose | Changed | Turn | Looked | Finished | Failed | Notice | Busy | Progress
Listener = Callable[[Event], object]
