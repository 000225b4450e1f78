"""The figures of the advice and of a review, against games that are played out."""

import random

import pytest

from autordle.solvers import Solver, book
from autordle.solvers.advice import TIE, advise
from autordle.solvers.history import Row
from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.review import grades
from autordle.solvers.search.rollouts import Rollouts
from autordle.solvers.strategies.best import Best, Estimate
from autordle.wordlists import load


def after(solver, answers, guesses):
    return Referee(solver.rules, Puzzle(tuple(answers.split()), tuple(guesses.split()))).read()


def mean_to_go(solver, history, word):
    played, mean = (*(row.guess for row in history), word), 0
    for answer, chance in solver.candidates(history):
        game = play(solver.rules, Referee(solver.rules, Puzzle((answer,), played)), solver, run_on=True)
        mean += chance * (game.solved_at[0] - len(history))
    return mean


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("guesses", ["crane moist", "qajaq fuzzy crane moist", "qajaq fuzzy buddy crane moist"])
def test_a_figure_is_what_the_bot_takes_with_no_charge_for_losing(guesses, hard):
    solver = Solver(hard=hard)
    history = after(solver, "light", guesses)
    advice = advise(solver, history, 3)
    shown = {one.word: figure for one, figure in zip(advice.guesses, advice.figures, strict=True) if figure}
    assert advice.figures[0] <= min(shown.values()) + TIE
    assert shown == pytest.approx({word: mean_to_go(solver, history, word) for word in shown}, abs=0.05)


def figures_shown(solver, history, count):
    advice = advise(solver, history, count)
    return {one.word: figure for one, figure in zip(advice.guesses, advice.figures, strict=True) if figure}


def test_a_figure_counts_the_safe_probe_that_only_a_full_search_finds():
    solver = Solver(past_answers=load("past_answers"))
    history = after(solver, "fight", "crane moist")
    assert figures_shown(solver, history, 5)["fight"] == pytest.approx(mean_to_go(solver, history, "fight"), abs=0.001)


@pytest.mark.parametrize("seed", range(12))
def test_figures_on_few_words_match_whole_games_on_every_word_that_fits(seed):
    rng, solver = random.Random(seed), Solver(past_answers=load("past_answers"), hard=seed % 4 == 0)
    while True:
        answer, *guesses = rng.sample(load("classic_answers"), rng.choice([3, 4]))
        position = solver.position(history := after(solver, answer, " ".join(guesses)))
        if len(position.likely[0]) >= 4 and len(position.boards[0]) <= 40:
            break
    shown = figures_shown(solver, history, 3)
    assert shown
    assert shown == pytest.approx({word: mean_to_go(solver, history, word) for word in shown}, abs=0.01)


def test_a_word_that_ties_with_the_choice_keeps_its_own_figure(monkeypatch):
    solver, estimates = Solver(), [Estimate(2.5, sure=True), Estimate(2.49, sure=True)]
    monkeypatch.setattr(Best, "estimates", lambda _, __, guesses: (estimates * len(guesses))[: len(guesses)])
    assert advise(solver, after(solver, "light", "crane moist"), 2).figures == [2.5, 2.49]


def test_a_quicker_gamble_has_no_figure_beside_the_safe_choice():
    solver = Solver()
    history = after(solver, "light", "qajaq fuzzy crane moist")
    advice = advise(solver, history, 30)
    blank = [one.word for one, figure in zip(advice.guesses, advice.figures, strict=True) if figure is None]
    assert blank
    assert all(mean_to_go(solver, history, word) < advice.figures[0] for word in blank)


def test_figures_after_a_poor_opener_are_close_together():
    advice = advise(Solver(), (Row("fuzzy", ("bbbbb",)),), 3)
    assert advice.figures == sorted(advice.figures)
    assert advice.figures[-1] - advice.figures[0] < 0.1


# What the bot takes after these words, by whole games on every likely answer and a sample of the rare ones.
@pytest.mark.parametrize(
    ("opener", "hard", "taken"),
    [("queue", False, {"salon": 3.014, "saith": 3.03}), ("xylyl", True, {"sater": 3.153, "reist": 3.234})],
)
def test_figures_on_many_words_count_the_care_taken_of_rare_ones(opener, hard, taken):
    position = Solver(past_answers=load("past_answers"), hard=hard).position((Row(opener, ("bbbbb",)),))
    estimates = [Best().estimates(position, [position.dictionary.index[word]])[0] for word in taken]
    assert [one.to_go for one in estimates] == pytest.approx(list(taken.values()), abs=0.05)


def test_several_boards_have_figures_only_near_the_end():
    solver, answers = Solver("quordle"), "light crane moist plump"
    assert advise(solver, after(solver, answers, "fuzzy"), 3).figures == [None] * 3
    late = advise(solver, after(solver, "light crane moist shake", "crane moist"), 3)
    assert late.measure == "guesses to go"
    assert 2 < late.figures[0] < 4
    assert late.figures[0] <= min(filter(None, late.figures)) + TIE


def test_an_everyday_word_comes_only_beside_an_obscure_one():
    solver = Solver()
    obscure = advise(solver, after(solver, "tight", "crane moist"), 5)
    assert (obscure.guesses[0].word, obscure.everyday.word) == ("thelf", "field")
    assert advise(solver, after(solver, "tight", "crane moist fight might night"), 5).everyday is None


def test_a_good_word_after_a_poor_opener_is_graded_by_the_little_that_it_loses():
    solver = Solver(opener="fuzzy")
    _, grade = grades(solver, Game(solver.rules, after(solver, "light", "fuzzy raise")))
    assert 0 < grade.guesses_lost < 0.15
    assert grade.skill >= 85


def test_the_bots_own_opener_is_among_those_ranked(monkeypatch):
    monkeypatch.setattr(book, "opener", lambda position: "fuzzy")
    start = Solver(answers=load("classic_answers")[::50]).position(())
    ranked = []
    monkeypatch.setattr(Best, "estimates", lambda _, __, guesses, thorough: ranked.extend(guesses) or [])
    Best().rank(start, 5)
    assert start.dictionary.index["fuzzy"] in ranked


def test_the_rivals_on_several_boards_are_the_runners_up_of_the_search():
    solver = Solver("quordle")
    history = after(solver, "light shake pound batch", "carle")
    contest, words = Rollouts(solver.position(history)).contest(), solver.lexicon.dictionary.words
    finalists = [words[word] for word in contest.ranking[:3]]
    suggested = [one.word for one in advise(solver, history, 3).guesses]
    assert suggested[0] == words[contest.choice]
    assert len({*suggested} & {*finalists}) > 1  # An everyday word may take the place of one.
