import math
import random
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autordle.configs.rules import Rules
from autordle.solvers import InputError, Solver, book, feedback
from autordle.solvers.build_book import solvers
from autordle.solvers.colours import feedback_codes, letters_of
from autordle.solvers.history import Row, hard_mode_fault
from autordle.solvers.position import Vocabulary
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.search import exact_kernel
from autordle.solvers.search.compiled import colour_table, kernel
from autordle.solvers.search.doubt import lasting_doubt
from autordle.solvers.search.exact import ExactSearch
from autordle.solvers.search.exact_kernel import LOSS
from autordle.solvers.search.rollouts import Rollouts
from autordle.solvers.search.tree import decision_tree
from autordle.solvers.shortlist import shortlist
from autordle.solvers.strategies.best import Best
from autordle.wordlists import load


@given(st.lists(st.text("abcd", min_size=5, max_size=5), min_size=1, max_size=70))
def test_the_compiled_colours_equal_numpys(words):
    letters = letters_of(words)
    assert (colour_table(letters, letters) == feedback_codes(letters, letters)).all()


def brute_force(weights, guesses, limit, hard):
    """The least cost, trying every guess everywhere with no bound and no cleverness."""

    colours_of = cache(feedback)
    allows = cache(lambda clue: frozenset(guess for guess in guesses if not hard_mode_fault(guess, (clue,))))

    @cache
    def cost(words, left, allowed):
        total = sum(weights[word] for word in words)
        if not left:
            return total * LOSS
        costs = []
        for guess in allowed:
            classes = {}
            for word in set(words) - {guess}:
                classes.setdefault(colours_of(guess, word), set()).add(word)
            rests = (
                cost(frozenset(part), left - 1, allowed & allows((guess, colours)) if hard else allowed)
                for colours, part in classes.items()
            )
            costs.append(total + sum(rests))
        return min(costs)

    return cost(frozenset(weights), limit, frozenset(guesses))


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_exact_search_equals_brute_force(hard, weighted):
    # Near neighbours split badly, which makes for deep trees, traps and losses.
    words = sorted(set(load("classic_guesses")) - set(load("indecent")))
    families = [[word for word in words if word.endswith(end)] for end in ("ills", "er", "tch", "ey")]
    losses = 0
    for seed in range(40):
        rng = random.Random(seed)
        family = rng.choice(families)
        answers = rng.sample(family, rng.randint(4, 10))
        guesses = sorted({*answers, *rng.sample(family, 2), *rng.sample(words, 4)})
        weights = dict(
            zip(answers, sorted((rng.choice([1, 3, 20]) ** weighted for _ in answers), reverse=True), strict=True)
        )
        limit = rng.randint(2, 4)
        start = Solver(answers=answers, guesses=guesses).position(())
        chances = np.array(list(weights.values())) / sum(weights.values())
        board = Vocabulary(np.array([start.dictionary.index[word] for word in answers]), chances)
        found = ExactSearch(start.dictionary, board, start.allowed, limit, hard=hard).best(limit).cost
        assert found == pytest.approx(brute_force(weights, guesses, limit, hard) / sum(weights.values()), rel=1e-4)
        losses += found > limit
    assert 0 < losses < 40


@pytest.mark.parametrize(("hard", "optimum"), [(False, 7920), (True, 8122)])
def test_the_tree_reaches_the_proven_optimum(hard, optimum):
    paths = [guesses for guesses, _ in decision_tree(Solver(words="classic", hard=hard).position(()), "salet").paths()]
    assert sorted(path[-1] for path in paths) == list(load("classic_answers"))
    assert sum(map(len, paths)) == optimum
    assert max(map(len, paths)) <= 6
    for path in paths if hard else []:
        assert not hard_mode_fault(path[-1], tuple((guess, feedback(guess, path[-1])) for guess in path[:-1]))


def test_a_search_out_of_budget_still_answers():
    position = Solver(words="classic").position((Row("qajaq", ("bbbbb",)),))
    search = ExactSearch(position.dictionary, position.boards[0], position.allowed, 5, hard=False)
    assert search.solve(position.boards[0].words, 5, budget=1000) is None
    assert 3 < search.best(5, budget=1000).cost < 4


def test_the_book_holds_what_the_search_finds():
    for make in solvers():
        solver = make()
        page = book.pages()[book.page_name(solver.position(()))]
        assert solver.next_guess([]) == page["opener"]
        for opener, replies in page["replies"].items():
            for colours in random.Random(1).sample(sorted(replies), 6):
                position = solver.position((Row(opener, (colours,)),))
                assert position.dictionary.words[Best().search(position)] == replies[colours]


def test_the_book_holds_an_indecent_word_only_where_no_other_fits():
    pages, indecent = book.pages().values(), set(load("indecent"))
    assert not {page["opener"] for page in pages} & indecent
    replies = [
        (opener, *reply) for page in pages for opener in page["replies"] for reply in page["replies"][opener].items()
    ]
    assert len(replies) > 1000
    for opener, colours, reply in replies:
        if reply in indecent:
            assert {word for word in load("nyt_guesses") if feedback(opener, word) == colours} <= indecent


@pytest.mark.parametrize("hard", [False, True])
def test_a_tree_plays_several_openers_as_the_solver_does(hard):
    solver = Solver(answers=load("classic_answers")[::12], hard=hard, opener="stale,round,chimp")
    paths = [guesses for guesses, _ in decision_tree(solver.position(()), solver.openers).paths()]
    assert sorted(path[-1] for path in paths) == solver.listed_answers
    for path in paths:
        for turn, word in enumerate(path[:3]):
            played = solver.next_guess([(guess, [feedback(guess, path[-1])]) for guess in path[:turn]])
            assert word == played or not {word, played} & set(solver.openers)
    assert any(path[:3] != ["stale", "round", "chimp"][: len(path)] for path in paths) == hard


def test_a_tree_too_large_for_memory_is_refused():
    words = ["".join(word) for word in product("bcdfghijk", repeat=5)][:20_000]
    with pytest.raises(InputError, match="leaves 20,000 words"):
        decision_tree(Solver(answers=words).position(()), "stale")


def test_both_ways_to_count_classes_agree():
    position = Solver().position((Row("crane", ("bbbbb",)),))
    work = ExactSearch(position.dictionary, position.likely[0], position.allowed, 5, hard=False)._work
    words = np.arange(0, 288, 18, dtype=np.int32)  # Past 16 words in a class, they stop counting at different sizes.
    tallies = work.late, work.crowding
    kernel(exact_kernel._count_collisions.py_func)(work.table, work.weights, words, work.ranks, *tallies)
    late, crowding = work.late.copy(), work.crowding.copy()
    kernel(exact_kernel._count_classes.py_func)(work.table, work.weights, words, work.counts, *tallies)
    assert (late == work.late).all()
    assert (crowding == work.crowding).all()
    assert (crowding > late).any()


# Either board is missed half the time. For the score, the first such miss delays two boards and the second one.
@pytest.mark.parametrize(("objective", "cost"), [("guesses", 1.0), ("score", 1.5)])
def test_rollouts_count_a_small_endgame_exactly(objective, cost):
    # Each board is one of two words, and no word tells anything about the other board.
    words = ["aaaab", "aaaac", "ddddf", "ddddg"]
    solver = Solver(Rules("two", "daily", 2, 9, "bank"), answers=words, guesses=words, objective=objective)
    position = solver.position((Row("azzzz", ("gbbbb", "bbbbb")),))
    assert Rollouts(position, np.arange(4)).costs(100).tolist() == pytest.approx([cost] * 4)


@pytest.mark.parametrize("mode", ["daily", "extreme"])
def test_lasting_doubt_follows_its_definition(mode):
    solver = Solver("quordle", mode=mode)
    puzzle = Puzzle(("light", "shake", "pound", "batch"), ("crane", "moist"))
    position = solver.position(Referee(solver.rules, puzzle).read())
    words = position.dictionary.words
    boards = [[(words[one.words[at]], one.chances[at]) for at in one.scattered] for one in position.likely]

    def stays(board, one, two):
        """The chance that no other board's answer tells two words apart."""
        others = [other[:24] for other in boards if other is not board]
        return math.prod(np.mean([feedback(w, one) == feedback(w, two) for w, _ in other]) for other in others)

    def doubt(guess):
        return sum(
            chance * max([0, *(stays(board, w, b) for b, _ in board[:at] if feedback(guess, b) == feedback(guess, w))])
            for board in boards
            for at, (w, chance) in enumerate(board)
        )

    guesses = ["qajaq", "flews", "badly", "light"]
    found = lasting_doubt(position, np.array([position.dictionary.index[guess] for guess in guesses]))
    assert found.tolist() == pytest.approx(list(map(doubt, guesses)), abs=0.02)
    assert found[0] > found[1] + 0.1


def test_a_guess_goes_to_the_doubt_that_no_other_answer_will_end():
    # Either answer of board 2 tells the words of board 1 apart, but not the other way round.
    answers, probes = ["aaaab", "aaaac", "aaaad", "bcxxe", "bcxxf", "bcxxg"], ["cdzzz", "efzzz"]
    solver = Solver(Rules("two", "daily", 2, 9, "bank"), answers=answers, guesses=answers + probes)
    position = solver.position((Row("azzzz", ("gbbbb", "bbbbb")),))
    listed = [position.dictionary.words[word] for word in shortlist(position, 8)]
    assert listed.index("efzzz") < listed.index("cdzzz")
