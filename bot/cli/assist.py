"""`assist`: advice for a game that is played elsewhere."""

from datetime import date
from pathlib import Path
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
            help="The rows so far. Bare guesses take their colours from --image, or from a piped share text.",
        ),
    ] = None,
    images: Annotated[
        list[Path] | None,
        Option(
            "--image", metavar="FILE", help="Read the colours from a PNG or JPEG screenshot; repeat for a long page."
        ),
    ] = None,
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
    autordle assist quordle crate moist --image screenshot.png --list
    autordle assist octordle --browser
    ```
    """
    from contextlib import suppress
    from dataclasses import replace
    from functools import partial

    from autordle.bot.answers.known import KnownAnswers
    from autordle.bot.core.settings import settings_from
    from autordle.bot.play.assisted import AssistJournal
    from autordle.bot.play.solver_setup import checked_maker
    from autordle.bot.views.assistant import Adviser, PersonsTable, Wanted
    from autordle.bot.views.given_rows import given_history
    from autordle.bot.views.output import Output
    from autordle.bot.views.prompt import LeaveError
    from autordle.configs.rules import ANY_THEME, rules_for
    from autordle.solvers.loop import Game, play

    rules, output = rules_for(name, mode), Output(as_json=as_json, plain=plain)
    if (rows or images) if in_browser else (where.given() or browser.given().keys() - {"theme"}):
        raise InputError(
            "--browser reads the rows from a page, and the browser's options need it", fix="use one or the other"
        )
    if browser.theme and not (images or in_browser):
        raise InputError("--theme is for a picture or a page", fix="add --image or --browser, or drop it")
    if hints_only and not hint and (rows or images or as_json or in_browser):
        hint = 1  # There is no prompt to ask at.
    wanted = Wanted(top or 5, lists_all, hints_only or bool(hint), hint)
    spoilers = [flag for flag, given in {"--list": lists_all, "--top": top, "--panel": browser.panel}.items() if given]
    if wanted.hints_only and spoilers:
        raise InputError(f"{spoilers[0]} shows the words that hints keep back", fix="use one or the other")
    journal = AssistJournal(output.notify, rules, where.place)
    weighs_the_past = solver_options.past and not where.place
    earlier = KnownAnswers(journal).before(rules, date.today(), live=True) if weighs_the_past else []
    make = partial(checked_maker(config, solver_options, rules, output.notify), past_answers=earlier)
    solver = make()
    adviser_of = partial(Adviser, output=output, wanted=wanted, keep=journal.keep, past=earlier)
    adviser = adviser_of(solver)
    if in_browser:
        from autordle.bot import Bot
        from autordle.bot.core.signals import exit_on_signals
        from autordle.bot.views.browser_advice import advise_in_browser
        from autordle.bot.views.results import Results

        exit_on_signals()
        browser = replace(browser, panel=False) if wanted.hints_only else browser
        bot = Bot(config, on_event=Results(output).hear, browser_options=browser, headless=False, keep_open=True)
        advise_in_browser(
            bot, rules, where, solver_options.seed, lambda hard: adviser_of(make(hard=hard or solver.hard))
        )
    elif rows or images or as_json:
        with suppress(LeaveError):
            theme = settings_from(config, browser=browser).theme if images else ANY_THEME
            so_far = Game(rules, given_history(solver, output, rows or [], images or [], theme, journal.take_title))
            if solver_options.opener and not set(so_far.guesses[rules.prefilled :]) <= set(solver.openers):
                output.notify("--opener has no effect once another word has been played.")
            if so_far.over:
                adviser.conclude(so_far)
            else:
                adviser.next_guess(so_far.history)
    else:
        table = PersonsTable(adviser, output, journal.take_title)
        table.introduce()
        with suppress(LeaveError):
            adviser.conclude(play(rules, table, adviser))
            while table.takes_back_the_end():
                adviser.conclude(play(rules, table, adviser))
