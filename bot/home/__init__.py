"""`Home` answers each thing that a user can ask about their games. The commands and `Bot` all go through it.

Each method imports its own module, which also defines its request, so that a command loads only the code that it needs.
"""

from typing import TYPE_CHECKING

from autordle.bot.core.options import SolverOptions
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.settings import ConfigSource
from autordle.bot.core.slot import Slot
from autordle.bot.events import Listener
from autordle.bot.home.context import Context
from autordle.bot.store import Store
from autordle.configs.rules import Rules
from autordle.solvers import Solver

if TYPE_CHECKING:
    from autordle.bot.analysis.review import GameReview, PeriodReview
    from autordle.bot.analysis.standings import Standings
    from autordle.bot.home.advice import AdviceRequest, AdviceResult
    from autordle.bot.home.bench import BenchRequest, BenchResult
    from autordle.bot.home.entries import Entry, OwnGames
    from autordle.bot.home.importing import ImportRequest, ImportResult
    from autordle.bot.home.pictures import PicturesRequest, PicturesResult
    from autordle.bot.home.players import PlayersRequest, PlayersResult
    from autordle.bot.home.report import Report, ReportRequest
    from autordle.bot.home.review_scope import ReviewRequest
    from autordle.bot.home.standings import StandingsRequest
    from autordle.bot.home.stats import Stats, StatsRequest
    from autordle.bot.home.sync import SyncRequest, SyncResult
    from autordle.bot.home.today import TodaysPuzzle


class Home:
    """Owns a user's config, database and known answers. Each is opened when it is first needed.

    A method takes a frozen request and returns a frozen result. It never prints or prompts, and any thread may call
    it. A request that cannot be answered raises `InputError`, and one whose fields contradict each other does so when
    it is made. A request's `when` names days as the command line does; see `parse_days`.

    Args:
        config: a YAML file, or a mapping of the same shape. The default is the user's own file, if there is one.
        on_event: receives the `Notice`, `Busy` and `Progress` events, on the thread that made the request.
    """

    def __init__(self, config: ConfigSource = None, on_event: Listener = lambda _: None) -> None:
        self._context = Context(config, on_event)
        self.journal = self._context.journal
        """A run of `Bot` stores its games through this."""
        self.known_answers = self._context.known_answers

    def advise(self, request: "AdviceRequest") -> "AdviceResult":
        """Store a person's game as it stands, and return the advice or the hint for their next guess."""
        from autordle.bot.home.advice import advise

        return advise(self._context, request)

    def review(self, request: "ReviewRequest") -> "GameReview | PeriodReview":
        """Grade one game for skill and luck or, given a range of days, find where a player loses guesses."""
        from autordle.bot.home.review import review

        return review(self._context, request)

    def read_pictures(self, request: "PicturesRequest") -> "PicturesResult":
        """Return the rows that screenshots show, with any doubts, and which game they are of. Nothing is stored."""
        from autordle.bot.home.pictures import read_pictures

        return read_pictures(self._context, request)

    def own_games(self, puzzle: "Entry") -> "OwnGames":
        """Return the user's stored games of an entry's puzzle."""
        from autordle.bot.home.entries import own_games

        return own_games(self._context, puzzle)

    def enter(self, entry: "Entry", *, hint: int | None = None, suggestions: int = 0) -> "AdviceResult":
        """Check an entry's rows, store them in place of those that they correct, and `advise` on them."""
        from autordle.bot.home.entries import enter

        return enter(self._context, entry, hint, suggestions)

    def grade(self, entry: "Entry") -> "GameReview":
        """Check an entry's rows, and `review` them. They need not be stored."""
        from autordle.bot.home.entries import grade

        return grade(self._context, entry)

    def remove(self, entry: "Entry") -> None:
        """Mark the game with an entry's `stored_rows` as removed or, if it has none, the user's imported result."""
        from autordle.bot.home.entries import remove

        remove(self._context, entry)

    def prefer(self, entry: "Entry") -> None:
        """Make the game with an entry's `stored_rows` count for its day, by removing the results that outrank it."""
        from autordle.bot.home.entries import prefer

        prefer(self._context, entry)

    def today(self) -> "tuple[TodaysPuzzle, ...]":
        """Return the scores of the bot, the user and the group on today's puzzles."""
        from autordle.bot.home.today import today

        return today(self._context)

    def standings(self, request: "StandingsRequest") -> "Standings":
        """Compare each player with the bot, on the days that both played."""
        from autordle.bot.home.standings import standings

        return standings(self._context, request)

    def import_results(self, request: "ImportRequest") -> "ImportResult":
        """Store the results in share texts or chat exports. Nothing is stored unless every file can be read."""
        from autordle.bot.home.importing import import_results

        return import_results(self._context, request)

    def players(self, request: "PlayersRequest") -> "PlayersResult":
        """List the players, after any change that the request asks for, such as a merge or a removal."""
        from autordle.bot.home.players import players

        return players(self._context, request)

    def stats(self, request: "StatsRequest") -> "Stats":
        """Return the stored games, with their streaks and totals."""
        from autordle.bot.home.stats import stats

        return stats(self._context, request)

    def report(self, request: "ReportRequest") -> "Report":
        """Gather all that the report's page shows: stored games, the standings and any comparison of strategies."""
        from autordle.bot.home.report import report

        return report(self._context, request)

    def history(self) -> "Report":
        """Gather all the stored games as the report shows them, without the standings."""
        from autordle.bot.home.report import history

        return history(self._context)

    def bench(self, request: "BenchRequest") -> "BenchResult":
        """Play strategies or openers on the same puzzles. The games are not stored."""
        from autordle.bot.home.bench import bench

        return bench(self._context, request)

    def sync(self, request: "SyncRequest") -> "SyncResult":
        """Fetch and store the past Wordle answers that are missing."""
        from autordle.bot.home.sync import sync

        return sync(self._context, request)

    def solver(self, rules: Rules, options: SolverOptions, *, all_words: bool = False) -> Solver:
        """Return a solver with the user's settings, which knows no past answers. See `Context.solver_maker`."""
        return self._context.solver_maker(rules, options, all_words=all_words)()

    def advice_solver(self, request: "AdviceRequest") -> Solver:
        """Return the solver that `advise` uses for a request, so that its choices can be explained."""
        from autordle.bot.home.advice import solver_for

        return solver_for(self._context, request, self.known_answers())[0]

    def save_game(self, slot: Slot, outcome: Outcome) -> None:
        """Store a game as it stands. If the database cannot be used, that is a notice and not an error."""
        self.journal.write(Store.save, slot, outcome)

    def close(self) -> None:
        """Make any queued writes, and close the database. A later request opens it again."""
        self.journal.flush()
        self._context.store.close()
