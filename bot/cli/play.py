"""`play`, `replay` and `serve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from autordle.bot.cli import options
from autordle.bot.core.options import BrowserOptions, SolverOptions, Where, word_list

if TYPE_CHECKING:
    from autordle.bot.play.request import Request
    from autordle.bot.views.results import Results


def play(
    games: options.Games = None,
    mode: Annotated[str | None, Option(metavar="NAME", help=f"{options.MODES}, or all of the day's.")] = None,
    count: Annotated[int, Option(min=1, max=10_000, metavar="N", help="Play N practice games in a row.")] = 1,
    where: options.TodaysPlace = Where(),
    answers: options.Answers = None,
    solver: SolverOptions = SolverOptions(),
    browser: BrowserOptions = BrowserOptions(),
    unattended: Annotated[
        bool, Option("--unattended", help="Nobody is there: wait for the network, and fetch all missing past answers.")
    ] = False,
    no_notify: Annotated[bool, Option("--no-notify", help="Send nothing for this run.")] = False,
    share: options.Share = False,
    events: options.Events = False,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Solve today's puzzles in a browser; all three when none is named.

    ```
    autordle play
    autordle play --mode all --headless --json
    autordle play wordle --strategy trish       # Trish
    autordle play quordle --strategy trisha     # Trisha
    autordle play octordle --strategy patricia  # Patricia
    autordle play wordle --hard --pace 0.2 --keep-open
    autordle play quordle --local --answers plump,crane,vivid,fuzzy
    autordle play --url https://example.org/some-clone/
    ```
    """
    from autordle.bot.play.request import Request
    from autordle.bot.views.output import Output
    from autordle.bot.views.results import Results

    for_a_new_game = solver.typed() + browser.typed("reader", "theme", "pace", "panel", "record", "keep_open")
    if browser.headless is False:
        for_a_new_game.append("--visible")
    results = Results(Output(as_json=as_json, share=share, events=events), turns=True, flags=for_a_new_game)
    request = Request(tuple(games or ()), mode, where, solver, word_list(answers), count, not no_notify)
    _run(request, config, browser, results, unattended=unattended)


def replay(
    game: options.GameArgument,
    when: Annotated[str | None, Argument(metavar="WHEN", help="A date, a month, a number, yesterday, or A..B.")] = None,
    mode: options.Mode = "daily",
    where: Where = Where(),
    puzzles: options.Puzzles = None,
    prefilled: options.Prefilled = None,
    answers: options.Answers = None,
    solver: SolverOptions = SolverOptions(),
    browser: BrowserOptions = BrowserOptions(),
    share: options.Share = False,
    events: options.Events = False,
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
    from autordle.bot.play.request import PastDays, Request
    from autordle.bot.views.output import Output
    from autordle.bot.views.results import Results

    results = Results(Output(as_json=as_json, share=share, events=events), turns=True, ranges=True)
    request = Request((game,), mode, where, solver, word_list(answers), past_days=PastDays(when, puzzles, prefilled))
    _run(request, config, browser, results)


def _run(
    request: "Request", config: Path | None, browser: BrowserOptions, results: "Results", *, unattended: bool = False
) -> None:
    from autordle.bot import Bot
    from autordle.bot.core.signals import exit_on_signals

    exit_on_signals()
    with Bot(config, on_event=results.hear, unattended=unattended, browser_options=browser) as bot:
        results.follow(bot.run(request))
        if request.count > 1 or (request.past_days and results.planned.games + results.planned.skipped > 1):
            results.summarise()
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
