"""Summing up the games of a run."""

import statistics
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import turns_of
from autordle.configs.rules import Rules

_HARDEST = 3


@dataclass(frozen=True)
class Tally:
    """The figures of a run's games of one mode."""

    rules: Rules
    wins: dict[int, int]
    """How many games were won in each number of guesses, from the fewest to the most."""
    lost: int
    mean: float | None
    deviation: float | None
    """The mean and the standard deviation count only the games that were won, as `stats` does."""
    hardest: list[Outcome]
    """The few games that took most guesses, with losses first. It never holds one that took the fewest of all."""


def tallies(outcomes: Iterable[Outcome]) -> list[Tally]:
    by_mode: dict[Rules, list[Outcome]] = {}
    for outcome in outcomes:
        by_mode.setdefault(outcome.game.rules, []).append(outcome)
    return [_tally(rules, own) for rules, own in by_mode.items()]


def _tally(rules: Rules, outcomes: list[Outcome]) -> Tally:
    def turns(outcome: Outcome) -> int:
        return turns_of(rules, outcome.game.solved_at)

    won, easiest = [turns(one) for one in outcomes if one.won], min(rules.guesses, *map(turns, outcomes))
    counts = Counter(won)
    hard = [one for one in outcomes if turns(one) > easiest]
    return Tally(
        rules,
        {length: counts[length] for length in range(min(won), max(won) + 1)} if won else {},
        len(outcomes) - len(won),
        statistics.fmean(won) if won else None,
        statistics.stdev(won) if won[1:] else None,
        sorted(hard, key=lambda one: (turns(one), one.game.score), reverse=True)[:_HARDEST],
    )
