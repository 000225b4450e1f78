"""Streaks, win rates and guess counts, from finished dailies."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import get_args

from autordle.bot.browser.profiles import name_of_folder
from autordle.bot.store.games import Source, StoredGame
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games
from autordle.configs.schema import BrowserName
from autordle.solvers.loop import Game


@dataclass(frozen=True)
class Figures:
    game: str
    mode: str
    played: int
    won: int
    win_rate: float
    current_streak: int
    best_streak: int
    mean_guesses: float | None
    """Of the games that were won, as is the distribution."""
    distribution: dict[int, int]


def games_of(profile: str, stored: list[StoredGame]) -> list[StoredGame]:
    """The games that count for a profile, which is given as it is stored or as its folder."""
    known = sorted({entry.profile for entry in stored if entry.profile})
    name = profile if profile in (*known, *get_args(BrowserName)) else name_of_folder(Path(profile))
    chosen = [entry for entry in stored if entry.profile in (None, name)]
    if known and not chosen and not Path(profile).expanduser().is_dir():
        raise InputError(f"No game is stored for the profile {profile!r}; choose from {', '.join(known)}.")
    return chosen


def figures(stored: Iterable[StoredGame], today: date) -> list[Figures]:
    """One entry for each mode that has a finished daily. A day counts once, by its first result."""
    by_mode: dict[tuple[str, str], dict[date, Game]] = {}
    for entry in stored:
        game, day = entry.outcome.game, entry.outcome.day
        if entry.source == Source.DAILY and entry.finished and day:
            by_mode.setdefault((game.rules.game, game.rules.mode), {}).setdefault(day, game)
    return [
        _figures(rules, by_mode[name, mode], today)
        for name, modes in games().items()
        for mode, rules in modes.items()
        if (name, mode) in by_mode
    ]


def _figures(rules: Rules, days: dict[date, Game], today: date) -> Figures:
    streak = best = 0
    previous = date.min
    wins: Counter[int] = Counter()
    for day, game in sorted(days.items()):
        streak = 0 if not game.won else streak + 1 if (day - previous).days == rules.days else 1
        best, previous = max(best, streak), day
        wins[len(game.history)] += game.won
    if (rules.first_day(today) - previous).days > rules.days:  # Today's may still be played; a missed day may not.
        streak = 0
    won = wins.total()
    mean = round(sum(wins.elements()) / won, 3) if won else None
    distribution = {length: wins[length] for length in range(rules.boards + rules.prefilled, rules.guesses + 1)}
    return Figures(rules.game, rules.mode, len(days), won, round(won / len(days), 4), streak, best, mean, distribution)
