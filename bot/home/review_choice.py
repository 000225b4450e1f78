"""Choosing the game that `review` grades: a shared one, an imported one, a stored one, or the guesses given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from autordle.bot.analysis.review import ReviewedGame
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Origin, Source
from autordle.bot.home.context import Context
from autordle.bot.home.own_games import ReviewedPlayer, as_share, from_result, from_share, from_stored_game
from autordle.bot.inputs.dates import parse_days
from autordle.bot.inputs.rows import shares_for_game
from autordle.bot.inputs.share_text import Share
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.colours import checked_word
from autordle.solvers.errors import ContradictionError
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee, puzzle_of


@dataclass(frozen=True)
class ReviewRequest:
    """Says which game or days to review. docs/review.md describes how the fields choose a game."""

    rules: Rules
    when: str = ""
    guesses: tuple[str, ...] = ()
    answers: tuple[str, ...] | None = None
    game_id: int | None = None
    shares: tuple[Share, ...] = ()
    """The results in a pasted text, which may be of any game."""
    player: str | None = None
    """The player whose imported results are meant, if that is not the user."""
    solver: SolverOptions = SolverOptions()

    def __post_init__(self) -> None:
        if self.game_id is not None and (self.answers is not None or self.shares):
            other = "a share text" if self.shares else "--answers"
            raise InputError(f"--id and {other} both give the answers", fix="drop one of them")
        if not self.guesses and self.answers is not None:
            raise InputError(
                "--answers needs the guesses too", fix="give them in order, or drop it to grade a stored game"
            )


def requested_days(request: ReviewRequest) -> set[date]:
    """Return the days that a request names, each as the day on which its puzzle came out."""
    return _days_named(request.when, request.rules) if request.when else set()


class GameChooser:
    """Finds the one game that a request means, or raises `InputError` to say what is missing."""

    def __init__(self, context: Context, request: ReviewRequest, player: ReviewedPlayer, known: KnownAnswers) -> None:
        self._context, self._request, self._player, self._known = context, request, player, known

    def choose(self) -> ReviewedGame:
        request, player, known = self._request, self._player, self._known
        if request.shares:
            return self._shared_game()
        if request.game_id is None and (imported := self._imported_game()):
            return imported
        if not player.is_user:
            if request.game_id is not None:
                raise InputError("--id and --as both choose the game", fix="drop one of them")
            if request.when:
                raise InputError(
                    f"No result of {player.name} is stored for {self._day()}", fix="store it with `autordle import`"
                )
            raise InputError(
                f"It is not clear which game of {player.name} is meant", fix="give its day and its guesses"
            )
        if request.game_id is not None or not request.guesses:
            stored = self._stored_game()
            reviewed = from_stored_game(stored, known)
            if not request.guesses:
                return reviewed
            return replace(reviewed, outcome=_play_again(stored, reviewed.answers, request.guesses), stored=None)
        rules, puzzle = request.rules, self._puzzle_of_guesses()
        outcome = _play_guesses(rules, puzzle, request.guesses, rules.number_on(puzzle.day) if puzzle.day else None)
        return ReviewedGame(outcome, puzzle.day is not None, known.before(rules, puzzle.day), puzzle.answers)

    def _day(self) -> date | None:
        """Return the one day that the request names, if it names any."""
        if len(days := requested_days(self._request)) > 1:
            raise InputError(f"{self._request.when} names several days", fix="give the one that the guesses are for")
        return next(iter(days), None)

    def _shared_game(self) -> ReviewedGame:
        """Return the game of the pasted share text, linked to the player's imported result if that is the same."""
        share = self._only_share()
        if not self._request.guesses:
            raise InputError(
                "A share text holds no letters, so the review needs your guesses too",
                fix=f"give them in order: `autordle review {self._request.rules.arguments} GUESS... < FILE`",
            )
        day = share.day or self._day()
        result = self._player.results.get(day) if day else None
        is_imported = result and result.agrees_with(replace(result, solved_at=share.solved_at, grids=share.grids))
        return replace(self._with_guesses(share, day), imported=result if is_imported else None)

    def _only_share(self) -> Share:
        """Return the one pasted result that is of this game, and of the requested day if there is one."""
        request, days = self._request, requested_days(self._request)
        own = shares_for_game(request.rules, request.shares, "review")
        chosen = [*dict.fromkeys(one for one in own if not days or one.day is None or one.day in days)]
        if not chosen:
            raise InputError(f"The share text is that of {own[0].day}, not of {request.when}", fix="leave out the day")
        if chosen[1:]:
            raise InputError(
                f"The text holds {len(chosen):,} results of {request.rules.title}",
                fix="give only yours, or store them all with `autordle import`",
            )
        return chosen[0]

    def _imported_game(self) -> ReviewedGame | None:
        """Return the player's imported result for the day, with the guesses that are given or were attached.

        If only another player's name is given, the day is their latest that has guesses.
        """
        request, player, rules = self._request, self._player, self._request.rules
        attached = [day for day, result in player.results.items() if result.guesses]
        day = self._day() if request.when or request.guesses or player.is_user else max(attached, default=None)
        if not (day and (result := player.results.get(day))):
            return None
        if request.guesses:
            return replace(self._with_guesses(as_share(result), day), imported=result)
        if result.guesses:
            return from_result(result, self._known)
        if player.is_user and any(one.is_by_a_person for one in _on_days(self._context.store.games(rules), {day})):
            return None
        whose = "" if player.is_user else " --as NAME"
        raise InputError(
            f"The imported result for {day} has no words yet",
            fix=f"attach them with `autordle review {rules.arguments} {day} GUESS...{whose}`",
        )

    def _with_guesses(self, share: Share, day: date | None) -> ReviewedGame:
        """Join a share text with the request's guesses.

        The guesses must give the share's score and colours, and agree with any answers that can be trusted.
        """
        request, rules = self._request, self._request.rules
        guesses = [*map(checked_word, request.guesses)]
        given = puzzle_of(rules, request.answers).answers if request.answers is not None else ()
        try:
            reviewed = from_share(share, day, guesses, self._known, given)
        except ContradictionError as error:
            raise InputError(
                f"The guesses do not give the shared grid's colours in {error.place}", fix="check them and their order"
            ) from error
        trusted = self._known.days(rules, Origin.FILE).get(day) if day else None
        answers = given or (trusted.puzzle.answers if trusted else ())
        game = reviewed.outcome.game
        if row := game.first_misfit(answers):
            source = "--answers" if given else f"what is stored for {day}"
            raise InputError(
                f"Row {row}: {game.guesses[row - 1]!r} does not give the shared result, going by {source}",
                fix="check the guesses and their order",
            )
        return reviewed

    def _stored_game(self) -> StoredGame:
        """Return the stored game with the requested id, or of the requested day, or else the last one played.

        Among one day's games, the person's is preferred, and then the official daily.
        """
        rules, when, game_id = self._request.rules, self._request.when, self._request.game_id
        store = self._context.store
        stored = store.games(rules) if game_id is None else [one for one in store.games() if one.id == game_id]
        if game_id is not None:
            if not stored:
                raise InputError(f"No stored game has the id {game_id}", fix="`autordle stats --all --json` lists them")
            rules = stored[0].outcome.game.rules
        if when:
            stored = _on_days(stored, _days_named(when, rules))
        if not stored and game_id is not None:
            raise InputError(f"Game {game_id} is not that of {when}", fix="drop the day or --id")
        if not stored:
            raise InputError(
                f"No such game of {rules.title} is stored", fix="play one first, or give guesses and --answers"
            )
        if not when:
            return stored[-1]
        preferred = [one for one in stored if one.source in (Source.ASSIST, Source.DAILY)] or stored
        chosen = max(preferred, key=lambda one: (one.outcome.day, one.finished, one.source == Source.ASSIST, one.id))
        if others := [one for one in stored if one is not chosen and one.outcome.day == chosen.outcome.day]:
            listed = ", ".join(f"--id {one.id} ({one.source})" for one in others[-3:])
            self._context.notify(f"Also stored for that day: {listed}.")
        return chosen

    def _puzzle_of_guesses(self) -> Puzzle:
        """Return the puzzle that bare guesses were for: from the given answers, a known day, or the last guess."""
        rules, guesses, answers = self._request.rules, self._request.guesses, self._request.answers
        day = self._day()
        if answers is None and (day or rules.boards > 1):
            puzzles = {day: one.puzzle for day, one in self._known.days(rules).items()}
            solved = [other for other, puzzle in puzzles.items() if set(puzzle.answers) <= set(guesses)]
            if puzzle := puzzles.get(day or max(solved, default=rules.first_day(date.today()))):
                return puzzle
            if rules.boards > 1:
                raise InputError(
                    f"No stored game has the answers of {rules.title} for {day or 'today'}",
                    fix=f"pipe in or import the share text, which says which guesses won, or give all {rules.boards} "
                    "with --answers",
                )
            self._context.notify(
                f"No answer is stored for {day}, so the last guess is taken for it; else use `sync` or --answers."
            )
        # With one board, the last guess is taken for the answer.
        words = puzzle_of(rules, answers or guesses[-1:]).answers
        real = self._known.days(rules).get(day) if day else None
        return real.puzzle if real and real.puzzle.answers == words else Puzzle(words, day=day)


def _days_named(when: str, rules: Rules) -> set[date]:
    return set(map(rules.first_day, parse_days(when, rules, date.today())))


def _on_days(stored: list[StoredGame], days: set[date]) -> list[StoredGame]:
    """Return the games whose puzzles came out on one of `days`."""
    return [one for one in stored if one.outcome.day and one.outcome.game.rules.first_day(one.outcome.day) in days]


def _play_again(stored: StoredGame, known: Sequence[str | None], guesses: Sequence[str]) -> Outcome:
    """Play other guesses on the puzzle of a stored game, whose `known` answers must be complete."""
    game = stored.outcome.game
    answers = tuple(filter(None, known))
    if len(answers) < game.rules.boards:
        raise InputError(f"Game {stored.id} was not won, so it lacks an answer", fix="give --answers in place of --id")
    puzzle = Puzzle(answers, tuple(game.guesses[: game.rules.prefilled]), stored.outcome.day)
    return _play_guesses(game.rules, puzzle, guesses, stored.outcome.number)


def _play_guesses(rules: Rules, puzzle: Puzzle, guesses: Sequence[str], number: int | None) -> Outcome:
    """Play a person's guesses on a puzzle. They may begin with the puzzle's pre-filled rows, or leave those out."""
    referee, filled = Referee(rules, puzzle), puzzle.prefilled
    for word in guesses[len(filled) :] if tuple(guesses[: len(filled)]) == filled else guesses:
        if (game := Game(rules, referee.read())).over:
            turn = len(game.history) + 1
            raise InputError(f"Row {turn}: the game was already over", fix=f"leave out {word!r} and what follows")
        referee.submit(checked_word(word))
    return Outcome(Game(rules, referee.read()), day=puzzle.day, number=number, player="person")
