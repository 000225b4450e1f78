import random
from collections import Counter

import pytest

from autordle.configs.rules import games
from autordle.configs.schema import STRATEGY_NAMES
from autordle.solvers import Solver, feedback
from autordle.solvers.history import Row
from autordle.solvers.loop import play
from autordle.solvers.referee import Puzzle, Referee, deal
from autordle.solvers.strategies import STRATEGIES
from autordle.wordlists import load

IGHT = [word for word in load("classic_answers") if word.endswith("ight")]


def played(solver, puzzle):
    return play(solver.rules, Referee(solver.rules, puzzle), solver, run_on=True)


def scores(solver, history=()):
    ranked = solver.strategy.rank(solver.position(history), 20_000)
    return {solver.lexicon.dictionary.words[word]: score for word, score in ranked}


def test_the_config_knows_every_strategy():
    assert set(STRATEGY_NAMES) == set(STRATEGIES)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_finishes_every_mode(strategy):
    for rules in (rules for modes in games().values() for rules in modes.values()):
        puzzle = deal(rules, random.Random(1))
        assert played(Solver(rules, strategy=strategy, opener="salet"), puzzle).answers == list(puzzle.answers)


def test_expected_size_ranks_roate_first():
    ranked = scores(Solver(strategy="expected-size", words="classic"))
    assert next(iter(ranked)) == "roate"
    assert (round(ranked["roate"], 2), round(ranked["irate"], 2)) == (60.42, 63.78)
    openers = {Solver(strategy="expected-size", words="classic", seed=seed).next_guess([]) for seed in range(8)}
    assert len(openers) > 1
    assert openers <= set(list(ranked)[:20])


@pytest.mark.parametrize("strategy", ["expected-size", "expected-size-fast"])
def test_expected_size_is_the_sum_of_squared_class_sizes_over_the_total(strategy):
    solver, history = Solver(strategy=strategy, words="classic"), (Row("crane", ("bbgbb",)),)
    words = [word for word, _ in solver.candidates(history)]
    ranked = scores(solver, history)
    for guess in list(ranked)[:: len(ranked) // 10]:
        sizes = Counter(feedback(guess, word) for word in words).values()
        assert ranked[guess] == pytest.approx(sum(size**2 for size in sizes) / len(words), rel=1e-5)
    assert (set(ranked) == set(words)) == (strategy == "expected-size-fast")


def test_the_ight_trap_catches_expected_size_fast_and_not_best():
    def losses(strategy):
        solver = Solver(strategy=strategy, words="classic", opener="light")
        return [word for word in IGHT if not played(solver, Puzzle((word,))).won]

    assert losses("expected-size-fast")
    assert not losses("best")


def test_letter_scores_follow_their_rules():
    lists = {"answers": ["light", "might", "night", "sight"], "guesses": ["lemon", "llama", "fuzzy"]}
    assert scores(Solver(strategy="attempter", **lists))["light"] == pytest.approx(4 * 3 + 3 / 4 + 3 / 4)
    trish = scores(Solver(strategy="trish", **lists))
    one_letter = 2 * (1 / 4) * (3 / 4)
    assert trish["lemon"] == pytest.approx(3 * one_letter)  # overlap between L, M and N is ignored
    assert trish["llama"] == pytest.approx(2 * one_letter)  # the second L earns nothing
    assert trish["light"] == pytest.approx(one_letter)  # nor does the known IGHT
    assert scores(Solver("quordle", strategy="trisha", **lists))["lemon"] == pytest.approx(4 * trish["lemon"])
    assert scores(Solver("quordle", strategy="patricia", **lists))["lemon"] == pytest.approx(16 * trish["lemon"])


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_last_guess_is_a_possible_answer(strategy):
    history = [("light", ["bgggg"])] * 5
    assert Solver(strategy=strategy, words="classic").next_guess(history) in IGHT
