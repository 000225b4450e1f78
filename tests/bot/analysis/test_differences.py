"""Whether the difference between two players of the same puzzles is more than chance."""

import itertools
import random

import pytest

from autordle.bot.analysis.differences import Paired

WORKED = [1, 1, 1, 2, 0, 0, 0, 0, -1, 0]
"""The gaps sum to 4, and their squares to 8. The variance is (8 - 4 * 4 / 10) / 9 = 0.7111."""
LEVEL = {
    "usual": {-2: 2, -1: 20, 0: 56, 1: 20, 2: 2},
    "never tied": {-1: 1, 1: 1},
    "mostly tied": {-1: 1, 0: 48, 1: 1},
    "scores": {gap: 9 - abs(gap) for gap in range(-8, 9)},
}
"""The weights of each gap between players who are equally good."""


def draw(rng, weights, games):
    return rng.choices([*weights], [*weights.values()], k=games)


def test_the_mean_of_the_worked_example():
    assert Paired(WORKED).mean == pytest.approx(0.4)


def test_the_error_of_the_worked_example():
    assert Paired(WORKED).error == pytest.approx(0.26667, abs=1e-5)  # The root of 0.7111 / 10.


def test_the_worked_example_is_real_once_it_has_been_played_three_times():
    assert not Paired(WORKED * 2).is_real  # 8 is less than 1 + 1.96 * sqrt(16) = 8.84.
    assert Paired(WORKED * 3).is_real  # 12 is more than 1 + 1.96 * sqrt(24) = 10.60.


def test_the_games_to_settle_the_worked_example():
    # The spread is 1.96 * sqrt(0.8) + 0.8416 * sqrt(0.7111) = 2.463, and 0.4 n = 1 + 2.463 sqrt(n) at n = 42.8.
    assert Paired(WORKED).games_to_settle == 43


def test_a_large_number_of_games_is_rounded_up():
    # With a mean of 1 / 101 and a spread of 1.96 + 0.8416 * 1.005 = 2.806, n is about 80,500.
    assert Paired([1, -1] * 50 + [1]).games_to_settle == 81_000


def test_more_comparisons_ask_for_a_wider_lead():
    assert not Paired(WORKED * 3, comparisons=7).is_real  # 12 is less than 1 + 2.69 * sqrt(24) = 14.18.


@pytest.mark.parametrize("gap", [1, -1, 5])
def test_the_same_gap_in_every_game_is_real_from_six_games(gap):
    """A coin falls the same way six times in 3% of trials, and five times in 6%."""
    assert [games for games in range(1, 9) if Paired([gap] * games).is_real] == [6, 7, 8]


def test_ties_do_not_make_a_few_wins_real():
    assert not Paired([1] * 5 + [0] * 5000).is_real


def test_one_game_has_no_error():
    assert Paired([3]).error is None


@pytest.mark.parametrize("gaps", [[0] * 50, [1, -1] * 50])
def test_no_difference_is_not_real(gaps):
    assert not Paired(gaps).is_real


@pytest.mark.parametrize("gaps", [[3], [0, 0], [1, -1], WORKED * 3])
def test_no_number_of_games_is_given_without_evidence_or_without_need(gaps):
    assert Paired(gaps).games_to_settle is None


def test_a_close_call_always_needs_more_games_than_were_played():
    for games in range(2, 13):
        for paired in map(Paired, itertools.combinations_with_replacement([-1, 0, 1, 3], games)):
            if paired.mean and not paired.is_real:
                assert paired.games_to_settle > games


@pytest.mark.parametrize("games", [2, 3, 5, 10, 30, 200])
@pytest.mark.parametrize("shape", LEVEL)
def test_equal_players_are_seldom_told_apart(shape, games):
    rng = random.Random(1)
    false_calls = sum(Paired(draw(rng, LEVEL[shape], games)).is_real for _ in range(4000))
    assert false_calls / 4000 < 0.057  # This is 5%, and two standard errors of the simulation.


@pytest.mark.parametrize(("games", "rate"), [(30, 0.14), (200, 0.05)])
def test_rare_disasters_mislead_a_small_sample_as_the_manual_says(games, rate):
    """A fifth of the samples of 30 games hold no disaster, so they show only the small gains that pay for it."""
    rng = random.Random(1)
    false_calls = sum(Paired(draw(rng, {-1: 20, 0: 75, 4: 5}, games)).is_real for _ in range(4000))
    assert false_calls / 4000 == pytest.approx(rate, abs=0.01)


def test_the_test_is_not_much_stricter_than_it_says():
    rng = random.Random(2)
    false_calls = sum(Paired(draw(rng, LEVEL["usual"], 500)).is_real for _ in range(2000))
    assert false_calls / 2000 > 0.03


def test_eight_equal_players_are_seldom_told_apart():
    rng, false_calls = random.Random(3), 0
    for _ in range(1000):
        first, *others = (draw(rng, {6: 3, 7: 5, 8: 2}, 100) for _ in range(8))
        gaps = ([own - theirs for own, theirs in zip(other, first, strict=True)] for other in others)
        false_calls += any(Paired(one, comparisons=7).is_real for one in gaps)
    assert false_calls / 1000 < 0.05


def test_the_games_to_settle_do_so_four_times_in_five():
    rng, measured = random.Random(4), [-1] * 20 + [0] * 50 + [1] * 30
    games = Paired(measured).games_to_settle
    settled = sum(Paired(rng.choices(measured, k=games)).is_real for _ in range(2000))
    assert settled / 2000 == pytest.approx(0.8, abs=0.04)
