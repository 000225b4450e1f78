"""Past puzzles: which days, where their answers come from, and picking up an interrupted range."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from autordle.bot.errors import BotError, BrowserError, BrowserGoneError, Exit, exit_code
from autordle.bot.inputs.dates import days_in
from autordle.bot.inputs.puzzle_file import PuzzleFile, read_puzzles
from autordle.bot.jobs import Job, Venue
from autordle.bot.runner import Runner
from autordle.bot.solving import past_answers
from autordle.bot.store.games import Slot, Source
from autordle.bot.store.keeper import Keeper
from autordle.bot.sync import fetch_and_store
from autordle.bot.terminal.charts import progress
from autordle.bot.terminal.output import Output
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import Config
from autordle.solvers.referee import Puzzle, dated_answers, puzzle_of

_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True)
class Request:
    rules: Rules
    venue: Venue
    when: str | None
    puzzles: Path | None
    prefilled: Path | None
    answers: list[str] | None


@dataclass(frozen=True)
class Plan:
    jobs: list[Job]
    skipped: int
    dated_answers: dict[int, str]

    def past_answers(self, job: Job) -> list[str]:
        return past_answers(job.rules, job.slot.day, self.dated_answers)


def plan_for(request: Request, keeper: Keeper, config: Config, output: Output) -> Plan:
    rules, venue = request.rules, request.venue
    if not rules.daily:
        raise InputError("Practice games have no past days; use `autordle play --mode practice`.")
    if not (request.when or request.puzzles):
        raise InputError("No day was named; give a date, a number, yesterday, a range A..B, or --puzzles FILE.")
    days = days_in(request.when, rules, date.today()) if request.when else []
    days = list(dict.fromkeys(map(rules.first_day, days)))
    file = read_puzzles(request.puzzles, rules, request.prefilled) if request.puzzles else PuzzleFile([], [])
    known = file.puzzles
    if request.answers is not None:
        if venue.is_remote or len(days) != 1:
            raise InputError("--answers gives one day's answers; name a single day, and use --local or --no-browser.")
        known = [puzzle_of(rules, request.answers, days[0])]
    elif not (known or venue.is_remote):
        known = _stored_puzzles(rules, days, keeper, config, output)

    if venue.is_remote:
        source = Source.ARCHIVE if venue is Venue.SITE else Source.REPLAY
        listed = sorted(filter(None, {*(puzzle.day for puzzle in known), *file.incomplete}))
        jobs = [Job(Slot(rules, source, day), past_day=True) for day in days or listed]
    else:
        by_day = {puzzle.day and rules.first_day(puzzle.day): puzzle for puzzle in known}
        chosen = [by_day[day] for day in days if day in by_day] if days else known
        jobs = [Job(Slot(rules, Source.REPLAY, puzzle.day), puzzle, past_day=True) for puzzle in chosen]
    if not jobs:
        span = " to ".join(map(str, dict.fromkeys(days[:1] + days[-1:]))) or "those days"
        raise InputError(f"No answers are known for {rules.title} of {span}; give them with --puzzles, or use --site.")
    skipped = len(days) - len(jobs) if days else 0 if venue.is_remote else len(file.incomplete)
    if skipped:
        output.notify(f"Skipping {skipped} {'day' if skipped == 1 else 'days'} for which an answer is not known.")
    dated = keeper.dated_answers() | dated_answers(file.puzzles, rules) if rules.game == "wordle" else {}
    return Plan(jobs, skipped, dated)


def _stored_puzzles(rules: Rules, days: list[date], keeper: Keeper, config: Config, output: Output) -> list[Puzzle]:
    """The puzzles that are stored, after fetching any of Wordle's `days` that are not."""
    known = keeper.puzzles(rules, Source.DAILY, Source.ARCHIVE)
    missing = [day for day in days if day not in known and day < date.today()] if rules.game == "wordle" else []
    fetched = fetch_and_store(missing, keeper, config, output)
    if missing and not fetched and not known.keys() & set(days):
        raise BotError("No usable answer came back for those days; check sync.url, or give them with --puzzles.")
    return [*known.values(), *(Puzzle((word,), day=day) for day, word in fetched.items())]


def run(plan: Plan, runner: Runner, request: object) -> None:
    """Play a plan. Run again with the same `request` after an interruption, its finished games are not replayed."""
    key = hashlib.sha256(repr((request, plan.jobs)).encode()).hexdigest()
    batch = runner.keeper(lambda store: store.begin_replay(key))
    results, in_a_row = runner.results, 0
    with progress(results.output) as bar:
        for index, job in enumerate(bar.track(plan.jobs, description="Replaying")):
            error = runner.run(replace(job, slot=replace(job.slot, place=f"replay {batch}.{index}")))
            in_a_row = in_a_row + 1 if error else 0
            # The other days would fail alike, or reopen a window that the user has just closed.
            lasting = error and (isinstance(error, BrowserError | BrowserGoneError) or exit_code(error) != Exit.FAILED)
            if (lasting or in_a_row == _FAILURES_IN_A_ROW) and index + 1 < len(plan.jobs):
                results.output.notify(f"Stopping with {len(plan.jobs) - index - 1} to go; the same command resumes.")
                break
    if not results.failures:
        runner.keeper(lambda store: store.end_replay(key))
    if len(plan.jobs) + plan.skipped > 1:
        results.summarise(plan.skipped)
