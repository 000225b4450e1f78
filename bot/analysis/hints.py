"""The four steps of a hint, each of which gives a little more away."""

from dataclasses import dataclass

from autordle.solvers.advice import advise
from autordle.solvers.hints import Hints, Reveal

WORD_STEP = 4


@dataclass(frozen=True)
class OddsHint:
    """Step 1 says how many likely words are left, and the chance of winning with good play."""

    words_left: dict[int, int]
    """The count for each open board, by its number."""
    chance: float


@dataclass(frozen=True)
class BoardHint:
    """Step 2 says which board to work on, whether to try for its answer, and one fact about a likely answer."""

    board: int
    boards: int
    open_boards: int
    are_all_alike: bool
    """Every open board has the same words left."""
    is_first_guess: bool
    is_probe: bool
    """The solver's guess only tests letters, and cannot be this board's answer."""
    reveals: tuple[Reveal, ...]


@dataclass(frozen=True)
class LettersHint:
    """Step 3 names a few letters to test, or reveals more of a likely answer. It never gives the answer away."""

    letters: tuple[str, ...]
    reveals: tuple[Reveal, ...]
    """These include the fact of step 2, unless the new one narrows it down."""
    board: int | None
    """The board that they are about, or `None` in a game of one board."""


@dataclass(frozen=True)
class WordHint:
    """Step 4 names the solver's guess and, if that is obscure, the best everyday word."""

    word: str
    everyday: str | None
    likely_answer: str | None
    """The word that steps 2 and 3 led up to, if the solver would play another."""


Hint = OddsHint | BoardHint | LettersHint | WordHint


def hint_for(hints: Hints, step: int) -> Hint:
    """Work out one step's hint for the position that `hints` describes."""
    if step == 1:
        return OddsHint({board: len(words) for board, words in hints.boards.items()}, hints.chance_of_winning)
    if step == 2:
        boards, are_all_alike = hints.solver.rules.boards, len(set(hints.boards.values())) == 1
        first = tuple(hints.reveals[:1])
        return BoardHint(
            hints.board, boards, len(hints.boards), are_all_alike, not hints.history, hints.is_probe, first
        )
    if step == 3:
        reveals = tuple({reveal.position: reveal for reveal in hints.reveals[:2]}.values())
        return LettersHint(tuple(hints.letters), reveals, hints.board if hints.solver.rules.boards > 1 else None)
    everyday = advise(hints.solver, hints.history, 2, frozenset(hints.refused)).everyday
    other, answer = everyday.word if everyday else None, hints.likely_answer
    return WordHint(hints.word, other, None if answer == hints.word else answer)
