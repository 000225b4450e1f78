import pytest
from hypothesis import given
from hypothesis import strategies as st

from autordle.solvers import InputError, feedback
from autordle.solvers.colours import CODES, code_of, colours_of, feedback_codes, letters_of


@pytest.mark.parametrize(
    ("guess", "answer", "colours"),
    [
        ("gamma", "metal", "byybb"),
        ("speed", "abide", "bbyby"),
        ("speed", "erase", "ybyyb"),
        ("geese", "these", "bbggg"),
        ("allay", "label", "yyybb"),
        ("CRANE", "crane", "ggggg"),
    ],
)
def test_doubled_letters(guess, answer, colours):
    assert feedback(guess, answer) == colours


# Three letters make doubles and triples the rule.
@pytest.mark.parametrize("alphabet", ["abc", "aeilnrstz"])
@given(data=st.data())
def test_the_fast_scorer_equals_the_plain_one(alphabet, data):
    words = st.lists(st.text(alphabet, min_size=5, max_size=5), min_size=1, max_size=8)
    guesses, answers = data.draw(words), data.draw(words)
    codes = feedback_codes(letters_of(guesses), letters_of(answers))
    assert [[colours_of(code) for code in row] for row in codes.tolist()] == [
        [feedback(guess, answer) for guess in guesses] for answer in answers
    ]


def test_codes_and_colours_are_inverses():
    assert [code_of(colours_of(code)) for code in range(CODES)] == list(range(CODES))


@pytest.mark.parametrize("word", ["four", "sixsix", "cr4ne", "crâne", "cran\n", None])
def test_a_non_word_is_refused(word):
    with pytest.raises(InputError, match="five letters"):
        feedback(word, "crane")
