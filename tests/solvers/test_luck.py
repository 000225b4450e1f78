"""Luck from 0 to 100, against a plain count of the outcomes that a guess could have had."""

import random
from itertools import product
from math import prod
from statistics import fmean

import pytest

from autordle.configs.rules import Rules
from autordle.solvers import Solver
from autordle.solvers.colours import feedback
from autordle.solvers.luck import luck_of_game, luck_of_guess
from autordle.wordlists import load

IGHT = ("fight", "light", "might", "night")


def start(words, boards=1, limit=6):
    return Solver(Rules("mine", "daily", boards, limit, "bank"), answers=words, guesses=words).position(())


def words_left(words, guess, answer):
    return 0 if guess == answer else sum(feedback(guess, word) == feedback(guess, answer) for word in words)


@pytest.mark.parametrize(("boards", "seed"), [*product([1, 2], range(4))])
def test_luck_is_the_share_of_worse_outcomes_and_half_that_of_equal_ones(boards, seed):
    words = random.Random(seed).sample(load("classic_answers"), 20)
    position, guess = start(words, boards), words[0]
    outcomes = [*product([words_left(words, guess, answer) for answer in words], repeat=boards)]
    doubts = [prod(1 + left for left in outcome) for outcome in outcomes]
    for outcome, doubt in dict(zip(outcomes, doubts, strict=True)).items():
        expected = 100 * fmean((other > doubt) + (other == doubt) / 2 for other in doubts)
        assert luck_of_guess(position, guess, outcome).percentile == pytest.approx(expected, abs=1)


@pytest.mark.parametrize(("words", "left", "luck"), [(IGHT[:2], 0, 75), (IGHT[:2], 1, 25), (IGHT[:1], 0, 50)])
def test_the_luck_of_an_even_chance_and_of_a_sure_one(words, left, luck):
    assert luck_of_guess(start(words), "fight", [left]).percentile == luck


def test_all_misses_of_the_last_guess_are_equally_unlucky():
    position = start((*IGHT, "crane"), limit=1)
    assert [luck_of_guess(position, "fight", [left]).percentile for left in (0, 1, 3)] == [90, 40, 40]


def test_an_outcome_worse_than_any_foreseen_has_no_luck():
    assert luck_of_guess(start(IGHT), "fight", [50]).percentile == 0


def test_a_games_luck_ranks_the_total_and_is_not_diluted_by_sure_guesses():
    hit, miss = (luck_of_guess(start(IGHT[:2]), "fight", [left]) for left in (0, 1))
    sure = luck_of_guess(start(IGHT[:1]), "fight", [0])
    assert luck_of_game([hit, sure, sure]) == 75
    assert luck_of_game([hit, miss]) == 50
    assert luck_of_game([hit, hit, hit]) == 94
