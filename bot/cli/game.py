"""`game`: play in the terminal, or watch the solver there."""

from typing import Annotated

import typer
from typer import Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import without
from autordle.bot.core.options import SolverOptions, word_list


def game(
    name: options.GameArgument = "wordle",
    mode: options.Mode = "daily",
    watch: Annotated[bool, Option("--watch", help="Watch the solver play.")] = False,
    all_words: options.AllWords = False,
    answers: options.Answers = None,
    solver_options: Annotated[SolverOptions, without("past")] = SolverOptions(),
    plain: options.Plain = False,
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

    from autordle.bot.answers.days import check_answers
    from autordle.bot.core.errors import Exit
    from autordle.bot.core.outcome import Outcome
    from autordle.bot.core.slot import Slot, Source
    from autordle.bot.events import Changed
    from autordle.bot.play.solver_setup import checked_maker, legal_in
    from autordle.bot.store.journal import Journal
    from autordle.bot.views.game import Onlooker, Person
    from autordle.bot.views.output import Output
    from autordle.bot.views.prompt import LeaveError
    from autordle.configs.rules import rules_for
    from autordle.solvers.loop import Game, play
    from autordle.solvers.referee import Referee, deal, puzzle_of
    from autordle.solvers.strategies import name_of

    rules, output = rules_for(name, mode), Output(as_json=as_json, plain=plain)
    make = checked_maker(config, solver_options, rules, output.notify, all_words=all_words)
    solver = make()
    if answers is None:
        puzzle = deal(rules, random.Random(solver_options.seed), solver.listed_answers)
    else:
        puzzle = puzzle_of(rules, word_list(answers) or ())
        check_answers([puzzle], legal_in(solver))
    person, journal, started = Person(solver, output), Journal(output.notify), time.monotonic()
    slot = Slot(rules, Source.TERMINAL, place=str(uuid.uuid4()), given_answers=puzzle.answers)

    def outcome_of(game: Game) -> Outcome:
        outcome = Outcome(game, time.monotonic() - started, hard=solver.hard, player="person", practice=True)
        if watch:
            return replace(outcome, player="bot", strategy=name_of(solver.strategy))
        return replace(outcome, advised=person.took_a_hint)

    def show(game: Game) -> None:
        journal.hear(Changed(slot, outcome_of(game)))
        (Onlooker(solver, output) if watch else person).watch(game)

    if not watch:
        person.introduce()
    revealed = f"The {'answer was' if rules.boards == 1 else 'answers were'} {' '.join(puzzle.answers).upper()}."
    referee = Referee(rules, puzzle)
    try:
        played = play(rules, referee, solver if watch else person, watch=show)
    except LeaveError:
        journal.hear(Changed(slot, outcome_of(Game(rules, referee.read()))))  # A hint may have come since the last row.
        output.notify(revealed)
        return
    output.data(outcome_of(played).as_json() | {"answers": puzzle.answers})
    output.show(
        "", f"Solved in {len(played.history)} of {rules.guesses}." if played.won else f"Out of guesses. {revealed}"
    )
    raise typer.Exit(Exit.OK if played.won else Exit.LOST)
