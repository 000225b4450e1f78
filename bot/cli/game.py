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

    from autordle.bot.cli.interactive.game import KeyboardPlayer, watch_solver
    from autordle.bot.cli.interactive.prompt import QuitError
    from autordle.bot.core.errors import Exit
    from autordle.bot.core.outcome import Outcome
    from autordle.bot.core.slot import Slot, Source
    from autordle.bot.core.solvable import solvable_puzzle
    from autordle.bot.views.game import PersonsScreen, answers_text, show_ending, show_instructions
    from autordle.bot.views.output import Output
    from autordle.configs.rules import rules_for
    from autordle.solvers.loop import Game, play
    from autordle.solvers.referee import Referee, deal
    from autordle.solvers.strategies import name_of

    rules, output = rules_for(name, mode), Output(as_json=as_json, plain=plain)
    with options.open_home(config, output) as home:
        solver = home.solver(rules, solver_options, all_words=all_words)
        if answers is None:
            puzzle = deal(rules, random.Random(solver_options.seed), solver.listed_answers)
        else:
            puzzle = solvable_puzzle(solver, word_list(answers) or ())
        screen = PersonsScreen(output, rules)
        person, referee, started = KeyboardPlayer(solver, output, screen), Referee(rules, puzzle), time.monotonic()
        slot = Slot(rules, Source.TERMINAL, place=str(uuid.uuid4()), given_answers=puzzle.answers)

        def outcome_of(game: Game) -> Outcome:
            outcome = Outcome(game, time.monotonic() - started, hard=solver.hard, player="person", practice=True)
            if watch:
                return replace(outcome, player="bot", strategy=name_of(solver.strategy))
            return replace(outcome, advised=person.took_a_hint)

        def save_and_show(game: Game) -> None:
            home.save_game(slot, outcome_of(game))
            if watch:
                watch_solver(output, solver, game)
            else:
                screen.show_turn(game)

        if not watch:
            show_instructions(output, rules)
        try:
            played = play(rules, referee, solver if watch else person, watch=save_and_show)
        except QuitError:
            given_up = Game(rules, referee.read())
            home.save_game(slot, outcome_of(given_up))  # A hint may have come since the last row.
            output.notify(answers_text(output, given_up, puzzle.answers))
            return
    show_ending(output, outcome_of(played), puzzle.answers)
    raise typer.Exit(Exit.OK if played.won else Exit.LOST)
