"""The events that a run or a request reports. The terminal, the store, the recording and programs listen to them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Generic, TypeVar

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot
from autordle.configs.rules import Rules
from autordle.solvers.forecast import Forecast
from autordle.solvers.loop import Game
from autordle.solvers.reason import Detail
from autordle.solvers.search.progress import compiling_told_to

_Value = TypeVar("_Value")


class _OnDemand(Generic[_Value]):
    """A field that may be given as a function, which is called only if the field is read."""

    def __init__(self, default: _Value) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, event: object, value: _Value | Callable[[], _Value]) -> None:
        vars(event)[self._name] = value

    def __get__(self, event: object, owner: type | None = None) -> _Value:
        if event is None:
            return self._default
        if callable(given := vars(event)[self._name]):
            vars(event)[self._name] = given()
        value: _Value = vars(event)[self._name]
        return value


class _Explained:
    """An event whose reason is worked out when it is first read, so that a run which shows no reasons stays quick."""

    def __getstate__(self) -> dict[str, object]:
        """Work out the reason now, since a function cannot be pickled."""
        return {name: getattr(self, name) for name in vars(self)}


@dataclass(frozen=True)
class Planned:
    """A run begins."""

    games: int
    skipped: int
    """The number of requested days that are skipped because their answers are not known."""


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
    """`words_left` and `likeliest` mean the same as in `Turn`."""


@dataclass(frozen=True)
class Chose(_Explained):
    """The solver has picked its next word. The page may yet refuse it."""

    guess: str
    strategy: str
    why: _OnDemand[str] = _OnDemand("")
    is_advice: bool = False
    """The word is only a suggestion, because a person is playing."""
    detail: _OnDemand[Detail | None] = _OnDemand(None)
    """The figures behind `why`, if the strategy has any."""


@dataclass(frozen=True)
class Changed:
    """The boards have changed, or it has become clear which puzzle they are."""

    slot: Slot
    outcome: Outcome


@dataclass(frozen=True)
class Turn(_Explained):
    """A row has been played."""

    number: int
    guess: str
    colours: tuple[str | None, ...]
    """The row's colours on each board, or `None` where a board shows nothing."""
    words_left: list[int | None]
    """The number of likely words on each board: 0 if it is solved, and `None` if it is hidden."""
    game: Game = field(repr=False)
    likeliest: list[list[tuple[str, float]]] = field(repr=False)
    """The first few of those words, by board, with their chances."""
    strategy: str = ""
    why: _OnDemand[str] = _OnDemand("")
    detail: _OnDemand[Detail | None] = _OnDemand(None)
    """`strategy`, `why` and `detail` are empty unless the solver chose this word."""
    forecast: _OnDemand[Forecast | None] = _OnDemand(None)
    """How many words the guess was expected to leave. It is `None` if no listed word fitted the rows before it."""


@dataclass(frozen=True)
class Looked:
    """The bot has looked at its page, or pressed a key there. This happens many times a second."""

    screenshot: Callable[[], bytes]
    draw_panel: Callable[[Mapping[str, object]], None]


@dataclass(frozen=True)
class Ended:
    """The game on a page is over and stored. The page may stay in view for a while before `Finished` follows."""

    outcome: Outcome


@dataclass(frozen=True)
class Finished:
    """A game is over, or was found to be stored as finished."""

    outcome: Outcome
    profile: str = ""
    """The browser profile that the game was played in. It is empty for a throwaway profile."""


@dataclass(frozen=True)
class Failed:
    """A game could not be played. `evidence` is the folder in which its page was saved, if any."""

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
    """Says what the bot is working on now. An empty text means that the work has ended."""

    text: str = ""


@dataclass(frozen=True)
class Progress:
    """Says how many steps of a long task are done."""

    task: str
    done: int
    total: int


Event = (
    Planned | Begun | Opened | Chose | Changed | Turn | Looked | Ended | Finished | Failed | Notice | Busy | Progress
)
Listener = Callable[[Event], object]


@contextmanager
def busy(tell: Listener, text: str) -> Iterator[None]:
    """Report `text` as the current work for the length of a block, and each step of any compiling within it."""
    tell(Busy(text))
    try:
        with compiling_told_to(lambda step: tell(Busy(step or text))):
            yield
    finally:
        tell(Busy())
