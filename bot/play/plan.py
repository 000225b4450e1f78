"""From a request to the list of games to play, each with its address."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from autordle.bot.core.errors import BotError
from autordle.bot.core.slot import Origin, Source
from autordle.bot.inputs.dates import days_in
from autordle.bot.inputs.puzzle_file import PuzzleFile, read_puzzles
from autordle.bot.inputs.skips import LACKS_WORDS
from autordle.bot.page.driver import Address
from autordle.bot.store.journal import Journal
from autordle.configs.errors import ConfigError, InputError
from autordle.configs.loader import load_config
from autordle.configs.rules import Rules, games, other_rules, rules_for
from autordle.configs.schema import Config, Site
from autordle.solvers.referee import Puzzle, dated_answers, puzzle_of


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
    skipped: int = 0
    dated_answers: Mapping[int, str] = field(default_factory=dict)
    """Wordle's answers by number. Each puzzle is weighed by those before it."""
    notices: list[str] = field(default_factory=list)
    """Sentences for the user, which account for everything that is `skipped`."""


@dataclass(frozen=True)
class Where:
    """The official site, unless one of these says otherwise."""

    local: bool = False
    url: str | None = None
    browser: bool = True

    def check(self, *, site: bool = False) -> None:
        url = self.url
        flags = {"--local": self.local, "--url" if url else "--site": url or site, "--no-browser": not self.browser}
        if len(given := [name for name, value in flags.items() if value]) > 1:
            raise InputError(f"{' and '.join(given)} name different places to play", fix="choose one")
        if url is not None and not url.lower().startswith(("http://", "https://", "file://")):
            raise InputError(f"{url[:80]!r} is not a web address", fix="start it with http:// or https://")

    @property
    def is_remote(self) -> bool:
        """Whether the page, and not we, supplies the answers."""
        return self.browser and not self.local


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


@dataclass(frozen=True)
class Planner:
    config: Config
    where: Where
    seed: int | None
    practice_url: Callable[..., str]
    """As `PracticeServer.url`."""

    def today(self, names: Sequence[str], mode: str | None, count: int, answers: Sequence[str] | None) -> Plan:
        where, config = self.where, self.config
        modes = modes_to_play(names or config.games, mode or ("practice" if count > 1 else "daily"), named=bool(names))
        if where.url and not names:
            if config.reader == "layout" or len({rules.mode for rules in modes}) > 1:
                raise InputError(
                    "Without a game's name, --url needs the visual reader and one mode", fix="name the game"
                )
            modes = [replace(other_rules(0, 0), mode=modes[0].mode, daily=modes[0].daily)]
        if answers is not None and not where.local:
            raise InputError("--answers sets the practice pages' answers", fix="add --local")
        if count > 1 and any(rules.daily for rules in modes):
            raise InputError("There is one such puzzle a day", fix="use --count with --mode practice")
        # A lasting profile may hold a half-played game of this address; a throwaway one never does.
        place = repr((where.url, self.seed, answers and ",".join(answers), str(config.browser.profile or uuid.uuid4())))
        jobs = []
        for rules in modes:
            official = Source.DAILY if rules.daily else Source.PRACTICE
            source = Source.LOCAL if where.local else Source.URL if where.url else official
            puzzle = None if answers is None else puzzle_of(rules, answers)
            address = self._address(rules, None, puzzle)
            jobs += [Job(rules, source, address, None, puzzle, "" if source is Source.DAILY else place)] * count
        return Plan(jobs)

    def past(
        self,
        rules: Rules,
        when: str | None,
        puzzles: Path | None,
        prefilled: Path | None,
        answers: Sequence[str] | None,
        journal: Journal,
        fetch: Callable[[list[date]], dict[date, str]],
    ) -> Plan:
        """`fetch` gets Wordle's answers for the days that are not stored."""
        remote = self.where.is_remote
        if not rules.daily:
            raise InputError("Practice games have no past days", fix="use `autordle play --mode practice`")
        if not (when or puzzles):
            raise InputError(
                "No day was named", fix="give a date, a number, yesterday, a range A..B, or --puzzles FILE"
            )
        days = list(dict.fromkeys(map(rules.first_day, days_in(when, rules, date.today()) if when else [])))
        file = read_puzzles(puzzles, rules, prefilled) if puzzles else PuzzleFile()
        known = file.puzzles
        if answers is not None:
            if remote or len(days) != 1:
                raise InputError(
                    "--answers gives one day's answers", fix="name a single day, and use --local or --no-browser"
                )
            known = [puzzle_of(rules, answers, days[0])]
        elif not (puzzles or remote):
            known = _stored_puzzles(rules, days, journal, fetch)

        skipped, notices = _left_out(file, rules, days, known, remote=remote)
        if remote:
            source = Source.REPLAY if self.where.url else Source.ARCHIVE
            listed = filter(None, {*(puzzle.day for puzzle in known), *file.incomplete, *file.disputed})
            chosen_days = days or sorted(set(map(rules.first_day, listed)))
            jobs = [Job(rules, source, self._address(rules, day, None), day) for day in chosen_days]
        else:
            by_day = {puzzle.day and rules.first_day(puzzle.day): puzzle for puzzle in known}
            chosen = [by_day[day] for day in days if day in by_day] if days else known
            jobs = [Job(rules, Source.REPLAY, self._address(rules, one.day, one), one.day, one) for one in chosen]
        if not jobs:
            span = " to ".join(map(str, dict.fromkeys(days[:1] + days[-1:]))) or "those days"
            raise InputError(
                f"No answers are known for {rules.title} of {span}", fix="give them with --puzzles, or use --site"
            )
        dated = journal.dated_answers() | dated_answers(file.puzzles, rules) if rules.game == "wordle" else {}
        return Plan(jobs, skipped, dated, notices)

    def _address(self, rules: Rules, day: date | None, puzzle: Puzzle | None) -> Address | None:
        where, site = self.where, self.config.site(rules.game)
        if not where.browser:
            return None
        if where.local:
            route = load_config().sites[rules.game].modes[rules.mode]
            given = {"answers": ",".join(puzzle.answers), "prefilled": " ".join(puzzle.prefilled)} if puzzle else {}
            return Address(self.practice_url(rules.game, route, seed=self.seed, date=day, **given), local=True)
        dated = bool(day) and not site.follows_clock
        routes, key = (site.archive, "archive") if dated else (site.modes, "modes")
        key = f"sites.{rules.game}.{key}.{rules.mode}"
        if not where.url and rules.mode not in routes:
            raise ConfigError(
                f"No {'archive ' * dated}address is known for {rules.title}",
                fix=f"use --local, or add {key} to the config",
            )
        url = where.url or site.base + routes[rules.mode]
        if dated and not where.url and "{date}" not in url and "{number}" not in url:
            raise ConfigError(f"{key} would open one puzzle for every day", fix="put {date} or {number} in it")
        if day:
            url = url.replace("{date}", day.isoformat()).replace("{number}", str(rules.number_on(day)))
        return Address(url, official=not where.url, clock=day if site.follows_clock else None)


def _left_out(
    file: PuzzleFile, rules: Rules, days: list[date], known: list[Puzzle], *, remote: bool
) -> tuple[int, list[str]]:
    """How many rows of the file and `days` are not played, and why."""
    if remote:  # The site has the answers, so a row needs only its day.
        return (0, []) if days else file.skips.on(None, but=LACKS_WORDS)
    skipped, notices = file.skipped_on(set(days) or None)
    lacking = set(days) - {rules.first_day(puzzle.day) for puzzle in known if puzzle.day}
    if unlisted := len(lacking - set(file.incomplete)):
        notices.append(f"Skipping {unlisted} {'day' if unlisted == 1 else 'days'} for which an answer is not known.")
    # A row whose day is unclear may be that of a day which is lacking.
    return max(skipped, len(lacking)), notices


def _stored_puzzles(
    rules: Rules, days: list[date], journal: Journal, fetch: Callable[[list[date]], dict[date, str]]
) -> list[Puzzle]:
    """The puzzles that are stored, after fetching any of Wordle's `days` that are not."""
    known = journal.puzzles(rules, Source.DAILY, Source.ARCHIVE)
    missing = [day for day in days if day not in known and day < date.today()] if rules.game == "wordle" else []
    fetched = fetch(missing) if missing else {}
    if missing and not fetched and not known.keys() & set(days):
        raise BotError("No usable answer came back for those days", fix="check sync.url, or give them with --puzzles")
    return [*known.values(), *(Puzzle((word,), day=day) for day, word in fetched.items())]
