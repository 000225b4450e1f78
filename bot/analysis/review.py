"""Which game `review` grades: a stored one, a shared one, or guesses against answers that are given or stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from autordle.bot.analysis.own_games import (
    Person,
    Subject,
    is_persons,
    share_of,
    subject_of_result,
    subject_of_share,
    subject_of_stored,
)
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Origin, Source
from autordle.bot.inputs.dates import days_in
from autordle.bot.inputs.rows import shares_of
from autordle.bot.inputs.share_text import Share
from autordle.bot.store.games import Store, StoredGame
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.solvers.colours import checked_word
from autordle.solvers.errors import ContradictionError
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee, puzzle_of
from autordle.solvers.review import Grade
from autordle.solvers.solver import Solver

Notify = Callable[[str], None]

COSTLY = 0.5
"""A guess can be blamed for a loss if its `guesses_lost` is at least this."""


@dataclass(frozen=True)
class Question:
    """What `review` was given."""

    rules: Rules
    when: str
    guesses: list[str]
    answers: Sequence[str] | None
    game_id: int | None
    shares: Sequence[Share]
    """The results in a piped text, of any game."""

    @property
    def days(self) -> set[date]:
        return _days(self.when, self.rules) if self.when else set()

    @property
    def is_about_a_period(self) -> bool:
        is_one_game = self.guesses or self.shares or self.answers is not None or self.game_id is not None
        return not is_one_game and (".." in self.when or len(self.days) > 1)

    @property
    def day(self) -> date | None:
        if len(days := self.days) > 1:
            raise InputError(f"{self.when} names several days", fix="give the one that the guesses are for")
        return next(iter(days), None)


def question_of(
    rules: Rules,
    arguments: Sequence[str],
    listed: Sequence[str],
    answers: Sequence[str] | None,
    game_id: int | None,
    shares: Sequence[Share],
    notify: Notify,
) -> Question:
    """`arguments` hold a day, guesses, both or neither, and `listed` further guesses."""
    when, words = _day_and_guesses(arguments)
    guesses = [*words, *map(str.lower, listed)]
    if not when and guesses[1:] and words[:1] == ["today"]:  # It is a legal guess too.
        if answers is None and game_id is None:
            when, guesses = "today", guesses[1:]
            notify("Taking 'today' for the day; if it was your first guess, give them all with --guesses.")
        else:
            notify("Taking 'today' for your first guess; if it is the day, give the date in its place.")
    if game_id is not None and (answers is not None or shares):
        other = "a share text" if shares else "--answers"
        raise InputError(f"--id and {other} both give the answers", fix="drop one of them")
    if not guesses and answers is not None:
        raise InputError("--answers needs the guesses too", fix="give them in order, or drop it to grade a stored game")
    return Question(rules, when, guesses, answers, game_id, shares)


def game_to_review(question: Question, person: Person, known: KnownAnswers, notify: Notify) -> Subject:
    rules, guesses = question.rules, question.guesses
    if question.shares:
        return _shared(question, person, known)
    if question.game_id is None and (imported := _imported(question, person, known)):
        return imported
    if not person.is_user:
        if question.game_id is not None:
            raise InputError("--id and --as both choose the game", fix="drop one of them")
        if question.when:
            raise InputError(
                f"No result of {person.name} is stored for {question.day}", fix="store it with `autordle import`"
            )
        raise InputError(f"It is not clear which game of {person.name} is meant", fix="give its day and its guesses")
    if question.game_id is not None or not guesses:
        stored = subject_of_stored(game := _stored(rules, question.when, question.game_id, notify), known)
        return replace(stored, outcome=_replayed(game, stored.answers, guesses), stored=None) if guesses else stored
    puzzle = _puzzle(question, known, notify)
    outcome = _refereed(rules, puzzle, guesses, rules.number_on(puzzle.day) if puzzle.day else None)
    return Subject(outcome, puzzle.day is not None, known.before(rules, puzzle.day), puzzle.answers)


def turning_point(marks: Sequence[Grade]) -> Grade:
    """Of a lost game: the costliest guess or, if none is to blame, the unluckiest."""
    costliest = max(marks, key=lambda mark: mark.guesses_lost)
    return costliest if costliest.guesses_lost >= COSTLY else min(marks, key=lambda mark: mark.luck)


def missed_words(subject: Subject, solver: Solver) -> list[str | None]:
    """For each board that a lost game left unsolved: its known answer, or else the only word that fits, if one does."""
    game, missed = subject.outcome.game, []
    for board, turn in enumerate(game.solved_at):
        if game.over and not turn:
            (only, _), *others = solver.candidates(game.history, board)
            missed.append(subject.answers[board] or (None if others else only))
    return missed


def _shared(question: Question, person: Person, known: KnownAnswers) -> Subject:
    share = _one_share(question)
    if not question.guesses:
        raise InputError(
            "A share text holds no letters, so the review needs your guesses too",
            fix=f"give them in order: `autordle review {question.rules.arguments} GUESS... < FILE`",
        )
    day = share.day or question.day
    result = person.results.get(day) if day else None
    is_imported = result and result.agrees_with(replace(result, solved_at=share.solved_at, grids=share.grids))
    return replace(_checked(share, day, question, known), imported=result if is_imported else None)


def _one_share(question: Question) -> Share:
    rules, days = question.rules, question.days
    own = shares_of(rules, question.shares, "review")
    chosen = [*dict.fromkeys(one for one in own if not days or one.day is None or one.day in days)]
    if not chosen:
        raise InputError(f"The share text is that of {own[0].day}, not of {question.when}", fix="leave out the day")
    if chosen[1:]:
        raise InputError(
            f"The text holds {len(chosen):,} results of {rules.title}",
            fix="give only yours, or store them all with `autordle import`",
        )
    return chosen[0]


def _imported(question: Question, person: Person, known: KnownAnswers) -> Subject | None:
    """The player's imported result for the day, with the guesses that are given or were attached."""
    attached = [day for day, result in person.results.items() if result.guesses]
    day = question.day if question.when or question.guesses or person.is_user else max(attached, default=None)
    if not (day and (result := person.results.get(day))):
        return None
    if question.guesses:
        return replace(_checked(share_of(result), day, question, known), imported=result)
    if result.guesses:
        return subject_of_result(result, known)
    if person.is_user and any(map(is_persons, _on_days(Store().games(question.rules), question.rules, {day}))):
        return None
    whose = "" if person.is_user else " --as NAME"
    raise InputError(
        f"The imported result for {day} has no words yet",
        fix=f"attach them with `autordle review {question.rules.arguments} {day} GUESS...{whose}`",
    )


def _checked(share: Share, day: date | None, question: Question, known: KnownAnswers) -> Subject:
    """The guesses must give the share's score and colours, and agree with any answers that can be trusted."""
    rules, guesses = question.rules, [*map(checked_word, question.guesses)]
    given = puzzle_of(rules, question.answers).answers if question.answers is not None else ()
    try:
        subject = subject_of_share(share, day, guesses, known, given)
    except ContradictionError as error:
        raise InputError(
            f"The guesses do not give the shared grid's colours in {error.place}", fix="check them and their order"
        ) from error
    trusted = known.days(rules, Origin.FILE).get(day) if day else None
    answers = given or (trusted.puzzle.answers if trusted else ())
    game = subject.outcome.game
    if row := game.first_misfit(answers):
        source = "--answers" if given else f"what is stored for {day}"
        raise InputError(
            f"Row {row}: {game.guesses[row - 1]!r} does not give the shared result, going by {source}",
            fix="check the guesses and their order",
        )
    return subject


def _day_and_guesses(arguments: Sequence[str]) -> tuple[str, list[str]]:
    """A day of one word may stand anywhere, and a longer one, such as `4 March 2026`, comes first."""
    words = [word.lower() for word in arguments]
    marks = [at for at, word in enumerate(words) if not word.isalpha() or word == "yesterday" or words == ["today"]]
    if not marks:
        return "", words
    start, end = 0 if marks[1:] else marks[0], marks[-1] + 1
    return " ".join(words[start:end]), words[:start] + words[end:]


def _days(when: str, rules: Rules) -> set[date]:
    return set(map(rules.first_day, days_in(when, rules, date.today())))


def _on_days(stored: list[StoredGame], rules: Rules, days: set[date]) -> list[StoredGame]:
    return [one for one in stored if one.outcome.day and rules.first_day(one.outcome.day) in days]


def _stored(rules: Rules, when: str, game_id: int | None, notify: Notify) -> StoredGame:
    """The last one played. Of a day's games, the person's comes first, and then the official one."""
    stored = Store().games(rules) if game_id is None else [one for one in Store().games() if one.id == game_id]
    if game_id is not None:
        if not stored:
            raise InputError(f"No stored game has the id {game_id}", fix="`autordle stats --all --json` lists them")
        rules = stored[0].outcome.game.rules
    if when:
        stored = _on_days(stored, rules, _days(when, rules))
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
    others = [one for one in stored if one is not chosen and one.outcome.day == chosen.outcome.day]
    if others:
        notify(f"Also stored for that day: {', '.join(f'--id {one.id} ({one.source})' for one in others[-3:])}.")
    return chosen


def _replayed(stored: StoredGame, known: Sequence[str | None], guesses: list[str]) -> Outcome:
    """Other guesses at the puzzle of a stored game."""
    game = stored.outcome.game
    answers = tuple(filter(None, known))
    if len(answers) < game.rules.boards:
        raise InputError(f"Game {stored.id} was not won, so it lacks an answer", fix="give --answers in place of --id")
    puzzle = Puzzle(answers, tuple(game.guesses[: game.rules.prefilled]), stored.outcome.day)
    return _refereed(game.rules, puzzle, guesses, stored.outcome.number)


def _puzzle(question: Question, known: KnownAnswers, notify: Notify) -> Puzzle:
    rules, day, guesses, answers = question.rules, question.day, question.guesses, question.answers
    if answers is None and (day or rules.boards > 1):
        puzzles = {day: one.puzzle for day, one in known.days(rules).items()}
        solved = [other for other, puzzle in puzzles.items() if set(puzzle.answers) <= set(guesses)]
        if puzzle := puzzles.get(day or max(solved, default=rules.first_day(date.today()))):
            return puzzle
        if rules.boards > 1:
            raise InputError(
                f"No stored game has the answers of {rules.title} for {day or 'today'}",
                fix=f"pipe in or import the share text, which says which guesses won, or give all {rules.boards} "
                "with --answers",
            )
        if day:
            notify(f"No answer is stored for {day}, so the last guess is taken for it; else use `sync` or --answers.")
    # With one board, the last guess is taken for the answer.
    words = puzzle_of(rules, answers or guesses[-1:]).answers
    real = known.days(rules).get(day) if day else None
    return real.puzzle if real and real.puzzle.answers == words else Puzzle(words, day=day)


def _refereed(rules: Rules, puzzle: Puzzle, guesses: list[str], number: int | None) -> Outcome:
    """Pre-filled rows are among the guesses, and may be left out where the puzzle has them."""
    referee, filled = Referee(rules, puzzle), list(puzzle.prefilled)
    for word in guesses[len(filled) :] if guesses[: len(filled)] == filled else guesses:
        if (game := Game(rules, referee.read())).over:
            turn = len(game.history) + 1
            raise InputError(f"Row {turn}: the game was already over", fix=f"leave out {word!r} and what follows")
        referee.submit(checked_word(word))
    return Outcome(Game(rules, referee.read()), day=puzzle.day, number=number, player="person")
