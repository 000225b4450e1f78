"""Describing games for the viewer that steps through them, in the report and on the web page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from autordle.bot.analysis.words_left import WordCounter, WordsLeft
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import TakenDay
from autordle.bot.home.people import earlier_answers, taken_day_of
from autordle.bot.home.spoilers import Spoilers
from autordle.bot.play.solver_setup import solver_maker
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers.bench import Trial
from autordle.solvers.lexicon import Lexicon
from autordle.solvers.strategies import DEFAULT_STRATEGY


@dataclass(frozen=True)
class ReportGame:
    """A game with all that is needed to step through it."""

    outcome: Outcome
    answers: Sequence[str | None]
    words_left: Sequence[Sequence[WordsLeft]]
    """For each board, the words that were left after each row."""
    needed: int | None = None
    """In a comparison a lost game is played on until it is solved, and this is the number of guesses that took."""
    is_spoiler: bool = False
    """The game would give away a puzzle that the user can still play, so even its colours are folded away."""


class GameDescriber:
    """Turns games into `ReportGame`s, counting their words as the solver weighted them on each game's day."""

    def __init__(
        self, settings: SolverSettings, known: KnownAnswers, spoilers: Spoilers, counter: WordCounter | None = None
    ) -> None:
        self._known, self.spoilers, self._counter = known, spoilers, counter or WordCounter()
        self._maker = cache(lambda rules: solver_maker(settings, rules))

    def stored_game(self, entry: StoredGame) -> ReportGame:
        """Describe a stored game. The user's own open game is a spoiler too, for its answers and its words left."""
        game, taken = entry.outcome.game, taken_day_of(self._known, entry)
        lexicon = self._lexicon(game.rules, earlier_answers(self._known, game.rules, taken, entry.source))
        is_spoiler = self.spoilers.hides_game(entry) or self.spoilers.hides(game.rules, taken.puzzle_day)
        return ReportGame(
            entry.outcome, self._known.of_game(entry), self._counter.by_board(lexicon, game), None, is_spoiler
        )

    def days_game(self, outcome: Outcome, answers: Sequence[str | None]) -> ReportGame:
        """Describe a game of a day's puzzle that need not be stored, such as an imported result with its guesses."""
        game, is_spoiler = outcome.game, self.spoilers.hides(outcome.game.rules, outcome.day)
        lexicon = self._lexicon(game.rules, earlier_answers(self._known, game.rules, TakenDay(outcome.day)))
        return ReportGame(outcome, answers, self._counter.by_board(lexicon, game), None, is_spoiler)

    def trials(self, rules: Rules, trials: Sequence[Trial]) -> list[ReportGame]:
        """Describe the games of one puzzle. A lost one is cut off at the limit, where a site would have ended it."""
        puzzle, described = trials[0].puzzle, []
        number = rules.number_on(puzzle.day) if puzzle.day else None
        lexicon = self._lexicon(rules, self._known.before(rules, puzzle.day))
        is_spoiler = self.spoilers.hides(rules, puzzle.day)
        for trial in trials:
            game = replace(trial.game, history=trial.game.history[: rules.guesses])
            outcome, left = Outcome(game, day=puzzle.day, number=number), self._counter.by_board(lexicon, game)
            described.append(ReportGame(outcome, puzzle.answers, left, len(trial.game.history), is_spoiler))
        return described

    def _lexicon(self, rules: Rules, earlier: list[str]) -> Lexicon:
        """Return the weighted words. The config's strategy and opener are left out, as they may not suit this mode."""
        return self._maker(rules)(past_answers=earlier, strategy=DEFAULT_STRATEGY, opener=None).lexicon
