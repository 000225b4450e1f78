"""A person's games whose words are known: imported results with guesses attached, and games told to `assist`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from autordle.bot.analysis.review import LeftOut, ReviewedGame
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import ME, PlayerResult, StoredGame
from autordle.bot.home.context import Context
from autordle.bot.home.players import player_named
from autordle.bot.inputs.rows import history_of_share
from autordle.bot.inputs.share_text import Share
from autordle.bot.store import Store
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle


@dataclass(frozen=True)
class ReviewedPlayer:
    name: str
    is_user: bool
    results: Mapping[date, PlayerResult]
    """The player's imported results in the mode that is reviewed."""

    @property
    def shown_name(self) -> str:
        """The name that a review shows, which is empty for the user."""
        return "" if self.is_user else self.name


def find_player(context: Context, name: str | None, rules: Rules) -> ReviewedPlayer:
    """Return the player of that name, or the user if `name` is `None`. The user needs no working database."""
    results = context.journal.attempt(Store.results) if name is None else context.store.results()
    if results is None:
        return ReviewedPlayer(ME, True, {})
    user = context.store.player_for(ME)
    player = user if name is None else player_named(name, {user, *(one.player for one in results)}, context.store)
    own = {one.day: one for one in results if one.player == player and one.rules == rules}
    return ReviewedPlayer(player, player == user, own)


def games_in_period(
    context: Context, player: ReviewedPlayer, rules: Rules, days: Collection[date], known: KnownAnswers
) -> tuple[list[ReviewedGame], Counter[LeftOut]]:
    """Return one finished game of the player's for each of `days` that has one, and count why others are left out.

    An imported result with attached guesses is preferred to a stored game of the same day.
    """
    games: dict[date, ReviewedGame] = {}
    reasons: dict[date, LeftOut] = {}
    stored_games = context.journal.attempt(Store.games, rules) if player.is_user else None
    for stored in stored_games or []:
        if stored.is_by_a_person and stored.puzzle_day and (day := rules.first_day(stored.puzzle_day)) in days:
            if stored.finished:
                games[day] = from_stored_game(stored, known)
            else:
                reasons[day] = LeftOut.UNFINISHED
    for day in player.results.keys() & set(days):
        result = player.results[day]
        if not result.guesses:
            reasons[day] = LeftOut.NO_WORDS
        elif lacks_colours(result, known):
            reasons[day] = LeftOut.NO_ANSWERS
        else:
            games[day] = from_result(result, known)
    return [games[day] for day in sorted(games)], Counter(why for day, why in reasons.items() if day not in games)


def lacks_colours(result: PlayerResult, known: KnownAnswers) -> bool:
    """Return whether a result's colours cannot be worked out: it is a loss with no grid, and no known answers."""
    return not result.grids and None in result.solved_at and result.day not in known.days(result.rules)


def as_share(result: PlayerResult) -> Share:
    """Return the parsed share text that an imported result came from."""
    return Share(result.rules, result.rules.number_on(result.day), result.solved_at, result.hard, result.grids)


def from_stored_game(stored: StoredGame, known: KnownAnswers) -> ReviewedGame:
    is_days_puzzle = stored.puzzle_day is not None
    return ReviewedGame(stored.outcome, is_days_puzzle, known.before_game(stored), known.of_game(stored), stored)


def from_result(result: PlayerResult, known: KnownAnswers) -> ReviewedGame:
    """Rebuild the game of an imported result from the guesses that are attached to it."""
    return from_share(as_share(result), result.day, result.guesses, known, imported=result)


def from_share(
    share: Share,
    day: date | None,
    guesses: Sequence[str],
    known: KnownAnswers,
    given: Sequence[str] = (),
    imported: PlayerResult | None = None,
) -> ReviewedGame:
    """Rebuild a game from its share text and its guesses. `given` answers replace those that are known for the day."""
    rules = share.rules
    puzzle = one.puzzle if day and (one := known.days(rules).get(day)) else Puzzle(())
    answers = given or puzzle.answers
    if not share.grids and None in share.solved_at and not answers:
        raise InputError(
            "That result has no grid, so the colours of a missed board need its answer",
            fix="add --answers" if rules.boards == 1 else f"give all {rules.boards} with --answers",
        )
    if tuple(guesses[: len(puzzle.prefilled)]) != puzzle.prefilled:
        guesses = [*puzzle.prefilled, *guesses]
    game = Game(rules, history_of_share(share, guesses, answers))
    number = rules.number_on(day) if day else None
    outcome = Outcome(game, day=day, number=number, hard=share.hard, player="person")
    fitting = answers if answers and game.first_misfit(answers) is None else game.answers
    return ReviewedGame(outcome, day is not None, known.before(rules, day), fitting, imported=imported)
