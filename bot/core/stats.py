"""Streaks, win rates and guess counts, from finished games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source
from autordle.configs.rules import Rules, games

_UNAIDED, _TOLD = "unaided", "told"
"""Two kinds of game that were told to `assist`: those that had no advice, and older ones where that is not known."""
_KINDS = {
    "daily": "daily",
    "replay": "replayed",
    "practice": "practice",
    "assist": "assisted",
    _UNAIDED: "unaided",
    _TOLD: "told to assist",
    "terminal": "in the terminal",
    "local": "on the practice pages",
    "url": "at other addresses",
}
"""The label of each kind of game, in the order in which the kinds are shown."""


@dataclass(frozen=True)
class Figures:
    """The totals of one series of games."""

    game: str
    mode: str
    played: int
    won: int
    win_rate: float
    current_streak: int
    best_streak: int
    mean_guesses: float | None
    """The mean and the distribution count only the games that were won."""
    distribution: dict[int, int]


@dataclass(frozen=True)
class Series:
    """The games of one mode from one source, in order of day. Replays on the official site count as replays."""

    rules: Rules
    source: str
    games: list[StoredGame]
    kind: str

    @cached_property
    def counted(self) -> list[StoredGame]:
        """The games that count in the figures: the finished ones and, among dailies, only the first of each day."""
        finished = [entry for entry in self.games if entry.finished]
        if self.source != Source.DAILY:
            return finished
        return [*{entry.outcome.day: entry for entry in reversed(finished) if entry.outcome.day}.values()][::-1]

    @cached_property
    def by_day(self) -> dict[date, StoredGame]:
        """The first finished game of each day's puzzle, which is the one that a streak counts. Practice has no days."""
        return {self.rules.first_day(day): entry for entry in reversed(self.counted) if (day := entry.puzzle_day)}

    def streaks(self, today: date) -> tuple[int, int]:
        """Return the current streak and the best. A streak is a run of wins on consecutive days.

        Dailies are current as of `today`, and other games as of the last day played. A series with no days, such as
        practice, counts its wins in a row.
        """
        step = self.rules.days
        games = {day.toordinal() // step: entry for day, entry in self.by_day.items()} or dict(enumerate(self.counted))
        ending_at: dict[int, int] = {}
        for place in sorted(games):
            ending_at[place] = ending_at.get(place - 1, 0) + 1 if games[place].outcome.game.won else 0
        last = max(games, default=0)
        # An unplayed puzzle of today does not end the streak, since it can still be played.
        has_lapsed = self.source == Source.DAILY and self.rules.first_day(today).toordinal() // step > last + 1
        return 0 if has_lapsed else ending_at.get(last, 0), max(ending_at.values(), default=0)

    def figures(self, today: date) -> Figures:
        """Return the totals as of `today`."""
        rules, (streak, best) = self.rules, self.streaks(today)
        wins = Counter(len(entry.outcome.game.history) for entry in self.counted if entry.outcome.game.won)
        played, won = len(self.counted), wins.total()
        mean = round(sum(wins.elements()) / won, 3) if won else None
        distribution = {length: wins[length] for length in sorted({*winning_lengths(rules), *wins})}
        rate = round(won / played, 4) if played else 0.0
        return Figures(rules.game, rules.mode, played, won, rate, streak, best, mean, distribution)


def winning_lengths(rules: Rules) -> range:
    """Return the numbers of rows in which a game can be won."""
    return range(rules.boards + rules.prefilled, rules.guesses + 1)


def series_of(stored: Iterable[StoredGame]) -> list[Series]:
    """Group games by kind and mode. Dailies come first, then replays, then the rest."""
    modes = {(rules.game, rules.mode): rules for game in games().values() for rules in game.values()}
    groups: dict[tuple[Rules, str], list[StoredGame]] = {}
    for entry in sorted(stored, key=lambda entry: (entry.outcome.day or date.min, entry.id)):
        rules = entry.outcome.game.rules
        source = Source.REPLAY.value if entry.source == Source.ARCHIVE else entry.source
        if source == Source.ASSIST and not entry.outcome.advised:
            source = _TOLD if entry.outcome.advised is None else _UNAIDED
        groups.setdefault((modes.get((rules.game, rules.mode), rules), source), []).append(entry)
    order = {key: place for place, key in enumerate([*_KINDS, *modes.values()])}
    keys = sorted(groups, key=lambda key: [order.get(part, len(order)) for part in reversed(key)])
    return [
        Series(rules, Source.ASSIST if kind in (_UNAIDED, _TOLD) else kind, groups[rules, kind], _KINDS.get(kind, kind))
        for rules, kind in keys
    ]


def current_streak(dailies: Iterable[StoredGame], today: date) -> int | None:
    """Return the streak of one mode's daily games, or `None` if none of them is finished."""
    return next((series.figures(today).current_streak for series in series_of(dailies) if series.counted), None)
