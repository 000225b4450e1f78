"""`review`: skill and luck, guess by guess, and coaching over many games."""

from typing import Annotated

from typer import Argument, Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import without
from autordle.bot.core.options import SolverOptions, word_list


def review(
    name: options.GameArgument = "wordle",
    guesses: Annotated[
        list[str] | None,
        Argument(
            metavar="WHEN|GUESS",
            help="A date or number, guesses, or both; or a month or range A..B (default: the last stored game).",
        ),
    ] = None,
    listed: Annotated[str | None, Option("--guesses", metavar="W1,W2,...", help="The guesses, as an option.")] = None,
    answers: options.Answers = None,
    game_id: Annotated[
        int | None, Option("--id", metavar="N", help="A stored game, as `stats` exports it; with guesses, its answers.")
    ] = None,
    player: Annotated[
        str | None, Option("--as", metavar="NAME", help="Whose imported results to review (default: me).")
    ] = None,
    mode: options.Mode = "daily",
    solver_options: Annotated[SolverOptions, without("strategy", "objective", "opener")] = SolverOptions(),
    plain: options.Plain = False,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Grade a played game for skill and luck, or find where your guesses go over many.

    ```
    autordle review wordle
    autordle review quordle yesterday
    autordle review wordle crane moist light --answers light
    autordle review wordle yesterday crane moist light
    autordle review wordle 2026-03-01..today
    ```
    """
    from contextlib import closing

    from autordle.bot.analysis.review import question_of
    from autordle.bot.inputs.piped import piped_shares
    from autordle.bot.store.journal import Journal
    from autordle.bot.views.output import Output
    from autordle.bot.views.reviewer import Reviewer
    from autordle.configs.rules import rules_for

    output, rules = Output(as_json=as_json, plain=plain), rules_for(name, mode)
    given, further = word_list(" ".join(guesses or [])) or (), word_list(listed) or ()
    shares = piped_shares(rules, player, output.notify)
    question = question_of(rules, given, further, word_list(answers), game_id, shares, output.notify)
    with closing(Journal(output.notify)) as journal:
        Reviewer(output, journal, config, solver_options).answer(question, player)
