"""Making the game that `review` grades from the guesses that are given, with any share text, colours or answers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from autordle.bot.analysis.review import ReviewedGame
from autordle.bot.core.records import PlayerResult
from autordle.bot.core.slot import Source, TakenDay
from autordle.bot.home.people import take_day
from autordle.bot.home.review_scope import ReviewScope, day_played, spoiler_error
from autordle.bot.home.reviewable import as_share, outcome_of
from autordle.bot.inputs.rows import shares_for_game
from autordle.bot.inputs.share_text import Share
from autordle.bot.store import Store
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.colours import checked_word
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee, puzzle_of


def given_game(scope: ReviewScope) -> ReviewedGame:
    """Return the game of the request's guesses. With --no-past it is practice, whichever day gave its answers."""
    reviewed = _shared_game(scope) if scope.request.shares else _guessed_game(scope)
    # The guesses of a win hold its answers already. Those of another player's loss do not.
    if not (scope.is_user or reviewed.outcome.won) and scope.spoilers.hides(scope.rules, reviewed.taken.day):
        raise spoiler_error(scope.rules)
    if scope.request.solver.uses_past:
        return reviewed
    practice = outcome_of(reviewed.outcome.game, TakenDay(), hard=reviewed.outcome.hard)
    return ReviewedGame(practice, TakenDay(), reviewed.answers)


def _shared_game(scope: ReviewScope) -> ReviewedGame:
    """Return the game of the pasted share text, linked to the player's imported result if that is the same."""
    share = _only_share(scope)
    if not scope.request.guesses:
        raise InputError(
            "A share text holds no letters, so the review needs your guesses too",
            fix=f"give them in order: `autordle review {scope.rules.arguments} GUESS... < FILE`",
        )
    if not (day := share.day or scope.named_day()):
        reviewed = _join(scope, share, TakenDay())
        if share.solved_at:  # A title with a score and no number is that of a practice game.
            return reviewed
        return _on_taken_day(scope, reviewed.outcome.game, None, reviewed.answers)
    result = own.imported if (own := scope.games.get(day)) else None
    is_imported = result and result.agrees_with(replace(result, solved_at=share.solved_at, grids=share.grids))
    return replace(_join(scope, share, TakenDay(day)), imported=result if is_imported else None)


def _only_share(scope: ReviewScope) -> Share:
    """Return the player's one pasted result of this game, and of the requested day if there is one."""
    request, days = scope.request, scope.request.days()
    shares = [share for sender, share in request.shares if not sender or scope.player_for(sender) == scope.player]
    if not shares:
        raise InputError(
            f"The text holds no result of {'yours' if scope.is_user else scope.player}",
            fix=f"choose a sender with --as: {', '.join(sorted(scope.senders)[:10])}",
        )
    own = shares_for_game(request.rules, shares, "review")
    chosen = [*dict.fromkeys(one for one in own if not days or one.day is None or one.day in days)]
    if not chosen:
        raise InputError(f"The share text is that of {own[0].day}, not of {request.when}", fix="leave out the day")
    if chosen[1:]:
        raise InputError(
            f"The text holds {len(chosen):,} results of {request.rules.title}",
            fix="give only yours, or store them all with `autordle import`",
        )
    return chosen[0]


def _join(scope: ReviewScope, share: Share, taken: TakenDay) -> ReviewedGame:
    guesses = [*map(checked_word, scope.request.guesses)]
    return scope.reviewable.shared(share, taken, guesses, _given_answers(scope))


def _given_answers(scope: ReviewScope) -> tuple[str, ...]:
    return () if scope.request.answers is None else puzzle_of(scope.rules, scope.request.answers).answers


def _guessed_game(scope: ReviewScope) -> ReviewedGame:
    """Return the game of guesses or pictured rows: the player's imported result or stored game if it is that one."""
    request, named = scope.request, scope.named_day()
    pictured = Game(scope.rules, request.rows) if request.rows else None
    if pictured and (row := pictured.first_misfit(_given_answers(scope))):
        raise InputError(f"Row {row}: --answers would not give the picture's colours", fix="check them, or drop it")
    day = named or scope.rules.first_day(date.today())
    result = own.imported if (own := scope.games.get(day)) else None
    if result and scope.is_user and len(result.solved_at) < scope.rules.boards:
        result = None  # A sheet's total cannot take guesses, which are then graded by themselves.
    if result and named:
        return replace(_join(scope, _share_of(result, pictured), TakenDay(day)), imported=result)
    if not scope.is_user:
        raise scope.no_result_error(named)
    given = _given_answers(scope)
    for stored in reversed(scope.context.journal.attempt(Store.games, scope.rules, Source.ASSIST) or []):
        game = stored.outcome.game
        is_same = day_played(stored) == day and game.guesses == [*request.guesses] and not game.first_misfit(given)
        if is_same and (not pictured or game.history == pictured.history) and not stored.marks.removed:
            reviewed = scope.reviewable.stored(stored, is_day_named=bool(named))
            return replace(reviewed, answers=given or reviewed.answers)
    if result:
        # The result gives the colours and the mode, but an assumed day is too little to attach the guesses to it.
        with suppress(InputError):
            joined = _join(scope, _share_of(result, pictured), TakenDay())
            return _on_taken_day(scope, joined.outcome.game, named, joined.answers, hard=result.hard)
    return _pictured_game(scope, pictured, named) if pictured else _played_game(scope, named)


def _share_of(result: PlayerResult, pictured: Game | None) -> Share:
    """Return an imported result as a share text, with the colours of a `pictured` game that is the same."""
    if not pictured:
        return as_share(result)
    grids = pictured.grids
    if not (pictured.over and result.agrees_with(replace(result, solved_at=tuple(pictured.solved_at), grids=grids))):
        raise InputError(
            f"The board does not show the result that was imported for {result.day}", fix="check it and the day"
        )
    return replace(as_share(result), grids=grids)


def _pictured_game(scope: ReviewScope, game: Game, named: date | None) -> ReviewedGame:
    """Return a game that has its own colours. It gets the answers of a named day only, if they may be shown."""
    answers: Sequence[str | None] = _given_answers(scope) or game.answers
    known = scope.known.days(scope.rules).get(named) if named and scope.request.answers is None else None
    may_show = game.over or not scope.spoilers.hides(scope.rules, named)
    if known and may_show and game.first_misfit(known.puzzle.answers) is None:
        answers = known.puzzle.answers
    return _on_taken_day(scope, game, named, answers)


def _played_game(scope: ReviewScope, named: date | None) -> ReviewedGame:
    """Play bare guesses against the given answers, or a known day's, or the last guess."""
    rules, guesses = scope.rules, scope.request.guesses
    puzzles = {day: one.puzzle for day, one in scope.known.days(rules).items()}
    if given := _given_answers(scope):
        same = puzzles.get(named or rules.first_day(date.today()))
        puzzle = same if same and same.answers == given else Puzzle(given)
        return _on_taken_day(scope, play_guesses(rules, puzzle, guesses), named, given)
    # On several boards, guesses that hold all of a day's answers show which day is meant.
    solved = (day for day, one in puzzles.items() if rules.boards > 1 and set(one.answers) <= set(guesses))
    if (day := named or max(solved, default=None)) and day in puzzles:
        game = play_guesses(rules, puzzles[day], guesses)
        if game.over or not scope.spoilers.hides(rules, day):
            return _on_taken_day(scope, game, day, puzzles[day].answers)
    if rules.boards > 1:
        if day in puzzles:
            raise spoiler_error(rules)
        raise InputError(
            f"No stored game has the answers of {rules.title} for {day}"
            if day
            else f"These guesses solve no stored day of {rules.title}, so it is not clear which puzzle they are for",
            fix=f"{'' if day else 'name its day, '}pipe in or import the share text, which says which guesses won, "
            f"or give all {rules.boards} with --answers",
        )
    if day in puzzles:
        scope.context.notify(
            "These guesses do not finish today's puzzle, so the last is taken for the answer of a practice game; "
            "--spoil grades them against today's."
        )
    elif day:
        scope.context.notify(
            f"No answer is stored for {day}, so the last guess is taken for it; else use `sync` or --answers."
        )
    elif len(guesses) == rules.guesses:
        scope.context.notify("The last guess is taken for the answer; if you lost, name the day or give --answers.")
    puzzle = puzzle_of(rules, guesses[-1:])
    return _on_taken_day(scope, play_guesses(rules, puzzle, guesses), named, puzzle.answers)


def _on_taken_day(
    scope: ReviewScope, game: Game, named: date | None, answers: Sequence[str | None], *, hard: bool = False
) -> ReviewedGame:
    taken, hard = take_day(scope.known, game, named), hard or bool(scope.request.solver.hard)
    return ReviewedGame(outcome_of(game, taken, hard=hard), taken, answers)


def play_guesses(rules: Rules, puzzle: Puzzle, guesses: Sequence[str]) -> Game:
    """Play a person's guesses on a puzzle. They may begin with the puzzle's pre-filled rows, or leave those out."""
    referee, filled = Referee(rules, puzzle), puzzle.prefilled
    for word in guesses[len(filled) :] if tuple(guesses[: len(filled)]) == filled else guesses:
        if (game := Game(rules, referee.read())).over:
            turn = len(game.history) + 1
            raise InputError(f"Row {turn}: the game was already over", fix=f"leave out {word!r} and what follows")
        referee.submit(checked_word(word))
    return Game(rules, referee.read())
