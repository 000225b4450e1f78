"""Whether the advice's "guesses to go" are what the bot really takes: `python benchmarks/honest_figures.py`.

In each seeded position the suggested word and one other are played out, on answers dealt by the solver's own weights.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from budget import POOR_OPENERS

from autordle.solvers import Solver
from autordle.solvers.advice import TIE, advise
from autordle.solvers.history import History, unsolved
from autordle.solvers.position import vocabulary_of
from autordle.solvers.referee import Puzzle, Referee, deal
from autordle.wordlists import load

USUAL_OPENERS = ("crane", "adieu", "house", "train", "moist", "plumb")
TOLERANCE, LEAST_SHARE = 0.05, 0.95
FEWEST_GAMES, MOST_GAMES = 20, 3000


def positions() -> Iterator[tuple[str, Solver, History]]:
    """After a poor or a usual opener, and up to three of the bot's own guesses. No answer is known in any."""
    solvers = {
        "Wordle": Solver(past_answers=load("past_answers")),
        "Wordle, hard": Solver(hard=True),
        "Quordle": Solver("quordle"),
        "Quordle, Sequence": Solver("quordle", mode="sequence"),
        "Octordle": Solver("octordle"),
    }
    rng = random.Random(22)
    for name, solver in cycle(solvers.items()):
        while True:
            referee = Referee(solver.rules, replace(deal(solver.rules, rng), prefilled=()))
            referee.submit(rng.choice(rng.choice([POOR_OPENERS, USUAL_OPENERS])))
            for _ in range(rng.randrange(solver.rules.boards + 1)):
                if unsolved(referee.read(), solver.rules):
                    referee.submit(solver.next_guess(referee.read()))
            if unsolved(history := referee.read(), solver.rules) and solver.position(history).known_answer is None:
                yield name, solver, history
                break


def guesses_taken(solver: Solver, history: History, word: str, rng: random.Random) -> Iterator[float]:
    """Games on fresh deals. A guess counts by its chance of missing, which has the same mean and less noise."""
    rules, dictionary = solver.rules, solver.lexicon.dictionary
    played = tuple(row.guess for row in history)
    boards = [
        vocabulary_of(solver.lexicon, history, board, played if board in unsolved(history, rules) else ())
        for board in range(rules.boards)
    ]
    choices = [(board.words.tolist(), board.chances.cumsum().tolist()) for board in boards]
    while True:
        answers = tuple(dictionary.words[rng.choices(words, cum_weights=sums)[0]] for words, sums in choices)
        if len(set(answers)) < len(answers):
            continue
        referee, taken = Referee(rules, Puzzle(answers, played)), float(len(unsolved(history, rules)))
        while unsolved(now := referee.read(), rules):
            guess = word if now == history else solver.next_guess(now)
            index, seen = dictionary.index[guess], solver.position(now).boards
            taken += 1 - min(1, sum(board.chances[board.words == index].sum() for board in seen))
            referee.submit(guess)
        yield taken


def mean_and_error(games: Iterator[float], seconds: float) -> tuple[float, float]:
    end, taken = time.process_time() + seconds, list[float]()
    while len(taken) < FEWEST_GAMES or (len(taken) < MOST_GAMES and time.process_time() < end):
        taken.append(next(games))
    return statistics.fmean(taken), statistics.stdev(taken) / math.sqrt(len(taken))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, help="how many, not counting those with no figure")
    parser.add_argument("--seconds", type=float, default=0.3, help="of CPU for each figure")
    asked = parser.parse_args()
    gaps, blank = defaultdict[str, list[tuple[float, float]]](list), defaultdict[str, int](int)
    checked = beaten = 0
    for name, solver, history in positions():
        advice, rng = advise(solver, history, 5), random.Random(checked)
        pairs = zip(advice.guesses, advice.figures, strict=True)
        shown = [(one.word, figure) for one, figure in pairs if figure is not None]
        if advice.measure != "guesses to go" or not shown:
            blank[name] += 1
            continue
        beaten += shown[0][0] != advice.guesses[0].word or shown[0][1] > min(figure for _, figure in shown) + TIE
        for word, figure in [shown[0], *rng.sample(shown[1:], min(1, len(shown) - 1))]:
            mean, error = mean_and_error(guesses_taken(solver, history, word, rng), asked.seconds)
            gaps[name].append((figure - mean, error))
        if (checked := checked + 1) == asked.positions:
            break
    honest = 0
    for name, found in gaps.items():
        honest += (within := sum(abs(gap) <= TOLERANCE + 2 * error for gap, error in found))
        bias, errors = statistics.fmean(gap for gap, _ in found), [error for _, error in found]
        print(
            f"{name}: {within} of {len(found)} figures within {TOLERANCE} and two standard errors "
            f"(median {statistics.median(errors):.3f}); too high by {bias:+.3f} "
            f"± {math.hypot(*errors) / len(errors):.3f} on average; {blank[name]} positions with no figure"
        )
    share = honest / sum(map(len, gaps.values()))
    print(f"{share:.1%} are within; the suggested word is beaten in {beaten} of {checked} tables")
    if share < LEAST_SHARE or beaten:
        sys.exit("The figures are not honest enough.")


if __name__ == "__main__":
    main()
