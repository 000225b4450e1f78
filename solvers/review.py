"""Grading the guesses of a game. docs/review.md defines skill and luck."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from autordle.solvers.advice import reasons_for, words_left
from autordle.solvers.colours import CODES, SOLVED, code_of
from autordle.solvers.history import History, Row, clues_of, in_view, only_boards, unsolved
from autordle.solvers.loop import Game
from autordle.solvers.luck import Luck, luck_of_guess
from autordle.solvers.position import Position, vocabulary_of
from autordle.solvers.shortlist import everyday_rivals, everyday_words
from autordle.solvers.solver import Solver
from autordle.solvers.strategies.best import Best, cost_of_taking

RIVALS, RIVALS_UP_TO = 12, 400
"""So many everyday words are played out to find the best. With more words left each is slow, and one must do."""
SAME = 0.005
"""A guess that loses no more than this is as good as the best."""


@dataclass(frozen=True)
class Grade:
    turn: int
    guess: str
    words_before: int
    words_after: int
    words_expected: float
    skill: int
    """The percentage that the guess gained of what `best` would have, both against a wasted turn."""
    luck: Luck
    luck_in_bits: float
    """The information received, less that expected."""
    best: str
    """The solver's guess or, where a board has only one likely word, that word."""
    guesses_lost: float
    """How many more guesses the game is expected to take than after the solver's, with a charge for added risk."""
    best_everyday: str | None
    """The best everyday word, where `best` is not one."""
    possible: bool
    """Whether the guess fitted the colours of some open board."""
    chance: float
    """That the guess would solve a board."""
    best_chance: float
    information: float
    """The bits that the guess could expect."""
    solved: int
    """How many boards it solved."""


def grades(solver: Solver, game: Game) -> Iterator[Grade]:
    """A grade for each guess but the pre-filled ones. `solver` must use the strategy `best`."""
    for turn in range(game.rules.prefilled, len(game.history)):
        before, row = as_seen(game, turn), game.history[turn]
        position = solver.position(before)
        boards, index = in_view(before, game.rules), position.dictionary.index
        played, ideal = index[row.guess], index[solver.next_guess(before)]
        # The solver will spend a turn on any word that tells the rare answers apart. That is no advice for a person.
        best = position.dictionary.words[ideal if position.known_answer is None else position.known_answer]
        rivals = _everyday_rivals(position, ideal, played)
        costs = _costs(position, [ideal, played], rivals)
        lost = 0.0 if row.guess == best else max(0.0, costs[played] - costs[ideal])
        share = 1 - lost / _worth_of_turn(position, ideal, costs[ideal]) if lost > SAME else 1
        reasons, after = reasons_for(row.guess, position), game.history[: turn + 1]
        still_open = unsolved(as_seen(game, turn + 1), game.rules)
        left = [len(vocabulary_of(solver.lexicon, after, one).likely) if one in still_open else 0 for one in boards]
        yield Grade(
            turn=turn + 1,
            guess=row.guess,
            words_before=sum(words_left(solver, before)),
            words_after=sum(left),
            words_expected=reasons.words_left,
            skill=min(round(100 * max(0.0, share)), 99 if lost > SAME else 100),
            luck=luck_of_guess(position, row.guess, left),
            luck_in_bits=round(_luck_in_bits(position, row, boards), 2) + 0.0,
            best=best,
            guesses_lost=round(lost, 3),
            best_everyday=position.dictionary.words[_first_of_the_best(rivals, costs)] if rivals else None,
            possible=any(played in position.dictionary.fitting(clues_of(before, board)) for board in boards),
            chance=reasons.chance,
            best_chance=reasons_for(best, position).chance,
            information=reasons.information,
            solved=sum(row.colours[board] == SOLVED for board in boards),
        )


def _costs(position: Position, *groups: list[int]) -> dict[int, float]:
    """Costs that compare within each group. A word with nothing to be compared with is not played out."""
    words = list(dict.fromkeys(word for group in groups if len(set(group)) > 1 for word in group))
    costs = Best().costs(position, words) if words else []
    return {word: 0.0 for group in groups for word in group} | dict(zip(words, costs, strict=True))


def _first_of_the_best(words: list[int], costs: dict[int, float]) -> int:
    return next(word for word in words if costs[word] <= min(map(costs.__getitem__, words)) + SAME)


def _worth_of_turn(position: Position, best: int, cost: float) -> float:
    """How much more than `cost` a guess that tells nothing costs: itself, and the added risk of losing."""
    if not position.history:
        return 1.0  # The risk is slight, and slow to find.
    if position.left == 1 and len(position.boards) + position.hidden == 1:
        wasted = float(cost_of_taking(np.array([2]), 1)[0])
    else:
        later = replace(position, rules=replace(position.rules, guesses=position.rules.guesses - 1))
        # With many words left a new search is slow, and a guess fewer hardly changes its choice.
        guess = Best().search(later) if _has_few_words(position) else best
        wasted = 1 + Best().costs(later, [guess], turns=0.25)[0]  # It only sets the scale, so it may be rough.
    return max(1.0, wasted - cost)


def _has_few_words(position: Position) -> bool:
    return sum(map(len, position.likely)) <= RIVALS_UP_TO


def _everyday_rivals(position: Position, best: int, played: int) -> list[int]:
    """Those of the shortlist, and the guess itself if it is an everyday word."""
    rivals = everyday_rivals(position, best, RIVALS if _has_few_words(position) else 1)
    is_rival = rivals and everyday_words(position.dictionary)[played] and position.allowed[played]
    return [played, *rivals] if is_rival else rivals


def as_seen(game: Game, rows: int) -> History:
    """The first rows as the player saw them, without the Sequence boards that opened later."""
    history = game.history[:rows]
    if not game.rules.sequence:
        return history
    shown = next((board for board, row in enumerate(game.solved_at, 1) if not row or row > rows), game.rules.boards)
    return only_boards(history, shown)


def _luck_in_bits(position: Position, row: Row, boards: list[int]) -> float:
    codes, luck = position.dictionary.codes_for_guess(row.guess), 0.0
    for board, vocabulary in zip(boards, position.boards, strict=True):
        shares = np.bincount(codes[vocabulary.words], vocabulary.chances, minlength=CODES)
        colours, possible = row.colours[board], shares[shares > 0]
        if colours and (share := shares[code_of(colours)]):
            luck += float((possible * np.log2(possible)).sum() - np.log2(share))
    return luck
