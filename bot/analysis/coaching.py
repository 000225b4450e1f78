"""Finding where a person loses guesses, over many games. docs/review.md defines the costs.

A review's `guesses_lost` includes a high charge for the risk of losing, so it cannot be added up as guesses. Here each
guess is played out in a game that runs on until it is solved, which leaves guesses and nothing else.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from autordle.bot.core.outcome import Outcome
from autordle.bot.events import Listener, Progress
from autordle.solvers.history import clues_of, in_view
from autordle.solvers.position import Position
from autordle.solvers.review import as_seen
from autordle.solvers.solver import Solver
from autordle.solvers.strategies.best import Best

SPARE_GUESSES = 20
"""This many guesses are added to the limit, so that no game that is played out is lost."""
LONG_SHOT = 0.25
"""A word is a long shot if its chance is less than this share of the bot's word's."""
WORTH_CHANGING = 0.01
"""The least cost, in guesses a game, that is worth a change. A smaller one is within the error of the search."""


class Habit(StrEnum):
    """How a guess differs from the bot's. Each guess has one at most, so their costs add up to the whole."""

    OPENER = "opener"
    KNOWN_ANSWER = "known_answer"
    RULED_OUT = "ruled_out"
    WEAK_PROBE = "weak_probe"
    GAMBLE = "gamble"
    LONG_SHOT = "long_shot"
    WEAK_FIT = "weak_fit"


@dataclass(frozen=True)
class Move:
    """One of the player's guesses, beside the one that the bot would have played."""

    day: date | None
    turn: int
    guess: str
    best: str
    habit: Habit | None
    """This is `None` if the guess is the bot's own."""
    cost: float
    """How many more guesses the game is expected to take than after `best`."""


@dataclass(frozen=True)
class Cost:
    """The cost of a group of guesses, such as all those with one habit."""

    times: int
    each: float
    per_game: float
    """The total cost divided by all the games, including those with no such guess."""
    worst: Move


@dataclass(frozen=True)
class Coaching:
    """The cost of a player's guesses, in all and grouped by opener, by turn and by habit."""

    games: int
    per_game: float
    openers: dict[str, Cost]
    """The most played opener comes first."""
    turns: dict[int, Cost]
    habits: dict[Habit, Cost]
    """The costliest habit comes first."""

    @property
    def change(self) -> Habit | None:
        """The habit that it would gain most to give up, or `None` if none is worth changing."""
        return next((habit for habit, cost in self.habits.items() if cost.per_game >= WORTH_CHANGING), None)


def coach(games: Sequence[Outcome], solvers: Iterable[Solver], tell: Listener) -> Coaching:
    """Work out what each guess cost. `solvers` gives, for each game, `best` as it would have been on that day."""
    moves: list[Move] = []
    openings: dict[tuple[str, bool], float] = {}
    for done, (outcome, solver) in enumerate(zip(games, solvers, strict=True)):
        tell(Progress("Reviewing", done, len(games)))
        moves += _moves(outcome, solver, openings)
    tell(Progress("Reviewing", len(games), len(games)))
    return _add_up(moves, len(games))


def _add_up(moves: Sequence[Move], games: int) -> Coaching:
    """Total the costs of the moves by opener, by turn and by habit."""

    def cost_of(group: Iterable[Move]) -> Cost:
        ranked = sorted(group, key=lambda move: move.cost)
        total = sum(move.cost for move in ranked)
        return Cost(len(ranked), total / len(ranked), total / games, ranked[-1])

    first = [move for move in moves if move.turn == 1]
    openers, turns = Counter(move.guess for move in first).most_common(), sorted({move.turn for move in moves})
    habits = {one: cost_of(group) for one in Habit if (group := [move for move in moves if move.habit is one])}
    return Coaching(
        games,
        per_game=sum(move.cost for move in moves) / games,
        openers={word: cost_of(move for move in first if move.guess == word) for word, _ in openers},
        turns={turn: cost_of(move for move in moves if move.turn == turn) for turn in turns},
        habits=dict(sorted(habits.items(), key=lambda entry: -entry[1].per_game)),
    )


def _moves(outcome: Outcome, solver: Solver, openings: dict[tuple[str, bool], float]) -> Iterator[Move]:
    """Yield each of a game's guesses with its cost.

    `openings` caches the guesses to come after each first guess, which are the slowest to find and hardly vary by day.
    """
    game = outcome.game
    for turn in range(game.rules.prefilled, len(game.history)):
        before, guess = as_seen(game, turn), game.guesses[turn]
        position, best = solver.position(before), solver.next_guess(before)
        if guess == best:
            yield Move(outcome.day, turn + 1, guess, best, None, 0.0)
            continue
        to_come = {} if before else openings
        if new := [word for word in (guess, best) if (word, solver.hard) not in to_come]:
            to_come |= zip(((word, solver.hard) for word in new), _guesses_to_come(position, new), strict=True)
        cost = to_come[guess, solver.hard] - to_come[best, solver.hard]
        yield Move(outcome.day, turn + 1, guess, best, _habit(position, guess, best), cost)


def _guesses_to_come(position: Position, words: list[str]) -> list[float]:
    """Return how many guesses the game is expected to take after each of `words`, if it cannot be lost."""
    roomy = replace(position.rules, guesses=position.rules.guesses + SPARE_GUESSES)
    return Best().costs(replace(position, rules=roomy), [position.dictionary.index[word] for word in words])


def _habit(position: Position, guess: str, best: str) -> Habit:
    """Return the first habit that explains how `guess` differs from the bot's `best`."""
    history, dictionary = position.history, position.dictionary
    if not history:
        return Habit.OPENER
    played, ideal = dictionary.index[guess], dictionary.index[best]
    known = [board.words[0] for board in position.likely if len(board) == 1]
    if len(position.boards) > 1 and known and played not in known:
        return Habit.KNOWN_ANSWER
    fitting = [dictionary.fitting(clues_of(history, board)) for board in in_view(history, position.rules)]
    bot_probes = not position.chance[ideal]
    if not any(played in words for words in fitting):
        return Habit.WEAK_PROBE if bot_probes else Habit.RULED_OUT
    if bot_probes:
        return Habit.GAMBLE
    return Habit.LONG_SHOT if position.chance[played] < LONG_SHOT * position.chance[ideal] else Habit.WEAK_FIT
