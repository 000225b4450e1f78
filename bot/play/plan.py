"""The games of a run, each with its address."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from autordle.bot.core.slot import Origin, Source
from autordle.bot.page.driver import Address
from autordle.configs.loader import load_config
from autordle.configs.rules import Rules, games, rules_for
from autordle.configs.schema import Config, Site
from autordle.solvers import Solver
from autordle.solvers.referee import Puzzle


@dataclass(frozen=True)
class Job:
    rules: Rules
    """With no boards where the page is to show which game it is."""
    source: Source
    address: Address | None
    """Without one, the game is played against the referee."""
    past_day: date | None = None
    """The day of the puzzle, unless it is whatever the page deals today."""
    puzzle: Puzzle | None = None
    """The answers, for the practice pages or the referee. The solver never sees them."""
    place: str = ""
    """Tells this game from others of its day in the store."""
    origin: Origin | None = None
    """Where the puzzle's answers came from."""


@dataclass(frozen=True)
class Plan:
    jobs: list[Job]
    solver_for: Callable[[Rules, date | None], Solver]
    """Makes the solver for the puzzle of a day."""
    skipped: int = 0
    """The days and rows whose answers are not known."""
    replay_key: str | None = None
    """What the store knows a replay by until it has ended, so that it can be resumed."""


def modes_to_play(names: Sequence[str], mode: str, *, named: bool) -> list[Rules]:
    """The rules for each game. Unless the games were `named`, those that lack the mode are left out."""
    names = list(dict.fromkeys(rules_for(name).game for name in names))
    if mode.lower() == "all":
        return [rules for name in names for rules in games()[name].values() if rules.daily]
    having = [name for name in names if named or mode.lower() in games()[name]]
    return [rules_for(name, mode) for name in having or names[-1:]]


def site_of(config: Config, job: Job) -> Site:
    """The description that a job's page is read by."""
    site = config.site(job.rules.game)
    if job.address and job.address.local:
        # The user's addresses are for the real site. On our own pages they would lead to another puzzle, or none.
        ours = load_config().site(job.rules.game)
        site = site.model_copy(update={key: getattr(ours, key) for key in ("modes", "menu_link", "number_pattern")})
    if job.past_day and not site.follows_clock:
        site = site.model_copy(update={"menu_link": None})  # It would lead to today's puzzle.
    return site
