"""The report's quick count of the words left, against the solver's own."""

import random

import pytest

from autordle.bot.analysis.words_left import WordCounter
from autordle.solvers import Solver
from autordle.solvers.colours import feedback
from autordle.solvers.history import Row
from autordle.solvers.position import vocabulary_of
from autordle.wordlists import load


@pytest.mark.parametrize("words", [None, "classic"])
@pytest.mark.parametrize("past", [[], ["crane", "aahed", "crane", "zzzzz"], [*load("past_answers"), "crane", "tares"]])
def test_the_words_are_the_solvers(words, past):
    rng, own = random.Random(1), Solver(words=words, past_answers=past).lexicon
    for answer in ["crane", *rng.sample(own.dictionary.words, 10)]:
        history = tuple(Row(guess, (feedback(guess, answer),)) for guess in rng.sample(own.dictionary.words, 6))
        likely = [vocabulary_of(own, history[:turn], 0).likely.listed(own.dictionary) for turn in range(1, 7)]
        assert WordCounter().on_board(own, history, 0) == [(len(one), [word for word, _ in one[:4]]) for one in likely]


def test_colours_that_no_word_fits_leave_none():
    history = (Row("crane", ("ggggb",)), Row("crane", ("bbbbb",)))
    assert WordCounter().on_board(Solver().lexicon, history, 0)[1] == (0, [])
