"""Reviewing: one game is graded guess by guess, and a range of days is coached."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from autordle.bot.analysis.coaching import coach
from autordle.bot.analysis.review import GameReview, LeftOut, PeriodReview, ReviewedGame, missed_words
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.records import PlayerResult, turns_of
from autordle.bot.core.slot import Origin, Source
from autordle.bot.core.text import counted, listed, on_one_line
from autordle.bot.events import busy
from autordle.bot.home.bot_scores import bot_scores
from autordle.bot.home.context import Context
from autordle.bot.home.people import earlier_answers
from autordle.bot.home.review_given import given_game
from autordle.bot.home.review_scope import ReviewRequest, ReviewScope
from autordle.bot.home.review_stored import stored_game
from autordle.bot.inputs.rows import every_board_has_a_word
from autordle.configs.errors import InputError
from autordle.solvers.history import in_view
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle
from autordle.solvers.review import Grade, grades
from autordle.solvers.solver import Solver

_WITHHELD = "?????"
_LEFT_OUT = {
    LeftOut.NO_WORDS: "imported without words, which `autordle review GAME DAY GUESS...` attaches",
    LeftOut.NO_ANSWERS: "lost and shared without a grid, whose answers are not stored",
    LeftOut.UNFINISHED: "left unfinished",
    LeftOut.MISFIT: "whose guesses do not fit the grid, the day's answers or the word list: {days}",
    LeftOut.HIDDEN: "of today until you have finished yours, or add --spoil",
}


def review(context: Context, request: ReviewRequest) -> GameReview | PeriodReview:
    scope = ReviewScope(context, request)
    names_one_game = request.guesses or request.shares or request.game_id is not None
    if not names_one_game and (".." in request.when or len(request.days()) > 1):
        return _review_period(scope)
    return review_game(scope)


def review_game(scope: ReviewScope) -> GameReview:
    context, request = scope.context, scope.request
    is_given = request.game_id is None and (request.guesses or request.shares)
    reviewed, known = given_game(scope) if is_given else stored_game(scope), scope.known
    game, solver = reviewed.outcome.game, _grading_solver(context, request.solver, reviewed, known)
    if fault := unknown_word_error(solver, game):
        raise fault
    is_bots_daily = reviewed.stored and reviewed.stored.source == Source.DAILY and not reviewed.stored.is_by_a_person
    with busy(context.tell, "Reviewing"):
        graded = tuple(grades(solver, game))
        if not graded:
            raise InputError("That game has no guess to grade", fix="choose another")
        scores = {} if is_bots_daily or not context.journal.works else _bot_scores_on(context, [reviewed], known)
    is_open = not game.over and request.answers is None and scope.spoilers.hides(game.rules, reviewed.taken.day)
    if is_open and (shown := tuple(_without_answers(graded, game, solver))) != graded:
        graded = shown
        context.notify(f"A word that could still be an answer is shown as {_WITHHELD}, except by `review --spoil`.")
    if reviewed.imported and request.guesses:
        _attach_guesses(context, reviewed.imported, game.guesses, scope)
    bot_score = next(iter(scores.values()), None)
    return GameReview(reviewed, _shown_name(scope), graded, bot_score, missed_words(reviewed, solver))


def _without_answers(graded: Iterable[Grade], game: Game, solver: Solver) -> Iterable[Grade]:
    """Withhold each better word that still fits an open board of an unfinished game."""
    fitting = {
        word for board in in_view(game.history, game.rules) for word, _ in solver.candidates(game.history, board)
    }
    for grade in graded:
        everyday = None if grade.best_everyday in fitting else grade.best_everyday
        yield replace(grade, best=_WITHHELD if grade.best in fitting else grade.best, best_everyday=everyday)


def _shown_name(scope: ReviewScope) -> str:
    return "" if scope.is_user else scope.player


def _attach_guesses(context: Context, result: PlayerResult, guesses: list[str], scope: ReviewScope) -> None:
    """Store the guesses with an imported result, so that later reviews can use that game."""
    context.store.attach_guesses(result, guesses)
    whose = "your imported result" if scope.is_user else f"the imported result of {on_one_line(scope.player)}"
    instead = ", in place of the earlier ones" if result.guesses not in ((), tuple(guesses)) else ""
    context.notify(f"Attached these guesses to {whose} for {result.day}{instead}.")
    if not result.grids and None in result.solved_at and result.day not in context.known_answers().days(result.rules):
        context.notify("It has no grid, so it will count in later reviews once that day's answers are stored.")


def _review_period(scope: ReviewScope) -> PeriodReview:
    context, request, rules, known = scope.context, scope.request, scope.rules, scope.known
    games, left_out = _games_in_period(scope)
    for reason, days in left_out.items():
        named = listed([*map(str, days[:5]), *([f"{len(days) - 5:,} more"] if days[5:] else [])])
        context.notify(f"Leaving out {counted(len(days), 'game')} {_LEFT_OUT[reason].format(days=named)}.")
    if not games:
        words = "your words" if scope.is_user else f"the words of {scope.player}"
        raise InputError(
            f"No game of {rules.title} with {words} is stored for {request.when}",
            fix="add them to an imported day with `autordle review GAME DAY GUESS...`, or tell games to `assist`",
        )
    outcomes = tuple(one.outcome for one in games)
    coaching = coach(outcomes, (_grading_solver(context, request.solver, one, known) for one in games), context.tell)
    bot = _bot_scores_on(context, games, known)
    scores = tuple(
        (turns_of(rules, one.game.solved_at), bot[day])
        for one in outcomes
        if one.day and (day := rules.first_day(one.day)) in bot
    )
    counts = Counter({reason: len(days) for reason, days in left_out.items()})
    return PeriodReview(outcomes, _shown_name(scope), counts, coaching, scores)


def _games_in_period(scope: ReviewScope) -> tuple[list[ReviewedGame], dict[LeftOut, list[date]]]:
    """Return the player's games on the requested days that can be coached, and the other days by their reason."""
    request = scope.request
    solver = scope.context.solver_maker(request.rules, _grading_options(request.solver, hard=False))(opener=None)
    games, left_out = [], defaultdict(list)
    for day in sorted(request.days() & scope.games.keys()):
        found: ReviewedGame | LeftOut
        if not scope.games[day].result.finished:
            found = LeftOut.UNFINISHED
        elif scope.spoilers.hides(request.rules, day):
            found = LeftOut.HIDDEN
        else:
            found = scope.reviewable.personal(scope.games[day])
        if isinstance(found, LeftOut):
            left_out[found].append(day)
        elif unknown_word_error(solver, game := found.outcome.game) or not every_board_has_a_word(solver, game.history):
            left_out[LeftOut.MISFIT].append(day)
        else:
            games.append(found)
    return games, left_out


def _grading_options(options: SolverOptions, *, hard: bool) -> SolverOptions:
    """Return the options of `best`. Hard mode is a fact about the game, so its default is not the config's."""
    return options.with_defaults(SolverOptions(strategy="best", objective="guesses", hard=hard))


def _grading_solver(context: Context, options: SolverOptions, reviewed: ReviewedGame, known: KnownAnswers) -> Solver:
    """Return `best` as it would have been on a game's day."""
    rules, source = reviewed.outcome.game.rules, reviewed.stored.source if reviewed.stored else Source.ASSIST
    earlier = earlier_answers(known, rules, reviewed.taken, source) if options.uses_past else []
    make = context.solver_maker(rules, _grading_options(options, hard=reviewed.outcome.hard))
    return make(past_answers=earlier, opener=None)


def unknown_word_error(solver: Solver, game: Game) -> InputError | None:
    for turn, word in enumerate(game.guesses, 1):
        if word not in solver.lexicon.dictionary.index:
            return InputError(
                f"Row {turn}: {word!r} is not in the word list",
                fix="check it, or add it with --guess-list or the config's solver.guess_list",
            )
    return None


def _bot_scores_on(context: Context, games: Sequence[ReviewedGame], known: KnownAnswers) -> dict[date, int]:
    """Return the bot's guesses on the days of these games, which are all of one mode.

    A day with no known answers is played with those of the reviewed game. A game that contradicts its day's known
    answers is left out.
    """
    rules = games[0].outcome.game.rules
    puzzles, days, typed = known.days(rules), [], []
    for one in games:
        if not one.taken.puzzle_day:
            continue
        day, game = rules.first_day(one.taken.puzzle_day), one.outcome.game
        if day not in puzzles and all(one.answers):
            typed.append(Puzzle(tuple(filter(None, one.answers)), tuple(game.guesses[: rules.prefilled]), day))
        if day not in puzzles or game.first_misfit(puzzles[day].puzzle.answers) is None:
            days.append(day)
    known.add(rules, typed, Origin.TYPED)
    return bot_scores(context, known, rules, days)
