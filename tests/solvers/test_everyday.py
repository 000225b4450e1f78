"""On several boards, `best` plays an everyday word where its search cannot tell that from the best one."""

import random
from dataclasses import replace

import numpy as np
import pytest
from everyday_words import paired

from autordle.configs.rules import Rules
from autordle.solvers import Solver
from autordle.solvers.advice import advise
from autordle.solvers.history import Row
from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Puzzle, Referee, deal
from autordle.solvers.review import grades
from autordle.solvers.search import rollouts
from autordle.solvers.search.rollouts import Rollouts
from autordle.solvers.shortlist import everyday_words, shortlist
from autordle.solvers.strategies.best import Best
from autordle.wordlists import load

OPENERS = ("carle", "moist")
SOLVER = Solver("quordle", words="classic")
WORDS, EVERYDAY = SOLVER.lexicon.dictionary.words, everyday_words(SOLVER.lexicon.dictionary)


@pytest.fixture(scope="module")
def contests():
    """Seeded positions after the openers in which no answer is known, each with its contest."""
    rng = random.Random(5)
    puzzles = [replace(deal(SOLVER.rules, rng), prefilled=OPENERS) for _ in range(200)]
    positions = [SOLVER.position(Referee(SOLVER.rules, puzzle).read()) for puzzle in puzzles]
    return [(position, Rollouts(position).contest()) for position in positions if position.known_answer is None]


@pytest.fixture(scope="module")
def replaced(contests):
    found = [(position, contest) for position, contest in contests if contest.choice != contest.ranking[0]]
    assert len(found) >= 5
    return found


def test_only_an_obscure_winner_is_replaced(replaced):
    assert not any(EVERYDAY[contest.ranking[0]] for _, contest in replaced)


def test_only_an_everyday_word_replaces_it(replaced):
    assert all(EVERYDAY[contest.choice] for _, contest in replaced)


def test_an_obscure_word_that_is_clearly_better_is_still_played(contests):
    assert any(not EVERYDAY[contest.choice] for _, contest in contests)


def test_the_everyday_word_need_not_be_on_the_shortlist(replaced):
    alone = [Rollouts(position, np.array(contest.ranking[:1])).contest() for position, contest in replaced]
    assert any(EVERYDAY[contest.choice] for contest in alone)


def test_the_everyday_word_is_about_as_good_on_fresh_deals(replaced):
    for position, contest in replaced:
        own, winners = Best().costs(replace(position, seed=1, effort=4), [contest.choice, contest.ranking[0]])
        assert own == pytest.approx(winners, abs=0.05)


def test_the_choice_advice_and_review_name_the_same_word(replaced):
    position, contest = replaced[0]
    word = WORDS[contest.choice]
    answers = tuple(WORDS[board.words[0]] for board in position.boards)
    game = Game(SOLVER.rules, Referee(SOLVER.rules, Puzzle(answers, (*OPENERS, word))).read())
    assert SOLVER.next_guess(position.history) == word
    assert advise(SOLVER, position.history, 3).guesses[0].word == word
    assert list(grades(SOLVER, game))[-1].best == word


def test_with_one_guess_to_spare_an_everyday_word_is_allowed_no_lag(contests, monkeypatch):
    tight = [replace(position, rules=replace(position.rules, guesses=7)) for position, _ in contests[:20]]
    chosen = [Rollouts(position).contest().choice for position in tight]
    monkeypatch.setattr(rollouts, "_MOST_LAG", 0.0)
    assert [Rollouts(position).contest().choice for position in tight] == chosen


def test_admitting_a_rival_changes_no_other_cost(contests):
    position = contests[0][0]
    plain, widened = Rollouts(position), Rollouts(position)
    widened._admit(shortlist(position, 4, EVERYDAY))
    assert np.array_equal(widened.costs(50), plain.costs(50))


@pytest.mark.parametrize(("boards", "word"), [(1, "bight"), (2, "light")])
def test_a_tie_on_the_last_board_goes_to_the_everyday_word_only_in_a_game_of_several(boards, word):
    words = ["bight", "light", "crane"]
    solver = Solver(Rules("few", "daily", boards, 7, "bank"), answers=words, guesses=words)
    assert solver.next_guess((Row("crane", ("bbbbb", "ggggg")[:boards]),)) == word


def test_a_list_with_no_everyday_word_is_played():
    words = [word for word in load("classic_guesses")[::40] if word not in load("classic_answers")]
    solver = Solver("quordle", answers=words, guesses=words)
    assert play(solver.rules, Referee(solver.rules, Puzzle(tuple(words[::70][:4]))), solver).won


def test_no_indecent_word_is_an_everyday_one():
    assert not {WORDS[word] for word in np.flatnonzero(EVERYDAY)} & set(load("indecent"))


def test_the_benchmark_pairs_the_bots_own_game_with_one_that_has_no_preference():
    class Indifferent(Best):
        choose = Best.search

    rng, other, differing = random.Random(5), Solver("quordle", words="classic", strategy=Indifferent()), 0
    for puzzle in (deal(SOLVER.rules, rng) for _ in range(12)):
        before, after = ([turn.word for turn in game] for game in paired(SOLVER, puzzle))
        assert before == play(other.rules, Referee(other.rules, puzzle), other).guesses
        assert after == play(SOLVER.rules, Referee(SOLVER.rules, puzzle), SOLVER).guesses
        differing += before != after
    assert differing
