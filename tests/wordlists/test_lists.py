import numpy as np
import pytest

from autordle.wordlists import build, frequencies, is_word, load
from autordle.wordlists.weights import TIERS, answer_weights


@pytest.mark.parametrize("name", build.LISTS)
def test_a_list_is_sorted_words_of_the_pinned_count(name):
    words = load(name)
    assert len(words) == build.LISTS[name][2]
    assert list(words) == sorted(set(words))
    assert all(map(is_word, words))
    assert set(words) <= set(load("nyt_guesses"))


def test_frequencies_rank_common_words_higher():
    assert frequencies()["about"] > frequencies()["crane"] > frequencies()["kefir"]


@pytest.mark.parametrize("tiers", TIERS)
def test_every_legal_word_is_a_possible_answer(tiers):
    words = load("nyt_guesses")
    weights = dict(zip(words, answer_weights(words, tiers), strict=True))
    assert np.min(list(weights.values())) > 0
    assert weights["crane"] > weights["guano"] > weights["loris"]
