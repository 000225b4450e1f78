"""What `best`'s preference for everyday words costs and gains: `python benchmarks/everyday_words.py GAME`.

Each deal of classic answers is played with the preference and without it. The two games share their work up to the
first turn on which they differ. The script fails if the preference costs more than 0.005 guesses a game.
"""

import argparse
import random
import statistics
import sys
from dataclasses import dataclass, replace

from autordle.solvers import Solver
from autordle.solvers.bench import standard_error
from autordle.solvers.history import unsolved
from autordle.solvers.referee import Puzzle, Referee, deal
from autordle.solvers.shortlist import everyday_words
from autordle.solvers.strategies.best import Best

MOST_COST = 0.005


@dataclass(frozen=True)
class Turn:
    word: str
    obscure: bool
    free: bool
    """Whether the word was searched for, and so was neither the opener nor a known answer."""
    passed_over: "Turn | None" = None
    """The turn without the preference, if that differs."""
    lag: float = 0.0
    """What the word costs beyond the one passed over, on deals that the search did not see."""


def played(solver: Solver, puzzle: Puzzle, start: list[Turn], *, prefer: bool) -> list[Turn]:
    """Return the turns of a game that begins with `start`. A lost game runs on until it is solved."""
    turns, referee = list(start), Referee(solver.rules, replace(puzzle, prefilled=tuple(turn.word for turn in start)))
    words, everyday = solver.lexicon.dictionary.words, everyday_words(solver.lexicon.dictionary)
    while unsolved(history := referee.read(), solver.rules):
        position = solver.position(history)
        found = Best().search(position) if history else position.dictionary.index[solver.next_guess(history)]
        chosen = Best().choose(position) if history and prefer else found
        turn = Turn(words[found], not everyday[found], bool(history) and position.known_answer is None)
        if chosen != found:
            own, other = Best().costs(replace(position, seed=solver.seed + 1), [chosen, found])
            turn = Turn(words[chosen], not everyday[chosen], turn.free, turn, own - other)
        turns.append(turn)
        referee.submit(turn.word)
    return turns


def paired(solver: Solver, puzzle: Puzzle) -> tuple[list[Turn], list[Turn]]:
    """Return the game without the preference, and the game with it."""
    turns = played(solver, puzzle, [], prefer=True)
    for at, turn in enumerate(turns):
        if turn.passed_over:
            return played(solver, puzzle, [*turns[:at], turn.passed_over], prefer=False), turns
    return turns, turns


def mean_and_error(values: list[float]) -> str:
    return f"{statistics.fmean(values):+.4f} ± {standard_error(values):.4f}"


def describe(name: str, games: list[list[Turn]], limit: int) -> None:
    turns = [turn for game in games for turn in game]
    print(
        f"{name}: {len(turns) / len(games):.4f} guesses, {sum(len(game) > limit for game in games)} lost. "
        f"Obscure: {statistics.fmean(turn.obscure for turn in turns):.1%} of all guesses, "
        f"{statistics.fmean(turn.obscure for turn in turns if turn.free):.1%} of those searched for."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["quordle", "octordle"])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2718, help="The preference was tuned on seeds 1, 2 and 314.")
    asked = parser.parse_args()
    solver, rng = Solver(asked.game, words="classic"), random.Random(asked.seed)
    pairs = [paired(solver, deal(solver.rules, rng)) for _ in range(asked.games)]
    describe("Without the preference", [before for before, _ in pairs], solver.rules.guesses)
    describe("With the preference", [after for _, after in pairs], solver.rules.guesses)
    costs = [float(len(after) - len(before)) for before, after in pairs]
    print(f"{sum(before != after for before, after in pairs):,} of {len(pairs):,} games differ.")
    print(f"Cost in guesses a game: {mean_and_error(costs)}")
    print(f"The same, by fresh rollouts: {mean_and_error([sum(turn.lag for turn in after) for _, after in pairs])}")
    if statistics.fmean(costs) > MOST_COST:
        sys.exit(f"The preference costs more than {MOST_COST} guesses a game.")


if __name__ == "__main__":
    main()
