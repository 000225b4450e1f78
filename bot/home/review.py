"""Reviewing: one game is graded guess by guess, and a range of days is coached."""

from collections.abc import Sequence
from datetime import date

from autordle.bot.analysis.coaching import coach
from autordle.bot.analysis.review import GameReview, LeftOut, PeriodReview, ReviewedGame, missed_words
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.records import PlayerResult, turns_of
from autordle.bot.core.slot import Origin, Source
from autordle.bot.core.text import counted, on_one_line
from autordle.bot.events import busy
from autordle.bot.home.bot_scores import bot_scores
from autordle.bot.home.context import Context
from autordle.bot.home.own_games import ReviewedPlayer, find_player, games_in_period, lacks_colours
from autordle.bot.home.review_choice import GameChooser, ReviewRequest, requested_days
from autordle.configs.errors import InputError
from autordle.solvers.referee import Puzzle
from autordle.solvers.review import grades
from autordle.solvers.solver import Solver

_LEFT_OUT = {
    LeftOut.NO_WORDS: "imported without words, which `autordle review GAME DAY GUESS...` attaches",
    LeftOut.NO_ANSWERS: "lost and shared without a grid, whose answers are not stored",
    LeftOut.UNFINISHED: "left unfinished",
}


def review(context: Context, request: ReviewRequest) -> GameReview | PeriodReview:
    player, known = find_player(context, request.player, request.rules), context.known_answers()
    names_one_game = request.guesses or request.shares or request.game_id is not None
    if not names_one_game and (".." in request.when or len(requested_days(request)) > 1):
        return _review_period(context, request, player, known)
    return _review_game(context, request, player, known)


def _review_game(context: Context, request: ReviewRequest, player: ReviewedPlayer, known: KnownAnswers) -> GameReview:
    reviewed = GameChooser(context, request, player, known).choose()
    outcome, solver = reviewed.outcome, _grading_solver(context, request.solver, reviewed)
    is_bots_daily = reviewed.stored and reviewed.stored.source == Source.DAILY and outcome.player != "person"
    with busy(context.tell, "Reviewing"):
        graded = tuple(grades(solver, outcome.game))
        if not graded:
            raise InputError("That game has no guess to grade", fix="choose another")
        scores = {} if is_bots_daily or not context.journal.works else _bot_scores_on(context, [reviewed], known)
    if reviewed.imported and request.guesses:
        _attach_guesses(context, reviewed.imported, outcome.guesses, player)
    bot_score = next(iter(scores.values()), None)
    return GameReview(reviewed, player.shown_name, graded, bot_score, missed_words(reviewed, solver))


def _attach_guesses(context: Context, result: PlayerResult, guesses: list[str], player: ReviewedPlayer) -> None:
    """Store the guesses with an imported result, so that later reviews can use that game."""
    context.store.attach_guesses(result, guesses)
    whose = "your imported result" if player.is_user else f"the imported result of {on_one_line(player.name)}"
    instead = ", in place of the earlier ones" if result.guesses not in ((), tuple(guesses)) else ""
    context.notify(f"Attached these guesses to {whose} for {result.day}{instead}.")
    if lacks_colours(result, context.known_answers()):
        context.notify("It has no grid, so it will count in later reviews once that day's answers are stored.")


def _review_period(
    context: Context, request: ReviewRequest, player: ReviewedPlayer, known: KnownAnswers
) -> PeriodReview:
    rules = request.rules
    games, left_out = games_in_period(context, player, rules, requested_days(request), known)
    for reason, count in left_out.items():
        context.notify(f"Leaving out {counted(count, 'game')} {_LEFT_OUT[reason]}.")
    if not games:
        words = "your words" if player.is_user else f"the words of {player.name}"
        raise InputError(
            f"No game of {rules.title} with {words} is stored for {request.when}",
            fix="add them to an imported day with `autordle review GAME DAY GUESS...`, or tell games to `assist`",
        )
    outcomes = tuple(one.outcome for one in games)
    coaching = coach(outcomes, (_grading_solver(context, request.solver, one) for one in games), context.tell)
    bot = _bot_scores_on(context, games, known)
    scores = tuple(
        (turns_of(rules, one.game.solved_at), bot[day])
        for one in outcomes
        if one.day and (day := rules.first_day(one.day)) in bot
    )
    return PeriodReview(outcomes, player.shown_name, left_out, coaching, scores)


def _grading_solver(context: Context, options: SolverOptions, reviewed: ReviewedGame) -> Solver:
    """Return `best` as it would have been on a game's day. Raise `InputError` if it lacks one of the game's words."""
    outcome = reviewed.outcome
    # Hard mode is a fact about the game, so the default comes from the game and not from the config.
    options = options.with_defaults(SolverOptions(strategy="best", objective="guesses", hard=outcome.hard))
    make = context.solver_maker(outcome.game.rules, options)
    solver = make(past_answers=reviewed.earlier if options.uses_past else [], opener=None)
    for turn, word in enumerate(outcome.guesses, 1):
        if word not in solver.lexicon.dictionary.index:
            day = f" of {outcome.day}" if outcome.day else ""
            raise InputError(
                f"Row {turn}{day}: {word!r} is not in the word list", fix="check it, or add it with --guess-list"
            )
    return solver


def _bot_scores_on(context: Context, games: Sequence[ReviewedGame], known: KnownAnswers) -> dict[date, int]:
    """Return the bot's guesses on the days of these games, which are all of one mode.

    A day with no known answers is played with those of the reviewed game. A game that contradicts its day's known
    answers is left out.
    """
    rules = games[0].outcome.game.rules
    puzzles, days, typed = known.days(rules), [], []
    for one in games:
        if not (one.is_days_puzzle and one.outcome.day):
            continue
        day, game = rules.first_day(one.outcome.day), one.outcome.game
        if day not in puzzles and all(one.answers):
            typed.append(Puzzle(tuple(filter(None, one.answers)), tuple(game.guesses[: rules.prefilled]), day))
        if day not in puzzles or game.first_misfit(puzzles[day].puzzle.answers) is None:
            days.append(day)
    known.add(rules, typed, Origin.TYPED)
    return bot_scores(context, known, rules, days)
