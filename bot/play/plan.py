"""The plan of a run: the games to play, each with its address."""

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
    """One game to play."""

    rules: Rules
    """The rules have no boards if the game is unknown until its page has been read."""
    source: Source
    address: Address | None
    """The page to open. Without one, the game is played in memory."""
    past_day: date | None = None
    """The day of a past puzzle, or `None` for whatever the page deals today."""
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
    """The number of days, or rows of a file, whose answers are not known."""
    replay_key: str | None = None
    """Identifies a replay in the database until it is complete, so that it can be resumed."""


def modes_to_play(names: Sequence[str], mode: str, *, named: bool) -> list[Rules]:
    """Return the rules of each game in `mode`, or in each daily mode if that is "all".

    A game that lacks the mode is an error if the user `named` it, and is otherwise left out.
    """
    names = list(dict.fromkeys(rules_for(name).game for name in names))
    if mode.lower() == "all":
        return [rules for name in names for rules in games()[name].values() if rules.daily]
    having = [name for name in names if named or mode.lower() in games()[name]]
    return [rules_for(name, mode) for name in having or names[-1:]]


def site_of(config: Config, job: Job) -> Site:
    """Return the site description, with its selectors and routes, by which a job's page is read."""
    site = config.site(job.rules.game)
    if job.address and job.address.local:
        # The user's addresses are for the real site. On our own pages they would lead to another puzzle, or none.
        ours = load_config().site(job.rules.game)
        site = site.model_copy(update={key: getattr(ours, key) for key in ("modes", "menu_link", "number_pattern")})
    if job.past_day and not site.follows_clock:
        site = site.model_copy(update={"menu_link": None})  # It would lead to today's puzzle.
    return site
