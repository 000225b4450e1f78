"""`play` and `serve`."""

from typing import Annotated

import typer

from autordle.bot.cli import options
from autordle.configs.errors import InputError


def play(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME]...", help="wordle, quordle or octordle.", autocompletion=lambda: options.GAMES),
    ] = None,
    mode: options.Mode = "daily",
    local: options.Local = False,
    url: options.Url = None,
    answers: options.Answers = None,
    seed: options.Seed = None,
    strategy: options.Strategy = None,
    hard: options.Hard = None,
    objective: options.Objective = None,
    opener: options.Opener = None,
    answer_list: options.AnswerList = None,
    guess_list: options.GuessList = None,
    headless: options.Headless = None,
    browser: options.Browser = None,
    profile: options.Profile = None,
    pace: options.Pace = None,
    keep_open: options.KeepOpen = False,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Solve today's puzzles in a browser; all three when none is named.

    ```
    autordle play
    autordle play wordle --hard --pace 0.2 --keep-open
    autordle play quordle --local --answers plump,crane,vivid,fuzzy
    ```
    """
    from autordle.bot.runner import Job, Runner
    from autordle.bot.terminal.output import Output
    from autordle.bot.terminal.results import Results
    from autordle.configs.rules import rules_for
    from autordle.solvers.referee import puzzle_of

    settings = options.settings(
        config, strategy=strategy, hard=hard, headless=headless, browser=browser, profile=profile, pace=pace,
        keep_open=keep_open or None, objective=objective, opener=opener, answer_list=answer_list, guess_list=guess_list,
    )  # fmt: skip
    if answers and not local:
        raise InputError("--answers sets the practice pages' answers; add --local.")
    chosen = [rules_for(game, mode) for game in games or settings.games]
    jobs = [Job(rules, puzzle_of(rules, options.word_list(answers)) if answers else None) for rules in chosen]
    results = Results(Output(as_json=as_json))
    with Runner(settings, results, local=local, url=url, seed=seed) as runner:
        for job in jobs:
            runner.run(job)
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
