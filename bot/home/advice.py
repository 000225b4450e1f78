"""Advising a person on a game that they play elsewhere, and storing that game as theirs."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

from autordle.bot.analysis.hints import Hint, hint_for
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source, TakenDay
from autordle.bot.events import busy
from autordle.bot.home.context import Context
from autordle.bot.home.people import earlier_answers, own_game_on, take_day
from autordle.bot.inputs.share_text import Share
from autordle.bot.play.solver_setup import cached_solver
from autordle.bot.store import Store
from autordle.solvers import Solver
from autordle.solvers.advice import Advice
from autordle.solvers.advice import advise as advice_of
from autordle.solvers.hints import Hints
from autordle.solvers.loop import Game


@dataclass(frozen=True)
class SavedGame:
    """Says how `advise` stored a game. Pass it with the next request, which then updates the same game."""

    id: int | None = None
    has_rows: bool = False
    advised: bool = False
    began: date | None = None
    """The day of the first request, which the game keeps if it goes on past midnight."""


@dataclass(frozen=True)
class AdviceRequest:
    """A person's game so far, and the help that they want. With no `suggestions` or `hint`, it is only stored."""

    game: Game
    solver: SolverOptions = SolverOptions()
    suggestions: int = 0
    """The number of guesses to suggest."""
    hint: int | None = None
    """The step of the hint to give, from 1 to 4."""
    was_asked_for: bool = False
    """The person asked for this hint by name, so it counts as advice even before the first row."""
    refused: frozenset[str] = frozenset()
    """The words that the site has rejected."""
    hard: bool = False
    """The page is in hard mode, whatever the solver's options say."""
    place: str = ""
    """Keeps a game on a practice page or another site apart from the day's puzzle, as `Where.place` does."""
    share: Share | None = None
    """The share text that gave the rows. Its title says which puzzle this is, in place of today's."""
    day: date | None = None
    """The day of the puzzle, if the person has named it and there is no share text."""
    saved: SavedGame = SavedGame()

    @property
    def named_day(self) -> date | None:
        return self.share.day if self.share else self.day

    @property
    def slot(self) -> Slot:
        """Where the game is stored. A practice game has a place of its own, apart from the day's puzzle."""
        rules = self.game.rules
        day = self.share.day if self.share else rules.first_day(self.day or self.saved.began or date.today())
        return Slot(rules, Source.ASSIST, day, self.place or ("" if self.solver.uses_past else "practice"))


@dataclass(frozen=True)
class AdviceResult:
    game: Game
    saved: SavedGame
    taken: TakenDay
    guess: str | None = None
    """The word that the solver would play, or `None` if the game is over."""
    advice: Advice | None = None
    past_answers: tuple[str, ...] = ()
    """The earlier days' answers that still fit: first those that are suggested, then the likeliest."""
    hint: Hint | None = None
    is_overruled: bool = False
    """The game is over and does not count, because the user has another result for its day."""


def advise(context: Context, request: AdviceRequest) -> AdviceResult:
    request = replace(request, saved=replace(request.saved, began=request.saved.began or date.today()))
    game, known = request.game, context.known_answers()
    taken, (solver, earlier) = _taken_day(request, known), solver_for(context, request, known)
    # The rows are stored before the search, so that Ctrl-C during it loses none.
    is_new_game = request.saved.has_rows and not game.history  # The person has undone every row.
    saved = _save(context, request, solver, replace(request.saved, advised=request.saved.advised and not is_new_game))
    if game.over:
        return AdviceResult(game, saved, taken, is_overruled=_is_overruled(context, known, game, taken))
    with busy(context.tell, "Thinking"):
        hints = Hints(solver, game.history, request.refused)
        advice = advice_of(solver, game.history, request.suggestions, request.refused) if request.suggestions else None
        hint, guess = hint_for(hints, request.hint) if request.hint else None, hints.word
    # What is shown unasked on the empty board is not advice: even a person who comes to paste a finished game sees it.
    if (advice or hint) and (game.history or request.was_asked_for):
        saved = _save(context, request, solver, replace(saved, advised=True))
        if taken.day:
            context.journal.write(Store.save_advice, game, taken.day)
    past_answers = _past_answers_left(solver, advice, earlier) if advice else ()
    return AdviceResult(game, saved, taken, guess, advice, past_answers, hint)


def solver_for(context: Context, request: AdviceRequest, known: KnownAnswers) -> tuple[Solver, tuple[str, ...]]:
    """Return the solver for a request, and the earlier answers that it was given."""
    rules = request.game.rules
    earlier = tuple(earlier_answers(known, rules, _taken_day(request, known)))
    return cached_solver(context.solver_maker(rules, request.solver), earlier, request.hard), earlier


def _taken_day(request: AdviceRequest, known: KnownAnswers) -> TakenDay:
    is_practice = request.slot.place or not request.slot.day
    return TakenDay() if is_practice else take_day(known, request.game, request.named_day, entered=request.saved.began)


def _is_overruled(context: Context, known: KnownAnswers, game: Game, taken: TakenDay) -> bool:
    own = context.journal.attempt(own_game_on, known, game.rules, taken.puzzle_day) if taken.puzzle_day else None
    return bool(own and not (own.stored and own.stored.outcome.game.history == game.history))


def _save(context: Context, request: AdviceRequest, solver: Solver, saved: SavedGame) -> SavedGame:
    """Store the request's game over the one that `saved` names, and return how it is stored now."""
    game, share, day = request.game, request.share, request.named_day
    if not (game.history or saved.id):
        return replace(saved, has_rows=False)
    number = share.number if share else game.rules.number_on(day) if day else None
    hard = solver.hard or bool(share and share.hard)
    outcome = Outcome(game, number=number, hard=hard, player="person", advised=saved.advised)
    game_id = context.journal.attempt(Store.save_entered, request.slot, outcome, saved.id)
    return replace(saved, id=game_id, has_rows=bool(game.history))


def _past_answers_left(solver: Solver, advice: Advice, earlier: Collection[str]) -> tuple[str, ...]:
    """Return the earlier answers that still fit, if the solver's word list gives them less weight."""
    past = set(earlier) if solver.lexicon.name in ("wordle-past", "wordle-undated") else set()
    suggested = {one.word for one in advice.guesses}
    fitting = (word for word, _ in advice.boards[0].candidates if word in past)
    return tuple(sorted(fitting, key=lambda word: word not in suggested))
