"""The results of a review: the grades of one game, or the coaching for a range of days."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from autordle.bot.analysis.coaching import Coaching
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import PlayerResult, StoredGame
from autordle.bot.core.slot import TakenDay
from autordle.solvers.luck import luck_of_game
from autordle.solvers.review import Grade
from autordle.solvers.solver import Solver

COSTLY = 0.5
"""A guess can be blamed for a loss if its `guesses_lost` is at least this."""


@dataclass(frozen=True)
class ReviewedGame:
    """A game to review, with what is known about its puzzle and where the game came from."""

    outcome: Outcome
    taken: TakenDay
    answers: Sequence[str | None]
    """Each board's answer, or `None` where that is not known or may not be shown."""
    stored: StoredGame | None = None
    imported: PlayerResult | None = None

    @property
    def is_days_puzzle(self) -> bool:
        return self.taken.puzzle_day is not None


@dataclass(frozen=True)
class GameReview:
    game: ReviewedGame
    player: str
    """The player's name, or "" for the user."""
    grades: tuple[Grade, ...]
    bot_score: int | None
    """The bot's guesses on the same puzzle, if that is a day's. A loss counts as the limit plus one."""
    missed: tuple[str | None, ...]
    """The answer of each board that a lost game left unsolved, or `None` where that is not known."""

    @property
    def skill(self) -> int:
        return round(sum(grade.skill for grade in self.grades) / len(self.grades))

    @property
    def luck(self) -> int:
        """The game's luck from 0 to 100, where 50 is typical."""
        return luck_of_game([grade.luck for grade in self.grades])

    @property
    def turning_point(self) -> Grade | None:
        """The guess that lost the game: the costliest or, if none is to blame, the unluckiest. A win has none."""
        if not self.missed:
            return None
        costliest = max(self.grades, key=lambda grade: grade.guesses_lost)
        unluckiest = min(self.grades, key=lambda grade: grade.luck.percentile)
        return costliest if costliest.guesses_lost >= COSTLY else unluckiest


class LeftOut(StrEnum):
    """The reasons why a day's game cannot be coached."""

    NO_WORDS = "no_words"
    NO_ANSWERS = "no_answers"
    """A loss that was shared without a grid has no colours until the day's answers are known."""
    UNFINISHED = "unfinished"
    MISFIT = "misfit"
    """Its words do not fit the grid or the answers that have arrived since, or the word list."""
    HIDDEN = "hidden"
    """It is another player's game of a puzzle that the user has not finished."""


@dataclass(frozen=True)
class PeriodReview:
    games: tuple[Outcome, ...]
    """The player's games, in order of day. There is at least one."""
    player: str
    """The player's name, or "" for the user."""
    left_out: Mapping[LeftOut, int]
    coaching: Coaching
    scores: tuple[tuple[int, int], ...]
    """The player's guesses and the bot's, for each day on which both are known."""


def missed_words(reviewed: ReviewedGame, solver: Solver) -> tuple[str | None, ...]:
    """Return the answer of each board that a lost game left unsolved: the known one, or the only word that fits."""
    game, missed = reviewed.outcome.game, []
    for board, turn in enumerate(game.solved_at):
        if game.over and not turn:
            (only, _), *others = solver.candidates(game.history, board)
            missed.append(reviewed.answers[board] or (None if others else only))
    return tuple(missed)
