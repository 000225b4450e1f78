"""Choosing the stored game that `review` grades."""

from datetime import date

from autordle.bot.analysis.review import LeftOut, ReviewedGame
from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source
from autordle.bot.home.review_given import play_guesses
from autordle.bot.home.review_scope import ReviewScope, day_played, spoiler_error
from autordle.bot.home.reviewable import outcome_of
from autordle.configs.errors import InputError
from autordle.solvers.referee import Puzzle

_WHY_NOT_REVIEWED = {
    LeftOut.NO_WORDS: "The imported result for {} has no words yet",
    LeftOut.NO_ANSWERS: "The imported result for {} has no grid, so its guesses need the answers too",
    LeftOut.MISFIT: "The guesses attached to the result for {} do not fit the grid or the answers that are now stored",
}


def stored_game(scope: ReviewScope) -> ReviewedGame:
    """Return the game with the requested id, or of the requested day, or else the latest."""
    if (game_id := scope.request.game_id) is not None:
        return _game_with_id(scope, game_id)
    day = scope.named_day()
    return _game_on(scope, day) if day else _latest_game(scope)


def _game_with_id(scope: ReviewScope, game_id: int) -> ReviewedGame:
    """Return a stored game or, if guesses are given, the game that they make of its puzzle."""
    request = scope.request
    if not scope.is_user:
        raise InputError("--id and --as both choose the game", fix="drop one of them")
    if not (stored := next((one for one in scope.context.store.games() if one.id == game_id), None)):
        raise InputError(f"No stored game has the id {game_id}", fix="`autordle stats --all --json` lists them")
    game = stored.outcome.game
    if request.when and day_played(stored) not in request.days(game.rules):
        raise InputError(f"Game {game_id} is not that of {request.when}", fix="drop the day or --id")
    if scope.spoilers.hides_game(stored):
        raise spoiler_error(game.rules)
    reviewed = scope.reviewable.stored(stored, is_day_named=bool(request.when))
    if not request.guesses:
        return reviewed
    if len(answers := tuple(filter(None, reviewed.answers))) < game.rules.boards:
        raise InputError(f"Game {game_id} was not won, so it lacks an answer", fix="give --answers in place of --id")
    played = play_guesses(game.rules, Puzzle(answers, tuple(game.guesses[: game.rules.prefilled])), request.guesses)
    return ReviewedGame(outcome_of(played, reviewed.taken), reviewed.taken, answers)


def _latest_game(scope: ReviewScope) -> ReviewedGame:
    """Return the last stored game that may be shown. The player's own game replaces a daily of that day or before."""
    own_day = max((day for day, game in scope.games.items() if game.result.guesses or game.stored), default=None)
    if not scope.is_user:
        if day := own_day or max(scope.games, default=None):
            return _game_on(scope, day)
        raise scope.no_result_error(None)
    stored = scope.context.store.games(scope.rules)
    shown = _shown(scope, stored)
    if not (shown or own_day):
        raise _no_game_error(scope, stored)
    last = shown[-1] if shown else None
    last_day = last and last.source == Source.DAILY and day_played(last)
    if own_day and (not last or (last_day and own_day >= last_day)):
        reviewed = _game_on(scope, own_day, is_day_named=False)
    elif last and scope.request.spoil and not last.finished and (day := last.puzzle_day):
        reviewed = _game_on(scope, scope.rules.first_day(day), is_day_named=False)
    else:
        reviewed = scope.reviewable.stored(shown[-1], is_day_named=False)
    if stored and scope.spoilers.hides_game(stored[-1]) and reviewed.taken.day != day_played(stored[-1]):
        scope.context.notify("The bot's game of today stays hidden until you have finished yours, or add --spoil.")
    return reviewed


def _game_on(scope: ReviewScope, day: date, *, is_day_named: bool = True) -> ReviewedGame:
    """Return the player's game of a day. If the user has none, or spoils an open one, return the bot's."""
    own = scope.games.get(day)
    if not scope.is_user:
        if not own:
            raise scope.no_result_error(day)
        if scope.spoilers.hides(scope.rules, day):
            raise spoiler_error(scope.rules)
    stored = [one for one in scope.context.store.games(scope.rules) if scope.is_user and day_played(one) == day]
    shown = _shown(scope, stored)
    dailies = [one for one in shown if one.source == Source.DAILY and one.finished]
    if own and (own.result.finished or not (scope.request.spoil and dailies)):
        reviewed = scope.reviewable.personal(own, is_day_named=is_day_named)
        if isinstance(reviewed, LeftOut):
            whose = "" if scope.is_user else " --as NAME"
            raise InputError(
                _WHY_NOT_REVIEWED[reviewed].format(day),
                fix=f"give them with `autordle review {scope.rules.arguments} {day} GUESS...{whose}`"
                + (" and --answers" if reviewed is LeftOut.NO_ANSWERS else ""),
            )
    elif shown:
        chosen = max(shown, key=lambda one: (one.source == Source.DAILY, one.finished, one.id))
        reviewed = scope.reviewable.stored(chosen, is_day_named=is_day_named)
    else:
        raise _no_game_error(scope, stored)
    if others := [one for one in shown if one != reviewed.stored]:
        listed = ", ".join(f"--id {one.id} ({one.source})" for one in others[-3:])
        scope.context.notify(f"Also stored for that day: {listed}.")
    return reviewed


def _shown(scope: ReviewScope, stored: list[StoredGame]) -> list[StoredGame]:
    return [one for one in stored if not (scope.spoilers.hides_game(one) or one.marks.removed)]


def _no_game_error(scope: ReviewScope, stored: list[StoredGame]) -> InputError:
    """Return the error for a choice among `stored` games, none of which may be shown."""
    if any(map(scope.spoilers.hides_game, stored)):
        return spoiler_error(scope.rules)
    return InputError(
        f"No such game of {scope.rules.title} is stored", fix="play one first, or give guesses and --answers"
    )
