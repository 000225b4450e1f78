"""The one place that decides how many guesses the bot took on a day. A loss counts as the limit plus one."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.records import turns_of
from autordle.bot.core.slot import Source
from autordle.bot.core.solvable import legal_in
from autordle.bot.core.text import counted
from autordle.bot.events import Progress
from autordle.bot.home.context import Context
from autordle.bot.play.solver_setup import solver_maker
from autordle.configs.rules import Rules
from autordle.solvers.loop import play
from autordle.solvers.referee import Puzzle, Referee


def daily_scores(context: Context, rules: Rules) -> dict[date, int]:
    """Return the bot's guesses on the days that it played on the site. Of several profiles' games, the first counts."""
    return {
        rules.first_day(outcome.day): turns_of(rules, outcome.game.solved_at)
        for stored in reversed(context.store.games(rules, Source.DAILY))
        if (outcome := stored.outcome).day and stored.finished and not stored.is_by_a_person
    }


def bot_scores(context: Context, known: KnownAnswers, rules: Rules, days: Collection[date]) -> dict[date, int]:
    """Return the bot's guesses on each of `days` that has a stored daily or known answers.

    A day with no daily is played in memory, as it would have been on that day, and the score is cached in the
    database. The cache is shared by all requests, so the solver has the config's settings and no request's options.
    """
    dailies = daily_scores(context, rules)
    scores = {day: dailies[day] for day in days if day in dailies}
    if not (rest := sorted(set(days) - scores.keys())):
        return scores
    known_days, cached = known.days(rules), context.store.bot_scores(rules)
    puzzles = {day: known_days[day].puzzle for day in rest if day in known_days}
    words = {day: puzzle.answers + puzzle.prefilled for day, puzzle in puzzles.items()}
    # A cached score is stale if a more trusted origin has since corrected the day's words.
    scores |= {day: cached[day][1] for day in words if day in cached and cached[day][0] == words[day]}
    if unplayed := {day: puzzle for day, puzzle in puzzles.items() if day not in scores}:
        for day, turns in _play_days(context, known, rules, unplayed):
            scores[day] = turns
            context.store.save_bot_score(rules, day, words[day], turns)
    if rules.prefilled and (drawn := sum(day in scores and not one.prefilled for day, one in puzzles.items())):
        context.notify(
            f"On {counted(drawn, 'day')} of {rules.title} the bot began from random rows, not the site's; "
            f"give those to `autordle versus {rules.arguments} --puzzles FILE` in columns row1, row2 and so on."
        )
    return scores


def _play_days(
    context: Context, known: KnownAnswers, rules: Rules, puzzles: Mapping[date, Puzzle]
) -> Iterator[tuple[date, int]]:
    """Play each puzzle knowing only the answers before it, and yield its day and score. Skip any that is unsolvable."""
    make, task = solver_maker(context.config.solver, rules), f"Playing {rules.title}"
    without_past, unsolvable = make(), []
    for done, (day, puzzle) in enumerate(puzzles.items()):
        context.tell(Progress(task, done, len(puzzles)))
        if not all(map(legal_in(without_past), puzzle.answers)):
            unsolvable.append(day)
            continue
        earlier = known.before(rules, day)
        solver = make(past_answers=earlier) if earlier else without_past
        yield day, turns_of(rules, play(rules, Referee(rules, known.with_rows(rules, puzzle)), solver).solved_at)
    context.tell(Progress(task, len(puzzles), len(puzzles)))
    if unsolvable:
        context.notify(
            f"On {counted(len(unsolvable), 'day')} of {rules.title}, first on {unsolvable[0]}, "
            "an answer is not in the word list; check its spelling."
        )
