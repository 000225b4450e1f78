"""`game`: play in the terminal, or watch the solver there."""

from typing import Annotated

import typer
from typer import Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError


def game(
    name: options.GameArgument = "wordle",
    mode: options.Mode = "daily",
    watch: Annotated[bool, Option("--watch", help="Watch the solver play.")] = False,
    all_words: Annotated[bool, Option("--all-words", help="Draw the answers from every legal word.")] = False,
    answers: options.Answers = None,
    seed: options.Seed = None,
    plain: options.Plain = False,
    strategy: options.Strategy = None,
    hard: options.Hard = None,
    objective: options.Objective = None,
    opener: options.Opener = None,
    effort: options.Effort = None,
    words: options.Words = None,
    answer_list: options.AnswerList = None,
    guess_list: options.GuessList = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Play in the terminal, or watch the solver.

    ```
    autordle game wordle --hard
    autordle game quordle --mode sequence --seed 7
    autordle game octordle --watch
    ```
    """
    import random
    import time
    import uuid
    from dataclasses import replace
    from itertools import compress

    from autordle.bot.core.errors import Exit
    from autordle.bot.core.outcome import Outcome
    from autordle.bot.core.slot import Slot, Source
    from autordle.bot.events import Changed
    from autordle.bot.play.solver_setup import check_answers, solver_maker
    from autordle.bot.store.journal import Journal
    from autordle.bot.views.game import Onlooker, Person
    from autordle.bot.views.output import Output
    from autordle.bot.views.prompt import LeaveError
    from autordle.configs.rules import rules_for
    from autordle.solvers.loop import Game, play
    from autordle.solvers.referee import Referee, deal, puzzle_of
    from autordle.solvers.strategies import name_of

    rules, output = rules_for(name, mode), Output(as_json=as_json, plain=plain)
    if all_words and answer_list:
        raise InputError("--all-words and --answer-list name different answers", fix="choose one")
    make = solver_maker(
        options.solver_settings(
            config,
            rules,
            strategy=strategy,
            objective=objective,
            hard=hard,
            opener=opener,
            effort=effort,
            answer_list=answer_list,
            guess_list=guess_list,
        ),
        rules,
        seed=seed,
        words=words,
    )
    solver = make()
    if all_words:
        solver = make(answers=compress(solver.lexicon.dictionary.words, solver.lexicon.decent))
    if answers is None:
        puzzle = deal(rules, random.Random(seed), solver.listed_answers)
    else:
        puzzle = puzzle_of(rules, options.word_list(answers))
        check_answers(solver, [puzzle])
    person, journal, started = Person(solver, output), Journal(output.notify), time.monotonic()
    slot = Slot(rules, Source.TERMINAL, place=str(uuid.uuid4()))

    def outcome_of(game: Game) -> Outcome:
        outcome = Outcome(game, time.monotonic() - started, hard=solver.hard, player="person", practice=True)
        return replace(outcome, player="bot", strategy=name_of(solver.strategy)) if watch else outcome

    def show(game: Game) -> None:
        journal.hear(Changed(slot, outcome_of(game)))
        (Onlooker(solver, output) if watch else person).watch(game)

    if not watch:
        person.introduce()
    revealed = f"The {'answer was' if rules.boards == 1 else 'answers were'} {' '.join(puzzle.answers).upper()}."
    try:
        played = play(rules, Referee(rules, puzzle), solver if watch else person, watch=show)
    except LeaveError:
        output.notify(revealed)
        return
    output.data(outcome_of(played).as_json() | {"answers": puzzle.answers})
    output.show(
        "", f"Solved in {len(played.history)} of {rules.guesses}." if played.won else f"Out of guesses. {revealed}"
    )
    raise typer.Exit(Exit.OK if played.won else Exit.LOST)
