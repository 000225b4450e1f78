"""The one place that decides how many guesses the bot took on a day. A loss counts as the limit plus one."""

import hashlib
from collections.abc import Collection, Mapping
from datetime import date
from functools import lru_cache
from importlib.metadata import version

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.records import StoredGame, turns_of
from autordle.bot.core.slot import Source
from autordle.bot.core.solvable import legal_in
from autordle.bot.core.text import counted
from autordle.bot.events import Progress
from autordle.bot.home.context import Context
from autordle.bot.play.solver_setup import SolverMaker, cached_solver, fingerprint
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Puzzle, Referee


def dailies_by_day(context: Context, rules: Rules) -> dict[date, StoredGame]:
    """Return the games that the bot finished on the site. Of several profiles' games of one day, the first counts."""
    return {
        rules.first_day(day): stored
        for stored in reversed(context.store.games(rules, Source.DAILY))
        if (day := stored.outcome.day) and stored.finished and not stored.is_by_a_person
    }


def bot_scores(context: Context, known: KnownAnswers, rules: Rules, days: Collection[date]) -> dict[date, int]:
    """Return the bot's guesses on each of `days` that has a stored daily or known answers.

    A day with no daily is played in memory, as it would have been on that day, by the solver of the config. No
    request's options apply, so that every command shows the same score.
    """
    dailies = dailies_by_day(context, rules)
    scores = {day: turns_of(rules, dailies[day].outcome.game.solved_at) for day in days if day in dailies}
    if not (rest := sorted(set(days) - scores.keys())):
        return scores
    known_days = known.days(rules)
    if puzzles := {day: known_days[day].puzzle for day in rest if day in known_days}:
        scores |= _play_days(context, known, rules, puzzles)
    if rules.prefilled and (drawn := sum(day in scores and not one.prefilled for day, one in puzzles.items())):
        context.notify(
            f"On {counted(drawn, 'day')} of {rules.title} the bot began from random rows, not the site's; "
            f"give those to `autordle versus {rules.arguments} --puzzles FILE` in columns row1, row2 and so on."
        )
    return scores


def _play_days(context: Context, known: KnownAnswers, rules: Rules, puzzles: Mapping[date, Puzzle]) -> dict[date, int]:
    """Play each puzzle knowing only the answers before it, unless its score is cached. Skip any that is unsolvable."""
    make, task = context.solver_maker(rules, SolverOptions()), f"Playing {rules.title}"
    is_legal, cached = legal_in(make()), context.store.bot_scores()  # Making a solver loads any strategy of the user's.
    if unsolvable := [day for day, one in puzzles.items() if not all(map(is_legal, one.answers))]:
        context.notify(
            f"On {counted(len(unsolvable), 'day')} of {rules.title}, first on {unsolvable[0]}, "
            "an answer is not in the word list; check its spelling."
        )
    solver = version("autordle"), fingerprint(make), rules.game, rules.mode
    keys = {
        day: _hash_of(*solver, *one.answers, *one.prefilled, *known.before(rules, day))
        for day, one in puzzles.items()
        if day not in unsolvable
    }
    unplayed = [day for day, key in keys.items() if key not in cached]
    for done, day in enumerate(unplayed):
        context.tell(Progress(task, done, len(unplayed)))
        game = _played(make, known.with_rows(rules, puzzles[day]), tuple(known.before(rules, day)))
        cached[keys[day]] = turns_of(rules, game.solved_at)
        context.store.save_bot_score(keys[day], cached[keys[day]])
    if unplayed:
        context.tell(Progress(task, len(unplayed), len(unplayed)))
    return {day: cached[key] for day, key in keys.items()}


def game_in_memory(context: Context, known: KnownAnswers, rules: Rules, day: date) -> Game:
    """Return the game behind the score that `bot_scores` gives for a day with no daily."""
    puzzle = known.with_rows(rules, known.days(rules)[day].puzzle)
    return _played(context.solver_maker(rules, SolverOptions()), puzzle, tuple(known.before(rules, day)))


@lru_cache(maxsize=16)
def _played(make: SolverMaker, puzzle: Puzzle, earlier: tuple[str, ...]) -> Game:
    solver = cached_solver(make, earlier, False)
    return play(solver.rules, Referee(solver.rules, puzzle), solver)


def _hash_of(*facts: str) -> str:
    return hashlib.sha256(" ".join(facts).encode()).hexdigest()[:32]
