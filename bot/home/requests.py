"""The requests that `Home` takes. One whose fields contradict each other raises `InputError` when it is made.

A `when` names days as the command line does: a date, a month, a puzzle number or a range such as `A..B`.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from autordle.bot.core.options import SolverOptions
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game

if TYPE_CHECKING:
    from autordle.bot.inputs.share_text import Share


@dataclass(frozen=True)
class SavedGame:
    """Says how `advise` stored a game. Pass it with the next request, which then updates the same game."""

    id: int | None = None
    has_rows: bool = False
    advised: bool = False


@dataclass(frozen=True)
class AdviceRequest:
    """A person's game so far, and the help that they want. With no `suggestions` or `hint`, it is only stored."""

    game: Game
    solver: SolverOptions = SolverOptions()
    suggestions: int = 0
    """The number of guesses to suggest."""
    hint: int | None = None
    """The step of the hint to give, from 1 to 4."""
    was_asked_for: bool = False
    """The person asked for this hint by name, so it counts as advice even before the first row."""
    refused: frozenset[str] = frozenset()
    """The words that the site has rejected."""
    hard: bool = False
    """The page is in hard mode, whatever the solver's options say."""
    place: str = ""
    """Keeps a game on a practice page or another site apart from the day's puzzle, as `Where.place` does."""
    share: "Share | None" = None
    """The share text that gave the rows. Its title says which puzzle this is, in place of today's."""
    saved: SavedGame = SavedGame()


@dataclass(frozen=True)
class ReviewRequest:
    """Says which game or days to review. docs/review.md describes how the fields choose a game."""

    rules: Rules
    when: str = ""
    guesses: tuple[str, ...] = ()
    answers: tuple[str, ...] | None = None
    game_id: int | None = None
    shares: "tuple[Share, ...]" = ()
    """The results in a pasted text, which may be of any game."""
    player: str | None = None
    """The player whose imported results are meant, if that is not the user."""
    solver: SolverOptions = SolverOptions()

    def __post_init__(self) -> None:
        if self.game_id is not None and (self.answers is not None or self.shares):
            other = "a share text" if self.shares else "--answers"
            raise InputError(f"--id and {other} both give the answers", fix="drop one of them")
        if not self.guesses and self.answers is not None:
            raise InputError(
                "--answers needs the guesses too", fix="give them in order, or drop it to grade a stored game"
            )


@dataclass(frozen=True)
class StandingsRequest:
    """`game`, `when` and `mode` narrow the standings, if they are given."""

    game: str | None = None
    when: str | None = None
    mode: str | None = None
    puzzles: Path | None = None
    """A file of answers for days that the bot did not play. Its answers are stored."""
    fetch: bool = False
    """Fetch any past Wordle answers that the standings lack."""


@dataclass(frozen=True)
class ImportRequest:
    sources: tuple[Path | IO[bytes], ...]
    """The files, folders and open streams to read."""
    player: str | None = None
    """The owner of results that have no sender, if that is not the user."""


@dataclass(frozen=True)
class PlayersRequest:
    merge: tuple[str, str] | None = None
    """A name, and the player that it is to count as."""
    remove: str | None = None
    """A player whose results are to be removed. `game`, `when` and `mode` narrow them, if they are given."""
    game: str | None = None
    when: str | None = None
    mode: str | None = None

    def __post_init__(self) -> None:
        if self.merge and self.remove is not None:
            raise InputError("--merge and --remove are two changes", fix="make one at a time")
        if self.remove is None and (self.game or self.mode):
            raise InputError("A game, days and --mode choose the results to remove", fix="add --remove PLAYER")
        if self.mode and not self.game:
            raise InputError("--mode is a mode of one game", fix="name the game")


@dataclass(frozen=True)
class StatsRequest:
    """`games`, `mode` and `profile` narrow the stored games, if they are given."""

    games: tuple[str, ...] = ()
    mode: str | None = None
    profile: str | None = None
    everything: bool = False
    """Include replays, practice games and all others, as well as the dailies."""
    with_answers: bool = False
    """Look up each game's answers, which takes longer."""


@dataclass(frozen=True)
class ReportRequest:
    """`game`, `when`, `mode` and `profile` narrow the report, if they are given."""

    game: str | None = None
    when: str | None = None
    mode: str | None = None
    profile: str | None = None
    everything: bool = False
    """Include practice games and all others, as well as the dailies and replays."""
    strategies: tuple[str, ...] = ()
    """The strategies to compare. `puzzles` and `solver` apply only to that comparison."""
    puzzles: Path | None = None
    solver: SolverOptions = SolverOptions()

    def __post_init__(self) -> None:
        if self.solver.given() and not self.strategies:
            raise InputError("--opener and --effort are for the strategies that are compared", fix="add --strategy")
        if self.strategies and self.mode and self.mode.lower() == "practice" and not self.puzzles:
            raise InputError("Practice games have no days to compare strategies on", fix="use `autordle bench`")
        if self.puzzles and not (self.strategies and self.game):
            raise InputError(
                "--puzzles gives the days on which strategies are compared", fix="name the game, and add --strategy"
            )


@dataclass(frozen=True)
class BenchRequest:
    """The games are real days if `when` or `puzzles` is given, and are otherwise dealt from `seed`."""

    rules: Rules
    strategies: tuple[str, ...] = ()
    """If no strategy is named, the config's plays."""
    openers: tuple[str, ...] = ()
    solver: SolverOptions = SolverOptions()
    sample: int | None = None
    """The number of games to play."""
    seed: int | None = None
    """The default gives the standard sample, on which the manual's figures are measured."""
    all_words: bool = False
    """Deal the answers from every legal word."""
    when: str | None = None
    puzzles: Path | None = None
    prefilled: Path | None = None
    new_install: bool = False
    """The solver knows only the past answers that are shipped."""
    jobs: int | None = None
    """The number of processes. The default is one for each core."""

    def __post_init__(self) -> None:
        if self.all_words and (self.puzzles or self.prefilled or self.when):
            raise InputError("--all-words deals answers, and real days have their own", fix="choose one")


@dataclass(frozen=True)
class SyncRequest:
    when: str | None = None
    """The default is every day up to yesterday."""
