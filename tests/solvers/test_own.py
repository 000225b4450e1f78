import pytest

from autordle.solvers import Solver, StrategyError


def test_a_function_gets_the_history_and_each_boards_words():
    asked = []

    def note(history, candidates):
        asked.append((history, candidates))
        return "MOIST"

    solver = Solver("quordle", mode="sequence", strategy=note)
    solver.warm_up()
    history = [("crane", ("ggggg", "bbbbb", None, None))]
    assert solver.next_guess(history) == "moist"
    assert asked == [(tuple(history), [[], solver.candidates(history, 1), [], []])]


@pytest.mark.parametrize(("question", "phrase"), [({"hard": True}, "must be C"), ({"refused": ["moist"]}, "refused")])
def test_a_word_that_the_game_would_not_take_is_an_error(question, phrase):
    solver, history = Solver(strategy=lambda *_: "moist"), [("crane", ["gbbbb"])]
    assert solver.next_guess(history) == "moist"
    with pytest.raises(StrategyError, match=phrase):
        solver.next_guess(history, **question)
