import json

import pytest
from table_growth import filled

from autordle.bot.inputs.word_list import read_words
from autordle.configs.errors import InputError

MARKS = [" - ", "-", "- ", " -- ", " \u2013 ", "\u2014", "\u00a0\u2212\u00a0", ": ", ":\t", " = ", " -> ", " (n.) - "]


@pytest.mark.parametrize("number", ["", "1. ", "12) ", "1 - ", "a) ", "iv. ", "- ", "\u2022 ", "  "])
@pytest.mark.parametrize("mark", MARKS)
def test_a_meaning_does_not_become_words(saved, number, mark):
    assert read_words(saved(f"{number}crane{mark}large, white\n{number}metal{mark}shiny stuff\n")) == ["crane", "metal"]


@pytest.mark.parametrize(
    "text",
    [
        "crane - large; white\nmetal - shiny; solid",
        '"crane - large, white",\nmetal - shiny stuff,',
        "**crane** - large, white\n**metal** - shiny stuff",
        "crane n. - large, white\nmetal /metl/ - shiny stuff",
        "crane - noun - heron\nmetal - noun - steel",
        "crane: heron\nmetal: steel",
        "crane\ncrane\nmetal: shiny, solid",
        "# Words - mine\ncrane - large, white\nmetal - shiny stuff",
        json.dumps(["crane - large, white", "metal - shiny stuff"]),
    ],
)
def test_a_glossary_is_read_however_it_is_laid_out(saved, text):
    assert read_words(saved(text)) == ["crane", "metal"]


@pytest.mark.parametrize("line", ["Great words to know", "Words - Meanings", "ice cream - sweet, white", "  white"])
def test_a_glossarys_other_lines_are_left_out_with_a_notice(saved, line):
    notices = []
    assert read_words(saved(f"crane - large,\n{line}\nmetal - shiny stuff"), notices.append) == ["crane", "metal"]
    assert line.strip() in notices[0]


def test_a_glossary_that_a_spreadsheet_split_at_its_commas_is_read(tmp_path):
    (tmp_path / "words.xlsx").write_bytes(filled([["Word"], ["crane - large", "white"], ["metal - shiny stuff"]]))
    assert read_words(tmp_path / "words.xlsx") == ["crane", "metal"]


@pytest.mark.parametrize(
    "text",
    [
        "crane - light - metal - moist",
        "crane-light-metal-moist",
        "crane \u2013 light \u2013 metal\nmoist",
        "1. crane - light - cat - metal\n2. moist - crane - light",
    ],
)
def test_a_list_may_be_separated_by_dashes(saved, text):
    assert read_words(saved(text)) == ["crane", "light", "metal", "moist"]


def test_pairs_of_words_with_a_dash_are_refused(saved):
    with pytest.raises(InputError, match="'crane - heron' could be a word of the list or a meaning"):
        read_words(saved("crane - heron\nmetal - steel"))


@pytest.mark.parametrize(
    "text",
    [
        "Birds: crane, heron, robin\nFruit: apple, lemon",
        "Birds - crane, heron, robin\nFruit - apple, lemon",
        "crane (hard), slate, moist\nlight, heron, robin",
        "crane (bird), slate (stone), moist (humid)",
        "crane - bird, slate - rock, moist - damp",
        "crane: a bird; slate: a rock; moist: damp",
    ],
)
def test_meanings_that_may_hide_words_of_the_list_are_refused(saved, text):
    with pytest.raises(InputError, match="could be a word of the list or a meaning"):
        read_words(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "crane\nlight-years\nmetal",
        "crane\nmetal\nNotes: kept by hand",
        "Monday: crane\nTuesday: metal",
        "1 March - crane\n2 April - metal",
        "clue,word\nheron - tall,crane\nsteel - hard,metal",
    ],
)
def test_a_dash_or_a_colon_alone_does_not_make_a_glossary(saved, text):
    assert read_words(saved(text)) == ["crane", "metal"]
