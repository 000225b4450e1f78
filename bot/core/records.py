"""The records that the database holds, as plain values: stored games, and people's imported results."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import ORIGINS, Origin, Source, trust_in
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game

ME = "me"
"""The user's name as a player. It owns the results that have no sender, and the games that are told to `assist`."""


@dataclass(frozen=True)
class Marks:
    """What is stored beside a person's game or result. A moment is a number that only says what came first."""

    ended_at: int | None = None
    """The moment at which it was first stored as finished."""
    assisted: bool | None = None
    """The user's own word on whether it had advice, which overrules the stored advice."""
    removed: int = 0
    """The moment at which the user removed it, or 0."""


@dataclass(frozen=True)
class GivenAdvice:
    """The rows on which `assist` advised the user, the day that they were taken for, and the moment."""

    day: date
    game: Game
    given_at: int


@dataclass(frozen=True)
class StoredGame:
    """A game from the database. `place`, `given_answers` and `origin` mean the same as in `Slot`."""

    id: int
    source: str
    outcome: Outcome
    finished: bool
    profile: str | None
    """The browser profile. It is `None` for a game from format 1, which counts for every profile."""
    place: str
    given_answers: tuple[str, ...]
    origin: Origin | None
    marks: Marks = Marks()

    @property
    def puzzle_day(self) -> date | None:
        """The day whose real puzzle this game is, or `None` for a practice game, which only has a day of play."""
        is_elsewhere = self.source == Source.ASSIST and self.place
        return self.outcome.day if self.source in ORIGINS and not is_elsewhere else None

    @property
    def trust(self) -> Origin:
        return trust_in(self.source, self.origin)

    @property
    def is_by_a_person(self) -> bool:
        return self.source == Source.ASSIST or self.outcome.player == "person"

    def as_json(self) -> dict[str, object]:
        outcome = self.outcome
        who = {"profile": self.profile, "player": outcome.player}
        return {"id": self.id, "source": self.source, "finished": self.finished, **outcome.as_json(), **who}


@dataclass(frozen=True)
class PlayerResult:
    """One player's result on one day's puzzle, as a share text or a stored game gives it."""

    player: str
    """The name that the result came under, which may since have been merged with another."""
    rules: Rules
    day: date
    solved_at: tuple[int | None, ...]
    """The turn on which each board was solved, or `None` for a board that was missed.

    A result from a sheet has only one entry, which is that of its last board.
    """
    hard: bool = False
    grids: tuple[tuple[str, ...], ...] = ()
    """The colours of each board's rows, if the share text had them."""
    guesses: tuple[str, ...] = ()
    """The words that were played. An imported result has them once `review` has attached them."""
    marks: Marks = Marks()
    id: int | None = None
    """The id of an imported result, once it is stored."""
    stored: StoredGame | None = None
    """The game that this is the result of, unless it was imported."""
    finished: bool = True
    hearsay: int = 0
    """It is 0 for a share text, and more for a bare score in talk or in a bot's summary. The lowest counts."""

    @property
    def turns(self) -> int:
        return turns_of(self.rules, self.solved_at)

    def agrees_with(self, other: "PlayerResult") -> bool:
        """Return whether this can be the same game as `other` or, if it is unfinished, the start of it."""
        if len(self.solved_at) != len(other.solved_at):
            return self.turns == other.turns if self.finished else len(self.guesses) < other.turns
        rows = (pair for grids in zip(self.grids, other.grids, strict=False) for pair in zip(*grids, strict=False))
        played = len(self.guesses) if not self.finished else self.rules.guesses
        so_far = tuple(turn if turn and turn <= played else None for turn in other.solved_at)
        return self.solved_at == so_far and all(own == others for own, others in rows)


def turns_of(rules: Rules, solved_at: Sequence[int | None]) -> int:
    """Return the number of guesses that a game counts for. A loss counts as the limit plus one."""
    return max(turn or rules.guesses + 1 for turn in solved_at)
