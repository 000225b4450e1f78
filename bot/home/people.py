"""People's games, however they arrived."""

from collections.abc import Iterable

from autordle.bot.analysis.standings import Score, Scores
from autordle.bot.core.records import ME, PlayerResult, StoredGame, turns_of
from autordle.bot.core.slot import Source
from autordle.bot.home.context import Context
from autordle.bot.home.filters import days_by_mode, modes_named
from autordle.configs.rules import Rules


def scores_by_mode(context: Context, game: str | None, when: str | None, mode: str | None) -> dict[Rules, Scores]:
    """Return people's scores in the requested modes and days. A mode that nobody played is left out."""
    modes = modes_named(game, mode or "all")
    days = days_by_mode(when, modes) if when else None
    store, played = context.store, {}
    imported, user = store.results(), store.player_for(ME)
    for rules in (rules for rules in modes if rules.daily):
        scores = people_scores(rules, imported, store.games(rules, Source.ASSIST), user)
        if chosen := {(who, day): score for (who, day), score in scores.items() if not days or day in days[rules]}:
            played[rules] = chosen
    return played


def people_scores(rules: Rules, imported: Iterable[PlayerResult], told: Iterable[StoredGame], user: str) -> Scores:
    """Combine one mode's imported results with the games that `user` has `told` to `assist`."""
    scores = {(one.player, one.day): Score(one.turns, assisted=False) for one in imported if one.rules == rules}
    for stored in told:
        if not stored.puzzle_day:
            continue
        own = Score(turns_of(rules, stored.outcome.game.solved_at), bool(stored.outcome.advised))
        key = user, rules.first_day(stored.puzzle_day)
        if stored.finished:
            scores.setdefault(key, own)
        # Advice counts even if the last rows were never told to `assist`, and the result came from the chat.
        if key in scores and own.assisted and (not stored.finished or own.turns == scores[key].turns):
            scores[key] = scores[key]._replace(assisted=True)
    return scores
