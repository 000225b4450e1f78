"""Today's puzzles: how the bot, the user and the group did. Only scores are given until the user has finished."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from autordle.bot.analysis.ranking import ranks
from autordle.bot.analysis.review import ReviewedGame
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import ME
from autordle.bot.core.slot import Source
from autordle.bot.core.stats import current_streak
from autordle.bot.home.bot_scores import bot_scores, dailies_by_day, game_in_memory
from autordle.bot.home.context import Context
from autordle.bot.home.filters import modes_named
from autordle.bot.home.people import personal_games
from autordle.bot.home.report_games import GameDescriber, ReportGame
from autordle.bot.home.reviewable import Reviewable
from autordle.bot.home.spoilers import Spoilers
from autordle.configs.rules import Rules


class DayScore(NamedTuple):
    """One person's finished game. A loss counts as the limit plus one."""

    player: str
    turns: int
    place: int | None
    """The place among the people who took no advice, or `None` for somebody who did."""


@dataclass(frozen=True)
class TodaysPuzzle:
    rules: Rules
    day: date
    bot_turns: int | None
    """The bot's guesses on the site or, if only the answers are known, in memory."""
    bot_has_played: bool
    has_site: bool
    streak: int | None
    scores: tuple[DayScore, ...]
    """Everybody's results, the best first."""
    own: DayScore | None
    open_rows: int
    """The number of rows of the user's game, if that is unfinished."""
    own_game: ReportGame | None
    bots_game: ReportGame | None
    """Both games are `None` until the user has finished."""


def today(context: Context) -> tuple[TodaysPuzzle, ...]:
    """Return the dailies of the config's games, and any other puzzle of today that somebody has played."""
    known = context.known_answers()
    puzzles = (_puzzle(context, known, rules) for rules in modes_named(None, "all") if rules.daily)
    return tuple(
        one
        for one in puzzles
        if (one.rules.mode == "daily" and one.rules.game in context.config.games)
        or one.bot_has_played
        or one.scores
        or one.open_rows
    )


def _puzzle(context: Context, known: KnownAnswers, rules: Rules) -> TodaysPuzzle:
    store, day, user = context.store, rules.first_day(date.today()), context.store.player_for(ME)
    games = {player: game for (player, _), game in personal_games(store, known, rules, day=day).items()}
    finished = {player: game for player, game in sorted(games.items()) if game.result.finished}
    places = ranks({player: game.result.turns for player, game in finished.items() if not game.assisted})
    scores = [DayScore(player, game.result.turns, places.get(player)) for player, game in finished.items()]
    scores.sort(key=lambda one: (one.place is None, one.turns))

    daily, spoilers = dailies_by_day(context, rules).get(day), Spoilers(context.journal, known)
    bot_turns = bot_scores(context, known, rules, [day]).get(day) if daily or scores else None
    own_game = bots_game = None
    if user in finished and not spoilers.hides(rules, day):
        describe = GameDescriber(context.config.solver, known, spoilers)
        reviewed = Reviewable(known, spoilers, {day: games[user]}).personal(games[user])
        if isinstance(reviewed, ReviewedGame):
            own_game = describe.days_game(reviewed.outcome, reviewed.answers)
        if daily:
            bots_game = describe.stored_game(daily)
        elif bot_turns:
            outcome = Outcome(game_in_memory(context, known, rules, day), day=day, number=rules.number_on(day))
            bots_game = describe.days_game(outcome, known.answers_on(rules, day))
    return TodaysPuzzle(
        rules,
        day,
        bot_turns=bot_turns,
        bot_has_played=daily is not None,
        has_site=rules.game in context.config.sites,
        streak=current_streak(store.games(rules, Source.DAILY), date.today()),
        scores=tuple(scores),
        own=next((one for one in scores if one.player == user), None),
        open_rows=len(games[user].result.guesses) if user in games.keys() - finished.keys() else 0,
        own_game=own_game,
        bots_game=bots_game,
    )
