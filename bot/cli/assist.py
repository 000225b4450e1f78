"""`assist`: advice for a game that is played elsewhere."""

from contextlib import closing, suppress
from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import only
from autordle.bot.core.options import BrowserOptions, SolverOptions, Where
from autordle.configs.errors import InputError


def assist(
    name: options.GameArgument = "wordle",
    rows: Annotated[
        list[str] | None,
        Argument(
            metavar="GUESS:COLOURS",
            help="The rows so far. Bare guesses take their colours from a piped share text, or from --image.",
        ),
    ] = None,
    images: options.Images = None,
    given_rows: options.GivenRows = None,
    lists_all: Annotated[bool, Option("--list", help="List all the words that are left.")] = False,
    mode: options.Mode = "daily",
    top: Annotated[
        int | None, Option(min=1, max=100, metavar="N", show_default="5", help="How many guesses to suggest.")
    ] = None,
    hint: Annotated[
        int | None,
        Option(min=1, max=4, metavar="N", help="Show only a hint: 1 the odds, 2 a board, 3 letters, 4 a word."),
    ] = None,
    hints_only: Annotated[bool, Option("--hints-only", help="Show no word until you ask for one.")] = False,
    in_browser: Annotated[bool, Option("--browser", help="Watch your game in the bot's window.")] = False,
    solver_options: SolverOptions = SolverOptions(),
    plain: options.Plain = False,
    where: options.TodaysPlace = Where(),
    browser: Annotated[BrowserOptions, only("profile", "attach", "reader", "theme", "panel")] = BrowserOptions(),
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Suggest guesses for a game that you are playing.

    ```
    autordle assist wordle
    autordle assist wordle salet:bybbg --json
    autordle assist wordle salet:bybbg --hint 3
    autordle assist quordle crate:bbyyb,ggbbb,bbbbb,ybbbg
    autordle assist quordle --image screenshot.png --list
    autordle assist octordle --browser
    ```
    """
    from autordle.bot.cli.interactive.assist import Adviser, advise_at_prompt
    from autordle.bot.cli.interactive.prompt import QuitError
    from autordle.bot.cli.interactive.rows import given_history
    from autordle.bot.core.settings import settings_from
    from autordle.bot.home.advice import AdviceRequest
    from autordle.bot.views.output import Output
    from autordle.configs.rules import rules_for
    from autordle.solvers.loop import Game

    rules, output = rules_for(name, mode), Output(as_json=as_json, plain=plain)
    if (rows or images) if in_browser else (where.given() or browser.given().keys() - {"theme"}):
        raise InputError(
            "--browser reads the rows from a page, and the browser's options need it", fix="use one or the other"
        )
    if browser.theme and not (images or in_browser):
        raise InputError("--theme is for a picture or a page", fix="add --image or --browser, or drop it")
    options.check_picture_options(images, given_rows)
    if hints_only and not hint and (rows or images or as_json or in_browser):
        hint = 1  # There is no prompt at which to ask for a hint.
    hints_only = hints_only or bool(hint)
    spoilers = [flag for flag, given in {"--list": lists_all, "--top": top, "--panel": browser.panel}.items() if given]
    if hints_only and spoilers:
        raise InputError(f"{spoilers[0]} shows the words that hints keep back", fix="use one or the other")
    request = AdviceRequest(Game(rules, ()), solver_options, 0 if hints_only else top or 5, hint, place=where.place)

    with options.open_home(config, output) as home, suppress(QuitError):
        solver = home.solver(rules, solver_options)

        def adviser_for(page_is_hard: bool = False) -> Adviser:
            return Adviser(home, output, replace(request, hard=page_is_hard), lists_all=lists_all)

        if in_browser:
            from autordle.bot import Bot
            from autordle.bot.core.signals import exit_on_signals
            from autordle.bot.play.request import Request
            from autordle.bot.views.live import LiveView

            exit_on_signals()
            browser = replace(browser, headless=False, keep_open=True, panel=False if hints_only else browser.panel)
            with closing(LiveView(output)) as view:
                bot = Bot(config, on_event=view.hear, **browser.given())
                bot.advise(Request((rules.game,), mode, where, SolverOptions(seed=solver_options.seed)), adviser_for)
        elif rows or images or as_json:
            adviser = adviser_for()
            if images:
                from autordle.bot.cli.interactive.pictures import pictured_history

                theme = settings_from(config, browser=browser).theme
                history = pictured_history(solver, output, images, rows or [], given_rows or [], theme)
            else:
                history = given_history(solver, output, rows or [], adviser.use_share)
            if solver_options.opener and not {row.guess for row in history[rules.prefilled :]} <= set(solver.openers):
                output.notify("--opener has no effect once another word has been played.")
            adviser.show(history)
        else:
            advise_at_prompt(adviser_for(), solver, output)
