"""Each strategy's reason is true of the boards, and its figures add up."""

import random
import re
from collections import Counter

import pytest

from autordle.solvers import Solver, StrategyError, feedback
from autordle.solvers.explain import explain
from autordle.solvers.history import checked_history
from autordle.solvers.loop import play
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.strategies import STRATEGIES
from autordle.solvers.strategies.base import Greedy

WORDS = random.Random(1).sample(Solver("wordle", words="classic").listed_answers, 300)
GAMES = [("wordle", "daily"), ("quordle", "daily"), ("quordle", "sequence"), ("octordle", "daily")]
IGHT = ["fight", "light", "might", "tight"]


def turns(strategy, seeds):
    """Each choice of some seeded games, with its position and its reason."""
    for game, mode in GAMES:
        solver = Solver(game, mode=mode, strategy=strategy, answers=WORDS, guesses=WORDS)
        for seed in range(seeds):
            puzzle = Puzzle(tuple(random.Random(seed).sample(WORDS, solver.rules.boards)))
            history = play(solver.rules, Referee(solver.rules, puzzle), solver).history
            for turn, row in enumerate(history):
                yield solver, solver.position(history[:turn]), row.guess, explain(solver, history[:turn], row.guess)


@pytest.mark.parametrize("strategy", sorted(STRATEGIES.keys() - {"best"}))
def test_a_breakdown_adds_up_to_the_reward_that_chose_the_word(strategy):
    shown = 0
    for solver, position, word, reason in turns(strategy, 3):
        if not (detail := reason.detail):
            assert re.search("opener|only likely word|plays the likeliest", reason.why)
            continue
        shown += 1
        rewards, index = solver.strategy.rewards(position), position.dictionary.index
        reward = pytest.approx(abs(rewards[index[word]]), rel=1e-5)
        assert abs(rewards[solver.strategy.playable(position)].max()) == pytest.approx(detail.total, rel=1e-4)
        assert sum(board.part for board in detail.boards) + detail.bonus == reward
        assert bool(detail.letters) == (strategy in ("attempter", "trish", "trisha", "patricia"))
        assert not detail.letters or sum(detail.letters) == reward
        for board in detail.boards:
            assert board.words == len(solver.candidates(position.history, board.board - 1))
            if strategy == "patricia":
                assert board.weight == board.words
            if strategy == "weighted" and len(detail.boards) > 1:
                assert board.weight == pytest.approx(board.words / sum(other.words for other in detail.boards))
        if detail.runner_up:
            gap = rewards[index[word]] - rewards[index[detail.runner_up]]
            assert detail.margin == pytest.approx(gap, abs=1e-4 * detail.total)
    assert shown >= 10


def test_what_best_says_of_its_guess_is_so():
    kinds = Counter()
    for solver, position, word, reason in turns("best", 1):
        where = re.search(r"oard (\d)", reason.why)
        fitting = [fit for fit, _ in solver.candidates(position.history, int(where[1]) - 1 if where else 0)]
        groups = Counter(feedback(word, fit) for fit in fitting)
        if named := re.search(r"tells whether .*? is (.*?)\.", reason.why):
            kinds["words"] += 1
            assert (re.findall("[A-Z]{5}", named[1]), len(groups)) == (sorted(map(str.upper, fitting)), len(fitting))
        elif told := re.search(r"leave about (\d+) of the (\d+) words", reason.why):
            kinds["counts"] += 1
            expected = sum(size**2 for colours, size in groups.items() if colours != "ggggg") / len(fitting)
            assert int(told[1]) == pytest.approx(max(1, expected), abs=0.51)
            assert int(told[2]) == len(fitting)
    assert kinds.keys() == {"words", "counts"}


def test_best_names_the_family_and_what_came_second():
    solver = Solver("wordle", answers=IGHT, guesses=[*IGHT, "filmy", "crane"])
    history = checked_history([("crane", ["bbbbb"])], 1)
    reason = explain(solver, history, solver.next_guess(history))
    assert reason.why.startswith("It tells whether the answer is FIGHT, LIGHT, MIGHT or TIGHT. ")
    assert reason.why.endswith(
        f"{reason.detail.runner_up.upper()} is second, {reason.detail.margin:.2f} guesses behind."
    )
    assert reason.detail.margin > 0.2


def reason_of(strategy):
    solver = Solver("wordle", strategy=strategy, answers=IGHT, guesses=IGHT)
    word = solver.next_guess([])
    solver.next_guess([("fight", ["bgggg"])])
    return explain(solver, (), word).why


def test_a_function_may_return_its_reason_with_its_word():
    assert reason_of(lambda history, boards: (boards[0][0][0], f"First of {len(boards[0])}.")) == "First of 4."
    assert reason_of(lambda history, boards: boards[0][0][0]).startswith("Its chance to win is 25%")


def test_a_class_may_give_its_reason():
    class Likeliest(Greedy):
        def rewards(self, position):
            return position.chance

    def saying(reason):
        return type("Saying", (Likeliest,), {"reason_for": lambda self, position, word: reason})

    assert reason_of(Likeliest) == "It has the highest reward, 0.25. LIGHT is about as good."
    assert reason_of(saying("Why not?")) == "Why not?"
    with pytest.raises(StrategyError, match="Saying gave 3 as its reason"):
        reason_of(saying(3))
