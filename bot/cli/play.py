"""`play`, `replay` and `serve`."""

import uuid
from typing import Annotated

import typer
from typer import Argument, Context, Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError


def play(
    context: Context,
    games: options.Games = None,
    mode: Annotated[str | None, Option(metavar="NAME", help=f"{options.MODES}, or all of the day's.")] = None,
    count: Annotated[int, Option(min=1, max=10_000, metavar="N", help="Play N practice games in a row.")] = 1,
    local: options.Local = False,
    url: options.Url = None,
    answers: options.Answers = None,
    seed: options.Seed = None,
    strategy: options.Strategy = None,
    hard: options.Hard = None,
    objective: options.Objective = None,
    opener: options.Opener = None,
    words: options.Words = None,
    answer_list: options.AnswerList = None,
    guess_list: options.GuessList = None,
    past: options.Past = True,
    headless: options.Headless = None,
    browser: options.Browser = None,
    profile: options.Profile = None,
    attach: options.Attach = None,
    reader: options.Reader = None,
    pace: options.Pace = None,
    record: options.Record = None,
    keep_open: options.KeepOpen = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Solve today's puzzles in a browser; all three when none is named.

    ```
    autordle play
    autordle play --mode all --headless --json
    autordle play wordle --hard --pace 0.2 --keep-open
    autordle play quordle --local --answers plump,crane,vivid,fuzzy
    autordle play --url https://example.org/some-clone/
    ```
    """
    from datetime import date

    from autordle.bot.browser.processes import exit_on_signals
    from autordle.bot.jobs import Job, jobs_for_today, modes_to_play, unknown_game, venue_of
    from autordle.bot.runner import Runner
    from autordle.bot.stage import Stage
    from autordle.bot.store.games import Source
    from autordle.bot.store.keeper import Keeper
    from autordle.bot.terminal.output import Output
    from autordle.bot.terminal.results import Results

    exit_on_signals()
    settings, venue, output = options.settings(context), venue_of(local=local, url=url), Output(as_json=as_json)
    mode = mode or ("practice" if count > 1 else "daily")
    modes = modes_to_play(games or settings.games, mode, named=bool(games))
    if url and not games:
        modes = [unknown_game(modes, settings.reader)]
    # A lasting profile may hold a half-played game of this address; a throwaway one never does.
    place = repr((url, seed, answers, str(settings.browser.profile or uuid.uuid4())))
    given = options.word_list(answers) if answers is not None else None
    jobs = jobs_for_today(modes, venue, count=count, answers=given, place=place, today=date.today())
    results, keeper = Results(output), Keeper(output.notify)

    def past_answers(job: Job) -> list[str]:
        return keeper.past_answers(job.rules, job.slot.day) if past and job.slot.source is Source.DAILY else []

    with Stage(settings, output.notify, venue, url=url, seed=seed, record=record) as stage:
        runner = Runner(settings, results, keeper, stage, past_answers, seed, words)
        runner.check(jobs)
        for job in jobs:
            runner.run(job)
        if count > 1:
            results.summarise()
    raise typer.Exit(results.exit)


def replay(
    context: Context,
    game: options.GameArgument,
    when: Annotated[str | None, Argument(metavar="WHEN", help="A date, a number, yesterday, or A..B.")] = None,
    mode: options.Mode = "daily",
    site: Annotated[bool, Option("--site", help="Use the official site (the default but for Wordle).")] = False,
    no_browser: Annotated[bool, Option("--no-browser", help="Play at once, from known answers.")] = False,
    puzzles: options.Puzzles = None,
    prefilled: options.Prefilled = None,
    local: options.Local = False,
    url: options.Url = None,
    answers: options.Answers = None,
    seed: options.Seed = None,
    strategy: options.Strategy = None,
    hard: options.Hard = None,
    objective: options.Objective = None,
    opener: options.Opener = None,
    words: options.Words = None,
    answer_list: options.AnswerList = None,
    guess_list: options.GuessList = None,
    past: options.Past = True,
    headless: options.Headless = None,
    browser: options.Browser = None,
    profile: options.Profile = None,
    attach: options.Attach = None,
    reader: options.Reader = None,
    pace: options.Pace = None,
    record: options.Record = None,
    keep_open: options.KeepOpen = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Play past puzzles. An interrupted range resumes when you run it again.

    ```
    autordle replay wordle yesterday
    autordle replay quordle 2026-03-01..2026-03-07 --mode chill
    autordle replay octordle --puzzles octordle.csv --no-browser
    ```
    """
    from contextlib import nullcontext

    from autordle.bot.browser.processes import exit_on_signals
    from autordle.bot.jobs import Venue, venue_of
    from autordle.bot.replay import Request, plan_for, run
    from autordle.bot.runner import Runner
    from autordle.bot.stage import Stage
    from autordle.bot.store.keeper import Keeper
    from autordle.bot.terminal.output import Output
    from autordle.bot.terminal.results import Results
    from autordle.configs.rules import rules_for

    exit_on_signals()
    rules, settings, output = rules_for(game, mode), options.settings(context), Output(as_json=as_json)
    locally = not (site or url or no_browser) and bool(rules.game == "wordle" or puzzles or answers)
    venue = venue_of(local=local or locally, url=url, site=site, no_browser=no_browser)
    given = options.word_list(answers) if answers is not None else None
    if record and no_browser:
        raise InputError("--record films the browser; drop it or --no-browser.")
    keeper = Keeper(output.notify)
    plan = plan_for(Request(rules, venue, when, puzzles, prefilled, given), keeper, settings, output)
    # A page that is shown another date would break the streak of any profile that it is opened in.
    moves_clock = venue.is_remote and settings.sites[rules.game].follows_clock
    if moves_clock:
        if settings.browser.attach or profile:
            raise InputError(
                f"Replaying {rules.title} on a site needs a throwaway profile; drop --attach and --profile."
            )
        settings = settings.model_copy(update={"browser": settings.browser.model_copy(update={"profile": None})})
    results = Results(output, brief=len(plan.jobs) > 1)
    with (
        nullcontext()
        if venue is Venue.MEMORY
        else Stage(settings, output.notify, venue, url=url, seed=seed, record=record, throwaway=moves_clock)
    ) as stage:
        runner = Runner(settings, results, keeper, stage, plan.past_answers if past else lambda _: [], seed, words)
        runner.check(plan.jobs)
        run(plan, runner, (venue, url, settings.solver, seed, words, past))
    raise typer.Exit(results.exit)


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; any free one if taken.")] = 8642,
    verbose: options.Verbose = False,
) -> None:
    """Serve the practice pages, to play them yourself.

    ```
    autordle serve --port 8000
    ```
    """
    import time

    from autordle.bot.practice.server import PracticeServer

    with PracticeServer(port) as server:
        print(f"The practice pages are at {server.url()} until you press Ctrl-C.", flush=True)
        while True:
            time.sleep(3600)
