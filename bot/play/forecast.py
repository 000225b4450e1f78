"""Saying what a replay will do, and about how long that will take."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from autordle.bot.core.spans import span
from autordle.bot.core.text import counted, duration, listed
from autordle.bot.play.pace import Pace
from autordle.bot.play.plan import Job, Route
from autordle.configs.schema import Config
from autordle.wordlists import WORD_LENGTH

# These are rough seconds, from the saved builds on two cores. A live site also has to be downloaded.
_START = 2
_OPENING = {Route.MEMORY: 0, Route.PRACTICE: 0.5, Route.SITE: 1.5}
_GUESS_IN_MEMORY, _GUESS_ON_A_PAGE, _GUESS_THAT_IS_REVEALED = 0.015, 0.2, 2
_MISSES = 2.6
"""A game takes about this many more guesses than it has boards."""


def forecast(jobs: Sequence[Job], config: Config, *, is_paced: bool) -> str:
    """Return a sentence on the whole of `jobs`, and a line on the routes of each game."""
    pace = Pace.of(config, is_watched=is_paced)
    seconds = _START + sum(_seconds(job, config, pace) for job in jobs)
    days = span(sorted(job.past_day for job in jobs if job.past_day))
    lines = [f"Replaying {counted(len(jobs), 'puzzle')}{days and ' of '}{days} will take about {duration(seconds)}."]
    for rules, group in groupby(jobs, lambda job: job.rules):
        own = list(group)
        routes = listed([f"{count:,} {route.value}" for route, count in Counter(job.route for job in own).items()])
        fetched = sum(job.awaits_answers for job in own)
        fetching = f", while {counted(fetched, 'answer')} {'is' if fetched == 1 else 'are'} fetched" if fetched else ""
        lines.append(f"  {rules.title}: {routes}{fetching}.")
    return "\n".join(lines)


def _seconds(job: Job, config: Config, pace: Pace) -> float:
    guesses = job.rules.boards + _MISSES
    if job.route is Route.MEMORY:
        playing = guesses * _GUESS_IN_MEMORY
    else:
        on_page = _GUESS_THAT_IS_REVEALED if job.rules.boards == 1 else _GUESS_ON_A_PAGE
        playing = guesses * (on_page + pace.before_word + (WORD_LENGTH + 1) * pace.after_key) + pace.at_the_end
    return max(_OPENING[job.route] + playing, config.sync.pause if job.awaits_answers else 0)
