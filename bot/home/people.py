"""The one model of a person's game, whether it was imported, told to `assist` or played in the bot's browser.

The database holds only what was said: results, stored games, attached guesses, merges and marks. Which of them counts
for a day is derived here on every request, so it follows any answers, grids or merges that arrive later.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.records import ME, GivenAdvice, PlayerResult, StoredGame
from autordle.bot.core.slot import Source, TakenDay
from autordle.bot.store import Store
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game

PlayersDay = tuple[str, date]
"""A player, and the day on which a puzzle came out."""


@dataclass(frozen=True)
class PersonalGame:
    """The game that counts for one player on one day's puzzle. It is unfinished only if they have no result."""

    results: tuple[PlayerResult, ...]
    """All that was said of this game, the most trusted first: the same one may be both imported and told."""
    assisted: bool
    """Advice came before the game's end."""
    overruled: bool
    """The player has another, different result for the puzzle, which is kept and does not count."""

    @property
    def result(self) -> PlayerResult:
        """The most trusted result, with any details or attached guesses that only another one has."""
        first, *others = self.results
        for other in others:
            attached = first.guesses or (() if other.stored else other.guesses)
            first = replace(first, solved_at=max(first.solved_at, other.solved_at, key=len))
            first = replace(first, hard=first.hard or other.hard, grids=first.grids or other.grids, guesses=attached)
        return first

    @property
    def imported(self) -> PlayerResult | None:
        return None if self.results[0].stored else self.result

    @property
    def stored(self) -> StoredGame | None:
        return next((one.stored for one in self.results if one.stored), None)


def take_day(known: KnownAnswers, game: Game, named: date | None, *, entered: date | None = None) -> TakenDay:
    """Decide which day's puzzle a person's game is: the `named` day's, or else that of the day it was `entered`.

    Only a finished game is checked against that day's answers, as the verdict on an open one would be a hint.
    """
    if not game.rules.daily:
        return TakenDay()
    day = game.rules.first_day(named or entered or date.today())
    if not game.over:
        return TakenDay(day, not named)
    # Someone who plays past midnight enters the previous puzzle, whose answers are not set twice in a row.
    is_previous = not named and [*known.trusted_answers(game.rules, day - timedelta(game.rules.days))] == game.answers
    is_previous = is_previous and not known.trusted_answers(game.rules, day)
    return TakenDay(day, not named, is_previous or known.contradicts(game, day))


def taken_day_of(known: KnownAnswers, stored: StoredGame) -> TakenDay:
    """Return the day whose puzzle a stored game is. A game told to `assist` has a number only if its share gave one."""
    day = stored.puzzle_day
    if day and stored.given_answers and stored.source == Source.REPLAY:
        answers = known.answers_on(stored.outcome.game.rules, day)
        return TakenDay(day, is_contradicted=answers != stored.given_answers) if answers else TakenDay()
    if not day or stored.source != Source.ASSIST:
        return TakenDay(day)
    return take_day(known, stored.outcome.game, None if stored.outcome.number is None else day, entered=day)


def earlier_answers(known: KnownAnswers, rules: Rules, taken: TakenDay, source: str = Source.ASSIST) -> list[str]:
    """Return the answers by which a game's words are weighted. Only the bot's replays use a file's answers too."""
    return known.before(rules, taken.puzzle_day, live=source not in (Source.REPLAY, Source.ARCHIVE))


def results_by_day(
    store: Store, rules: Rules, player: str | None = None, day: date | None = None
) -> dict[PlayersDay, list[PlayerResult]]:
    """Return all that was said of each player's days, including what was removed. `player` and `day` narrow that.

    The most trusted comes first: an imported result, then a game whose puzzle is named, and then one whose day is
    assumed. Among equals the first to be stored comes first, and unfinished games come last, with the latest first.
    """
    merged, names = store.merged_names(), None if player is None else store.names_of(player)
    day = day and rules.first_day(day)
    own = store.persons_games(rules, day) if names is None or ME in names else []
    own.sort(key=lambda one: (0, one.outcome.number is None) if one.finished else (1, -one.id))
    told = (result_of_stored(one, rules.first_day(one.puzzle_day)) for one in own if one.puzzle_day)
    by_day = defaultdict(list)
    for result in (*store.results(rules, names, day), *told):
        by_day[merged.get(result.player, result.player), result.day].append(result)
    return by_day


def personal_games(
    store: Store, known: KnownAnswers, rules: Rules, player: str | None = None, day: date | None = None
) -> dict[PlayersDay, PersonalGame]:
    """Return the game that counts on each day of every player. `player` and `day` narrow that, if they are given."""
    return games_that_count(store, known, rules, results_by_day(store, rules, player, day))


def games_that_count(
    store: Store, known: KnownAnswers, rules: Rules, by_day: Mapping[PlayersDay, Sequence[PlayerResult]]
) -> dict[PlayersDay, PersonalGame]:
    """Return the game that counts on each day of `by_day`, which is what `results_by_day` returned."""
    games, user, advice = {}, store.player_for(ME), defaultdict(list)
    for given in store.advice(rules):
        advice[user, given.day].append(given)
    for key, said in by_day.items():
        kept = [one for one in said if not one.marks.removed]
        if kept := [one for one in kept if not one.stored or taken_day_of(known, one.stored).puzzle_day]:
            games[key] = _combine(kept, advice.get(key, []), known)
    return games


def games_of(store: Store, known: KnownAnswers, rules: Rules, player: str = ME) -> dict[date, PersonalGame]:
    """Return one player's games by day. The default is the user's."""
    return {day: game for (_, day), game in personal_games(store, known, rules, player).items()}


def own_game_on(store: Store, known: KnownAnswers, rules: Rules, day: date) -> PersonalGame | None:
    """Return the user's game of one day's puzzle, without reading their other days."""
    return next(iter(personal_games(store, known, rules, ME, day).values()), None)


def own_stored_games(store: Store, known: KnownAnswers, rules: Rules) -> list[StoredGame]:
    """Return those of the user's stored games that count for their days."""
    return [game.stored for game in games_of(store, known, rules).values() if game.stored]


def result_of_stored(stored: StoredGame, day: date) -> PlayerResult:
    """Return the user's result in one of their stored games."""
    return replace(_result_of(stored.outcome.game, day), hard=stored.outcome.hard, marks=stored.marks, stored=stored)


def _result_of(game: Game, day: date) -> PlayerResult:
    """Return the user's result in a game, which may be unfinished."""
    solved_at, guesses = tuple(game.solved_at), tuple(game.guesses)
    return PlayerResult(ME, game.rules, day, solved_at, grids=game.grids, guesses=guesses, finished=game.over)


def _combine(said: Sequence[PlayerResult], advice: Sequence[GivenAdvice], known: KnownAnswers) -> PersonalGame:
    """Join the most trusted of one player's results for a puzzle with those that agree with it."""
    same = [said[0]]
    for other in said[1:]:
        if other.finished and all(map(other.agrees_with, same)):
            same.append(other)
    assisted = next((one.marks.assisted for one in same if one.marks.assisted is not None), None)
    if assisted is None:
        ended_at = min((one.marks.ended_at for one in said if one.marks.ended_at), default=math.inf)
        assisted = any(_is_about(one, same, known) for one in advice if one.given_at < ended_at)
    return PersonalGame(tuple(same), assisted, sum(one.finished for one in said) > len(same))


def _is_about(advice: GivenAdvice, results: Sequence[PlayerResult], known: KnownAnswers) -> bool:
    """Return whether the advised rows fit the puzzle's answers or, if those are not known, begin the game's results."""
    won = [one.stored.outcome.game.answers for one in results if one.stored and one.stored.outcome.won]
    if answers := known.trusted_answers(advice.game.rules, advice.day) or (won[0] if won else None):
        return advice.game.first_misfit(answers) is None
    return all(map(_result_of(advice.game, advice.day).agrees_with, results))
