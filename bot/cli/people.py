"""`game`, `assist` and `review`: the commands for people who play themselves."""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError

if TYPE_CHECKING:
    from autordle.bot.terminal.assistant import Adviser
    from autordle.bot.terminal.output import Output
    from autordle.solvers import Solver


def game(
    context: Context,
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

    from autordle.bot.errors import Exit
    from autordle.bot.outcome import Outcome
    from autordle.bot.solving import check_answers, solver_maker
    from autordle.bot.store.games import Slot, Source
    from autordle.bot.store.keeper import Keeper
    from autordle.bot.terminal.game import Onlooker, Person
    from autordle.bot.terminal.output import Output
    from autordle.bot.terminal.prompt import LeaveError
    from autordle.configs.rules import rules_for
    from autordle.solvers.loop import Game, play
    from autordle.solvers.referee import Referee, deal, puzzle_of

    rules, output = rules_for(name, mode), Output(as_json=as_json, plain=plain)
    make = solver_maker(options.solver_settings(context), rules, seed=seed, words=words)
    solver = make(answers=make().lexicon.dictionary.words) if all_words else make()
    if answers is None:
        puzzle = deal(rules, random.Random(seed), solver.listed_answers)
    else:
        puzzle = puzzle_of(rules, options.word_list(answers))
        check_answers(solver, [puzzle])
    person, keeper, started = Person(solver, output), Keeper(output.notify), time.monotonic()
    slot = Slot(rules, Source.TERMINAL, place=str(uuid.uuid4()))

    def outcome_of(game: Game) -> Outcome:
        return Outcome(game, time.monotonic() - started, hard=solver.hard)

    def show(game: Game) -> None:
        keeper(lambda store: store.save(slot, outcome_of(game)))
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


def assist(
    context: Context,
    name: options.GameArgument = "wordle",
    rows: Annotated[
        list[str] | None, Argument(metavar="GUESS:COLOURS", help="The rows so far; with them, nothing is asked.")
    ] = None,
    mode: options.Mode = "daily",
    top: Annotated[int, Option(min=1, max=100, metavar="N", help="How many guesses to suggest.")] = 5,
    in_browser: Annotated[bool, Option("--browser", help="Watch your game in the bot's window.")] = False,
    seed: options.Seed = None,
    plain: options.Plain = False,
    strategy: options.Strategy = None,
    hard: options.Hard = None,
    objective: options.Objective = None,
    opener: options.Opener = None,
    words: options.Words = None,
    answer_list: options.AnswerList = None,
    guess_list: options.GuessList = None,
    past: options.Past = True,
    local: options.Local = False,
    url: options.Url = None,
    profile: options.Profile = None,
    attach: options.Attach = None,
    reader: options.Reader = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Suggest guesses for a game that you are playing.

    ```
    autordle assist wordle
    autordle assist wordle salet:bybbg --json
    autordle assist quordle crate:bbyyb,ggbbb,bbbbb,ybbbg
    autordle assist octordle --browser
    ```
    """
    from contextlib import suppress

    from autordle.bot.solving import solver_maker
    from autordle.bot.store.keeper import Keeper
    from autordle.bot.terminal.assistant import Adviser, PersonsTable, history_from
    from autordle.bot.terminal.output import Output
    from autordle.bot.terminal.prompt import LeaveError
    from autordle.configs.rules import rules_for
    from autordle.solvers.loop import Game, play

    rules, output = rules_for(name, mode), Output(as_json=as_json, plain=plain)
    if (in_browser and rows) or (not in_browser and (local or url or attach or profile)):
        raise InputError(
            "--browser reads the rows from a page, and the browser's options need it; use one or the other."
        )
    earlier = Keeper(output.notify).past_answers(rules, date.today()) if past and not (local or url) else []
    solver = solver_maker(options.solver_settings(context), rules, seed=seed, words=words)(past_answers=earlier)
    adviser = Adviser(solver, output, top)
    if in_browser:
        _watch_browser(context, solver, adviser, output)
    elif rows or as_json:
        so_far = Game(rules, history_from(solver, rows or []))
        if so_far.over:
            adviser.conclude(so_far)
        else:
            adviser.next_guess(so_far.history)
    else:
        table = PersonsTable(solver, output)
        table.introduce()
        with suppress(LeaveError):
            adviser.conclude(play(rules, table, adviser))
            while table.takes_back_the_end():
                adviser.conclude(play(rules, table, adviser))


def _watch_browser(context: Context, solver: "Solver", adviser: "Adviser", output: "Output") -> None:
    from autordle.bot.browser.processes import exit_on_signals
    from autordle.bot.errors import BrowserGoneError, PageError, PersonNeededError
    from autordle.bot.jobs import Job, venue_of
    from autordle.bot.sites import hard_mode
    from autordle.bot.sites.spectator import WatchedTable
    from autordle.bot.stage import Stage
    from autordle.bot.store.games import Slot, Source
    from autordle.solvers import ContradictionError
    from autordle.solvers.loop import play

    exit_on_signals()
    given, settings = context.params, options.settings(context, headless=False, keep_open=True)
    with Stage(
        settings, output.notify, venue_of(local=given["local"], url=given["url"]), url=given["url"], seed=given["seed"]
    ) as stage:
        if not stage.session.visible:
            raise PersonNeededError("--browser needs a window and there is no display; enter the colours instead.")
        table = stage.visit(Job(Slot(solver.rules, Source.URL))).table()
        table.read()
        solver.hard = solver.hard or hard_mode.is_on(table.observer)
        output.notify("Play in the browser window; suggestions appear here after each guess.")
        try:
            game = play(solver.rules, WatchedTable(table.observer), adviser)
        except BrowserGoneError as error:
            raise typer.Exit from error
        except ContradictionError as error:
            raise PageError(f"No known word fits the page's colours in {error.place}; finish by hand.") from error
        adviser.conclude(game)


def review(
    context: Context,
    name: options.GameArgument = "wordle",
    guesses: Annotated[
        list[str] | None,
        Argument(metavar="WHEN|GUESS", help="A stored game's date or number, or guesses (default: the last game)."),
    ] = None,
    listed: Annotated[str | None, Option("--guesses", metavar="W1,W2,...", help="The guesses, as an option.")] = None,
    answers: options.Answers = None,
    game_id: Annotated[int | None, Option("--id", metavar="N", help="A stored game, as `stats` exports it.")] = None,
    mode: options.Mode = "daily",
    seed: options.Seed = None,
    plain: options.Plain = False,
    hard: options.Hard = None,
    words: options.Words = None,
    answer_list: options.AnswerList = None,
    guess_list: options.GuessList = None,
    past: options.Past = True,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Grade a played game for skill and luck.

    ```
    autordle review wordle
    autordle review quordle yesterday
    autordle review wordle crane moist light --answers light
    ```
    """
    from dataclasses import asdict

    from autordle.bot.reviewing import game_to_review
    from autordle.bot.solving import solver_maker
    from autordle.bot.store.keeper import Keeper
    from autordle.bot.terminal.charts import table
    from autordle.bot.terminal.output import Output
    from autordle.bot.terminal.prompt import show_boards
    from autordle.configs.rules import rules_for
    from autordle.solvers.review import grades

    output, given = Output(as_json=as_json, plain=plain), options.word_list(" ".join([*(guesses or []), listed or ""]))
    known = None if answers is None else options.word_list(answers)
    outcome, real = game_to_review(rules_for(name, mode), given, known, game_id)
    played = outcome.game
    settings = options.solver_settings(context, strategy="best", objective="guesses", hard=outcome.hard or hard)
    earlier = Keeper(output.notify).past_answers(played.rules, outcome.day) if past and real else []
    solver = solver_maker(settings, played.rules, seed=seed, words=words)(past_answers=earlier, opener=None)
    for turn, word in enumerate(played.guesses, 1):
        if word not in solver.lexicon.dictionary.index:
            raise InputError(f"Row {turn}: {word!r} is not in the word list; check it, or add it with --guess-list.")
    with output.busy("Reviewing"):
        marks = list(grades(solver, played))
    if not marks:
        raise InputError("That game has no guess to grade; choose another.")
    skill, luck = round(sum(mark.skill for mark in marks) / len(marks)), round(sum(mark.luck for mark in marks), 2)
    facts = {"game": played.rules.game, "mode": played.rules.mode, "won": played.won, "skill": skill, "luck": luck}
    output.data(facts | {"guesses": [asdict(mark) for mark in marks]})
    rows = [
        (
            mark.turn,
            mark.guess.upper(),
            mark.best.upper(),
            f"{mark.words_before:,}",
            f"{mark.words_after:,}",
            f"{mark.words_expected:,.1f}",
            mark.skill,
            f"{mark.luck:+.1f}",
        )
        for mark in marks
    ]
    show_boards(output, played, lines_below=len(marks) + 6)
    output.show(
        "", table(["#", "Guess", "Best", "Words before", "After", "Expected", "Skill", "Luck"], rows, left=3), ""
    )
    output.show(f"Skill {skill} of 100; luck {luck:+.1f} bits.")
