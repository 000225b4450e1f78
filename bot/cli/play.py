"""`play`, `replay` and `serve`."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from autordle.bot.cli import options

if TYPE_CHECKING:
    from autordle.configs.schema import Config

_FOR_A_BROWSER = {"headless", "browser", "profile", "attach", "reader", "pace", "panel", "keep_open"}
_FOR_A_NEW_GAME = {"strategy", "hard", "objective", "opener", "effort", "words", "answer_list", "guess_list", "past"}
_FOR_A_NEW_GAME |= {"seed", "reader", "pace", "panel", "record", "keep_open"}


def play(
    context: typer.Context,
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
    effort: options.Effort = None,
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
    panel: options.Panel = None,
    record: options.Record = None,
    keep_open: options.KeepOpen = None,
    unattended: Annotated[
        bool, Option("--unattended", help="Nobody is waiting: after reporting, fetch all missing past answers.")
    ] = False,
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
    from autordle.bot import Bot
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.views.output import Output
    from autordle.bot.views.results import Results

    exit_on_signals()
    flags = options.flags_given(context, _FOR_A_NEW_GAME) + ["--visible"] * (headless is False)
    results = Results(
        Output(as_json=as_json, share=share, events=events),
        turns=True,
        flags=flags,
    )
    with Bot(
        config,
        record=record,
        on_event=results.hear,
        unattended=unattended,
        browser=browser,
        headless=headless,
        profile=profile,
        attach=attach,
        reader=reader,
        pace=pace,
        panel=panel,
        keep_open=keep_open,
    ) as bot:
        _say_idle(context, bot.config)
        results.follow(
            bot.play_all(
                games or (),
                mode=mode,
                count=count,
                local=local,
                url=url,
                answers=answers,
                seed=seed,
                words=words,
                past=past,
                strategy=strategy,
                objective=objective,
                hard=hard,
                opener=opener,
                effort=effort,
                answer_list=answer_list,
                guess_list=guess_list,
            )
        )
        if count > 1:
            results.summarise()
    raise typer.Exit(results.exit)


def _say_idle(context: typer.Context, settings: "Config") -> None:
    if context.params.get("no_browser"):
        options.say_idle(context, _FOR_A_BROWSER, "with --no-browser")
    elif settings.browser.attach:
        options.say_idle(context, {"headless", "profile", "keep_open"}, "on a browser that you started")
    elif settings.browser.headless:
        options.say_idle(context, {"keep_open", *["panel"] * (not context.params["record"])}, "without a window")


def replay(
    context: typer.Context,
    game: options.GameArgument,
    when: Annotated[str | None, Argument(metavar="WHEN", help="A date, a month, a number, yesterday, or A..B.")] = None,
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
    effort: options.Effort = None,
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
    panel: options.Panel = None,
    record: options.Record = None,
    keep_open: options.KeepOpen = None,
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
    from autordle.bot import Bot
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.views.output import Output
    from autordle.bot.views.results import Results

    exit_on_signals()
    results = Results(Output(as_json=as_json, share=share, events=events), turns=True, ranges=True)
    with Bot(
        config,
        record=record,
        on_event=results.hear,
        browser=browser,
        headless=headless,
        profile=profile,
        attach=attach,
        reader=reader,
        pace=pace,
        panel=panel,
        keep_open=keep_open,
    ) as bot:
        _say_idle(context, bot.config)
        results.follow(
            bot.replay(
                game,
                when,
                mode=mode,
                browser=not no_browser,
                site=site,
                puzzles=puzzles,
                prefilled=prefilled,
                local=local,
                url=url,
                answers=answers,
                seed=seed,
                words=words,
                past=past,
                strategy=strategy,
                objective=objective,
                hard=hard,
                opener=opener,
                effort=effort,
                answer_list=answer_list,
                guess_list=guess_list,
            )
        )
        if results.planned.games + results.planned.skipped > 1:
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
