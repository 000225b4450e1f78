"""`play`, `replay` and `serve`: let the bot play, and serve its practice pages."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from autordle.bot.cli import options
from autordle.bot.core.options import BrowserOptions, SolverOptions, Where, word_list

if TYPE_CHECKING:
    from autordle.bot.play.request import Request
    from autordle.bot.views.run import RunView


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
    send_later: Annotated[bool, Option("--send-later", help="Leave the message for the next run to send.")] = False,
    share: options.Share = False,
    events: options.Events = False,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Solve today's puzzles in a browser; Wordle, Quordle and Octordle when none is named.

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
    from autordle.bot.views.run import RunView

    for_a_new_game = solver.given_flags() + browser.given_flags(
        "reader", "theme", "pace", "panel", "record", "keep_open"
    )
    if browser.headless is False:
        for_a_new_game.append("--visible")
    view = RunView(Output(as_json=as_json, share=share, events=events), flags=for_a_new_game)
    request = Request(
        tuple(games or ()), mode, where, solver, word_list(answers), count, not no_notify, None, send_later
    )
    _run(request, config, browser, view, unattended=unattended)


def replay(
    named: Annotated[
        list[str] | None,
        Argument(
            metavar="[GAME...] WHEN",
            help=f"The games (default: the config's), and {options.DAYS}.",
            autocompletion=options.game_names,
        ),
    ] = None,
    mode: Annotated[str, Option(metavar="NAME", help=f"{options.MODES}, or all.")] = "daily",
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
    """Play past puzzles, each by the quickest route. An interrupted stretch resumes when you run it again.

    ```
    autordle replay "last month"
    autordle replay wordle yesterday
    autordle replay quordle 2026-03-01..2026-03-07 --mode chill
    autordle replay octordle --puzzles octordle.csv --no-browser
    ```
    """
    from autordle.bot.play.request import PastDays, Request
    from autordle.bot.views.output import Output
    from autordle.bot.views.run import RunView

    view = RunView(Output(as_json=as_json, share=share, events=events), is_replay=True)
    games, when = options.games_and_days(named)
    request = Request(games, mode, where, solver, word_list(answers), past_days=PastDays(when, puzzles, prefilled))
    _run(request, config, browser, view)


def _run(
    request: "Request", config: Path | None, browser: BrowserOptions, view: "RunView", *, unattended: bool = False
) -> None:
    """Play a request while `view` shows it, and exit with the highest code of any game."""
    from autordle.bot import Bot
    from autordle.bot.core.errors import Exit, exit_code
    from autordle.bot.core.signals import exit_on_signals

    exit_on_signals()
    code = Exit.OK
    with Bot(config, on_event=view.hear, unattended=unattended, **browser.given()) as bot, closing(view):
        try:
            for outcome in bot.run(request):
                code = code if outcome.won else Exit.LOST
        except (KeyboardInterrupt, SystemExit):
            if bot.is_storing:
                view.note_interruption()
            raise
        except Exception as error:
            if error not in view.errors:
                raise
            code = exit_code(error)  # The run ends by raising its worst failure, which the view has shown already.
        if request.count > 1 or (request.past_days and view.planned.games + view.planned.skipped > 1):
            view.summarise(is_stored=bot.is_storing)
    raise typer.Exit(code)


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
