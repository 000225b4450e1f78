"""The plan of a run: the games to play, each with its address."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import REPLAYS, Origin, Slot, Source
from autordle.bot.page.driver import Address
from autordle.configs.loader import load_config
from autordle.configs.rules import Rules, games, rules_for
from autordle.configs.schema import Config, Site
from autordle.solvers import Solver
from autordle.solvers.referee import Puzzle


class Route(Enum):
    """Where a game is played. Each value is the wording that messages use for it."""

    MEMORY = "without a browser"
    PRACTICE = "on the practice pages"
    SITE = "on the site"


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
    """As in `Slot`."""
    is_made_up: bool = False
    """The puzzle is known or likely not to be the real one of its day, so its share text must not name that."""
    error: Exception | None = None
    """Why the game cannot be played, if its answers could not be fetched."""

    @property
    def route(self) -> Route:
        return Route.MEMORY if not self.address else Route.PRACTICE if self.address.local else Route.SITE

    @property
    def awaits_answers(self) -> bool:
        """Whether this is a replay from answers that are still to be fetched."""
        return bool(self.past_day) and self.route is not Route.SITE and not self.puzzle

    def slot(self, profile: str) -> Slot:
        """Return the slot of the puzzle that is asked for. For today's puzzle it changes at midnight."""
        day = self.past_day if self.source in REPLAYS else self.rules.first_day(date.today())
        given = self.puzzle.answers if self.puzzle else ()
        return Slot(self.rules, self.source, day, self.place, profile, given, self.origin)


@dataclass
class Plan:
    """The games of a run. A replay's plan is a subclass, whose games can depend on how the run goes."""

    jobs: list[Job]
    solver_for: Callable[[Rules, date | None], Solver]
    """Makes the solver for the puzzle of a day."""
    skipped: int = 0
    """The number of days, or rows of a file, whose answers are not known."""
    is_hurried: bool = False
    """Nobody will watch so many games, so they are played at full speed and are not shown."""

    def each_job(self) -> Generator[Job, None, None]:
        """Yield each job when it is to be played."""
        yield from self.jobs

    def note_result(self, job: Job, error: Exception | None) -> None:
        """Hear how the latest job ended."""

    def stored(self, slot: Slot) -> Outcome | None:
        """Return the game in `slot` if an interrupted run of this plan has finished it."""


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
