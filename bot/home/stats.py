"""The stored games, with the streaks and totals of each kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source
from autordle.bot.core.stats import Figures, Series, series_of
from autordle.bot.home.context import Context
from autordle.bot.home.filters import stored_games


@dataclass(frozen=True)
class StatsRequest:
    """`games`, `mode` and `profile` narrow the stored games, if they are given."""

    games: tuple[str, ...] = ()
    mode: str | None = None
    profile: str | None = None
    everything: bool = False
    """Include replays, practice games and all others, as well as the dailies."""
    with_answers: bool = False
    """Look up each game's answers, which takes longer."""


@dataclass(frozen=True)
class Stats:
    request: StatsRequest
    games: tuple[StoredGame, ...]
    series: tuple[tuple[Series, Figures], ...]
    """The same games grouped by kind and mode, each group with its totals."""
    answers: Mapping[int, Sequence[str | None]]
    """Each game's answers by its id, if the request asked for them. An unknown answer is `None`."""

    @property
    def dailies(self) -> list[Figures]:
        """The totals of each mode that has a finished daily."""
        return [figures for series, figures in self.series if series.source == Source.DAILY and figures.played]


def stats(context: Context, request: StatsRequest) -> Stats:
    sources = [] if request.everything else [Source.DAILY]
    stored = stored_games(context.store, request.games, request.mode, request.profile, *sources)
    series = tuple((one, one.figures(date.today())) for one in series_of(stored))
    known = context.known_answers()
    answers = {one.id: known.of_game(one) for one in stored} if request.with_answers else {}
    return Stats(request, tuple(stored), series, answers)
