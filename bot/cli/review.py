"""`review`: skill and luck, guess by guess."""

from typing import Annotated

from typer import Argument, Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import without
from autordle.bot.core.options import SolverOptions, word_list
from autordle.configs.errors import InputError


def review(
    name: options.GameArgument = "wordle",
    guesses: Annotated[
        list[str] | None,
        Argument(metavar="WHEN|GUESS", help="A date or number, guesses, or both (default: the last stored game)."),
    ] = None,
    listed: Annotated[str | None, Option("--guesses", metavar="W1,W2,...", help="The guesses, as an option.")] = None,
    answers: options.Answers = None,
    game_id: Annotated[
        int | None, Option("--id", metavar="N", help="A stored game, as `stats` exports it; with guesses, its answers.")
    ] = None,
    mode: options.Mode = "daily",
    solver_options: Annotated[SolverOptions, without("strategy", "objective", "opener")] = SolverOptions(),
    plain: options.Plain = False,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Grade a played game for skill and luck.

    ```
    autordle review wordle
    autordle review quordle yesterday
    autordle review wordle crane moist light --answers light
    autordle review wordle yesterday crane moist light
    ```
    """
    from contextlib import closing
    from dataclasses import asdict

    from autordle.bot.analysis.review import game_to_review
    from autordle.bot.answers.known import KnownAnswers
    from autordle.bot.play.solver_setup import checked_maker
    from autordle.bot.store.journal import Journal
    from autordle.bot.views.output import Output
    from autordle.bot.views.review import sentence, show_review
    from autordle.configs.rules import rules_for
    from autordle.solvers.review import grades

    output = Output(as_json=as_json, plain=plain)
    given, further = word_list(" ".join(guesses or [])) or (), word_list(listed) or ()
    with closing(Journal(output.notify)) as journal:
        rules, known = rules_for(name, mode), KnownAnswers(journal)
        subject = game_to_review(rules, given, further, word_list(answers), game_id, known, output.notify)
    outcome, played = subject.outcome, subject.outcome.game
    # Whether a game was in hard mode is a fact about that game, which the config knows nothing of.
    judge = solver_options.over(SolverOptions(strategy="best", objective="guesses", hard=outcome.hard))
    make = checked_maker(config, judge, played.rules, output.notify)
    solver = make(past_answers=subject.earlier if judge.past else [], opener=None)
    for turn, word in enumerate(played.guesses, 1):
        if word not in solver.lexicon.dictionary.index:
            raise InputError(
                f"Row {turn}: {word!r} is not in the word list", fix="check it, or add it with --guess-list"
            )
    with output.busy("Reviewing"):
        marks = list(grades(solver, played))
    if not marks:
        raise InputError("That game has no guess to grade", fix="choose another")
    skill, luck = round(sum(mark.skill for mark in marks) / len(marks)), round(sum(mark.luck for mark in marks), 2)
    facts = {"game": played.rules.game, "mode": played.rules.mode, "won": played.won, "skill": skill, "luck": luck}
    facts |= {
        "finished": played.over,
        "date": outcome.day and outcome.day.isoformat(),
        "player": outcome.player,
        "id": subject.stored and subject.stored.id,
        "source": subject.stored and subject.stored.source,
        "guesses": [asdict(mark) | {"sentence": sentence(mark, played)} for mark in marks],
    }
    output.data(facts)
    show_review(output, subject, marks, skill, luck)
