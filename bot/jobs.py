"""What to play, and where."""

from dataclasses import dataclass, replace
from datetime import date
from enum import Enum

from autordle.bot.store.games import Slot, Source
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games, other_rules, rules_for
from autordle.solvers.referee import Puzzle, puzzle_of


class Venue(Enum):
    SITE = "the official site"
    URL = "an address that the user gave"
    LOCAL = "the practice pages"
    MEMORY = "the referee, with no browser"

    @property
    def is_remote(self) -> bool:
        """Whether the page, and not we, supplies the answers."""
        return self in (Venue.SITE, Venue.URL)


def venue_of(*, local: bool, url: str | None, site: bool = False, no_browser: bool = False) -> Venue:
    flags = {"--local": local, "--url" if url else "--site": url or site, "--no-browser": no_browser}
    if len(given := [name for name, value in flags.items() if value]) > 1:
        raise InputError(f"{' and '.join(given)} name different places to play; choose one.")
    if url is not None and not url.lower().startswith(("http://", "https://", "file://")):
        raise InputError(f"{url[:80]!r} is not a web address; start it with http:// or https://.")
    return Venue.MEMORY if no_browser else Venue.LOCAL if local else Venue.URL if url else Venue.SITE


@dataclass(frozen=True)
class Job:
    slot: Slot
    puzzle: Puzzle | None = None
    """The answers, for the practice pages or the referee. The solver never sees them."""
    past_day: bool = False
    """The puzzle is that of `slot.day`, and not whatever the page deals today."""

    @property
    def rules(self) -> Rules:
        return self.slot.rules


def modes_to_play(names: list[str], mode: str, *, named: bool) -> list[Rules]:
    """The rules for each game. Unless the games were `named`, those that lack the mode are left out."""
    names = list(dict.fromkeys(rules_for(name).game for name in names))
    if mode.lower() == "all":
        return [rules for name in names for rules in games()[name].values() if rules.daily]
    having = [name for name in names if named or mode.lower() in games()[name]]
    return [rules_for(name, mode) for name in having or names[-1:]]


def unknown_game(modes: list[Rules], reader: str) -> Rules:
    """Stands for whatever game a page turns out to hold: rules with no boards."""
    if reader == "layout" or len({rules.mode for rules in modes}) > 1:
        raise InputError("Without a game's name, --url needs the visual reader and one mode; name the game.")
    return replace(other_rules(0, 0), mode=modes[0].mode, daily=modes[0].daily)


def jobs_for_today(
    modes: list[Rules], venue: Venue, *, count: int, answers: list[str] | None, place: str, today: date
) -> list[Job]:
    if answers and venue is not Venue.LOCAL:
        raise InputError("--answers sets the practice pages' answers; add --local.")
    if count > 1 and any(rules.daily for rules in modes):
        raise InputError("There is one such puzzle a day; use --count with --mode practice.")
    jobs = []
    for rules in modes:
        official = Source.DAILY if rules.daily else Source.PRACTICE
        source = {Venue.LOCAL: Source.LOCAL, Venue.URL: Source.URL}.get(venue, official)
        slot = Slot(rules, source, rules.first_day(today), "" if source is Source.DAILY else place)
        jobs += [Job(slot, puzzle_of(rules, answers) if answers else None)] * count
    return jobs
