"""`review`: skill and luck, guess by guess, and coaching over many games."""

from typing import Annotated

from typer import Argument, Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import only, without
from autordle.bot.core.options import BrowserOptions, SolverOptions, word_list
from autordle.configs.errors import InputError


def review(
    name: options.GameArgument = "wordle",
    guesses: Annotated[
        list[str] | None,
        Argument(
            metavar="WHEN|GUESS",
            help="A date or number, guesses, or both; or A..B or 'last month' (default: the last stored game).",
        ),
    ] = None,
    listed: Annotated[str | None, Option("--guesses", metavar="W1,W2,...", help="The guesses, as an option.")] = None,
    images: options.Images = None,
    given_rows: options.GivenRows = None,
    browser: Annotated[BrowserOptions, only("theme")] = BrowserOptions(),
    answers: options.Answers = None,
    game_id: Annotated[
        int | None, Option("--id", metavar="N", help="A stored game, as `stats` exports it; with guesses, its answers.")
    ] = None,
    player: Annotated[
        str | None, Option("--as", metavar="NAME", help="Whose imported results to review (default: me).")
    ] = None,
    spoil: Annotated[bool, Option("--spoil", help="Show today's words though you have not finished.")] = False,
    mode: options.Mode = "daily",
    solver_options: Annotated[SolverOptions, without("strategy", "objective", "opener")] = SolverOptions(),
    share: Annotated[bool, Option("--share", help="Write only a few lines for the chat, with no spoiler.")] = False,
    plain: options.Plain = False,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Grade a played game for skill and luck, or see over many games where you lose guesses.

    ```
    autordle review wordle
    autordle review quordle yesterday --share
    autordle review wordle crane moist light --answers light
    autordle review wordle yesterday crane moist light
    autordle review quordle --image screenshot.png
    autordle review wordle 2026-03-01..today
    ```
    """
    from autordle.bot.analysis.review import GameReview
    from autordle.bot.home.review_scope import ReviewRequest
    from autordle.bot.inputs.piped import piped_shares
    from autordle.bot.views.coaching import show_coaching
    from autordle.bot.views.output import Output
    from autordle.bot.views.review import show_review
    from autordle.configs.rules import rules_for
    from autordle.solvers.history import History

    output, rules = Output(as_json=as_json, share=share, plain=plain), rules_for(name, mode)
    options.check_picture_options(images, given_rows)
    if browser.theme and not images:
        raise InputError("--theme is for a picture", fix="add --image, or drop it")
    shares = tuple(piped_shares(rules, output.notify))
    when, positional = _split_day_and_guesses(word_list(" ".join(guesses or []).lower()) or ())
    words = positional + (word_list((listed or "").lower()) or ())
    if not when and words[1:] and positional[:1] == ("today",):  # TODAY is a legal guess too.
        if answers is None and game_id is None:
            when, words = "today", words[1:]
            output.notify("Taking 'today' for the day; if it was your first guess, give them all with --guesses.")
        else:
            output.notify("Taking 'today' for your first guess; if it is the day, give the date in its place.")
    with options.open_home(config, output) as home:
        rows: History = ()
        if images:
            from autordle.bot.cli.interactive.pictures import pictured_history
            from autordle.bot.core.settings import settings_from

            solver, theme = home.solver(rules, solver_options), settings_from(config, browser=browser).theme
            rows = pictured_history(solver, output, images, words, given_rows or [], theme)
            words = tuple(row.guess for row in rows)
        result = home.review(
            ReviewRequest(rules, when, words, word_list(answers), game_id, shares, player, solver_options, spoil, rows)
        )
    if isinstance(result, GameReview):
        show_review(output, result)
    else:
        show_coaching(output, result)


def _split_day_and_guesses(words: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """Separate the day from the guesses.

    A day of one word may stand anywhere, and `4 March 2026` comes first. `today` is also a legal guess, so here it
    counts as a day only when it stands alone.
    """
    from autordle.bot.inputs.dates import day_words

    places = [0] if words == ("today",) else day_words(words)
    if not places:
        return "", words
    start, end = 0 if places[1:] else places[0], places[-1] + 1
    return " ".join(words[start:end]), words[:start] + words[end:]
