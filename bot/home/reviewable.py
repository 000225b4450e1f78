"""Giving a game the words and colours that a review needs, without showing what must stay hidden."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from autordle.bot.analysis.review import LeftOut, ReviewedGame
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import PlayerResult, StoredGame
from autordle.bot.core.slot import Source, TakenDay
from autordle.bot.home.people import PersonalGame, taken_day_of
from autordle.bot.home.spoilers import Spoilers
from autordle.bot.inputs.rows import history_of_share
from autordle.bot.inputs.share_text import Share
from autordle.configs.errors import InputError
from autordle.solvers.errors import ContradictionError
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle


class NoColoursError(InputError):
    """A loss was shared without a grid, and the answers that would give its colours are not known."""


def as_share(result: PlayerResult) -> Share:
    """Return the parsed share text that an imported result came from."""
    return Share(result.rules, result.rules.number_on(result.day), result.solved_at, result.hard, result.grids)


def outcome_of(game: Game, taken: TakenDay, *, hard: bool = False) -> Outcome:
    """Return the outcome of a person's game that is not stored."""
    day = taken.puzzle_day
    return Outcome(game, day=day, number=game.rules.number_on(day) if day else None, hard=hard, player="person")


class Reviewable:
    """Makes `ReviewedGame`s from stored games, imported results and share texts. `games` are the player's."""

    def __init__(self, known: KnownAnswers, spoilers: Spoilers, games: Mapping[date, PersonalGame]) -> None:
        self.known, self.spoilers, self._games = known, spoilers, games

    def stored(self, stored: StoredGame, *, is_day_named: bool) -> ReviewedGame:
        """Return a stored game. It gets its day's answers only if they may be shown and the day is not just assumed."""
        outcome, taken = stored.outcome, taken_day_of(self.known, stored)
        if stored.source == Source.ASSIST:
            taken = replace(taken, is_assumed=taken.is_assumed and not is_day_named)
            own = self._games.get(taken.day) if taken.day else None
            hard = own.result.hard if own and own.stored == stored else outcome.hard  # Its share may have the star.
            outcome = outcome_of(outcome.game, taken, hard=hard)
        is_withheld = taken.is_assumed or self.spoilers.hides(outcome.game.rules, stored.puzzle_day)
        answers = outcome.game.answers if is_withheld else self.known.of_game(stored)
        return ReviewedGame(outcome, taken, answers, stored)

    def personal(self, game: PersonalGame, *, is_day_named: bool = True) -> ReviewedGame | LeftOut:
        """Return a person's game with its attached guesses or else its stored rows, or say why it has no words."""
        reason = LeftOut.NO_WORDS
        if (result := game.imported) and result.guesses:
            try:
                return replace(self.shared(as_share(result), TakenDay(result.day), result.guesses), imported=result)
            except InputError as error:
                reason = LeftOut.NO_ANSWERS if isinstance(error, NoColoursError) else LeftOut.MISFIT
        return self.stored(game.stored, is_day_named=is_day_named or bool(result)) if game.stored else reason

    def shared(self, share: Share, taken: TakenDay, guesses: Sequence[str], given: Sequence[str] = ()) -> ReviewedGame:
        """Join a share text with its guesses. Raise `InputError` if they do not give its score and its colours.

        They must also fit any `given` answers or, if the day is named, its trusted ones.
        """
        rules, day = share.rules, taken.puzzle_day
        puzzle = one.puzzle if day and (one := self.known.days(rules).get(day)) else Puzzle(())
        answers = given or puzzle.answers
        if 0 < len(share.solved_at) < rules.boards:
            raise InputError(
                "That result came from a sheet, which does not say when each board was solved",
                fix="import its share text first",
            )
        if not share.grids and None in share.solved_at and not answers:
            raise NoColoursError(
                "That result has no grid, so the colours of a missed board need its answer",
                fix="add --answers" if rules.boards == 1 else f"give all {rules.boards} with --answers",
            )
        if tuple(guesses[: len(puzzle.prefilled)]) != puzzle.prefilled:
            guesses = [*puzzle.prefilled, *guesses]
        try:
            game = Game(rules, history_of_share(share, guesses, answers))
        except ContradictionError as error:
            raise InputError(
                f"The guesses do not give the shared grid's colours in {error.place}", fix="check them and their order"
            ) from error
        trusted = given or (self.known.trusted_answers(rules, day) if day and game.over else ())
        if row := game.first_misfit(trusted):
            source = "--answers" if given else f"what is stored for {day}"
            raise InputError(
                f"Row {row}: {game.guesses[row - 1]!r} does not give the shared result, going by {source}",
                fix="check the guesses and their order",
            )
        fitting = answers if answers and game.first_misfit(answers) is None else game.answers
        return ReviewedGame(outcome_of(game, taken, hard=share.hard), taken, fitting)
