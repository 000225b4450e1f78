"""A request to review, and the player and the games that it is about."""

from dataclasses import dataclass
from datetime import date

from autordle.bot.core.options import SolverOptions
from autordle.bot.core.records import ME, StoredGame
from autordle.bot.home.context import Context
from autordle.bot.home.people import games_of
from autordle.bot.home.players import player_named, tidy_name
from autordle.bot.home.reviewable import Reviewable
from autordle.bot.home.spoilers import Spoilers
from autordle.bot.inputs.dates import parse_days
from autordle.bot.inputs.share_text import Share
from autordle.bot.store import Store
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.history import History


@dataclass(frozen=True)
class ReviewRequest:
    """Says which game or days to review. docs/review.md describes how the fields choose a game."""

    rules: Rules
    when: str = ""
    guesses: tuple[str, ...] = ()
    answers: tuple[str, ...] | None = None
    game_id: int | None = None
    shares: tuple[tuple[str | None, Share], ...] = ()
    """The results in a pasted text, which may be of any game, each with its sender if it has one."""
    player: str | None = None
    """The player whose imported results are meant, if that is not the user."""
    solver: SolverOptions = SolverOptions()
    spoil: bool = False
    """Show the words of a puzzle that the user has not finished."""
    rows: History = ()
    """The `guesses` with their colours, where a picture showed them. Such a game needs no answers."""

    def __post_init__(self) -> None:
        if self.rows and (self.game_id is not None or self.shares):
            other = "a share text" if self.shares else "--id"
            raise InputError(f"--image and {other} both give the game", fix="drop one of them")
        if self.game_id is not None and (self.answers is not None or self.shares):
            other = "a share text" if self.shares else "--answers"
            raise InputError(f"--id and {other} both give the answers", fix="drop one of them")
        if not self.guesses and self.answers is not None:
            raise InputError(
                "--answers needs the guesses too", fix="give them in order, or drop it to grade a stored game"
            )

    def days(self, rules: Rules | None = None) -> set[date]:
        """Return the days that `when` names, each as the day on which its puzzle came out."""
        rules = rules or self.rules
        return set(map(rules.first_day, parse_days(self.when, rules, date.today()))) if self.when else set()


class ReviewScope:
    """Holds what a request may look at: its player, their games, and the rule against spoilers."""

    def __init__(self, context: Context, request: ReviewRequest) -> None:
        self.context, self.request, self.rules = context, request, request.rules
        self.known = context.known_answers()
        self.spoilers = Spoilers(context.journal, self.known, spoil=request.spoil)
        # The user's own guesses can be graded without a working database.
        self._merged = context.journal.attempt(Store.merged_names) or {}
        self.player = user = self.player_for(ME)
        self.senders = {self.player_for(sender) for sender, _ in request.shares if sender}
        if request.player is not None:
            self.player = player_named(request.player, context.store, user, *self.senders)
        elif len(self.senders) == 1 and all(sender for sender, _ in request.shares):
            [self.player] = self.senders
        self.is_user = self.player == user
        self.games = context.journal.attempt(games_of, self.known, self.rules, self.player) or {}
        """The player's games that count, by day."""
        self.reviewable = Reviewable(self.known, self.spoilers, self.games)

    def player_for(self, name: str) -> str:
        return self._merged.get(tidy := tidy_name(name), tidy)

    def named_day(self) -> date | None:
        if len(days := self.request.days()) > 1:
            raise InputError(f"{self.request.when} names several days", fix="give the one that the guesses are for")
        return next(iter(days), None)

    def no_result_error(self, day: date | None) -> InputError:
        if day:
            return InputError(f"No result of {self.player} is stored for {day}", fix="store it with `autordle import`")
        return InputError(f"It is not clear which game of {self.player} is meant", fix="give its day and its guesses")


def spoiler_error(rules: Rules) -> InputError:
    return InputError(
        f"That review would give away the current {rules.title}, which you have not finished",
        fix="import your result or tell your game to `assist` first, or add --spoil",
    )


def day_played(stored: StoredGame) -> date | None:
    """Return the day of a stored game, or the first day of its week in Weekly."""
    return stored.outcome.game.rules.first_day(stored.outcome.day) if stored.outcome.day else None
