"""Solvers as the settings describe them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import partial

from autordle.bot.inputs.word_list import read_words
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers import InputError, Solver
from autordle.solvers.lexicon import Lexicon, lexicon_for
from autordle.solvers.referee import Puzzle
from autordle.wordlists.past import answers_before


def solver_maker(
    settings: SolverSettings,
    rules: Rules,
    *,
    seed: int | None = None,
    words: str | None = None,
) -> "partial[Solver]":
    """Makes solvers; call it with `past_answers` or any other argument to change."""
    answers, guesses = word_lists(settings.model_copy(update={"lists": {}}) if words else settings, rules)
    return partial(
        Solver,
        rules,
        strategy=settings.strategy,
        objective=settings.objective,
        hard=bool(settings.hard) and rules.boards == 1,
        opener=settings.opener,
        effort=settings.effort,
        answers=answers,
        guesses=guesses,
        seed=seed,
        words=words,
    )


def lexicon_of(settings: SolverSettings, rules: Rules) -> Lexicon:
    """The words of a game, the user's own included."""
    return lexicon_for(rules, None, *word_lists(settings, rules))


def word_lists(
    settings: SolverSettings, rules: Rules, notify: Callable[[str], None] | None = None
) -> list[tuple[str, ...] | None]:
    """The user's answers and guesses for a mode. `notify` is told of entries that were left out."""
    own = settings.lists_for(rules)
    return [tuple(read_words(path, notify)) if path else None for path in (own.answers, own.guesses)]


def check_answers(solver: Solver, puzzles: Iterable[Puzzle]) -> None:
    """Refuse a puzzle that could never be solved."""
    for word in (word for puzzle in puzzles for word in puzzle.answers):
        if word not in solver.lexicon.dictionary.index:
            raise InputError(f"The answer {word!r} is not a legal guess", fix="check it, or add it with --answer-list")


def solvable(solver: Solver, puzzles: Sequence[Puzzle], notify: Callable[[str], None]) -> list[bool]:
    """For each of a file's puzzles, whether its answers are legal guesses. A file with no such puzzle is refused."""
    index = solver.lexicon.dictionary.index
    strange = [next((word for word in puzzle.answers if word not in index), None) for puzzle in puzzles]
    if all(strange):
        check_answers(solver, puzzles)
    elif words := [word for word in strange if word]:
        notify(
            f"Skipping {len(words):,} {'row' if len(words) == 1 else 'rows'} whose answer is not a legal guess "
            f"({words[0]!r}); check it, or add it with --answer-list."
        )
    return [word is None for word in strange]


def past_answers(rules: Rules, day: date | None, dated: Mapping[int, str]) -> list[str]:
    """What may weigh on the puzzle of `day`, out of Wordle's `dated` answers and the shipped ones."""
    number = rules.number_on(day) if day and rules.game == "wordle" else None
    return [] if number is None else answers_before(number, dated)
