"""`benchmarks/peers.py` fails when `best` falls short of doddle."""

import pytest
from peers import Played, judge


def dordle(length, cpu):
    return Played(["crane", "moist"], [*["fuzzy"] * (length - 2), "crane", "moist"], cpu)


@pytest.mark.parametrize(
    ("ours", "faults"),
    [
        ([dordle(2, 0.5), dordle(7, 0.5)], []),
        ([dordle(5, 0.5), dordle(7, 0.5)], ["In Dordle, best did not take fewer guesses than doddle."]),
        ([dordle(2, 0.5), dordle(7, 1.5)], ["In Dordle, best did not take less CPU than doddle."]),
        ([dordle(2, 0.5), dordle(8, 0.5)], ["In Dordle, best lost a game."]),
    ],
)
def test_each_shortfall_is_a_fault(ours, faults):
    assert judge("dordle", ours, [dordle(4, 1), dordle(8, 1)]) == faults


def test_both_sides_are_reported(capsys):
    judge("dordle", [dordle(3, 0.25), dordle(5, 0.75)], [dordle(4, 1), dordle(8, 2)])
    assert capsys.readouterr().out.splitlines() == [
        "Dordle, 2 boards, 2 deals",
        "  best: 4.000 guesses, 0 lost, 0.500 s of CPU a game",
        "  doddle: 6.000 guesses, 1 lost, 1.500 s of CPU a game",
        "  best less doddle: -2.000 ± 1.000 guesses, too close to call; about 9 deals would settle it",
    ]


@pytest.mark.parametrize("guesses", ["salet crane", "crane moist salet", "crane moist moist"])
def test_a_game_that_was_cut_short_or_misread_is_refused(guesses):
    with pytest.raises(SystemExit, match="do not end by solving"):
        Played(["crane", "moist"], guesses.split(), 1)
