"""Work is bounded by counting it. `benchmarks/budget.py` measures what it comes to."""

import random
from collections import Counter
from itertools import product
from math import log2

import numpy as np
import pytest

from autordle.configs.rules import other_rules
from autordle.solvers import Solver, feedback
from autordle.solvers.history import Row
from autordle.solvers.letters import letter_chances
from autordle.solvers.loop import play
from autordle.solvers.position import MOST_SCORED
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.search import exact, rollouts
from autordle.solvers.splits import splits
from autordle.wordlists import MOST_WORDS


@pytest.fixture
def work(monkeypatch):
    """What each call of either search's kernel takes."""
    spent, least_cost, add_costs = [], exact.least_cost, rollouts.add_costs

    def searched(state, *arguments):
        before, cost = int(state.budget[0]), least_cost(state, *arguments)
        spent.append(before - int(state.budget[0]))
        return cost

    def played(*arguments):
        deals, done = add_costs(*arguments)
        spent.append(done)
        return deals, done

    monkeypatch.setattr(exact, "least_cost", searched)
    monkeypatch.setattr(rollouts, "add_costs", played)
    return spent


@pytest.mark.parametrize(("boards", "budget"), [(1, exact.BUDGET), (8, rollouts.WORK), (32, rollouts.WORK)])
def test_a_search_after_a_useless_opener_keeps_to_its_budget(work, boards, budget):
    Solver(other_rules(boards, boards + 5)).next_guess([("qajaq", ["bbbbb"] * boards)])
    assert 0 < sum(work) < 1.5 * budget


@pytest.mark.parametrize("game", ["wordle", "quordle"])
def test_effort_buys_more_search(work, game):
    def spent(effort):
        work.clear()
        solver = Solver(game, effort=effort)
        solver.next_guess([("fuzzy", ["bbbbb"] * solver.rules.boards)])
        return sum(work)

    assert spent(4) > 2 * spent(1)


@pytest.mark.parametrize("game", ["wordle", "quordle"])
def test_a_game_on_the_longest_list_is_finished(game):
    words = random.Random(1).sample(["".join(word) for word in product("bdfghijkm", repeat=5)], MOST_WORDS)
    solver = Solver(game, answers=words, guesses=words)
    assert {len(board) for board in solver.position(()).sample} == {MOST_SCORED}
    puzzle = Puzzle(tuple(words[: solver.rules.boards]))
    assert play(solver.rules, Referee(solver.rules, puzzle), solver).won


@pytest.mark.parametrize("colours", ["bbbbb", "bbgbg"])
def test_splits_and_letter_chances_of_weighted_words_follow_their_definitions(colours):
    solver, history = Solver(), (Row("crane", (colours,)),)
    position = solver.position(history)
    [split], words = splits(position), position.likely[0].listed(position.dictionary)
    for guess in ("moist", "geese", "lolly"):
        shares = Counter()
        for word, chance in words:
            shares[feedback(guess, word)] += chance
        assert [figures[position.dictionary.index[guess]] for figures in split] == pytest.approx(
            [
                -sum(share * log2(share) for share in shares.values()),
                sum(chance**2 / shares[feedback(guess, word)] for word, chance in words),
                sum(share**2 for share in shares.values()),
            ],
            rel=1e-3,
        )
    green, yellow = letter_chances(position.dictionary, position.likely[0])
    for copy, place, letter in product(range(3), range(5), "los"):
        fits = [chance for word, chance in words if word.count(letter) > copy and word[place] != letter]
        assert yellow[copy, place, ord(letter) - 97] == pytest.approx(sum(fits), abs=1e-9)
    assert green.sum(axis=1) == pytest.approx(np.ones(5))


def test_the_best_guess_is_among_the_few_that_a_small_budget_scores():
    position = Solver(words="classic").position((Row("fuzzy", ("bbbbb",)),))
    [whole], [screened] = splits(position), splits(position, 500 * len(position.likely[0]))
    assert np.count_nonzero(screened.information) == 500
    assert screened.information.argmax() == whole.information.argmax()
